"""Places, the ways through them, and the decks that they are drawn from."""

from dataclasses import dataclass

from pursuit.engine.chase import Event, Play
from pursuit.engine.checks import Check
from pursuit.engine.dice import Roll

MAX_WAYS = 4
MAX_PLACES = 200
"""In a route, and again in a deck."""
MAX_ROUNDS = 100


@dataclass(frozen=True, kw_only=True)
class Way(Check):
    id: str
    to: str | None = None
    apart: bool = False


@dataclass(frozen=True, kw_only=True)
class Place:
    id: str
    name: str
    text: str = ""
    ways: tuple[Way, ...] = ()
    cover: bool = False
    safe: bool = False

    def way(self, way_id: str | None) -> Way | None:
        return next((way for way in self.ways if way.id == way_id), None)


@dataclass(frozen=True, kw_only=True)
class Finale(Place):
    """A place for the last round."""

    ending: str = ""
    """Told when someone gets away from it."""


@dataclass(frozen=True, kw_only=True)
class Deck:
    name: str
    places: tuple[Place, ...]
    scenery: str | None = None
    finales: tuple[Finale, ...] = ()

    def draw(self, drawn: tuple[str, ...], play: Play) -> tuple[Place, tuple[str, ...]]:
        """Roll `draw` for a place whose id is not in `drawn`. Returns it, and the ids that are then used up."""
        roll = play.roll("draw", len(self.places))
        turned = (*self.places[roll.total - 1 :], *self.places)
        place = next(place for place in turned if place.id not in drawn)
        play.emit(Drew(roll, place))
        return place, (*drawn, place.id) if len(drawn) + 1 < len(self.places) else ()


@dataclass(frozen=True)
class Drew(Event):
    """Secret, since its die tells the size of the deck."""

    roll: Roll
    place: Place
