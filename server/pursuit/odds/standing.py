"""Everyone's odds at one moment of a chase, exact where that is quick."""

from contextlib import suppress
from time import monotonic
from typing import Any

from pursuit.engine.chase import Chase
from pursuit.engine.rules import AnyRules
from pursuit.kit.chances import Chances, TooLarge
from pursuit.odds import sampling
from pursuit.odds.playing import solver_for

SIMULATED_ROUNDS = 25_000
HURRIED_ROUNDS = 10_000
"""Shared among the runners who cannot be solved. A count, not a clock, so that the figures are repeatable."""
GRACE = 3.0


def odds_of(rules: AnyRules, chase: Chase[Any], patience: float | None = None) -> dict[str, Chances]:
    """By id, in roster order. After `patience` seconds, whoever is not yet solved is simulated.

    Whoever has still not been reached `GRACE` seconds later is left out.
    """
    began = monotonic()
    solver = solver_for(rules, deadline=None if patience is None else began + patience)
    exact = {}
    for runner in chase.runners:
        with suppress(TooLarge):
            exact[runner.id] = solver.chances(chase, runner)
    rounds = (SIMULATED_ROUNDS if patience is None else HURRIED_ROUNDS) // solver.round_cost()
    rounds //= max(len(chase.runners) - len(exact), 1)
    return {
        one.id: exact.get(one.id) or sampling.chances(solver, chase, one, rounds)
        for one in chase.runners
        if one.id in exact or patience is None or monotonic() < began + patience + GRACE
    }
