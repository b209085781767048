"""Each runner's chance before the opening rolls, in a bounded time."""

import random
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from pursuit.engine.chase import Participant
from pursuit.engine.dice import Dice
from pursuit.engine.rules import AnyRules
from pursuit.kit.chances import Prospect, TooLarge
from pursuit.odds.playing import solver_for
from pursuit.odds.simulation import Simulator, Tally, Trial

MAX_RUNS = 1000
_LEAST_SHARE = 0.3
"""Of the time, for simulating, however long solving took."""


def forecast(
    rules: AnyRules,
    runners: list[Participant],
    pursuers: list[Participant],
    seconds: float = 1.4,
    clock: Callable[[], float] = monotonic,
) -> list[Prospect]:
    """In roster order. Each is alone with the pursuer, unless the party's turns depend on each other."""
    began = clock()
    solver = solver_for(rules, deadline=monotonic() + seconds / 2)
    chase, _ = rules.start(runners, pursuers, Dice(chance=random.Random(0)))
    prospects = {runner.id: Prospect(0.0, down=True) for runner in chase.runners if runner.status == "down"}
    for runner in chase.runners:
        with suppress(TooLarge):
            prospects[runner.id] = prospects.get(runner.id) or solver.prospect(chase, runner)

    unsolved = [runner for runner in runners if runner.id not in prospects]
    parties = [runners] if unsolved and (solver.together or rules.order_matters) else [[runner] for runner in unsolved]
    share = max(began + seconds - clock(), seconds * _LEAST_SHARE) / max(len(parties), 1)
    for party in parties:
        tally = _play_for(share, Simulator(Trial(rules, party, pursuers), solver.deadline), clock)
        guesses = {one.id: Prospect(tally.escapes[one.id] / tally.runs, tally.runs) for one in party}
        prospects = guesses | prospects
    return [prospects[runner.id] for runner in runners]


def _play_for(seconds: float, simulator: Simulator, clock: Callable[[], float]) -> Tally:
    until, tally = clock() + seconds, simulator.play("0", 1)
    while tally.runs < MAX_RUNS and clock() < until:
        tally.add(simulator.play(str(tally.runs), 1))
    return tally
