"""The shapes that odds come in."""

from dataclasses import dataclass, field
from math import sqrt

_Z = 1.96


class TooLarge(Exception):
    """This set-up cannot be solved quickly, so simulate it."""


@dataclass(frozen=True)
class Chances:
    """One runner's odds, alone with the pursuer."""

    escape: float
    actions: dict[str, float] = field(default_factory=dict)
    dropping: dict[int, float] | None = None
    """In `slots`, by the number of slots dropped. 0 is the chance as they stand."""
    runs: int | None = None
    """How many simulated chases the least certain figure rests on. None when all are exact."""


@dataclass(frozen=True)
class Prospect:
    """One runner's chance before the opening rolls."""

    escape: float
    runs: int | None = None


def margin(chance: float, runs: int) -> float:
    """The longer arm of Wilson's 95% interval, which unlike the usual formula is not 0 for a clean sweep."""
    pull = _Z**2 / runs
    centre = (chance + pull / 2) / (1 + pull)
    return abs(centre - chance) + sqrt(pull * chance * (1 - chance) + pull**2 / 4) / (1 + pull)
