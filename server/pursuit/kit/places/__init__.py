"""Places, the ways through them, the decks that they are drawn from, and their editor."""

from pursuit.kit.places.decks import MAX_ROUNDS, Deck, Finale, Place, Way
from pursuit.kit.places.editor import MapWarning, PlaceEditor
from pursuit.kit.places.fields import PlaceSchema, WaySchema, as_built_in, built_in_decks, deck_field, places_field
from pursuit.kit.places.map import Exit, Map
from pursuit.kit.shapes import MappedPlace, OpenWay, PartyPart

__all__ = [
    "MAX_ROUNDS",
    "Deck",
    "Exit",
    "Finale",
    "Map",
    "MapWarning",
    "MappedPlace",
    "OpenWay",
    "PartyPart",
    "Place",
    "PlaceEditor",
    "PlaceSchema",
    "Way",
    "WaySchema",
    "as_built_in",
    "built_in_decks",
    "deck_field",
    "places_field",
]
