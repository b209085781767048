"""Everyone's odds at one moment of a chase, exact where that is quick."""

from contextlib import suppress
from time import monotonic
from typing import Any

from pursuit.odds import gauntlet, sampling, slots
from pursuit.odds.chances import Chances, TooLarge
from pursuit.odds.paces import outlook
from pursuit.odds.recall import BLANK, Memories, Memory
from pursuit.rules.chase import Chase
from pursuit.rules.gauntlet import Gauntlet
from pursuit.rules.paces.ruleset import Paces
from pursuit.rules.ruleset import AnyRuleset
from pursuit.rules.slots.ruleset import Slots

SIMULATED_ROUNDS = 25_000
HURRIED_ROUNDS = 10_000
"""Shared among the runners who cannot be solved. A count, not a clock, so that the figures are repeatable."""


def odds_of(
    rules: AnyRuleset, chase: Chase[Any], memories: Memories, patience: float | None = None
) -> dict[str, Chances]:
    """By id, in roster order. After `patience` seconds, whoever is not yet solved is simulated."""
    deadline = None if patience is None else monotonic() + patience
    exact = {one.id: _exact(rules, chase, one, memories.get(one.id, BLANK), deadline) for one in chase.runners}
    rounds = SIMULATED_ROUNDS if patience is None else HURRIED_ROUNDS
    if isinstance(rules, Gauntlet) and rules.hazards:
        # Each of its rounds goes through the whole table.
        rounds //= 1 + len(rules.hazards.entries) // 10
    rounds //= max(list(exact.values()).count(None), 1)
    return {
        one.id: exact[one.id] or sampling.chances(rules, chase, one, memories.get(one.id, BLANK), rounds, deadline)
        for one in chase.runners
    }


def _exact(rules: AnyRuleset, chase: Any, runner: Any, memory: Memory, deadline: float | None) -> Chances | None:
    if isinstance(rules, Slots) and (bearer := chase.bearer(runner)):
        return Chances(slots.chances(rules, chase, bearer).escape)
    if not runner.in_chase:
        return Chances(float(runner.status in ("escaped", "arrived")))
    with suppress(TooLarge):
        if isinstance(rules, Slots):
            return slots.chances(rules, chase, runner)
        if isinstance(rules, Gauntlet) and (deadline is None or monotonic() < deadline):
            return gauntlet.chances(rules, chase, runner)
        if isinstance(rules, Paces) and runner.status != "travelling":
            return outlook.chances(rules, chase, runner, memory, deadline)
    return None
