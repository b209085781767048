"""What clients send besides commands: the bodies of requests, and socket messages."""

from marshmallow import fields

from pursuit.protocol.commands import MOST_SEQ
from pursuit.protocol.fields import Base64, Many, Schema, choice, flag, nested, text, whole
from pursuit.protocol.hazard_files import FORMATS
from pursuit.rules.chase import MOST_PURSUERS, MOST_RUNNERS


class EmptySchema(Schema):
    pass


class NewTableSchema(Schema):
    name = text(required=True)


class NewSeatSchema(Schema):
    who = Many(text(), MOST_RUNNERS, least=1, required=True)


class NameSchema(Schema):
    name = text(required=True)


class FileSchema(Schema):
    name = text(1000, required=True)
    base64 = Base64(required=True)


class AddHazardsSchema(Schema):
    file = nested(FileSchema, required=True)
    name = text(load_default=None)
    replace = flag(load_default=False)


class ExportHazardsSchema(NameSchema):
    format = choice(FORMATS, load_default="json")


class RevokeSchema(Schema):
    id = text(required=True)


class TokenSchema(Schema):
    """Plain facts about a Foundry token or character, from which the service guesses its side."""

    id = text(required=True)
    ref = text(required=True)
    name = text(2000, blank=True, required=True)
    image = text(2000, blank=True, allow_none=True, load_default=None)
    targeted = flag(load_default=False)
    hidden = flag(load_default=False)
    hostile = flag(load_default=False)
    player_owned = flag(load_default=False)


class DraftRequestSchema(Schema):
    tokens = Many(nested(TokenSchema), MOST_RUNNERS + MOST_PURSUERS, load_default=list)
    party = Many(nested(TokenSchema), MOST_RUNNERS, load_default=list)


class PanelRequestSchema(DraftRequestSchema):
    name = text(required=True)


class RecapRequestSchema(Schema):
    chase = text(load_default=None)
    secrets = flag(load_default=False)


class SavePresetSchema(Schema):
    name = text(required=True)
    setup = fields.Dict(required=True)


class HelloSchema(Schema):
    type = choice(["hello"], required=True)
    key = text(1000, required=True)
    since = whole(0, MOST_SEQ, allow_none=True, load_default=None)
    foundry_tab = text(load_default=None)


class CallSchema(Schema):
    type = choice(["call"], required=True)
    id = text(required=True)
    operation = text(required=True)
    body = fields.Raw(load_default=dict, metadata={"type": "object"})


class PingSchema(Schema):
    type = choice(["ping"], required=True)


class PairSchema(Schema):
    type = choice(["pair"], required=True)
    code = text(required=True)
