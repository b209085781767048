"""Simulating a `rolloff`, which has no choices."""

from collections.abc import Sequence

from pursuit.kit import Command, Dice, Event, Solver
from pursuit.rulesets.rolloff.rules import PlayedOut, Rolloff, RolloffChase, RolloffRunner


class RolloffSolver(Solver[Rolloff, RolloffChase, RolloffRunner]):
    def play_on(self, chase: RolloffChase, dice: Dice) -> tuple[RolloffChase, list[Event]]:
        return self.rules.apply(chase, Command("finish"), dice)

    def extra_rounds(self, events: Sequence[Event]) -> int:
        return max(rounds for event in events if isinstance(event, PlayedOut) for _, rounds, _ in event.fates)
