"""Hiding from the pursuer, its grab, and the struggle to get out of that."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pursuit.engine.chase import PACK, Event, Play, Runner, RunnerT
from pursuit.engine.copying import replace
from pursuit.engine.dice import Roll
from pursuit.engine.turns import TurnChase, TurnChaseT
from pursuit.language import tr

GRAB_DICE = {"grapple": 20, "initiative": 6}


@dataclass(frozen=True)
class Contest:
    pursuer: Roll
    runner: Roll

    @property
    def lost(self) -> bool:
        """A tie goes to the runner."""
        return self.pursuer.total > self.runner.total


@dataclass(frozen=True)
class Grabbed(Event):
    runner: Runner
    grapple: Contest


@dataclass(frozen=True)
class Struggled(Event):
    runner: Runner
    initiative: Contest
    grapple: Contest | None


@dataclass(frozen=True)
class Hid(Event):
    runner: Runner
    stealth: Roll
    chance: int
    secret: bool


@dataclass(frozen=True)
class Searched(Event):
    runner: Runner
    search: Roll
    chance: int
    unseen: bool
    found: bool
    secret: bool


def hide(runner: Runner, chance: int, play: Play, *, secret: bool = True) -> bool:
    """Roll `stealth:ID`, and return whether the runner is unseen. `chance` is in six."""
    stealth = play.roll(f"stealth:{runner.id}", 6)
    play.emit(Hid(runner, stealth, chance, secret))
    return stealth.total <= chance


def search(hider: Runner, chance: int, play: Play, *, unseen: bool, secret: bool = True) -> bool:
    """Roll `search:ID`, and return whether the hider is found. The caller sets their status: if not, they escape."""
    # Rolled even when Stealth succeeded, so that the dice on the table give nothing away.
    roll = play.roll(f"search:{hider.id}", 6)
    play.emit(Searched(hider, roll, chance, unseen, found := not unseen and roll.total <= chance, secret))
    return found


def holding(chase: TurnChase[Any]) -> bool:
    """Whether the pursuer has hold of anyone."""
    return "held" in [runner.status for runner in chase.runners]


def why_not_in_grip(runner: Runner, action: str) -> str | None:
    """One who is held can only `struggle`, and nobody else can."""
    if runner.status == "held":
        return None if action == "struggle" else tr("{name} is held, and can only struggle.", name=runner.name)
    return (
        tr("Nothing is holding {name}, so choose another action.", name=runner.name) if action == "struggle" else None
    )


def grab(chase: TurnChaseT, within_reach: Sequence[Runner], play: Play) -> TurnChaseT:
    """One grab, at the lowest run total. Standing still is lowest of all, and ties go by the roster."""
    if not within_reach:
        return chase
    totals = {who: turn.total for who, turn in chase.turns.items() if turn.total is not None}
    runner = min(within_reach, key=lambda one: totals.get(one.id, float("-inf")))
    grapple = _grapple(chase, runner, play)
    if grapple.lost:
        runner = replace(runner, status="held")
    play.emit(Grabbed(runner, grapple))
    return chase.with_runner(runner)


def struggle(chase: TurnChase[Any], runner: RunnerT, play: Play) -> RunnerT:
    initiative = Contest(play.roll(f"initiative:{PACK}", 6), play.roll(f"initiative:{runner.id}", 6))
    grapple = None if initiative.lost else _grapple(chase, runner, play)
    runner = replace(runner, status="caught" if grapple is None or grapple.lost else "running")
    play.emit(Struggled(runner, initiative, grapple))
    return runner


def _grapple(chase: TurnChase[Any], runner: Runner, play: Play) -> Contest:
    best = max(pursuer.grapple for pursuer in chase.pursuers)
    return Contest(play.roll(f"grapple:{PACK}", 20, best), play.roll(f"grapple:{runner.id}", 20, runner.grapple))
