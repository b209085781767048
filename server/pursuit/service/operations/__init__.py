"""What the referee can ask of a table besides a command. Each is a REST route, a socket `call` and an OpenAPI entry."""

from pursuit.service.operations import chat, editor, hazard_tables, keys, presets, setups, sheets, tools
from pursuit.service.operations.operation import Operation

OPERATIONS = {
    each.name: each
    for module in (keys, tools, setups, editor, presets, hazard_tables, sheets, chat)
    for each in vars(module).values()
    if isinstance(each, Operation)
}
