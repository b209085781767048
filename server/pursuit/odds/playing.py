"""Plays one chase to its end, on the real rules."""

import random
from functools import lru_cache
from typing import Any

from pursuit.engine.chase import Chase
from pursuit.engine.dice import Dice, Roll
from pursuit.engine.hazards import HazardMet
from pursuit.engine.rules import AnyRules
from pursuit.kit.solver import AnySolver, Habit
from pursuit.registry import RULESETS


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


def play_out(solver: AnySolver, chase: Chase[Any], dice: Dice) -> tuple[Chase[Any], int, list[HazardMet]]:
    """Returns the chase as it ended, the rounds played and the hazards met."""
    met: list[HazardMet] = []
    began, extra = chase.round, 0
    limit = began + solver.max_rounds
    while not chase.over and chase.round < limit and (step := solver.play_on(chase, dice)):
        chase, events = step
        met += [event for event in events if type(event) is HazardMet]
        extra += solver.extra_rounds(events)
    return chase, min(chase.round + 1, limit) - began + extra, met
