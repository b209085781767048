"""`gauntlet`: survive five rounds, each with its own obstacle."""

from dataclasses import dataclass

from pursuit.rules import grabs, hazards
from pursuit.rules.chase import PACK, Event, Participant, Play, Runner
from pursuit.rules.copying import replace
from pursuit.rules.dice import Roll
from pursuit.rules.hazards import Hazard, HazardTable
from pursuit.rules.ruleset import Cast, dice_of
from pursuit.rules.turns import Turn, TurnChase, TurnRuleset, on_their_feet

USUAL_DC = 12
OPEN_GROUND = Hazard(name="Open ground", text="Nothing for it but to run.")


@dataclass(frozen=True, kw_only=True)
class GauntletRunner(Runner):
    failures: int = 0


@dataclass(frozen=True, kw_only=True)
class GauntletChase(TurnChase[GauntletRunner]):
    obstacles: tuple[Hazard, ...] = ()
    """One for each round so far."""
    holding: bool = False
    """It had hold of someone when the round began."""

    @property
    def dc(self) -> int:
        return dc_of(self.obstacles[-1])


@dataclass(frozen=True)
class ObstacleMet(Event):
    obstacle: Hazard
    pick: Roll | None


@dataclass(frozen=True)
class Tackled(Event):
    runner: GauntletRunner
    roll: Roll
    dc: int


def dc_of(obstacle: Hazard) -> int:
    return USUAL_DC if obstacle.dc is None else obstacle.dc


@dataclass(frozen=True, kw_only=True)
class Gauntlet(TurnRuleset[GauntletChase, GauntletRunner]):
    rounds: int = 5
    failures: int = 3
    obstacles: tuple[Hazard, ...] = ()
    hazards: HazardTable | None = None

    name = "gauntlet"
    chase_type = GauntletChase
    runner_actions = ("run", "struggle")
    referee_actions = ("advance",)
    statuses = ("running", "held", "escaped", "caught", "down")

    def dice(self, runners: Cast, pursuers: Cast) -> dict[str, int]:
        theirs = {"obstacle": hazards.dice(self.hazards)["hazard"]} | dice_of([PACK], grabs.DICE)
        return dice_of((one.id for one in runners), {"run": 20} | grabs.DICE) | theirs

    def begin(self, runners: Cast, pursuers: Cast, play: Play) -> GauntletChase:
        chase = GauntletChase(runners=(), pursuers=tuple(pursuers))
        return self.open_round(replace(chase, runners=tuple(self.enlist(chase, one, play) for one in runners)), play)

    def enlist(self, chase: GauntletChase, participant: Participant, play: Play) -> GauntletRunner:
        return GauntletRunner(**on_their_feet(participant))

    def why_not(self, chase: GauntletChase, runner: GauntletRunner, action: str) -> str | None:
        return grabs.why_not(runner, action)

    def habit(self, runner: GauntletRunner) -> str:
        return "struggle" if runner.status == "held" else "run"

    def take_turn(
        self, chase: GauntletChase, runner: GauntletRunner, action: str, play: Play
    ) -> tuple[GauntletRunner, Turn]:
        if action == "struggle":
            return grabs.struggle(chase, runner, play), Turn(action)
        roll = play.roll(f"run:{runner.id}", 20, chase.speed_modifier(runner))
        failed = roll.total < chase.dc
        runner = replace(runner, failures=runner.failures + failed)
        play.tell(Tackled(runner, roll, chase.dc))
        return runner, Turn(action, roll.total, failed)

    def close_round(self, chase: GauntletChase, play: Play) -> GauntletChase:
        if not chase.holding:
            within_reach = [one for one in chase.left if chase.turns[one.id].failed and one.failures >= self.failures]
            chase = grabs.grab(chase, within_reach, play)
        if chase.round >= self.rounds:
            chase = self.let_go(chase, [runner for runner in chase.left if runner.status == "running"], play)
        return chase

    def open_round(self, chase: GauntletChase, play: Play) -> GauntletChase:
        if chase.round <= self.rounds:
            met = self._next_obstacle(chase, play)
            play.tell(met)
            chase = replace(chase, obstacles=(*chase.obstacles, met.obstacle))
        return replace(chase, holding=grabs.holding(chase))

    def _next_obstacle(self, chase: GauntletChase, play: Play) -> ObstacleMet:
        if chase.round <= len(self.obstacles):
            return ObstacleMet(self.obstacles[chase.round - 1], None)
        unused = self.unused(chase)
        if not unused:
            return ObstacleMet(OPEN_GROUND, None)
        table = HazardTable(name="unused", entries=unused)
        pick = play.roll("obstacle", table.sides)
        return ObstacleMet(table.entry(pick.total), pick)

    def unused(self, chase: GauntletChase) -> tuple[Hazard, ...]:
        """What may yet be drawn. An entry that helps is no obstacle."""
        entries = self.hazards.entries if self.hazards else ()
        met = set(chase.obstacles)
        return tuple(one for one in entries if one.paces <= 0 and one.stamina <= 0 and one not in met)
