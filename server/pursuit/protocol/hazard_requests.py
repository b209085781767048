"""The bodies of the operations on hazard tables."""

from typing import Any

from marshmallow import ValidationError, fields, validates_schema

from pursuit.kit.fields import Deferred, Schema, choice, flag, labelled, nested, text
from pursuit.kit.hazards import HazardSchema
from pursuit.kit.scenery import scenery_field
from pursuit.kit.shapes import Json
from pursuit.protocol.requests import FileSchema, NameSchema

FORMATS = ("json", "csv")


class ReadHazardsSchema(Schema):
    file = nested(FileSchema, metadata=labelled("The file"))
    # Not `text()`: whatever a PDF puts on the clipboard is for the reader to clean.
    text = fields.String(metadata=labelled("The pasted text"))

    @validates_schema
    def needs_one(self, data: Json, **_: Any) -> None:
        if len(data) != 1:
            raise ValidationError("needs either a pasted table or a file")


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
