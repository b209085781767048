"""Hiding from the pursuer, its grab and the struggle to get out of that, with their odds."""

from functools import lru_cache
from typing import Any

from pursuit.engine.chase import Runner
from pursuit.engine.grabs import GRAB_DICE, Contest, grab, hide, holding, search, struggle, why_not_in_grip
from pursuit.engine.turns import TurnChase
from pursuit.kit.chances import at_least
from pursuit.kit.shapes import Button
from pursuit.kit.words import button
from pursuit.language import tr, tr_as

__all__ = [
    "GRAB_DICE",
    "Contest",
    "breaks_free",
    "grab",
    "grip",
    "hide",
    "holding",
    "search",
    "struggle",
    "struggle_button",
    "why_not_in_grip",
]


def struggle_button() -> Button:
    hint = tr("Win initiative, then the grapple, or be caught.")
    return button(tr_as("button", "Struggle"), "struggle", note=tr("last chance"), hint=hint)


def grip(chase: TurnChase[Any], runner: Runner) -> float:
    """The chance that the pursuer wins a grapple."""
    return _wins(GRAB_DICE["grapple"], max(one.grapple for one in chase.pursuers) - runner.grapple)


def breaks_free(grip: float) -> float:
    """The chance that a struggle succeeds, against a pursuer with this `grip`."""
    return (1 - _wins(GRAB_DICE["initiative"], 0)) * (1 - grip)


@lru_cache(maxsize=512)
def _wins(sides: int, edge: int) -> float:
    """A tie goes to the runner."""
    return sum(at_least(face + 1 - edge, sides) for face in range(1, sides + 1)) / sides
