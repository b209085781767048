"""The bodies of the operations on presets, decks and chase files."""

from typing import Literal, get_args

from marshmallow import fields

from pursuit.kit.fields import BoundedList, Deferred, Schema, choice, labelled, nested
from pursuit.kit.places.fields import DeckSchema
from pursuit.protocol.requests import DraftRequestSchema, FileSchema, NameSchema
from pursuit.protocol.setups import PresetSchema

MAX_OFFERED = 100

IfTaken = Literal["refuse", "replace", "keep_both"]
"""What to do when something different already has the name."""


class IfTakenSchema(Schema):
    if_taken = choice(get_args(IfTaken), load_default="refuse")


class PutPresetSchema(IfTakenSchema):
    preset = Deferred(PresetSchema, required=True)


class PutDeckSchema(IfTakenSchema):
    deck = Deferred(DeckSchema, required=True)


class AddPresetSchema(IfTakenSchema):
    file = nested(FileSchema, required=True, metadata=labelled("The file"))


class ExportPresetSchema(NameSchema):
    setup = fields.Dict()


class DraftWithOffersSchema(DraftRequestSchema):
    # Each is a chase file's text, so that nothing in one can spoil the request.
    offered = BoundedList(fields.String(), MAX_OFFERED)
