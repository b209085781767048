"""Plays one chase to its end, on the real rules."""

from collections.abc import Iterable
from typing import Any

from pursuit.odds.habits import Players
from pursuit.odds.recall import Memory, witness
from pursuit.rules.chase import Chase, Command
from pursuit.rules.dice import Dice
from pursuit.rules.journey import Journey
from pursuit.rules.rolloff import PlayedOut
from pursuit.rules.ruleset import AnyRuleset

MOST_ROUNDS = 200
MOST_JOURNEY_ROUNDS = 2000
"""Some set-ups never end, as when neither side can win a roll. Whoever is left by then has not escaped."""


def play_out(
    rules: AnyRuleset,
    chase: Chase[Any],
    players: Players,
    memories: dict[str, Memory],
    dice: Dice,
    first: Iterable[Command] = (),
) -> tuple[Chase[Any], int]:
    """Returns the chase as it ended, and the rounds played. `first` comes before the players' own choices."""
    began, unnumbered, commands = chase.round, 0, list(first)
    limit = began + (MOST_JOURNEY_ROUNDS if isinstance(rules, Journey) else MOST_ROUNDS)
    while not chase.over and chase.round < limit and (commands := commands or players.commands(chase, memories)):
        for command in commands:
            chase, events = rules.apply(chase, command, dice)
            witness(memories, events)
        if commands[0].action == "finish":
            played = (event for event in events if isinstance(event, PlayedOut))
            unnumbered = max(rounds for event in played for _, rounds, _ in event.fates)
        commands = []
    return chase, min(chase.round + 1, limit) - began + unnumbered
