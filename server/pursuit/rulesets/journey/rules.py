"""The journey: turns of travel and rest, broken by `paces` chases that never change the distance travelled."""

from dataclasses import dataclass
from typing import Any

from pursuit import kit
from pursuit.kit.checks import recover
from pursuit.rulesets.paces import chart
from pursuit.rulesets.paces.rules import Paces
from pursuit.rulesets.paces.state import PacesChase, PacesRunner

_ON_THE_ROAD = ("travel", "rest", "sleep")


@dataclass(frozen=True, kw_only=True)
class JourneyChase(PacesChase):
    """Its `round` counts every card: each turn of travel, and each round of each chase."""

    travelled: int = 0
    turn: int = 1
    hunted_since: int | None = None
    """The `round` in which the present chase began."""


@dataclass(frozen=True)
class SetOut(kit.Event):
    pass


@dataclass(frozen=True)
class Travelled(kit.Event):
    metres: int
    remaining: int


@dataclass(frozen=True)
class Paused(kit.Event):
    action: str


@dataclass(frozen=True)
class Checked(kit.Event):
    """Secret."""

    roll: kit.Roll
    found: bool


@dataclass(frozen=True)
class Regrouped(kit.Event):
    party: list[PacesRunner]


@dataclass(frozen=True, kw_only=True)
class Journey(Paces):
    distance: int = 1000
    metres_per_foot: int = 2
    encounter: int = 2

    name = "journey"
    chase_type = JourneyChase
    referee_actions = (*_ON_THE_ROAD, *Paces.referee_actions, "clever")
    statuses = ("travelling", *Paces.statuses)

    def stride(self, chase: JourneyChase) -> int:
        """The metres that a turn of travel covers."""
        return self.metres_per_foot * min((runner.speed for runner in chase.active), default=0)

    def dice(self, runners: kit.Cast, pursuers: kit.Cast) -> dict[str, int]:
        return super().dice(runners, pursuers) | {"encounter": 6}

    def begin(self, runners: kit.Cast, pursuers: kit.Cast, play: kit.Play) -> JourneyChase:
        play.emit(SetOut())
        return JourneyChase(runners=tuple(map(_traveller, runners)), pursuers=tuple(pursuers))

    def enlist(self, chase: Any, participant: kit.Participant, play: kit.Play) -> PacesRunner:
        return super().enlist(chase, participant, play) if chase.hunted_since else _traveller(participant)

    def why_not(self, chase: Any, runner: PacesRunner, action: str) -> str | None:
        if not chase.hunted_since:
            return kit.tr("Nothing is chasing the party just now. The referee chooses to travel or rest.")
        return super().why_not(chase, runner, action)

    def referee(self, chase: Any, command: kit.Command, play: kit.Play) -> Any:
        if bool(chase.hunted_since) == (command.action in _ON_THE_ROAD):
            reason = kit.tr(
                "The party is being chased. Play that out first."
                if chase.hunted_since
                else "Nothing is chasing the party just now. Travel, or rest."
            )
            raise kit.Refusal(kit.Code.NOT_ALLOWED, reason)
        if command.action == "clever":
            return self.clever(chase, command, play)
        if chase.hunted_since:
            return super().referee(chase, command, play)
        chase = self._travel(chase, play) if command.action == "travel" else _pause(chase, command, play)
        return chase if chase.over else self._check(chase, play)

    def aside(self, chase: Any, command: kit.Command, play: kit.Play) -> Any:
        if not chase.hunted_since:
            raise kit.Refusal(
                kit.Code.NOT_ALLOWED, kit.tr("Nothing is chasing the party just now. Keep that idea for a chase.")
            )
        return super().aside(chase, command, play)

    def settle(self, chase: Any, play: kit.Play) -> Any:
        if not chase.hunted_since:
            return chase
        chase = super().settle(chase, play)
        party = [kit.replace(runner, status="travelling") for runner in chase.runners if runner.status == "escaped"]
        if not chase.over or not party:
            return chase
        for runner in party:
            chase = chase.with_runner(runner)
        chase = _next_card(kit.replace(chase, hunted_since=None, turn=chase.turn + 1), play)
        play.emit(Regrouped(party))
        return chase

    def revise(self, before: PacesRunner, after: PacesRunner, chase: Any) -> PacesRunner:
        revised = super().revise(before, after, chase)
        if chase.hunted_since:
            return revised
        # On the road nobody has a gap: the next chase deals new ones.
        status = "travelling" if revised.status in ("running", "escaped") else revised.status
        return kit.replace(revised, status=status, gap=before.gap)

    def after_ruling(self, chase: Any, play: kit.Play) -> Any:
        for runner in chase.runners:
            if chase.hunted_since and runner.status == "travelling":
                chase = chase.with_runner(kit.replace(runner, status="escaped"))
            elif not chase.hunted_since and (runner.in_chase or runner.status == "escaped"):
                status = "arrived" if chase.travelled >= self.distance else "travelling"
                chase = chase.with_runner(kit.replace(runner, status=status))
        return super().after_ruling(chase, play) if chase.hunted_since else chase

    def _travel(self, chase: JourneyChase, play: kit.Play) -> JourneyChase:
        if not self.stride(chase):
            stuck = next(runner.name for runner in chase.active if not runner.speed)
            reason = kit.tr("{name} has speed 0. Change their speed, or take them out of the party.", name=stuck)
            raise kit.Refusal(kit.Code.NOT_ALLOWED, reason)
        travelled = min(chase.travelled + self.stride(chase), self.distance)
        play.emit(Travelled(travelled - chase.travelled, self.distance - travelled))
        if travelled == self.distance:
            for runner in chase.active:
                chase = chase.with_runner(kit.replace(runner, status="arrived"))
        return kit.replace(chase, travelled=travelled)

    def _check(self, chase: JourneyChase, play: kit.Play) -> JourneyChase:
        roll = play.roll("encounter", 6)
        found = bool(chase.pursuers) and roll.total <= self.encounter
        play.emit(Checked(roll, found))
        if not found:
            return _next_card(kit.replace(chase, turn=chase.turn + 1), play)
        chase = _next_card(kit.replace(chase, hunted_since=chase.round + 1), play)
        return self.set_upon(chase, play)


def _traveller(participant: kit.Participant) -> PacesRunner:
    return PacesRunner(**kit.runner_fields(participant, "travelling"), gap=chart.ESCAPE_GAP)


def _pause(chase: JourneyChase, command: kit.Command, play: kit.Play) -> JourneyChase:
    resting = [chase.runner(command.who)] if command.who else chase.active
    play.emit(Paused(command.action))
    for runner in resting:
        if runner.stamina < runner.constitution:
            rested, recovered = recover(runner, command.action)
            play.emit(recovered)
            chase = chase.with_runner(rested)
    return chase


def _next_card(chase: JourneyChase, play: kit.Play) -> JourneyChase:
    play.emit(kit.RoundOpened(chase.round + 1))
    return kit.replace(chase, round=chase.round + 1)
