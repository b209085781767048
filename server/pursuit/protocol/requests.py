"""What clients send besides commands: the bodies of requests, and socket messages."""

from typing import Any

from marshmallow import ValidationError, fields, validates_schema

from pursuit.engine.chase import MAX_PURSUERS, MAX_RUNNERS
from pursuit.kit.fields import (
    MAX_FILE_BYTES,
    Base64,
    BoundedList,
    Deferred,
    Schema,
    choice,
    flag,
    labelled,
    nested,
    past_limit,
    text,
    whole,
)
from pursuit.language import tr, tr_later
from pursuit.protocol import Json
from pursuit.protocol.commands import MAX_SEQ
from pursuit.protocol.participants import AnyParticipant
from pursuit.protocol.setups import SetupSchema
from pursuit.protocol.sheets import SheetValuesSchema, WorldSchema

MAX_PORTRAIT_BYTES = 200_000


class EmptySchema(Schema):
    pass


class NewSeatSchema(Schema):
    who = BoundedList(text(), MAX_RUNNERS, least=1, required=True)


class AddressSchema(Schema):
    """Where the caller reaches the service, for links when the service knows of nowhere better."""

    address = text(required=True)


class PlayerLinkRequestSchema(NewSeatSchema, AddressSchema):
    pass


class NameSchema(Schema):
    name = text(required=True, metadata=labelled("The name"))


class FileSchema(Schema):
    name = text(1000, blank=True, required=True)
    base64 = Base64(required=True)

    @validates_schema
    def small_enough(self, data: Json, **_: Any) -> None:
        if len(data["base64"]) > MAX_FILE_BYTES:
            raise past_limit(MAX_FILE_BYTES // 1_000_000, tr_later("is past the limit of {most:,} MB"))


class WhoSchema(Schema):
    who = text(required=True)


class RestoreCharacterSchema(WhoSchema):
    field = choice(["hp", "items"], required=True)


class RevokeSchema(Schema):
    id = text(required=True)


def _small_png(content: bytes) -> None:
    if not content.startswith(b"\x89PNG\r\n\x1a\n") or len(content) > MAX_PORTRAIT_BYTES:
        raise ValidationError(tr("must be a PNG of at most {most} kB", most=MAX_PORTRAIT_BYTES // 1000))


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
    actor = text(load_default=None)
    sheet = nested(SheetValuesSchema)
    portrait = Base64(load_default=None, validate=_small_png)


class DraftRequestSchema(Schema):
    world = nested(WorldSchema)
    tokens = BoundedList(nested(TokenSchema), MAX_RUNNERS + MAX_PURSUERS)
    party = BoundedList(nested(TokenSchema), MAX_RUNNERS)


class PanelRequestSchema(DraftRequestSchema):
    name = choice(["amend", "set", "join", "recap", "recaps", "table", "hazards", "stream"], required=True)
    secrets = flag(load_default=True)
    earlier = flag(load_default=False, metadata={"description": "For `amend`: every roll that can be corrected."})


class RecapRequestSchema(Schema):
    chase = text(load_default=None)
    secrets = flag(load_default=False)


class CardsRequestSchema(Schema):
    world = text(required=True)
    chases = BoundedList(text(), 20, load_default=list)


class ForecastRequestSchema(Schema):
    setup = Deferred(SetupSchema, required=True)
    thorough = flag(load_default=False, metadata={"description": "Takes longer, and gives way to any later request."})


class SaveSetupSchema(NameSchema):
    setup = fields.Dict(required=True)


class LandedSchema(Schema):
    seq = whole(0, MAX_SEQ, required=True)


class SystemSchema(Schema):
    system = text(required=True)


class TypedActorSchema(Schema):
    actor = text(required=True)
    participant = AnyParticipant(required=True)


class SaveActorsSchema(Schema):
    actors = BoundedList(nested(TypedActorSchema), MAX_RUNNERS + MAX_PURSUERS, required=True)


class HelloSchema(Schema):
    type = choice(["hello"], required=True)
    key = text(1000, required=True)
    since = whole(0, MAX_SEQ, allow_none=True, load_default=None)
    foundry_tab = text(load_default=None)
    dice_3d = flag(load_default=False)
    compress = flag(load_default=False)
    language = text(35, load_default=None)


class CallSchema(Schema):
    type = choice(["call"], required=True)
    id = text(required=True)
    operation = text(required=True)
    body = fields.Raw(load_default=dict, metadata={"type": "object"})


class PingSchema(Schema):
    type = choice(["ping"], required=True)


class FoundryWorldSchema(Schema):
    type = choice(["world"], required=True)
    title = text(required=True)


class FoundryRequestSchema(AddressSchema):
    code = flag(load_default=False)


class PairSchema(Schema):
    type = choice(["pair"], required=True)
    code = text(required=True, metadata=labelled("The pairing code"))
