"""The chances on the dice that more than one ruleset rolls."""

from functools import lru_cache
from typing import Any

from pursuit.rules import grabs
from pursuit.rules.chase import Runner
from pursuit.rules.turns import TurnChase

D20 = 20
D6 = 6


def at_least(face: int, sides: int = D20) -> float:
    return min(max(sides + 1 - face, 0), sides) / sides


def grip(chase: TurnChase[Any], runner: Runner) -> float:
    """The chance that the pursuer wins a grapple."""
    return _wins(grabs.DICE["grapple"], max(one.grapple for one in chase.pursuers) - runner.grapple)


def breaks_free(grip: float) -> float:
    return (1 - _wins(grabs.DICE["initiative"], 0)) * (1 - grip)


@lru_cache(maxsize=512)
def _wins(sides: int, edge: int) -> float:
    """A tie goes to the runner."""
    return sum(at_least(face + 1 - edge, sides) for face in range(1, sides + 1)) / sides
