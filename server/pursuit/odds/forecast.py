"""Each runner's chance before the opening rolls, in a bounded time."""

import random
from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import Any

from pursuit.odds import gauntlet, slots
from pursuit.odds.chances import Prospect, TooLarge
from pursuit.odds.dice import D6
from pursuit.odds.paces import outlook
from pursuit.odds.recall import BLANK
from pursuit.odds.simulation import Simulator, Tally, Trial
from pursuit.rules.chase import Participant
from pursuit.rules.dice import Dice
from pursuit.rules.gauntlet import Gauntlet
from pursuit.rules.journey import Journey
from pursuit.rules.paces import chart
from pursuit.rules.paces.ruleset import Paces
from pursuit.rules.paces.state import PacesChase, PacesRunner
from pursuit.rules.ruleset import AnyRuleset
from pursuit.rules.slots.ruleset import Slots

MOST_RUNS = 1000
_LEAST_SECONDS = 0.4


def forecast(
    rules: AnyRuleset, runners: list[Participant], pursuers: list[Participant], seconds: float = 1.4
) -> list[Prospect]:
    """In roster order. Each is alone with the pursuer, except on a journey, where the slowest sets the pace."""
    began = monotonic()
    solve_by = began + seconds / 2
    chase, _ = rules.start(runners, pursuers, Dice(chance=random.Random(0)))
    prospects = {}
    for runner in chase.runners:
        with suppress(TooLarge):
            prospects[runner.id] = Prospect(_exact(rules, chase, runner, solve_by))

    unsolved = [runner for runner in runners if runner.id not in prospects]
    parties = [runners] if unsolved and isinstance(rules, Journey) else [[runner] for runner in unsolved]
    share = max(began + seconds - monotonic(), _LEAST_SECONDS) / max(len(parties), 1)
    for party in parties:
        tally = _play_for(share, Simulator(Trial(rules, party, pursuers), solve_by))
        guesses = {one.id: Prospect(tally.escapes[one.id] / tally.runs, tally.runs) for one in party}
        prospects = guesses | prospects
    return [prospects[runner.id] for runner in runners]


def _exact(rules: AnyRuleset, chase: Any, runner: Any, deadline: float) -> float:
    if runner.status == "down":
        return 0.0
    if isinstance(rules, Slots):
        return slots.against(slots.fresh_targets(rules, chase), rules.bonus(chase, runner), rules.die)
    if isinstance(rules, Gauntlet) and monotonic() < deadline:
        return gauntlet.from_the_start(rules, chase, runner)
    if isinstance(rules, Paces) and not isinstance(rules, Journey):
        return _over_openings(rules, chase, runner, deadline)
    raise TooLarge


def _over_openings(rules: Paces, chase: PacesChase, runner: PacesRunner, deadline: float) -> float:
    gaps, total = [rules.gap] if rules.gap else range(2, D6 + 1), 0.0
    for gap in gaps:
        placed, surprised = replace(runner, gap=gap), chart.SURPRISED_ON / D6 * (gap >= chart.SURPRISE_GAP)
        for stance, share in (("stopped", surprised), ("chasing", 1 - surprised)):
            alone = replace(chase, runners=(placed,), stance=stance, lurers=())
            total += share * outlook.chances(rules, alone, placed, BLANK, deadline).escape
    return min(total / len(gaps), 1.0)


def _play_for(seconds: float, simulator: Simulator) -> Tally:
    until, tally = monotonic() + seconds, simulator.play("0", 1)
    while tally.runs < MOST_RUNS and monotonic() < until:
        tally.add(simulator.play(str(tally.runs), 1))
    return tally
