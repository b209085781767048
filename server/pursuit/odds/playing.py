"""Plays one chase to its end, on the real rules."""

import random
from functools import lru_cache
from typing import Any, NamedTuple

from pursuit.engine.chase import OUT, Chase
from pursuit.engine.dice import Dice, Roll
from pursuit.engine.hazards import HazardMet
from pursuit.engine.rules import AnyRules
from pursuit.kit.solver import AnySolver, Habit
from pursuit.registry import RULESETS

_IDLE = OUT - {"engaged"}
"""One who has turned to fight is still playing."""


class QuickDice(Dice):
    """Takes no given faces and keeps no record, since nothing will be replayed."""

    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance=chance)
        self._random = chance.random

    def roll(self, name: str, sides: int, modifier: int = 0, *, count: int = 1) -> Roll:
        if count == 1:
            return _roll(name, sides, (int(self._random() * sides) + 1,), modifier)
        return _roll(name, sides, tuple([int(self._random() * sides) + 1 for _ in range(count)]), modifier)


_roll = lru_cache(maxsize=8192)(Roll)


def solver_for(rules: AnyRules, habit: Habit | None = None, deadline: float | None = None) -> AnySolver:
    """The ruleset's own solver. Its module is imported now, and may load numpy."""
    return RULESETS[rules.name].load_solver()(rules, habit, deadline)


class Played(NamedTuple):
    chase: Chase[Any]
    rounds: int
    idle: int
    """The rounds that began with a runner out of the chase, added up over the runners."""
    hazards: list[HazardMet]


def play_out(solver: AnySolver, chase: Chase[Any], dice: Dice) -> Played:
    """Play until the chase is over, or can go no further."""
    met: list[HazardMet] = []
    began, extra, idle, counted = chase.round, 0, 0, None
    limit = began + solver.max_rounds
    while not chase.over and chase.round < limit and (step := solver.play_on(chase, dice)):
        more = solver.extra_rounds(step[1])
        idle += sum([runner.status in _IDLE for runner in chase.runners]) * (more + (chase.round != counted))
        counted, extra = chase.round, extra + more
        chase, events = step
        met += [event for event in events if type(event) is HazardMet]
    return Played(chase, min(chase.round + 1, limit) - began + extra, idle, met)
