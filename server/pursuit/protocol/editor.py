"""What the console's editor sends and is sent."""

from collections.abc import Sequence
from typing import Literal, TypedDict, get_args

from marshmallow import fields

from pursuit.engine.errors import FieldFault
from pursuit.kit.fields import BoundedList, Schema, choice, labelled, nested, text
from pursuit.kit.places.editor import Outcome, Stakes
from pursuit.kit.shapes import Choice, Input, Json
from pursuit.protocol.library_requests import IfTakenSchema
from pursuit.protocol.replies import RulesetForm
from pursuit.protocol.requests import FileSchema

KindName = Literal["presets", "decks", "hazards"]
_MAX_DRAFT_WAYS = 50
"""Undo can leave a place with more ways than it may keep, which the check then says."""


class KindSchema(Schema):
    kind = choice(get_args(KindName), required=True)


class OpenSchema(KindSchema):
    name = text(required=True)


class CheckEntrySchema(KindSchema):
    entry = fields.Dict(required=True)
    ways = BoundedList(fields.Dict(), _MAX_DRAFT_WAYS, load_default=list)


class OpenedRevisionSchema(Schema):
    name = text(required=True)
    digest = text(required=True)


class SaveEntrySchema(KindSchema, IfTakenSchema):
    entry = fields.Dict(required=True)
    revision = nested(OpenedRevisionSchema, allow_none=True, load_default=None)


class ReadPrintedSchema(Schema):
    file = nested(FileSchema, required=True, metadata=labelled("The file"))


class PrintedIdSchema(Schema):
    id = text(required=True)


class ChoosePrintedSchema(PrintedIdSchema):
    name = text()


class Revision(TypedDict):
    """One of a table's own presets, decks or hazard tables, as it stood at some moment."""

    name: str
    digest: str


class Opened(TypedDict):
    entry: Json
    revision: Revision | None
    """None if it is built in."""


class SavedEntry(TypedDict):
    revision: Revision | None
    """None if nothing was saved, since that would overwrite something. Send it again with `if_taken`."""
    message: str


class Checked(TypedDict):
    problem: str
    """Why it cannot be saved yet, or nothing."""
    field: FieldFault | None
    stakes: list[str]
    """For each of the `ways` that were sent."""
    outlines: list[list[str]]
    """For each of a chase's places, the lines that stand for it while it is shut. Some rules give none."""


class PrintedChase(TypedDict):
    """What was understood of a printed chase."""

    preset: Json
    notes: list[str]
    """What was guessed, or may have been misread."""
    left_out: list[str]
    """Each line that is nowhere in the preset."""


class PrintedReading(TypedDict):
    id: str | None
    """None if the file is not a printed chase, and so is for `preset-add`."""


class PrintedChases(TypedDict):
    chases: list[PrintedChase]


class Chosen(TypedDict):
    name: str | None


class Listed(TypedDict):
    name: str
    note: str
    own: bool


class PlaceForms(TypedDict):
    place: dict[str, Input]
    way: dict[str, Input]
    words: dict[str, str]
    """The labels that speak of a place."""
    leading: Sequence[str]
    """The options that are never folded away."""
    extras: Sequence[Input]
    """A place's other boxes."""
    outcomes: Sequence[Outcome]
    stakes: Sequence[Stakes]
    forks: bool
    skills: list[Choice]
    """With none, they are typed."""
    max_ways: int
    new_place: Json
    new_safe_place: Json
    new_finale: Json
    new_way: Json


class OfferedParty(TypedDict):
    label: str
    note: str
    members: list[Json]


class Catalogue(TypedDict):
    listed: dict[KindName, list[Listed]]
    blanks: dict[KindName, Json]
    """What a new one of each kind starts as."""
    rulesets: list[RulesetForm]
    places: dict[str, PlaceForms]
    """By ruleset. The first is for decks too."""
    hazards: Input
    scenery: Input
    """Of a deck or a hazard table."""
    parties: list[OfferedParty]
    """Those for whom odds can be shown, rested and unhurt. The first is the likeliest to play."""
