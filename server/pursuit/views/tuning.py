"""Easy, Tense and Deadly, and what a tuned chase is expected to do."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from pursuit.engine.chase import Participant
from pursuit.kit.chances import Prospect, Tuned
from pursuit.kit.shapes import Choice, Input
from pursuit.kit.spec import Tuning
from pursuit.language import tr, tr_later
from pursuit.views.odds import FEWEST_RUNS, in_words


class Level(NamedTuple):
    label: str
    target: float
    """How often the whole party should succeed."""


LEVELS = {
    "easy": Level(tr_later("Easy"), 9 / 10),
    "tense": Level(tr_later("Tense"), 2 / 3),
    "deadly": Level(tr_later("Deadly"), 1 / 3),
}
USUAL_LEVEL = "tense"
"""What a start form tunes to, until the referee or the preset sets a difficulty."""
_MISSED_BY = 0.15
_CLEARLY_WORSE = 0.7
"""Over the root of the runs, it is about the noise in the difference between two runners."""


def level_input() -> Input:
    return {
        "path": ["level"],
        "kind": "choice",
        "label": tr("Tune it to this party"),
        "value": USUAL_LEVEL,
        "choices": [Choice(value=name, label=tr(level.label)) for name, level in LEVELS.items()],
    }


def expectation(tuning: Tuning, level: Level, runners: Sequence[Participant], tuned: Tuned) -> str:
    """As in `Tuned to Tense for this party. Everyone gets out about two times in three; Cleo is most at risk.`"""
    if tuned.runs < FEWEST_RUNS:
        return tr(
            "This chase is too large to tune quickly, so that is a rough guess. Check it with `pursuit simulate`."
        )
    claim = in_words(tuning.likely, tuning.sure, Prospect(tuned.everyone, tuned.runs))
    ranked = sorted(tuned.each, key=tuned.each.__getitem__)
    clearly = _CLEARLY_WORSE / sqrt(tuned.runs)
    if tuning.at_risk and len(ranked) > 1 and tuned.each[ranked[1]] - tuned.each[ranked[0]] >= clearly:
        name = next(runner.name for runner in runners if runner.id == ranked[0])
        claim = tr("{claim}; {at_risk}", claim=claim, at_risk=tr(tuning.at_risk, name=name))
    if abs(tuned.everyone - level.target) > _MISSED_BY:
        return f"{claim}. {tr(tuning.missed, level=tr(level.label))}"
    return tr("Tuned to {level} for this party. {claim}.", level=tr(level.label), claim=claim)
