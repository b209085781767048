"""Places, the ways through them, and the decks that they are drawn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from pursuit.engine.chase import Event, Play
from pursuit.engine.checks import Check
from pursuit.engine.dice import Roll
from pursuit.engine.errors import Code, Refusal, quoted

MAX_WAYS = 4
MAX_PLACES = 200
"""In a route, and again in a deck."""
MAX_ROUNDS = 100
ROUNDS = 6
ROUNDS_TO_SAFETY = 20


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
class Deck:
    name: str
    places: tuple[Place, ...]


class Exit(NamedTuple):
    """Where a way leads. Ways with equal exits lead to the same place."""

    to: str | None
    """None for a place that is yet to be drawn."""
    drawn_for: tuple[str, ...] = ()


@dataclass(frozen=True)
class Drew(Event):
    """Secret, since its die tells the size of the deck."""

    roll: Roll
    place: Place


class Map:
    """A route and its deck, indexed by id."""

    def __init__(self, route: Sequence[Place], deck: Deck | None = None) -> None:
        self._deck = deck.places if deck else ()
        self.places = {place.id: place for place in (*route, *self._deck)}
        self._next = {place.id: following.id for place, following in pairwise(route)}

    def exit(self, place: Place, way: Way) -> Exit:
        if way.apart:
            return Exit(None, (place.id, way.id))
        to = way.to or self._next.get(place.id)
        return Exit(to) if to else Exit(None, (place.id,))

    def follow(self, way_out: Exit, drawn: tuple[str, ...], play: Play) -> tuple[Place, tuple[str, ...]]:
        """The place beyond an exit, drawn if need be, and the ids of the deck's places that are then used up."""
        if way_out.to:
            return self.places[way_out.to], drawn
        roll = play.roll("draw", len(self._deck))
        turned = (*self._deck[roll.total - 1 :], *self._deck)
        place = next(place for place in turned if place.id not in drawn)
        play.emit(Drew(roll, place))
        return place, (*drawn, place.id) if len(drawn) + 1 < len(self._deck) else ()


def last_round(route: Sequence[Place], rounds: int | None) -> int:
    """`rounds` is the option, if it was given."""
    return rounds or (ROUNDS_TO_SAFETY if any(place.safe for place in route) else ROUNDS)


def check_route(route: Sequence[Place], deck: Deck) -> None:
    """Refuse a route whose places do not fit together, or clash with its deck's, naming the place at fault."""
    ids, in_deck = {place.id for place in route}, {place.id for place in deck.places}
    if route and route[0].safe:
        raise Refusal(Code.INVALID, f"The first place, {quoted(route[0].name)}, is safe. Start somewhere that is not.")
    for place in route:
        if place.id in in_deck:
            clash = f"The place {quoted(place.name)} has the id {quoted(place.id)}, as one in the deck does."
            raise Refusal(Code.INVALID, f"{clash} Give it another.")
        for way in place.ways:
            if way.to is not None and way.to not in ids:
                astray = f"In the place {quoted(place.name)}, the way {quoted(way.name)} leads to {quoted(way.to)}"
                raise Refusal(Code.INVALID, f"{astray}, and no place of the route has that id.")
