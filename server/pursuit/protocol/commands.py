"""Commands and scripts."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar

from marshmallow import ValidationError, fields, post_load, validates_schema

from pursuit.engine.chase import MAX_PURSUERS, MAX_RUNNERS
from pursuit.engine.dice import Faces
from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.engine.records import TableState
from pursuit.engine.stamina import REST_ACTIONS
from pursuit.kit import Record, Schema, labelled, text, whole
from pursuit.kit.arguments import AnyoneSchema, ReasonSchema
from pursuit.kit.fields import MAX_CHARACTERS, NO_CHANGE, BoundedList, Deferred, load, nested
from pursuit.kit.spec import RulesetSpec
from pursuit.language import tr, tr_later
from pursuit.protocol import Json
from pursuit.protocol.dice import dice_field
from pursuit.protocol.participants import changes_schema, participant_schema
from pursuit.protocol.setups import SetupSchema
from pursuit.registry import RULESETS

MAX_SEQ = 2**53 - 1
MAX_STEPS = 100_000


@dataclass(frozen=True)
class Relay:
    """A player whose click the referee's Foundry tab passes on."""

    user: str
    who: list[str]


class RelaySchema(Record):
    builds = Relay

    user = text(required=True)
    who = BoundedList(text(), MAX_RUNNERS, required=True)


@dataclass(frozen=True, kw_only=True)
class CommandRequest:
    """A command as it was sent: what to do, and the conditions under which it was asked."""

    id: str
    action: str
    who: str | None = None
    dice: Faces = field(default_factory=dict)
    chase: str | None = None
    round: int | None = None
    expect_seq: int | None = None
    relay: Relay | None = None
    for_players: bool = False
    """A player may send this action, for a runner of their own."""
    details: Json = field(default_factory=dict)
    """The fields that only this action takes."""


class PlainCommandSchema(Schema):
    for_players: ClassVar[bool] = False

    id = text(required=True)
    action = text(required=True)
    dice = dice_field()
    chase = text()
    round = whole(1, MAX_SEQ)
    expect_seq = whole(0, MAX_SEQ)
    relay = nested(RelaySchema, data_key="as")

    @post_load
    def build(self, data: Json, **_: Any) -> CommandRequest:
        details = {name: data.pop(name) for name in list(data) if name not in CommandRequest.__annotations__}
        return CommandRequest(**data, for_players=self.for_players, details=details)


class RunnerCommandSchema(PlainCommandSchema):
    who = text(required=True)


class PlayerCommandSchema(RunnerCommandSchema):
    for_players = True


class StartCommandSchema(PlainCommandSchema):
    setup = Deferred(SetupSchema, required=True)


class JoinCommandSchema(PlainCommandSchema, ReasonSchema):
    """`commands_of` adds `runner` and `pursuer`, in the ruleset's own shape."""

    count = whole(1, MAX_PURSUERS, metadata=labelled("How many", "For a pack, such as Ghoul ×6.", blank="1"))

    @validates_schema
    def one_side(self, data: Json, **_: Any) -> None:
        if ("runner" in data) == ("pursuer" in data):
            raise ValidationError(tr("needs either a runner or a pursuer"))


class SetCommandSchema(RunnerCommandSchema, ReasonSchema):
    """`commands_of` adds `changes`."""


class AmendCommandSchema(PlainCommandSchema):
    step = whole(1, MAX_SEQ, required=True)
    reroll = text(2 * MAX_CHARACTERS, metadata={"description": "The name of a die to roll again, as for a luck point."})


@cache
def _with_arguments(base: type[Schema], arguments: type[Schema] = Schema) -> Schema:
    return base() if arguments is Schema else type(base.__name__, (base, arguments), {})()


@cache
def _with_nested(base: type[Schema], shape: type[Schema], *names: str, if_missing: str = "") -> Schema:
    """With `if_missing`, they are required."""
    options: Json = {"required": True, "error_messages": {"required": if_missing}} if if_missing else {}
    schema: Schema = type(base.__name__, (base,), {name: nested(shape, **options) for name in names})()
    return schema


_BETWEEN_CHASES = dict.fromkeys(REST_ACTIONS, _with_arguments(PlainCommandSchema, AnyoneSchema))
_UNDER_ANY_RULES = {
    "start": _with_arguments(StartCommandSchema),
    "end": _with_arguments(PlainCommandSchema),
    "undo": _with_arguments(PlainCommandSchema),
    "amend": _with_arguments(AmendCommandSchema),
    "remove": _with_arguments(RunnerCommandSchema, ReasonSchema),
}


@cache
def commands_of(spec: RulesetSpec) -> dict[str, Schema]:
    """The schema of every action that a chase under these rules takes, by name."""
    senders = {
        PlayerCommandSchema: spec.rules.runner_actions + spec.rules.aside_actions,
        PlainCommandSchema: spec.rules.referee_actions,
    }
    own = {name: _with_arguments(base, spec.action(name).arguments) for base in senders for name in senders[base]}
    join = _with_nested(JoinCommandSchema, participant_schema(spec), "runner", "pursuer")
    change = _with_nested(SetCommandSchema, changes_schema(spec), "changes", if_missing=NO_CHANGE)
    return own | _UNDER_ANY_RULES | {"join": join, "set": change}


def all_actions() -> list[str]:
    return list({name: None for spec in RULESETS.values() for name in commands_of(spec)} | _BETWEEN_CHASES)


def load_command(body: object, state: TableState) -> CommandRequest:
    """Load a command as the table's chase understands it. Raises `Refusal` if it is not well formed."""
    if not isinstance(body, dict):
        example = '{"id": "1", "action": "run", "who": "ada"}'
        raise Refusal(Code.INVALID, tr("A command is a JSON object, such as {example}.", example=example))
    action = body.get("action")
    if not isinstance(action, str) or not (schema := _schema_of(action, state)):
        raise Refusal(
            Code.INVALID,
            tr(
                "There is no action {action}. Use one of: {known}.",
                action=quoted(action),
                known=", ".join(all_actions()),
            ),
        )
    given = {name: value for name, value in body.items() if value is not None}
    request: CommandRequest = load(schema, given, "command")
    return request


def _schema_of(action: str, state: TableState) -> Schema | None:
    spec = state.record and RULESETS.get(state.record.rules.name)
    own = commands_of(spec).get(action) if spec else None
    if action in _BETWEEN_CHASES and not (own and state.running):
        return _BETWEEN_CHASES[action]
    # Another ruleset's action is well formed, and is refused in its turn by the rules or for want of a chase.
    return own or next(
        (commands_of(other)[action] for other in RULESETS.values() if action in commands_of(other)), None
    )


class ScriptSchema(Schema):
    """The setup and steps are read as they are played, so that one bad step does not spoil the rest."""

    setup = fields.Raw(required=True, error_messages={"required": tr_later("is missing")})
    steps = BoundedList(fields.Raw(allow_none=True), MAX_STEPS, load_default=list)
