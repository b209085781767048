"""The scenery that a chase can be drawn in."""

import re
from collections.abc import Mapping
from functools import lru_cache

TERRAINS = {
    "forest": "The forest",
    "dungeon": "The dungeon",
    "city": "City streets",
    "marsh": "The marsh",
    "graveyard": "The graveyard",
    "plain": "Open country",
}

_WORDS = {
    "graveyard": "graveyard grave churchyard cemetery barrow",
    "dungeon": "dungeon cave cavern crypt tomb catacomb sewer mine maze labyrinth tunnel underdark castle vault",
    "marsh": "marsh marshes swamp bog fen mire moor wetland bayou",
    "city": "city cities town street urban alley market dock rooftop village slum",
    "forest": "forest wood woodland jungle grove thicket wilderness",
}


@lru_cache(maxsize=256)
def terrain_of(name: str) -> str:
    """Guess a track's `terrain` from the name of a hazard table or a deck, which may itself be a secret."""
    return guess(name, _WORDS) or "plain"


def guess(name: str, kinds: Mapping[str, str]) -> str | None:
    """Return the first kind that has one of the name's words, singular or plural, among its own."""
    words = {form for word in re.findall(r"[^\W\d_]+", name.casefold()) for form in (word, word.removesuffix("s"))}
    return next((kind for kind, known in kinds.items() if words.intersection(known.split())), None)
