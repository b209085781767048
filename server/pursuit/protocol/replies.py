"""What the service sends. Replies are built as plain dicts, for speed, and the tests hold them to these schemas."""

from functools import partial
from typing import Any

from marshmallow import Schema, fields, validate

from pursuit.rules.errors import Code

_text = partial(fields.String, required=True)
_whole = partial(fields.Integer, required=True)
_flag = partial(fields.Boolean, required=True)
_object = partial(fields.Dict, required=True)


def _list(schema: type[Schema], *, required: bool = True) -> fields.List[Any]:
    return fields.List(fields.Nested(schema), required=required)


def _one_of(*values: str) -> fields.String:
    return _text(validate=validate.OneOf(values))


class RollSchema(Schema):
    name = _text()
    sides = _whole()
    faces = fields.List(fields.Integer(), required=True)
    modifier = _whole()
    total = _whole()


class EventSchema(Schema):
    type = _text()
    seq = _whole()
    round = fields.Integer()
    who = fields.String()
    text = fields.String()
    tone = fields.String(validate=validate.OneOf(["good", "bad", "dire"]))
    rolls = _list(RollSchema, required=False)
    secret = fields.Boolean()
    change = fields.Integer()
    gap = fields.Integer()
    stamina = fields.Integer()
    hp = fields.Integer()
    name = fields.String()
    damage = fields.Integer()


class PursuerSchema(Schema):
    id = _text()
    name = _text()
    image = _text(allow_none=True)
    ref = _text(allow_none=True)


class RunnerSchema(PursuerSchema):
    status = _text()
    actions = fields.List(fields.String(), required=True)
    gap = fields.Integer()
    stamina = fields.Integer()
    constitution = fields.Integer()
    hp = fields.Integer()
    speed = fields.Integer()


class ChaseSchema(Schema):
    id = _text()
    ruleset = _text()
    round = _whole()
    over = _flag()
    runners = _list(RunnerSchema)
    pursuers = _list(PursuerSchema)
    stance = fields.String()


class ChoiceSchema(Schema):
    value = fields.Raw(required=True, allow_none=True)
    label = _text()


class InputSchema(Schema):
    path = fields.List(fields.Raw(), required=True)
    label = _text()
    hint = fields.String()
    kind = _one_of("text", "number", "toggle", "choice")
    value = fields.Raw(allow_none=True)
    min = fields.Integer()
    max = fields.Integer()
    choices = _list(ChoiceSchema, required=False)


class ButtonSchema(Schema):
    label = _text()
    note = fields.String()
    hint = fields.String()
    command = _object()


class MeterSchema(Schema):
    label = _text()
    value = _whole()
    max = _whole()


class RowSchema(PursuerSchema):
    status = _text()
    standing = _text()
    note = _text()
    badge = _text()
    waiting = _flag()
    place = fields.Integer()
    meter = fields.Nested(MeterSchema)
    buttons = _list(ButtonSchema)


class TrackSchema(Schema):
    length = _whole()
    feet = _whole()
    goal = _text()


class CardSchema(Schema):
    id = _text()
    chase = _text()
    order = fields.List(fields.Integer(), required=True)
    live = _flag()
    title = _text()
    subtitle = _text()
    waiting = _text()
    track = fields.Nested(TrackSchema, required=True, allow_none=True)
    pursuers = _list(PursuerSchema)
    rows = _list(RowSchema)
    story = _list(EventSchema)
    buttons = _list(ButtonSchema)


class DeskSchema(Schema):
    secrets = fields.List(fields.String(), required=True)
    buttons = _list(ButtonSchema)


class ViewSchema(Schema):
    chase = fields.Nested(ChaseSchema, required=True, allow_none=True)
    cards = _list(CardSchema)
    desk = fields.Nested(DeskSchema)


class SnapshotSchema(Schema):
    seq = _whole()
    view = fields.Nested(ViewSchema, required=True)


class AnswerSchema(SnapshotSchema):
    events = _list(EventSchema)


class UpdateSchema(AnswerSchema):
    type = _one_of("update")
    public = fields.Nested(AnswerSchema)


class ErrorSchema(Schema):
    code = _one_of(*map(str, Code))
    message = _text()


class RefusalSchema(Schema):
    error = fields.Nested(ErrorSchema, required=True)


class RefusedSchema(RefusalSchema):
    type = _one_of("refused")
    id = _text(allow_none=True)


class AckSchema(Schema):
    type = _one_of("ack")
    id = _text()
    seq = _whole()


class ResultSchema(Schema):
    type = _one_of("result")
    id = _text()
    result = _object()


class PongSchema(Schema):
    type = _one_of("pong")


class PairedSchema(Schema):
    type = _one_of("paired")
    table = _text()
    name = _text()
    key = _text()


class TableKeysSchema(Schema):
    referee = _text()
    overlay = _text()


class TableSchema(Schema):
    id = _text()
    keys = fields.Nested(TableKeysSchema, required=True)


class KeySchema(Schema):
    id = _text()
    key = _text()
    role = _one_of("referee", "player", "overlay")
    who = fields.List(fields.String(), required=True)


class KeysSchema(Schema):
    keys = _list(KeySchema)


class PairingCodeSchema(Schema):
    code = _text()
    minutes = _whole()


class LinkSchema(Schema):
    path = _text()


class RulesetFormSchema(Schema):
    name = _text()
    title = _text()
    options = _list(InputSchema)
    runners = _list(InputSchema)
    pursuers = _list(InputSchema)


class DraftSchema(Schema):
    setup = _object()
    notes = fields.List(fields.String(), required=True)
    rulesets = _list(RulesetFormSchema)


class HealthSchema(Schema):
    version = _text()
