"""What the service sends. Replies are built as plain dicts, for speed, and the tests hold them to these schemas."""

from functools import partial
from typing import Any

from marshmallow import Schema, fields, validate

from pursuit.protocol.sheets import WritesSchema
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
    title = fields.String()
    typed = fields.Boolean()
    replayed = fields.Boolean()
    step = fields.Integer()
    items = fields.List(fields.String())


class PursuerSchema(Schema):
    id = _text()
    name = _text()
    image = _text(allow_none=True)
    ref = _text(allow_none=True)


class CarriedSchema(Schema):
    id = _text()
    name = _text()
    slots = _whole()


class LeftBehindSchema(CarriedSchema):
    owner = _text()
    round = _whole()
    uncharted = _flag()


class RunnerSchema(PursuerSchema):
    status = _text()
    actions = fields.List(fields.String(), required=True)
    gap = fields.Integer()
    stamina = fields.Integer()
    constitution = fields.Integer()
    hp = fields.Integer()
    speed = fields.Integer()
    failures = fields.Integer()
    slots = fields.Integer()
    items = _list(CarriedSchema, required=False)
    dragging = fields.String(allow_none=True)
    shortfall = fields.Integer()


class ChaseSchema(Schema):
    id = _text()
    ruleset = _text()
    round = _whole()
    over = _flag()
    runners = _list(RunnerSchema)
    pursuers = _list(PursuerSchema)
    stance = fields.String()
    target = fields.Integer()
    left_behind = _list(LeftBehindSchema, required=False)
    obstacles = fields.List(fields.String())
    turn = fields.Integer()
    travelled = fields.Integer()
    distance = fields.Integer()
    hunted = fields.Boolean()


class ChoiceSchema(Schema):
    value = fields.Raw(required=True, allow_none=True)
    label = _text()
    weight = fields.Integer()


class InputSchema(Schema):
    path = fields.List(fields.Raw(), required=True)
    label = _text()
    hint = fields.String()
    kind = _one_of("text", "number", "toggle", "choice", "many", "faces", "list", "file")
    value = fields.Raw(allow_none=True)
    min = fields.Integer()
    max = fields.Integer()
    blank = fields.String()
    choices = _list(ChoiceSchema, required=False)
    need = fields.Integer()
    inputs = fields.List(fields.Nested(lambda: InputSchema()))
    ids = fields.Boolean()


class ButtonSchema(Schema):
    label = _text()
    note = fields.String()
    hint = fields.String()
    command = fields.Dict()
    operation = fields.String()
    body = fields.Dict()
    inputs = _list(InputSchema, required=False)
    submit = fields.String()
    odds = fields.String()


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
    place = fields.Float()
    prompt = fields.String()
    odds = fields.String()
    inputs = _list(InputSchema, required=False)
    meter = fields.Nested(MeterSchema)
    buttons = _list(ButtonSchema)


class TrackSchema(Schema):
    length = _whole()
    kind = _one_of("gap", "target", "obstacles", "road")
    goal = _text()
    feet = fields.Float()
    steps = fields.List(fields.String())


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
    notes = fields.List(fields.String(), required=True)
    buttons = _list(ButtonSchema)
    tools = _list(ButtonSchema)


class OverlaySchema(Schema):
    hidden = _flag()
    layout = _text()
    theme = _text()
    scale = _whole()
    sample = _text()


class ViewSchema(Schema):
    overlay = fields.Nested(OverlaySchema, required=True)
    chase = fields.Nested(ChaseSchema, required=True, allow_none=True)
    cards = _list(CardSchema)
    desk = fields.Nested(DeskSchema)


class SnapshotSchema(Schema):
    seq = _whole()
    view = fields.Nested(ViewSchema, required=True)


class AnswerSchema(SnapshotSchema):
    events = _list(EventSchema)


class WelcomeSchema(Schema):
    version = _text()
    table = _text()
    who = fields.List(fields.String(), required=True)


class UpdateSchema(AnswerSchema):
    type = _one_of("update")
    public = fields.Nested(AnswerSchema)
    welcome = fields.Nested(WelcomeSchema)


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


class ListedTableSchema(Schema):
    id = _text()
    name = _text()
    console = _text()


class TablesSchema(Schema):
    tables = _list(ListedTableSchema)


class KeySchema(Schema):
    made = fields.Float(required=True)
    id = _text()
    key = _text()
    role = _one_of("referee", "player", "overlay")
    who = fields.List(fields.String(), required=True)


class KeysSchema(Schema):
    keys = _list(KeySchema)


class PairingCodeSchema(Schema):
    code = _text()
    minutes = _whole()


class PlayerSchema(Schema):
    who = fields.List(fields.String(), required=True)
    name = _text()
    keys = fields.List(fields.String(), required=True)


class PlayersSchema(Schema):
    reachable = _flag()
    players = _list(PlayerSchema)


class PlayerLinkSchema(Schema):
    id = _text()
    url = _text()
    qr = _text()


class LinkSchema(Schema):
    id = _text()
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
    presets = fields.List(fields.Dict(), required=True)
    parties = fields.List(fields.Dict(), required=True)
    buttons = _list(ButtonSchema)
    sources = fields.Dict()
    actors = fields.Dict()


class ReadingSchema(Schema):
    participant = _object()
    side = _text()
    sources = _object()
    notes = fields.List(fields.String(), required=True)


class DueSchema(Schema):
    id = _text()
    ref = _text()
    steps = fields.Nested(WritesSchema, required=True)


class AccountsSchema(Schema):
    owed = fields.List(fields.String(), required=True)
    writes = _list(DueSchema)


class NoticeSchema(Schema):
    message = _text()


class ForecastSchema(Schema):
    lines = fields.List(fields.String(), required=True)


class PanelSchema(Schema):
    title = _text()
    notes = fields.List(fields.String(), required=True)
    buttons = _list(ButtonSchema)


class TableSettingsSchema(NoticeSchema):
    settings = _object()


class DownloadSchema(Schema):
    name = _text()
    text = _text()


class ExportSchema(Schema):
    file = fields.Nested(DownloadSchema, required=True)


class SectionSchema(Schema):
    title = _text()
    lines = fields.List(fields.String(), required=True)


class RecapSchema(Schema):
    chase = _text()
    title = _text()
    sections = _list(SectionSchema)
    file = fields.Nested(DownloadSchema, required=True)


class HealthSchema(Schema):
    service = _one_of("pursuit")
    version = _text()
