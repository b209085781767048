"""Easy, Tense and Deadly, and what a tuned chase is expected to do."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from pursuit.engine.chase import Participant
from pursuit.kit.chances import Prospect, Tuned
from pursuit.kit.shapes import Choice, Input
from pursuit.kit.spec import Tuning
from pursuit.views.odds import FEWEST_RUNS, in_words


class Level(NamedTuple):
    label: str
    target: float
    """How often the whole party should succeed."""


LEVELS = {"easy": Level("Easy", 9 / 10), "tense": Level("Tense", 2 / 3), "deadly": Level("Deadly", 1 / 3)}
USUAL_LEVEL = "tense"
"""What a start form tunes to, until the referee or the preset sets a difficulty."""
_MISSED_BY = 0.15
_CLEARLY_WORSE = 0.7
"""Over the root of the runs, it is about the noise in the difference between two runners."""


def level_input() -> Input:
    return {
        "path": ["level"],
        "kind": "choice",
        "label": "Tune it to this party",
        "value": USUAL_LEVEL,
        "choices": [Choice(value=name, label=level.label) for name, level in LEVELS.items()],
    }


def expectation(tuning: Tuning, level: Level, runners: Sequence[Participant], tuned: Tuned) -> str:
    """As in `Tuned to Tense for this party. Everyone gets out about two times in three; Cleo is most at risk.`"""
    if tuned.runs < FEWEST_RUNS:
        return "This chase is too large to tune quickly, so that is a rough guess. Check it with `pursuit simulate`."
    claim = in_words(tuning.likely, tuning.sure, Prospect(tuned.everyone, tuned.runs))
    ranked = sorted(tuned.each, key=tuned.each.__getitem__)
    clearly = _CLEARLY_WORSE / sqrt(tuned.runs)
    if tuning.at_risk and len(ranked) > 1 and tuned.each[ranked[1]] - tuned.each[ranked[0]] >= clearly:
        name = next(runner.name for runner in runners if runner.id == ranked[0])
        claim = f"{claim}; {tuning.at_risk.format(name=name)}"
    if abs(tuned.everyone - level.target) > _MISSED_BY:
        return f"{claim}. {tuning.missed.format(level=level.label)}"
    return f"Tuned to {level.label} for this party. {claim}."
