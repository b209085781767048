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
    odds = {}
    for runner in chase.runners:
        with suppress(TooLarge):
            odds[runner.id] = solver.chances(chase, runner)
    unsolved = [runner for runner in chase.runners if runner.id not in odds]
    rounds = (SIMULATED_ROUNDS if patience is None else HURRIED_ROUNDS) // solver.round_cost()
    groups = [[runner] for runner in unsolved]
    if solver.as_a_party and not any(solver.first_moves(chase, runner) for runner in unsolved):
        groups = [unsolved] if unsolved else []
    elif solver.as_a_party:
        # Half of the party try each of their moves while the rest play sensibly. One at a time would be too few runs.
        groups, rounds = [half for half in (unsolved[::2], unsolved[1::2]) if half], rounds // len(chase.runners)
    for group in groups:
        if patience is None or monotonic() < began + patience + GRACE:
            odds |= sampling.chances(solver, chase, group, rounds // len(groups))
    return {runner.id: odds[runner.id] for runner in chase.runners if runner.id in odds}
