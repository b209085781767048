"""The bodies of the operations on presets, decks, hazard tables and their files."""

from typing import Any, Literal, get_args

from marshmallow import ValidationError, fields, validates_schema

from pursuit.engine.chase import MAX_PURSUERS, MAX_RUNNERS
from pursuit.kit.fields import BoundedList, Complaint, Deferred, Schema, choice, flag, labelled, nested, text
from pursuit.kit.hazards import HazardSchema
from pursuit.kit.places.fields import DeckSchema
from pursuit.kit.scenery import scenery_field
from pursuit.kit.shapes import Json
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


class AgainSchema(DraftWithOffersSchema):
    defeated = BoundedList(text(), MAX_RUNNERS + MAX_PURSUERS)


FORMATS = ("json", "csv")


class ReadHazardsSchema(Schema):
    file = nested(FileSchema, metadata=labelled("The file"))
    # Not `text()`: whatever a PDF puts on the clipboard is for the reader to clean.
    text = fields.String(metadata=labelled("The pasted text"))

    @validates_schema
    def needs_one(self, data: Json, **_: Any) -> None:
        if len(data) != 1:
            raise ValidationError(
                Complaint("needs either a pasted table or a file", "Paste a table, or choose a file.")
            )


class AddHazardsSchema(Schema):
    file = nested(FileSchema, required=True, metadata=labelled("The file"))
    name = text(load_default=None)
    replace = flag(load_default=False)
    fill_in = flag(load_default=False)


class SaveHazardsSchema(NameSchema):
    entries = fields.List(Deferred(HazardSchema), required=True)
    scenery = scenery_field()
    replace = flag(load_default=False)


class ExportHazardsSchema(NameSchema):
    format = choice(FORMATS, load_default="json")
