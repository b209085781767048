"""Plays one chase to its end, on the real rules."""

import random
from functools import lru_cache
from typing import Any

from pursuit.odds.habits import Players
from pursuit.odds.recall import Memory, witness
from pursuit.rules.chase import Chase
from pursuit.rules.dice import Dice, Roll
from pursuit.rules.hazards import HazardMet
from pursuit.rules.journey import Journey
from pursuit.rules.rolloff import PlayedOut, RolloffChase
from pursuit.rules.ruleset import AnyRuleset

MOST_ROUNDS = 200
MOST_JOURNEY_ROUNDS = 2000
"""Some set-ups never end, as when neither side can win a roll. Whoever is left by then has not escaped."""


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


def play_out(
    rules: AnyRuleset, chase: Chase[Any], players: Players, memories: dict[str, Memory], dice: Dice
) -> tuple[Chase[Any], int, list[HazardMet]]:
    """Returns the chase as it ended, the rounds played and the hazards met."""
    met: list[HazardMet] = []
    began, unnumbered = chase.round, 0
    limit = began + (MOST_JOURNEY_ROUNDS if isinstance(rules, Journey) else MOST_ROUNDS)
    while not chase.over and chase.round < limit and (step := players.play_on(chase, memories, dice)):
        chase, events = step
        witness(memories, events)
        met += [event for event in events if type(event) is HazardMet]
        if isinstance(chase, RolloffChase):
            unnumbered = max(fate[1] for event in events if isinstance(event, PlayedOut) for fate in event.fates)
    return chase, min(chase.round + 1, limit) - began + unnumbered, met
