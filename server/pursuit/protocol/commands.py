"""Commands, the setup of a chase, and scripts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from marshmallow import ValidationError, fields, post_load

from pursuit.protocol import Json
from pursuit.protocol.fields import Many, Schema, choice, load, nested, text, whole
from pursuit.protocol.participants import ParticipantSchema
from pursuit.protocol.rulesets import RULESETS
from pursuit.rules.chase import MOST_PURSUERS, MOST_RUNNERS
from pursuit.rules.dice import Faces
from pursuit.rules.errors import Code, Refusal, quoted

MOST_SEQ = 2**53 - 1
MOST_STEPS = 100_000


class DiceField(fields.Field[Faces]):
    """Only the shape is checked here. The ruleset knows each die's name and sides."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **_: Any) -> Faces:
        if not isinstance(value, dict) or not all(isinstance(faces, list) for faces in value.values()):
            raise ValidationError('must give each die a list of faces, as in {"run:ada": [14]}')
        for faces in value.values():
            for face in faces:
                if type(face) is not int:
                    raise ValidationError(f"must be the numbers that the dice show, and {quoted(face)} is not one")
        return value


def dice_field(**options: Any) -> DiceField:
    shape = {"type": "object", "additionalProperties": {"type": "array", "items": {"type": "integer", "minimum": 1}}}
    return DiceField(metadata=shape, **options)


class SetupSchema(Schema):
    ruleset = choice(RULESETS, load_default="paces")
    options = fields.Raw(load_default=dict, metadata={"type": "object"})
    runners = Many(nested(ParticipantSchema), MOST_RUNNERS, least=1, required=True)
    pursuers = Many(nested(ParticipantSchema), MOST_PURSUERS, least=1, required=True)
    dice = dice_field()

    @post_load
    def load_options(self, data: Json, **_: Any) -> Json:
        try:
            return data | {"options": RULESETS[data["ruleset"]].options().load(data["options"])}
        except ValidationError as error:
            raise ValidationError({"options": error.messages}) from error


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


class StartCommandSchema(PlainCommandSchema):
    setup = nested(SetupSchema, required=True)


COMMANDS: dict[str, Schema] = {
    **dict.fromkeys(["run", "sprint", "lure", "hide", "stay", "struggle"], RunnerCommandSchema()),
    **dict.fromkeys(["advance", "halt", "end"], PlainCommandSchema()),
    "start": StartCommandSchema(),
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
