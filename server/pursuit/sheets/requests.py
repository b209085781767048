"""Requests to read an actor's export, and to save the mapping of a system that has no reader."""

from pursuit.engine.chase import MAX_PURSUERS, MAX_RUNNERS
from pursuit.kit.fields import BoundedList, Schema, choice, labelled, nested, text, whole
from pursuit.protocol.requests import FileSchema, SystemSchema
from pursuit.sheets.mapped import MAPPABLE, SCALES


class ReadSheetSchema(Schema):
    file = nested(FileSchema, required=True, metadata=labelled("The file"))
    system = text(load_default=None)
    side = choice(["runners", "pursuers"], load_default="runners")
    taken = BoundedList(
        text(),
        MAX_RUNNERS + MAX_PURSUERS,
        load_default=list,
        metadata={
            "description": "The ids already in the setup. An actor that is among them is read as another creature."
        },
    )


class MappingSchema(Schema):
    """The path to each number on an actor, an ordinary human's speed, and the scale of the game's other numbers."""

    class Meta:
        include = {name: text(allow_none=True) for name in MAPPABLE}  # noqa: RUF012

    human = whole(1, 10_000)
    scale = choice(SCALES, allow_none=True)


class SaveMappingSchema(SystemSchema):
    paths = nested(MappingSchema, required=True)
