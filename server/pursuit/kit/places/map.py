"""Where each way of a route leads."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pursuit.engine.chase import Play
from pursuit.kit.places.decks import Deck, Drew, Finale, Place, Way
from pursuit.kit.shapes import MappedPlace, MappedWay
from pursuit.language import tr


class Exit(NamedTuple):
    """Where a way leads. Ways with equal exits lead to the same place."""

    to: str | None
    """None for a place that is yet to be drawn."""
    drawn_for: tuple[str, ...] = ()


class Map:
    """A route and its deck, indexed by id. The route may be half written."""

    def __init__(self, route: Sequence[Place], deck: Deck | None = None) -> None:
        self._deck = deck or Deck(name="", places=())
        self.places = {place.id: place for place in (*route, *self._deck.places, *self._deck.finales)}
        self._next = {place.id: following.id for place, following in pairwise(route)}

    def exit(self, place: Place, way: Way) -> Exit:
        if way.apart:
            return Exit(None, (place.id, way.id))
        to = way.to or self._next.get(place.id)
        return Exit(to) if to else Exit(None, (place.id,))

    def follow(self, way_out: Exit, drawn: tuple[str, ...], play: Play) -> tuple[Place, tuple[str, ...]]:
        """The place beyond an exit, drawn if need be, and the ids of the deck's places that are then used up."""
        return (self.places[way_out.to], drawn) if way_out.to else self._deck.draw(drawn, play)

    def with_finale(self, exits: Sequence[Exit], play: Play) -> Sequence[Exit]:
        """Return the exits with one finale, chosen by the die `finale`, beyond all that lead to a drawn place."""
        finales = self._deck.finales
        if not finales or all(way_out.to for way_out in exits):
            return exits
        roll = play.roll("finale", len(finales))
        play.emit(Drew(roll, finale := finales[roll.total - 1]))
        return [way_out if way_out.to else Exit(finale.id) for way_out in exits]

    def mapped(self, place: Place) -> MappedPlace:
        """The place as the referee's map shows it, before anyone has come to it."""
        return {
            "id": place.id,
            "name": _name(place),
            "kind": "safe" if place.safe else "place" if place.ways else "dead_end",
            "cover": place.cover,
            "finale": isinstance(place, Finale),
            "ways": [] if place.safe else [self._mapped_way(place, way) for way in place.ways],
            "reached": False,
            "left_for": [],
            "who": "",
            "foes": "",
            "waiting": "",
        }

    def _mapped_way(self, place: Place, way: Way) -> MappedWay:
        if isinstance(place, Finale):
            to, leads = None, tr("the end of the chase")
        elif (to := self.exit(place, way).to) is None:
            leads = tr("a drawn place of its own" if way.apart else "a drawn place")
        else:
            leads = _name(self.places[to]) if to in self.places else tr("nowhere")
        return {"name": way.name.strip() or tr("Unnamed way"), "to": to, "leads": leads}


def _name(place: Place) -> str:
    return place.name.strip() or tr("Unnamed place")
