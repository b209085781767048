"""Commands and scripts."""

from dataclasses import dataclass, field
from typing import Any

from marshmallow import ValidationError, fields, post_load, validates_schema

from pursuit.protocol import Json
from pursuit.protocol.dice import dice_field
from pursuit.protocol.fields import Later, Many, Schema, labelled, load, nested, text, whole
from pursuit.protocol.participants import MOST_ITEMS, ChangesSchema, ParticipantSchema
from pursuit.protocol.setups import SetupSchema
from pursuit.rules.chase import MOST_RUNNERS
from pursuit.rules.dice import Faces
from pursuit.rules.errors import Code, Refusal, quoted

MOST_SEQ = 2**53 - 1
MOST_STEPS = 100_000


@dataclass(frozen=True)
class Relay:
    """A player whose click the referee's Foundry tab passes on."""

    user: str
    who: list[str]


class RelaySchema(Schema):
    user = text(required=True)
    who = Many(text(), MOST_RUNNERS, required=True)

    @post_load
    def build(self, data: Json, **_: Any) -> Relay:
        return Relay(**data)


@dataclass(frozen=True, kw_only=True)
class Order:
    """A command as it was sent: what to do, and the conditions under which it was asked."""

    id: str
    action: str
    who: str | None = None
    dice: Faces = field(default_factory=dict)
    chase: str | None = None
    round: int | None = None
    expect_seq: int | None = None
    relay: Relay | None = None
    details: Json = field(default_factory=dict)
    """The fields that only this action takes."""


class PlainCommandSchema(Schema):
    id = text(required=True)
    action = text(required=True)
    dice = dice_field()
    chase = text()
    round = whole(1, MOST_SEQ)
    expect_seq = whole(0, MOST_SEQ)
    relay = nested(RelaySchema, data_key="as")

    @post_load
    def build(self, data: Json, **_: Any) -> Order:
        details = {name: data.pop(name) for name in list(data) if name not in Order.__annotations__}
        return Order(**data, details=details)


class RunnerCommandSchema(PlainCommandSchema):
    who = text(required=True)


class PartyCommandSchema(PlainCommandSchema):
    """With no `who`, it is for everyone."""

    who = text()


class StartCommandSchema(PlainCommandSchema):
    setup = Later(SetupSchema, required=True)


class DropCommandSchema(RunnerCommandSchema):
    items = Many(text(), 2 * MOST_ITEMS, least=1, required=True, metadata=labelled("The choice of items"))


class DragCommandSchema(RunnerCommandSchema):
    target = text(required=True)


class SetCommandSchema(RunnerCommandSchema):
    changes = nested(ChangesSchema, required=True)


class JoinCommandSchema(PlainCommandSchema):
    runner = nested(ParticipantSchema)
    pursuer = nested(ParticipantSchema)

    @validates_schema
    def one_side(self, data: Json, **_: Any) -> None:
        if ("runner" in data) == ("pursuer" in data):
            raise ValidationError("needs either a runner or a pursuer")


class AmendCommandSchema(PlainCommandSchema):
    step = whole(1, MOST_SEQ, required=True)


COMMANDS: dict[str, Schema] = {
    **dict.fromkeys(
        ["run", "sprint", "lure", "hide", "stay", "struggle", "flee", "uncharted", "release", "fight", "remove"],
        RunnerCommandSchema(),
    ),
    **dict.fromkeys(["advance", "halt", "finish", "travel", "end", "undo"], PlainCommandSchema()),
    **dict.fromkeys(["clever", "rest", "sleep"], PartyCommandSchema()),
    "start": StartCommandSchema(),
    "drop": DropCommandSchema(),
    "drag": DragCommandSchema(),
    "set": SetCommandSchema(),
    "join": JoinCommandSchema(),
    "amend": AmendCommandSchema(),
}


def load_command(body: object) -> Order:
    if not isinstance(body, dict):
        raise Refusal(Code.INVALID, 'A command is a JSON object, such as {"id": "1", "action": "run", "who": "ada"}.')
    action = body.get("action")
    if not isinstance(action, str) or action not in COMMANDS:
        raise Refusal(Code.INVALID, f"There is no action {quoted(action)}. Use one of: {', '.join(COMMANDS)}.")
    order: Order = load(COMMANDS[action], {name: value for name, value in body.items() if value is not None}, "command")
    return order


class ScriptSchema(Schema):
    """The setup and steps are read as they are played, so that one bad step does not spoil the rest."""

    setup = fields.Raw(required=True, error_messages={"required": "is missing"})
    steps = Many(fields.Raw(allow_none=True), MOST_STEPS, load_default=list)
