"""How a route starts, and who may do what in a round."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pursuit.kit import (
    Cast,
    Code,
    Command,
    GotAway,
    Participant,
    Play,
    Refusal,
    dice_of,
    grabs,
    not_among,
    quoted,
    replace,
    toward_zero,
    tr,
)
from pursuit.kit.checks import MAX_GAP
from pursuit.kit.places import Way
from pursuit.kit.stunts import Stunt
from pursuit.rulesets.route import dragging, holds, moving_on, round_end, rulings
from pursuit.rulesets.route.bargains import BARGAIN
from pursuit.rulesets.route.events import Began, Reached
from pursuit.rulesets.route.state import Arrival, Foe, RouteChase, RouteRunner, by_place
from pursuit.rulesets.route.ways import CHASE_PACES, WayRules, after_the_round
from pursuit.rulesets.route.wounds import wound_dice

HIDING_GAP = 2


@dataclass(frozen=True, kw_only=True)
class Route(WayRules[RouteChase]):
    together: bool = False

    name = "route"
    chase_type = RouteChase
    # Buttons come in this order. The ways lead, since others' moves can add or take away what follows them.
    runner_actions = ("attempt", "struggle", "take", "rescue", "drag", "hide", *BARGAIN, "release", "stay", "boost")
    statuses = ("running", "hiding", "held", "escaped", "caught", "down", "engaged")
    pursuer_statuses = ("chasing", "holding", "waiting", "gone", "engaged")

    @cached_property
    def short_of_safety(self) -> frozenset[str]:
        """Secret: the places of a route that has a safe place, in which no lead is an escape."""
        return frozenset(place.id for place in self.places if self.to_safety)

    def rivals(self, chase: RouteChase, runner: RouteRunner) -> list[Foe]:
        return chase.threats(runner)

    def free_paces(self, chase: RouteChase, runner: RouteRunner) -> int:
        return 0 if chase.chased(runner) else CHASE_PACES

    def land_blows(self, chase: RouteChase, play: Play) -> RouteChase:
        return round_end.land_blows(chase, play)

    def staying_costs(self, chase: RouteChase, runner: RouteRunner) -> int:
        return (
            MAX_GAP if chase.chased(runner) and not self.place_of(runner).ways else super().staying_costs(chase, runner)
        )

    def conclude(self, runner: RouteRunner, play: Play) -> RouteRunner:
        if not (runner.hp and runner.earned and runner.earned.win):
            return super().conclude(runner, play)
        runner = replace(runner, status="escaped")
        play.emit(GotAway(runner))
        return runner

    def check_cast(self, runners: Cast, pursuers: Cast) -> None:
        super().check_cast(runners, pursuers)
        force = next((one for one in pursuers if one.sweeps), None)
        if force and len(pursuers) > 1:
            reason = tr("{name} sweeps, and so must be the only pursuer. Take out the others.", name=force.name)
            raise Refusal(Code.INVALID, reason)
        if force and force.shoots:
            reason = tr("{name} cannot both shoot and sweep. Keep one or the other.", name=force.name)
            raise Refusal(Code.INVALID, reason)

    def dice(self, runners: Cast, pursuers: Cast) -> dict[str, int]:
        theirs = dice_of((one.id for one in runners), {"stealth": 6, "search": 6, "initiative": 6})
        foes = dice_of((one.id for one in pursuers), {"bait": 6, "initiative": 6})
        return super().dice(runners, pursuers) | theirs | foes | wound_dice(pursuers)

    def begin(self, runners: Cast, pursuers: Cast, play: Play) -> RouteChase:
        if all(one.waits_at for one in pursuers):
            raise Refusal(Code.INVALID, tr("Every pursuer waits ahead. At least one must give chase from the start."))
        place, drawn = self.first_place(play)
        chase = RouteChase(
            runners=tuple([self.placed(one, place.id, self.gap) for one in runners]),
            pursuers=tuple([self._foe(one, place.id) for one in pursuers]),
            drawn=drawn,
            trail=(Arrival(1, place.id, None, tuple([one.id for one in runners])),),
        )
        play.emit(Began(self.gap, chase.foes_in(place.id, "chasing")))
        chase = moving_on.spring_ambushes(self.open_round(chase, play), self.map, play)
        return replace(chase, closed=chase.over)

    def enlist(self, chase: RouteChase, participant: Participant, play: Play) -> RouteRunner:
        """A latecomer joins beside the hindmost runner."""
        place, gap = self._rear(chase)
        return self.placed(participant, place, max(gap, 1))

    def enlist_pursuer(self, chase: RouteChase, participant: Participant) -> Foe:
        """A new pursuer waits where it is told to, or else joins behind the hindmost runner."""
        return self._foe(participant, self._rear(chase)[0])

    def why_not(self, chase: RouteChase, runner: RouteRunner, action: str) -> str | None:
        if runner.status == "held" and action not in ("struggle", "attempt", "boost"):
            return tr("{name} is held, and can only struggle or try a stunt.", name=runner.name)
        return super().why_not(chase, runner, action) or self._objection(chase, runner, action)

    def act(self, chase: RouteChase, runner: RouteRunner, command: Command, play: Play) -> RouteChase:
        match command.action:
            case "hide":
                hider = replace(runner, status="hiding", unseen=grabs.hide(runner, stealth_chance(runner), play))
                return chase.with_runner(hider).with_turn(hider, "hide")
            case "struggle":
                return holds.struggle(chase, runner, play)
            case "rescue":
                return holds.rescue(chase, runner, command.arguments["target"], play)
            case "drag":
                return dragging.drag(chase, runner, command.arguments["target"], play)
            case "release":
                return chase.with_runner(chase.drag(runner, None, play))
        return super().act(chase, runner, command, play)

    def stunt_way(self, runner: RouteRunner) -> Way | None:
        """The way that the runner's offer names, or else the place's first."""
        place = self.place_of(runner)
        return place.way(runner.offer.way if runner.offer else None) or next(iter(place.ways), None)

    def attempt(self, runner: RouteRunner, play: Play) -> RouteRunner:
        """It counts as taking a way, unless it leaves them held."""
        way = self.stunt_way(runner)
        runner = super().attempt(runner, play)
        return runner if runner.status == "held" else replace(runner, way=way.id if way else None, holder=None)

    def referee(self, chase: RouteChase, command: Command, play: Play) -> RouteChase:
        if command.action == "offer":
            self._check_way(chase.runner(command.who), command.arguments["stunt"])
        return super().referee(chase, command, play)

    def habit(self, chase: RouteChase, runner: RouteRunner) -> Command:
        return Command("struggle", runner.id) if runner.status == "held" else super().habit(chase, runner)

    def close_round(self, chase: RouteChase, play: Play) -> RouteChase:
        left = self.last_round - chase.round
        chase = moving_on.outrun(round_end.close_in(chase, self.map, play, last=left <= 0), self.short_of_safety, play)
        chase = moving_on.move_on(chase, self.map, play, rounds_left=left, together=self.together)
        chase = moving_on.end_finale(chase, self.map, play)
        return replace(chase, runners=tuple([after_the_round(runner, chase.round) for runner in chase.runners]))

    def open_round(self, chase: RouteChase, play: Play) -> RouteChase:
        parts = by_place(chase.active)
        for place, runners in parts.items():
            play.emit(Reached(self.map.places[place], runners, len(parts) > 1))
        return chase

    def revise_pursuer(self, before: Any, after: Any, chase: RouteChase) -> Foe:
        """One that is told where to wait goes there. One that is to wait nowhere joins behind the hindmost runner."""
        if after.waits_at != before.waits_at and (after.waits_at or before.status == "waiting"):
            place, status = self._post(after, self._rear(chase)[0])
            after = replace(after, place=place, status=status if after.status == before.status else after.status)
        after = after.following_hp(before, "gone", "chasing")
        revised: Foe = replace(after, called_off=before.hidden and after.status == "gone")
        return revised

    def after_ruling(self, chase: RouteChase, play: Play) -> RouteChase:
        return rulings.mend(chase, self.map, play)

    def _foe(self, participant: Participant, place: str) -> Foe:
        place, status = self._post(participant, place)
        return Foe(**vars(participant), place=place, status=status)

    def _post(self, participant: Participant, place: str) -> tuple[str, str]:
        """A pursuer's place and status: waiting where it is told to, or else chasing in this place."""
        if participant.waits_at is None:
            return place, "chasing"
        if all(one.id != participant.waits_at for one in self.places):
            reason = tr(
                "{name} waits at a place that is not on the route. Choose another, or none.", name=participant.name
            )
            unknown = tr("No place has the id {id}.", id=quoted(participant.waits_at))
            raise Refusal(Code.INVALID, reason, for_author=f"{reason} {unknown}")
        return participant.waits_at, "waiting"

    def _rear(self, chase: RouteChase) -> tuple[str, int]:
        """The place and gap of the hindmost runner, or of a fresh start if nobody is in the chase."""
        if hindmost := min(chase.active, key=lambda runner: runner.gap, default=None):
            return hindmost.place, hindmost.gap
        return next(one.place for one in reversed(chase.trail) if not self.map.places[one.place].safe), self.gap

    def _check_way(self, runner: RouteRunner, stunt: Stunt) -> None:
        place = self.place_of(runner)
        if stunt.way is not None and not place.way(stunt.way):
            fault = not_among(stunt.way, (way.id for way in place.ways), "stunt", "way")
            reason = tr("The stunt leaves by a way that {place} lacks. Choose another.", place=place.name)
            raise Refusal(Code.INVALID, reason, fault)

    def _objection(self, chase: RouteChase, runner: RouteRunner, action: str) -> str | None:
        """Why not, for the actions that only a route has."""
        name = runner.name
        match action:
            case "struggle" if runner.status != "held":
                return tr("Nothing is holding {name}, so choose another action.", name=name)
            case "hide" if any(foe.sweeps for foe in chase.threats(runner)):
                return tr("There is no hiding from {foe}. Take a way instead.", foe=chase.pursuers[0].name)
            case "hide" if not self.place_of(runner).cover:
                return tr("There is nowhere for {name} to hide here. Take a way instead.", name=name)
            case "hide" if runner.gap < HIDING_GAP:
                return tr(
                    "The pursuit is too close for {name} to hide. Get {gap} paces away first.",
                    name=name,
                    gap=HIDING_GAP,
                )
            case "rescue" if not runner.speed:
                return tr("{name} has speed 0, and cannot go back for anyone.", name=name)
            case "rescue" if not chase.captives(runner):
                return tr("Nobody is held where {name} is.", name=name)
            case "drag" if runner.dragging:
                return tr("{name} can drag only one at a time. Put the other down first.", name=name)
            case "drag" if not chase.draggable(runner):
                return tr(
                    "Nobody here is ready for {name} to drag. One who has just fallen must wait a round.", name=name
                )
            case "release" if not runner.dragging:
                return tr("{name} is not dragging anyone.", name=name)
        return None


def stealth_chance(runner: RouteRunner) -> int:
    """In six. A 6 always fails."""
    return min(max(runner.gap - 1 + toward_zero(runner.skills.get("stealth", 0), 3), 0), 5)
