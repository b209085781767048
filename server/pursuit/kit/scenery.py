"""The scenery that a chase can be drawn in, and the silhouettes that stand for the other side."""

from typing import Any

from marshmallow import fields

from pursuit.kit.fields import labelled, pick
from pursuit.language import tr_later

SCENERIES = tr_later(
    {
        "forest": "The forest",
        "dungeon": "The dungeon",
        "cavern": "The caverns",
        "city": "City streets",
        "rooftops": "The rooftops",
        "palace": "The palace",
        "marsh": "The marsh",
        "road": "The road",
        "river": "The river",
        "graveyard": "The graveyard",
        "plain": "Open country",
    }
)


SILHOUETTES = tr_later(
    {
        "killer": "A lone killer",
        "beast": "A beast",
        "brute": "A brute",
        "fiend": "A fiend",
        "horde": "A horde",
        "guard": "A guard",
        "rider": "A rider",
        "vehicle": "A vehicle",
        "dragon": "A dragon",
        "force": "A force: falling rock",
        "flood": "A force: flood",
        "fire": "A force: fire",
        "shadow": "A shadow",
    }
)


def scenery_field() -> fields.Field[Any]:
    """A field that names a scenery, or is null. A track's `terrain` takes the same names."""
    return pick(SCENERIES, allow_none=True, metadata=labelled("Scenery", blank="Usual"))
