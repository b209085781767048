"""Finds, by simulation and in a bounded time, the difficulty at which a party succeeds as often as was asked."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from math import floor
from time import monotonic

from pursuit.engine.chase import Participant
from pursuit.engine.copying import replace
from pursuit.engine.dice import Dice
from pursuit.engine.rules import AnyRules
from pursuit.kit.chances import Tuned
from pursuit.odds.simulation import Simulator, Tally, Trial
from pursuit.registry import RULESETS

MAX_RUNS = 1500
_FEWEST_RUNS, _MOST_SECONDS = 40, 1.4
"""On a slow machine, a quick search runs late rather than guess."""
_SLOPE = 0.28
"""About what one point of difficulty does to the logarithm of the party's odds."""
_FIRST_STEP = 6
"""The steps shrink as 1/6, 1/7 and so on."""
_SPREAD = 0.618
"""Its multiples fall evenly between whole numbers."""
_NEAR_ENOUGH = 1.1
_ENOUGH_RUNS = 60
_NO_CONTEST = 0.97


def tune(
    rules: AnyRules,
    runners: list[Participant],
    pursuers: list[Participant],
    target: float,
    shown: int | None = None,
    seconds: float = 1.4,
    clock: Callable[[], float] = monotonic,
) -> Tuned:
    """Search the ruleset's `tuning` for the value at which the whole party succeeds nearest to `target` of the time.

    `shown` is a value that the referee has already seen. It is kept unless it is more than a point out.
    A chase that even the hardest value would not change is left at difficulty 0.
    """
    tuning, began = RULESETS[rules.name].tuning_for(rules), clock()
    assert tuning
    shown = None if shown is None else tuning.difficulty_of(shown)
    chase, _ = rules.start(runners, pursuers, Dice())
    standing = [runner.id for runner in chase.active]
    ceiling = tuning.ceiling(rules, chase) if tuning.ceiling else tuning.hardest

    def within(value: float) -> float:
        return max(tuning.easiest, min(value, ceiling, tuning.hardest))

    @cache
    def simulator(value: int) -> Simulator:
        changed = replace(rules, **{tuning.option: tuning.value_at(value)})  # type: ignore[type-var]
        return Simulator(Trial(changed, runners, pursuers))

    tallies = defaultdict[int, Tally](Tally)

    def succeeds(value: int, seed: int) -> bool:
        played = simulator(value).play(str(seed), 1)
        tallies[value].add(played)
        return bool(_successes(played, len(standing)))

    # Robbins and Monro's search: harder after each success and easier after each failure, by ever smaller steps.
    aim, outcomes, steps = within(shown or 0), set[bool](), _FIRST_STEP
    for runs in range(1, MAX_RUNS + 1):
        outcomes.add(success := succeeds(floor(aim + runs * _SPREAD % 1), runs))
        aim = within(aim + (success - target) / (_SLOPE * target * (1 - target) * steps))
        # Until it has seen both outcomes, it may have far to go.
        steps += len(outcomes) - 1
        value = shown if shown is not None and abs(aim - shown) < _NEAR_ENOUGH else round(aim)
        if value == shown and tallies[value].runs < runs / 3:
            succeeds(value, -runs)
        if clock() >= began + (seconds if runs >= _FEWEST_RUNS else max(seconds, _MOST_SECONDS)):
            break
    near = _near(tallies, value)
    everyone = _successes(near, len(standing)) / near.runs
    # The hardest would only make every roll fail.
    if value == within(tuning.hardest) and everyone > _NO_CONTEST:
        value = round(within(0))
    return Tuned(tuning.value_at(value), everyone, {who: near.escapes[who] / near.runs for who in standing}, near.runs)


def _successes(tally: Tally, standing: int) -> int:
    """How often everyone who began on their feet succeeded."""
    return sum(times for number, times in tally.survivors.items() if number >= standing)


def _near(tallies: dict[int, Tally], value: int) -> Tally:
    """The chases at this value, with those at the nearest others if there are too few."""
    near = Tally()
    for other in sorted(tallies, key=lambda other: abs(other - value)):
        if near.runs < _ENOUGH_RUNS:
            near.add(tallies[other])
    return near
