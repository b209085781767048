"""The rules of a hunt, where they differ from a route's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pursuit.kit import Cast, Code, Participant, Play, Refusal, quoted, replace, tr
from pursuit.kit.places import Place, Way
from pursuit.rulesets.hunt.closing import close_in, land_blows
from pursuit.rulesets.hunt.state import HuntChase, HuntEnded, Led
from pursuit.rulesets.route.bargains import BARGAIN
from pursuit.rulesets.route.events import Began, Reached
from pursuit.rulesets.route.helping import help_friends
from pursuit.rulesets.route.rulings import mend_bargain
from pursuit.rulesets.route.state import Arrival, Foe, RouteRunner
from pursuit.rulesets.route.ways import WayRules, after_the_round

QUARRY_DIE = 12


@dataclass(frozen=True, kw_only=True)
class Hunt(WayRules[HuntChase]):
    gap: int = 5
    tricks: int = 1
    trick_words: str = ""
    """What is told of the quarry's tricks, a line for each."""

    name = "hunt"
    chase_type = HuntChase
    runner_actions = ("attempt", "take", "stay", *BARGAIN, "boost")
    statuses = ("running", "lost", "down", "engaged")
    pursuer_statuses = ("running", "escaped", "caught", "engaged")
    side = "pursuers"

    def rivals(self, chase: HuntChase, runner: RouteRunner) -> list[Foe]:
        return chase.at_large

    def free_paces(self, chase: HuntChase, runner: RouteRunner) -> int:
        return 0

    def land_blows(self, chase: HuntChase, play: Play) -> HuntChase:
        return land_blows(chase, play)

    def open_ways(self, chase: HuntChase, place: str) -> Sequence[Way]:
        """The ways that lead where the quarry is going."""
        here = self.map.places[place]
        if not (lead := here.way(chase.lead)):
            return here.ways
        return [way for way in here.ways if self.map.exit(here, way) == self.map.exit(here, lead)]

    def dice(self, runners: Cast, pursuers: Cast) -> dict[str, int]:
        return super().dice(runners, pursuers) | {"quarry": QUARRY_DIE}

    def begin(self, runners: Cast, pursuers: Cast, play: Play) -> HuntChase:
        place, drawn = self.first_place(play)
        if not place.ways:
            reason = tr("The first place, {place}, is a dead end. Give it a way.", place=quoted(place.name))
            raise Refusal(Code.INVALID, reason)
        chase = HuntChase(
            runners=tuple([self.placed(one, place.id, self.gap) for one in runners]),
            pursuers=tuple([Foe(**vars(one), place=place.id, status="running") for one in pursuers]),
            drawn=drawn,
            tricks=self.tricks,
            trail=(Arrival(1, place.id, None, tuple([one.id for one in runners])),),
        )
        play.emit(Began(self.gap, chase.pursuers))
        if not chase.active:
            return replace(self._end(chase, "unfollowed", play), closed=True)
        return self.open_round(chase, play)

    def enlist(self, chase: HuntChase, participant: Participant, play: Play) -> RouteRunner:
        """A latecomer joins beside the hindmost hunter."""
        return self.placed(participant, chase.place, max((one.gap for one in chase.active), default=self.gap))

    def enlist_pursuer(self, chase: HuntChase, participant: Participant) -> Foe:
        return Foe(**vars(participant), place=chase.place, status="running")

    def close_round(self, chase: HuntChase, play: Play) -> HuntChase:
        ways, left = self.open_ways(chase, chase.place), self.last_round - chase.round
        exits = [self.map.exit(self.map.places[chase.place], way) for way in ways[:1]]
        home_next = any(way_out.to and self.map.places[way_out.to].safe for way_out in exits)
        chase = close_in(help_friends(chase, self.forward, play), play, wily=left > 1 and not home_next)
        chase = replace(chase, runners=tuple([after_the_round(one, chase.round) for one in chase.runners]))
        if chase.over:
            return chase
        if not chase.active or left <= 0:
            return self._end(chase, "outlasted" if chase.active else "unfollowed", play)
        (way_out,) = self.map.with_finale(exits, play) if left == 1 else exits
        place, drawn = self.map.follow(way_out, chase.drawn, play)
        return self._arrive(replace(chase, drawn=drawn), place, chase.round + 1, play)

    def open_round(self, chase: HuntChase, play: Play) -> HuntChase:
        place = self.map.places[chase.place]
        play.emit(Reached(place, chase.active, apart=False))
        if len({self.map.exit(place, way) for way in place.ways}) < 2:
            return chase
        roll = play.roll("quarry", QUARRY_DIE)
        way = place.ways[(roll.total - 1) % len(place.ways)]
        play.emit(Led(way, roll))
        return replace(chase, lead=way.id)

    def revise_pursuer(self, before: Any, after: Any, chase: HuntChase) -> Foe:
        revised: Foe = after.following_hp(before, "caught", "running")
        return revised

    def after_ruling(self, chase: HuntChase, play: Play) -> HuntChase:
        """Everyone keeps together, so a ruling on anyone's place moves the whole hunt there."""
        places = [one.place for one in chase.runners] + [one.place for one in chase.pursuers]
        if elsewhere := next((place for place in places if place != chase.place), None):
            chase = self._arrive(chase, self.map.places[elsewhere], chase.round, play)
            chase = chase if chase.over else self.open_round(chase, play)
        for hunter in chase.runners:
            chase = chase.with_runner(mend_bargain(hunter))
        return self._end_if_safe_or_cornered(chase, play)

    def _arrive(self, chase: HuntChase, place: Place, round_: int, play: Play) -> HuntChase:
        arrival = Arrival(round_, place.id, chase.place, tuple([one.id for one in chase.active]))
        chase = replace(
            chase,
            runners=tuple([replace(one, place=place.id, way=None, shortfall=0) for one in chase.runners]),
            pursuers=tuple([replace(one, place=place.id) for one in chase.pursuers]),
            trail=(*chase.trail, arrival),
            lead=None,
        )
        return self._end_if_safe_or_cornered(chase, play)

    def _end_if_safe_or_cornered(self, chase: HuntChase, play: Play) -> HuntChase:
        """The quarry escape at a safe place, and are caught at a dead end."""
        place = self.map.places[chase.place]
        return self._end(chase, "safe" if place.safe else "cornered", play) if place.safe or not place.ways else chase

    def _end(self, chase: HuntChase, cause: str, play: Play) -> HuntChase:
        quarry = [replace(one, status="caught" if cause == "cornered" else "escaped") for one in chase.at_large]
        if quarry:
            play.emit(HuntEnded(quarry, cause, self.map.places[chase.place]))
        return chase.with_foes(quarry)
