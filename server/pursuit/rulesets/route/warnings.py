"""What is probably a mistake in a prepared route, finished or not."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from pursuit.kit import Participant, quoted, tr, tr_later
from pursuit.kit.places import Map, MapWarning, Place
from pursuit.rulesets.route.course import last_round, steps_from

_Kind = Literal["safe_start", "broken_way", "unreachable", "too_far", "dead_end", "no_way_out", "ambush", "force"]


def route_warnings(
    route: Sequence[Place], pursuers: Sequence[Participant], rounds: int | None, *, hunting: bool
) -> list[MapWarning]:
    """Warnings in the route's order. Names may be blank, and `to` and `waits_at` may name no place.

    `rounds` is the option, if it was given. When the players are `hunting`, nobody waits in ambush or sweeps.
    """
    if not route:
        return []
    survey = _Survey(route, last_round(route, rounds, hunting=hunting), hunting)
    found = [
        *(warning for place in route for warning in survey.of_place(place)),
        *survey.too_far(),
        *survey.no_way_out(),
        *survey.ambushes(() if hunting else pursuers),
        *survey.useless_cover(() if hunting else pursuers),
    ]
    return sorted(found, key=lambda warning: survey.numbers.get(warning["place"] or "", len(route) + 1))


class _Survey:
    """Where the ways of a route can take someone, and how soon."""

    def __init__(self, route: Sequence[Place], last: int, hunting: bool) -> None:
        map_ = Map(route)
        self.places, self.start, self.last, self.hunting = map_.places, route[0].id, last, hunting
        self.numbers = {place.id: number for number, place in enumerate(route, 1)}
        # Nobody goes on from a safe place. A safe start has its own warning, which should not bury the rest.
        leads = {
            place.id: [map_.exit(place, way).to for way in place.ways if not place.safe or place is route[0]]
            for place in route
        }
        self.onward = {place: [to for to in ends if to in self.places] for place, ends in leads.items()}
        self.exits = [place for place, ends in leads.items() if self.places[place].safe or None in ends]
        """The safe places, and those with a way into the deck, which never ends."""
        self.steps = steps_from([self.start], self.onward)
        # Nobody moves on at the end of the last round.
        self.in_time = {place for place, steps in self.steps.items() if steps < last}

    def name(self, place: str) -> str:
        name = self.places[place].name.strip()
        return quoted(name) if name else tr("place {number}", number=self.numbers[place])

    def warning(self, kind: _Kind, place: str, words: str, **values: object) -> MapWarning:
        """`words` are yet to be translated, and name the `{place}`."""
        return {"kind": kind, "place": place, "text": tr(words, place=self.name(place), **values)}

    def of_place(self, place: Place) -> Iterator[MapWarning]:
        if place.id == self.start and place.safe:
            words = tr_later("The chase starts at {place}, so it cannot be a safe place.")
            yield self.warning("safe_start", place.id, words)
        if not place.safe and any(way.to and way.to not in self.places for way in place.ways):
            words = tr_later("A way from {place} leads to a place that is not in the route. Choose where it leads.")
            yield self.warning("broken_way", place.id, words)
        if place.id not in self.steps:
            words = tr_later("Nobody can reach {place}: no way leads there from the start.")
            yield self.warning("unreachable", place.id, words)
        elif place.id in self.in_time and not place.ways and not place.safe:
            yield self.warning("dead_end", place.id, self._dead_end(place))

    def too_far(self) -> Iterator[MapWarning]:
        if late := [place for place in self.steps if place not in self.in_time]:
            words = tr_later(
                "The chase ends with round {round}, before anyone can reach {place} or {others} more. "
                "Allow more rounds, or shorten the route."
                if len(late) > 1
                else "The chase ends with round {round}, before anyone can reach {place}. "
                "Allow more rounds, or shorten the route."
            )
            yield self.warning("too_far", late[0], words, round=self.last, others=len(late) - 1)

    def no_way_out(self) -> Iterator[MapWarning]:
        back: dict[str, list[str]] = {place: [] for place in self.places}
        for place, ends in self.onward.items():
            for to in ends:
                back[to].append(place)
        open_ = steps_from(self.exits, back)
        shut = {place: self.onward[place] for place in self.steps if place in self.in_time and place not in open_}
        if loop := _cycle(shut):
            words = tr_later(
                "There is no way out of the loop at {place}, though the chase still ends with round {round}. "
                "Lead a way from it to a safe place."
            )
            yield self.warning("no_way_out", min(loop, key=self.steps.__getitem__), words, round=self.last)
        elif shut.get(self.start) and not self._outlasts_the_rounds():
            words = tr_later(
                "There is no way out: every way from {place} comes to a dead end. Lead one to a safe place."
            )
            yield self.warning("no_way_out", self.start, words)

    def ambushes(self, pursuers: Iterable[Participant]) -> Iterator[MapWarning]:
        for place, name in {one.waits_at: one.name.strip() for one in pursuers if one.waits_at}.items():
            if place not in self.places:
                words = tr_later(
                    "{name} waits at a place that is not in the route. Choose another."
                    if name
                    else "A pursuer waits at a place that is not in the route. Choose another."
                )
                yield {"kind": "ambush", "place": None, "text": tr(words, name=quoted(name))}
            elif words := self._why_never_met(place):
                yield self.warning("ambush", place, words)

    def useless_cover(self, pursuers: Iterable[Participant]) -> Iterator[MapWarning]:
        covered = [place.id for place in self.places.values() if place.cover and not place.safe]
        if covered and any(one.sweeps for one in pursuers):
            words = tr_later("Nobody can hide from a force that sweeps, so the cover at {place} is of no use.")
            yield self.warning("force", covered[0], words)

    def _dead_end(self, place: Place) -> str:
        if not self.hunting:
            return tr_later("There is a dead end at {place}: runners have no way on. Give it a way, or make it safe.")
        if place.id == self.start:
            return tr_later("There is a dead end at {place}, so the hunt cannot start there. Give it a way.")
        return tr_later(
            "There is a dead end at {place}: the quarry is caught there without a roll. "
            "If you did not mean that, give it a way."
        )

    def _why_never_met(self, place: str) -> str:
        if place not in self.steps:
            return tr_later("The ambush at {place} is never met: nobody can get there.")
        if self.places[place].safe:
            return tr_later("The ambush at {place} is never met: runners escape as they reach a safe place.")
        if place not in self.in_time:
            return tr_later("The ambush at {place} is never met: the chase ends before anyone gets there.")
        return ""

    def _outlasts_the_rounds(self) -> bool:
        """Whether someone could take a way in every round."""
        ahead = {self.start}
        for _ in range(self.last):
            ahead = {to for place in ahead for to in self.onward[place]}
        return bool(ahead)


def _cycle(onward: Mapping[str, Collection[str]]) -> list[str]:
    try:
        TopologicalSorter(onward).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []
