"""`gauntlet`: survive five rounds, each with its own obstacle."""

from dataclasses import dataclass

from pursuit import kit
from pursuit.kit import grabs
from pursuit.kit.hazards import Hazard, HazardTable, hazard_dice

USUAL_DC = 12
OPEN_GROUND = Hazard(name=kit.tr_later("Open ground"), text=kit.tr_later("Nothing for it but to run."))
"""When there is nothing left to draw. It is not `clear`, or a gauntlet with no table could not be lost."""


@dataclass(frozen=True, kw_only=True)
class GauntletRunner(kit.Runner):
    failures: int = 0


@dataclass(frozen=True, kw_only=True)
class GauntletChase(kit.TurnChase[GauntletRunner]):
    obstacles: tuple[Hazard, ...] = ()
    """One for each round so far."""
    holding: bool = False
    """It had hold of someone when the round began."""

    @property
    def dc(self) -> int | None:
        return dc_of(self.obstacles[-1])


@dataclass(frozen=True)
class ObstacleMet(kit.Event):
    obstacle: Hazard
    pick: kit.Roll | None


@dataclass(frozen=True)
class Tackled(kit.Event):
    runner: GauntletRunner
    roll: kit.Roll
    dc: int


@dataclass(frozen=True)
class RanClear(kit.Event):
    runner: GauntletRunner


@dataclass(frozen=True)
class EffectsUnused(kit.Event):
    """The hazard table has paces, stamina or damage, none of which a gauntlet counts."""

    table: HazardTable


def dc_of(obstacle: Hazard) -> int | None:
    """None if there is nothing to fail."""
    if obstacle.clear:
        return None
    return USUAL_DC if obstacle.dc is None else obstacle.dc


@dataclass(frozen=True, kw_only=True)
class Gauntlet(kit.TurnRules[GauntletChase, GauntletRunner]):
    rounds: int = 5
    failures: int = 3
    obstacles: tuple[Hazard, ...] = ()
    hazards: HazardTable | None = None
    scenery: str | None = None

    name = "gauntlet"
    chase_type = GauntletChase
    runner_actions = ("run", "struggle")
    statuses = ("running", "held", "escaped", "caught", "down")

    def dice(self, runners: kit.Cast, pursuers: kit.Cast) -> dict[str, int]:
        theirs = {"obstacle": hazard_dice(self.hazards)["hazard"]} | kit.dice_of([kit.PACK], grabs.GRAB_DICE)
        return kit.dice_of((one.id for one in runners), {"run": 20} | grabs.GRAB_DICE) | theirs

    def begin(self, runners: kit.Cast, pursuers: kit.Cast, play: kit.Play) -> GauntletChase:
        if self.hazards and any(entry.has_effect for entry in self.hazards.entries):
            play.emit(EffectsUnused(self.hazards))
        return super().begin(runners, pursuers, play)

    def enlist(self, chase: GauntletChase, participant: kit.Participant, play: kit.Play) -> GauntletRunner:
        return GauntletRunner(**kit.runner_fields(participant))

    def why_not(self, chase: GauntletChase, runner: GauntletRunner, action: str) -> str | None:
        return grabs.why_not_in_grip(runner, action)

    def habit(self, runner: GauntletRunner) -> str:
        return "struggle" if runner.status == "held" else "run"

    def take_turn(
        self, chase: GauntletChase, runner: GauntletRunner, action: str, play: kit.Play
    ) -> tuple[GauntletRunner, kit.Turn]:
        if action == "struggle":
            return grabs.struggle(chase, runner, play), kit.Turn(action)
        if chase.dc is None:
            play.emit(RanClear(runner))
            return runner, kit.Turn(action)
        roll = play.roll(f"run:{runner.id}", 20, chase.speed_modifier(runner))
        failed = roll.total < chase.dc
        runner = kit.replace(runner, failures=runner.failures + failed)
        play.emit(Tackled(runner, roll, chase.dc))
        return runner, kit.Turn(action, roll.total, failed)

    def close_round(self, chase: GauntletChase, play: kit.Play) -> GauntletChase:
        if not chase.holding:
            within_reach = [one for one in chase.active if chase.turns[one.id].failed and one.failures >= self.failures]
            chase = grabs.grab(chase, within_reach, play)
        if chase.round >= self.rounds:
            chase = self.let_go(chase, [runner for runner in chase.active if runner.status == "running"], play)
        return chase

    def open_round(self, chase: GauntletChase, play: kit.Play) -> GauntletChase:
        if chase.round <= self.rounds:
            met = self._next_obstacle(chase, play)
            play.emit(met)
            chase = kit.replace(chase, obstacles=(*chase.obstacles, met.obstacle))
        return kit.replace(chase, holding=grabs.holding(chase))

    def _next_obstacle(self, chase: GauntletChase, play: kit.Play) -> ObstacleMet:
        if chase.round <= len(self.obstacles):
            return ObstacleMet(self.obstacles[chase.round - 1], None)
        unused = self.unused(chase)
        if not unused:
            return ObstacleMet(OPEN_GROUND, None)
        return ObstacleMet(*HazardTable(name="unused", entries=unused).draw("obstacle", play))

    def unused(self, chase: GauntletChase) -> tuple[Hazard, ...]:
        """What may yet be drawn. An entry that helps is no obstacle, and a clear one is never used up."""
        entries = self.hazards.entries if self.hazards else ()
        met = {one for one in chase.obstacles if not one.clear}
        return tuple(one for one in entries if one.paces <= 0 and one.stamina <= 0 and one not in met)
