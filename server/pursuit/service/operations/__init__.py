"""What the referee can ask of a table besides a command. Each is a REST route, a socket `call` and an OpenAPI entry."""

from pursuit.service.operations import (
    again,
    chat,
    editor,
    exports,
    hazard_tables,
    keys,
    presets,
    setups,
    sheets,
    tools,
    tuning,
)
from pursuit.service.operations.operation import Operation

OPERATIONS = {
    each.name: each
    for module in (keys, tools, setups, again, editor, presets, tuning, hazard_tables, sheets, exports, chat)
    for each in vars(module).values()
    if isinstance(each, Operation)
}
