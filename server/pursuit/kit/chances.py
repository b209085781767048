"""The shapes that odds come in, and the chances on the dice that several rulesets roll."""

from dataclasses import dataclass, field
from math import sqrt

from pursuit.engine.dice import D20

_Z = 1.96


class TooLarge(Exception):
    """This set-up cannot be solved quickly, so simulate it."""


@dataclass(frozen=True)
class Chances:
    """One runner's odds."""

    escape: float
    actions: dict[str, float] = field(default_factory=dict)
    dropping: dict[int, float] | None = None
    """Where gear can buy an escape: by the number of slots dropped. 0 is the chance as they stand."""
    runs: int | None = None
    """How many simulated chases the least certain figure rests on. None when all are exact."""


@dataclass(frozen=True)
class Prospect:
    """One runner's chance before the opening rolls."""

    escape: float
    runs: int | None = None
    plainly: float | None = None
    """Where `escape` needs good choices: the chance if the runner only ever runs."""
    down: bool = False
    """They start unable to run."""


@dataclass(frozen=True)
class Tuned:
    """A value of a ruleset's tuning option, and how the party fared at it."""

    value: int
    everyone: float
    each: dict[str, float]
    """By id, for those who begin on their feet."""
    runs: int


def margin(chance: float, runs: int) -> float:
    """The longer arm of Wilson's 95% interval, which unlike the usual formula is not 0 for a clean sweep."""
    pull = _Z**2 / runs
    centre = (chance + pull / 2) / (1 + pull)
    return abs(centre - chance) + sqrt(pull * chance * (1 - chance) + pull**2 / 4) / (1 + pull)


def at_least(face: int, sides: int = D20) -> float:
    """The chance that a die shows this face or a higher one."""
    return min(max(sides + 1 - face, 0), sides) / sides
