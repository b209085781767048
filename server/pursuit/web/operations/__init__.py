"""What the referee can ask of a table besides a command. Each is a REST route, a socket `call` and an OpenAPI entry."""

from pursuit.web.operations import hazards, keys, setups, sheets, tools
from pursuit.web.operations.operation import Operation

OPERATIONS = {
    each.name: each
    for module in (keys, tools, setups, hazards, sheets)
    for each in vars(module).values()
    if isinstance(each, Operation)
}
