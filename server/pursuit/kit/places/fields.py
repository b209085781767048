"""Places and decks as JSON."""

from functools import cache
from typing import Any, ClassVar

from marshmallow import ValidationError, validates_schema

from pursuit.engine.errors import quoted
from pursuit.kit.checks import CheckSchema
from pursuit.kit.fields import BoundedList, Record, file_format, flag, labelled, load, many, text
from pursuit.kit.library import Kind, LibraryField
from pursuit.kit.places.decks import MAX_PLACES, MAX_WAYS, Deck, Finale, Place, Way
from pursuit.kit.places.hazard_decks import WITH_CHECKS, HazardDeckSchema
from pursuit.kit.scenery import scenery_field
from pursuit.kit.shapes import Json
from pursuit.language import tr, tr_later
from pursuit.language.story import reworded

FORMAT = 2
DECKS = Kind("decks", tr_later("deck", "thing"))
MAX_TEXT = 1000
MAX_FINALES = 20


class WaySchema(CheckSchema):
    builds = Way

    id = text(required=True)
    to = text(allow_none=True)
    apart = flag()

    @validates_schema
    def one_destination(self, data: Json, **_: Any) -> None:
        if data.get("apart") and data.get("to"):
            raise ValidationError(tr("has both `to` and `apart`; keep one of them"))


class PlaceSchema(Record):
    builds: ClassVar[type[Place]] = Place

    id = text(required=True)
    name = text(required=True, metadata=labelled("Name"))
    text = text(MAX_TEXT, blank=True, metadata=labelled("Read out"))
    ways = many(WaySchema, MAX_WAYS, distinct=True, metadata=labelled("The list of ways"))
    cover = flag()
    safe = flag()


class DrawnPlaceSchema(PlaceSchema):
    """A place in a deck, which can come up anywhere and must lead on."""

    @validates_schema
    def leads_on(self, data: Json, **_: Any) -> None:
        if data.get("safe"):
            raise ValidationError(tr("is safe, and a deck holds no safe place; put it in the route"))
        if not data.get("ways"):
            raise ValidationError(tr("has no ways, and a deck holds no dead end; give it a way"))
        if way := next((way for way in data["ways"] if way.to), None):
            problem = tr("has a `to` on the way {way}, which a deck cannot have; leave it out", way=quoted(way.name))
            raise ValidationError(problem)


class FinaleSchema(DrawnPlaceSchema):
    builds = Finale

    ending = text(MAX_TEXT, blank=True, metadata=labelled("Ending"))


class DeckSchema(Record):
    format = file_format(FORMAT)
    name = text(required=True, metadata=labelled("Name"))
    scenery = scenery_field()
    places = many(
        DrawnPlaceSchema,
        MAX_PLACES,
        distinct=True,
        least=1,
        required=True,
        too_few=tr_later("A deck needs a place. Add one."),
        metadata=labelled("The list of places"),
    )
    finales = many(FinaleSchema, MAX_FINALES, distinct=True, metadata=labelled("The list of finales"))

    @validates_schema
    def finales_stand_apart(self, data: Json, **_: Any) -> None:
        ids = {place.id for place in data["places"]}
        if finale := next((one for one in data.get("finales", ()) if one.id in ids), None):
            clash = tr_later("has {name} with the id {id}, as one of the places does; change one")
            raise ValidationError(tr(clash, name=quoted(finale.name), id=quoted(finale.id)), "finales")

    def build(self, data: Json) -> Deck:
        return Deck(**{name: value for name, value in data.items() if name != "format"})


def deck_field(**options: Any) -> LibraryField:
    """An option for a deck: its name, or the deck whole. A hazard table serves as one too."""
    return LibraryField(DECKS, DeckSchema, {WITH_CHECKS: HazardDeckSchema}, **options)


def places_field(label: str, place: type[PlaceSchema] = PlaceSchema) -> BoundedList:
    """An option for a prepared route. The start form only sums it up, and hides it with the other secrets."""
    return many(place, MAX_PLACES, distinct=True, metadata=labelled(label) | {"summarised": True, "secret": True})


@cache
def built_in_decks() -> dict[str, Deck]:
    """By name, and in English. Anyone can read these, so they are no secret."""
    return {deck["name"]: load(DeckSchema(), deck, DECKS.noun) for deck in DECKS.built_in()}


def as_built_in(deck: Deck) -> Deck | None:
    """Return the built-in deck that differs from this one only in its words, as a translation does."""
    for known in built_in_decks().values():
        if deck == known or (deck.places[0].id == known.places[0].id and _wordless(deck) == _wordless(known)):
            return known
    return None


def _wordless(deck: Deck) -> object:
    return reworded(deck, lambda _: "")
