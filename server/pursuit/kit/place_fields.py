"""Places and decks as JSON."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from marshmallow import ValidationError, post_load, validates_schema

from pursuit.engine.errors import quoted
from pursuit.engine.places import MAX_PLACES, MAX_WAYS, Deck, Place, Way
from pursuit.kit.check_fields import CheckSchema
from pursuit.kit.fields import BoundedList, Schema, file_format, flag, nested, text
from pursuit.kit.library import Kind
from pursuit.kit.shapes import Json

FORMAT = 1
DECKS = Kind("decks", "deck")
MAX_TEXT = 1000


class WaySchema(CheckSchema):
    id = text(required=True)
    to = text(allow_none=True)
    apart = flag()

    @validates_schema
    def one_destination(self, data: Json, **_: Any) -> None:
        if data.get("apart") and data.get("to"):
            raise ValidationError("has both `to` and `apart`; keep one of them")

    @post_load
    def build(self, data: Json, **_: Any) -> Way:
        return Way(**self.tidied(data))


class PlaceSchema(Schema):
    id = text(required=True)
    name = text(required=True)
    text = text(MAX_TEXT, blank=True)
    ways = BoundedList(nested(WaySchema), MAX_WAYS)
    cover = flag()
    safe = flag()

    @validates_schema
    def distinct_ways(self, data: Json, **_: Any) -> None:
        check_ids(data.get("ways", ()), "ways")

    @post_load
    def build(self, data: Json, **_: Any) -> Place:
        return Place(ways=tuple(data.pop("ways", ())), **data)


class DrawnPlaceSchema(PlaceSchema):
    """A place in a deck, which can come up anywhere and must lead on."""

    @validates_schema
    def leads_on(self, data: Json, **_: Any) -> None:
        if data.get("safe"):
            raise ValidationError("is safe, and a deck holds no safe place; put it in the route")
        if not data.get("ways"):
            raise ValidationError("has no ways, and a deck holds no dead end; give it a way")
        if way := next((way for way in data["ways"] if way.to), None):
            raise ValidationError(f"has a `to` on the way {quoted(way.name)}, which a deck cannot have; leave it out")


class DeckSchema(Schema):
    format = file_format(FORMAT)
    name = text(required=True)
    places = BoundedList(nested(DrawnPlaceSchema), MAX_PLACES, least=1, required=True)

    @validates_schema
    def distinct_places(self, data: Json, **_: Any) -> None:
        check_ids(data["places"], "places")

    @post_load
    def build(self, data: Json, **_: Any) -> Deck:
        return Deck(name=data["name"], places=tuple(data["places"]))


def check_ids(things: Sequence[Place | Way], field: str) -> None:
    """Raise a `ValidationError` for `field` that names the first two things to share an id."""
    for shared, times in Counter(thing.id for thing in things).most_common(1):
        if times > 1:
            first, second, *_ = (quoted(thing.name) for thing in things if thing.id == shared)
            raise ValidationError(f"has {first} and {second} with the same id, {quoted(shared)}; change one", field)
