"""Plays a whole party through many chases, and counts what happened."""

import os
import random
import signal
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, fields
from multiprocessing import get_context, parent_process
from threading import Thread

from pursuit.engine.chase import Participant
from pursuit.engine.dice import Dice, Faces
from pursuit.engine.rules import AnyRules
from pursuit.kit.solver import Habit
from pursuit.odds.playing import QuickDice, play_out, solver_for

BATCH = 100
"""Each batch has its own seed, so the result does not depend on which process plays it."""


@dataclass(frozen=True)
class Trial:
    rules: AnyRules
    runners: list[Participant]
    pursuers: list[Participant]
    habit: Habit = field(default_factory=Habit)
    dice: Faces = field(default_factory=dict)
    """Faces for the opening rolls."""


@dataclass
class Tally:
    """Counts of chases. `damage` and `dropped` are keyed by runner id and amount."""

    rounds: Counter[int] = field(default_factory=Counter)
    survivors: Counter[int] = field(default_factory=Counter)
    escapes: Counter[str] = field(default_factory=Counter)
    damage: Counter[tuple[str, int]] = field(default_factory=Counter)
    dropped: Counter[tuple[str, int]] = field(default_factory=Counter)
    hazards: Counter[tuple[int, int, int]] = field(default_factory=Counter)
    """Counts of checks, by the paces, stamina and damage that they brought."""
    last_place: Counter[bool] = field(default_factory=Counter)
    """By whether it was reached. It is empty where the rules have no places."""
    idle: int = 0
    """Rounds that began with a runner out of the chase, added up over the runners."""
    unfinished: int = 0
    guessing: set[str] = field(default_factory=set)

    @property
    def runs(self) -> int:
        return self.rounds.total()

    @property
    def idle_share(self) -> float:
        """The share of the players' rounds that they spent out of the chase while it went on."""
        players = len({who for who, _ in self.damage})
        return self.idle / (players * sum(rounds * times for rounds, times in self.rounds.items()))

    @property
    def last_place_share(self) -> float | None:
        """How often the last place was reached, or None where the rules have no places."""
        return self.last_place[True] / self.runs if self.last_place else None

    def add(self, other: "Tally") -> None:
        self.idle += other.idle
        self.unfinished += other.unfinished
        for part in fields(self):
            if part.name not in ("idle", "unfinished"):
                getattr(self, part.name).update(getattr(other, part.name))


class Simulator:
    def __init__(self, trial: Trial, deadline: float | None = None) -> None:
        self._trial = trial
        self._solver = solver_for(trial.rules, trial.habit, deadline)

    def play(self, seed: str, runs: int) -> Tally:
        trial, chance, tally = self._trial, random.Random(seed), Tally()
        dice = QuickDice(chance)
        for _ in range(runs):
            opening = Dice(trial.dice, chance) if trial.dice else dice
            chase, _ = trial.rules.start(trial.runners, trial.pursuers, opening)
            chase, rounds, idle, met = play_out(self._solver, chase, dice)
            tally.rounds[rounds] += 1
            tally.idle += idle
            if (reached := self._solver.reached_last_place(chase)) is not None:
                tally.last_place[reached] += 1
            tally.hazards.update([(hazard.paces, hazard.stamina, hazard.damage) for hazard in met])
            tally.unfinished += not chase.over
            out = [self._solver.succeeded(chase, runner) for runner in chase.runners]
            tally.survivors[sum(out)] += 1
            for before, after, escaped in zip(trial.runners, chase.runners, out, strict=True):
                tally.escapes[before.id] += escaped
                tally.damage[before.id, before.hp - after.hp] += 1
                tally.dropped[before.id, _load(before) - _load(after)] += 1
        tally.guessing = set(self._solver.guessing)
        return tally


def simulate(
    trial: Trial, runs: int, seed: int, processes: int = 1, progress: Callable[[int], object] | None = None
) -> Tally:
    """`progress` hears of each batch, as a number of chases."""
    batches = [(f"{seed}:{first}", min(BATCH, runs - first)) for first in range(0, runs, BATCH)]
    total = Tally()
    for tally in _tallies(trial, batches, min(processes, len(batches))):
        total.add(tally)
        if progress:
            progress(tally.runs)
    return total


def _tallies(trial: Trial, batches: list[tuple[str, int]], processes: int) -> Iterator[Tally]:
    if processes == 1:
        simulator = Simulator(trial)
        yield from (simulator.play(*batch) for batch in batches)
        return
    # Spawn is all that Windows has, so every platform uses it.
    pool = ProcessPoolExecutor(processes, get_context("spawn"), _prepare, (trial,))
    try:
        yield from pool.map(_play, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


_simulator: Simulator
"""A worker's own, so that it solves best play once and not once a batch."""


def _prepare(trial: Trial) -> None:
    global _simulator
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    _simulator = Simulator(trial)


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)


def _play(batch: tuple[str, int]) -> Tally:
    return _simulator.play(*batch)


def _load(runner: Participant) -> int:
    return sum(item.slots for item in runner.items)
