"""What is probably a mistake in a prepared route, finished or not."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from pursuit.kit import Participant, quoted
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
        return quoted(name) if name else f"place {self.numbers[place]}"

    def of_place(self, place: Place) -> Iterator[MapWarning]:
        name = self.name(place.id)
        if place.id == self.start and place.safe:
            yield _warning("safe_start", place.id, f"The chase starts at {name}, so it cannot be a safe place.")
        if not place.safe and any(way.to and way.to not in self.places for way in place.ways):
            text = f"A way from {name} leads to a place that is not in the route. Choose where it leads."
            yield _warning("broken_way", place.id, text)
        if place.id not in self.steps:
            yield _warning("unreachable", place.id, f"Nobody can reach {name}: no way leads there from the start.")
        elif place.id in self.in_time and not place.ways and not place.safe:
            yield _warning("dead_end", place.id, f"There is a dead end at {name}{self._dead_end(place)}")

    def too_far(self) -> Iterator[MapWarning]:
        if late := [place for place in self.steps if place not in self.in_time]:
            others = f" or {len(late) - 1} more" if len(late) > 1 else ""
            text = f"The chase ends with round {self.last}, before anyone can reach {self.name(late[0])}{others}."
            yield _warning("too_far", late[0], f"{text} Allow more rounds, or shorten the route.")

    def no_way_out(self) -> Iterator[MapWarning]:
        back: dict[str, list[str]] = {place: [] for place in self.places}
        for place, ends in self.onward.items():
            for to in ends:
                back[to].append(place)
        open_ = steps_from(self.exits, back)
        shut = {place: self.onward[place] for place in self.steps if place in self.in_time and place not in open_}
        if loop := _cycle(shut):
            first = min(loop, key=self.steps.__getitem__)
            text = f"There is no way out of the loop at {self.name(first)}, though the chase still ends with round"
            yield _warning("no_way_out", first, f"{text} {self.last}. Lead a way from it to a safe place.")
        elif shut.get(self.start) and not self._outlasts_the_rounds():
            text = f"There is no way out: every way from {self.name(self.start)} comes to a dead end."
            yield _warning("no_way_out", self.start, f"{text} Lead one to a safe place.")

    def ambushes(self, pursuers: Iterable[Participant]) -> Iterator[MapWarning]:
        for place, name in {one.waits_at: one.name.strip() for one in pursuers if one.waits_at}.items():
            if place not in self.places:
                who = quoted(name) if name else "A pursuer"
                yield _warning("ambush", None, f"{who} waits at a place that is not in the route. Choose another.")
            elif cause := self._why_never_met(place):
                yield _warning("ambush", place, f"The ambush at {self.name(place)} is never met: {cause}.")

    def useless_cover(self, pursuers: Iterable[Participant]) -> Iterator[MapWarning]:
        covered = [place.id for place in self.places.values() if place.cover and not place.safe]
        if covered and any(one.sweeps for one in pursuers):
            text = f"Nobody can hide from a force that sweeps, so the cover at {self.name(covered[0])} is of no use."
            yield _warning("force", covered[0], text)

    def _dead_end(self, place: Place) -> str:
        if not self.hunting:
            return ": runners have no way on. Give it a way, or make it safe."
        if place.id == self.start:
            return ", so the hunt cannot start there. Give it a way."
        return ": the quarry is caught there without a roll. If you did not mean that, give it a way."

    def _why_never_met(self, place: str) -> str | None:
        if place not in self.steps:
            return "nobody can get there"
        if self.places[place].safe:
            return "runners escape as they reach a safe place"
        return None if place in self.in_time else "the chase ends before anyone gets there"

    def _outlasts_the_rounds(self) -> bool:
        """Whether someone could take a way in every round."""
        ahead = {self.start}
        for _ in range(self.last):
            ahead = {to for place in ahead for to in self.onward[place]}
        return bool(ahead)


def _warning(kind: _Kind, place: str | None, text: str) -> MapWarning:
    return {"kind": kind, "place": place, "text": text}


def _cycle(onward: Mapping[str, Collection[str]]) -> list[str]:
    try:
        TopologicalSorter(onward).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []
