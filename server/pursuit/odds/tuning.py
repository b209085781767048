"""Finds, by simulation and in a bounded time, the difficulty at which a party succeeds as often as was asked."""

from collections.abc import Callable
from time import monotonic

from pursuit.engine.chase import Participant
from pursuit.engine.copying import replace
from pursuit.engine.dice import Dice
from pursuit.engine.rules import AnyRules
from pursuit.kit.chances import Tuned
from pursuit.odds.simulation import Simulator, Tally, Trial
from pursuit.registry import RULESETS

MAX_RUNS = 1500
_FIRST_LOOK = 30
_BATCH = 20
_HALVINGS = 6


class _Search:
    """The chases played so far, at each value of the ruleset's tuning option."""

    def __init__(self, trial: Trial, option: str, clock: Callable[[], float]) -> None:
        self._trial, self._option, self._clock = trial, option, clock
        self.chase, _ = trial.rules.start(trial.runners, trial.pursuers, Dice())
        self.standing = [runner.id for runner in self.chase.active]
        self._simulators: dict[int, Simulator] = {}
        self.tallies: dict[int, Tally] = {}

    def play(self, value: int, runs: int, until: float) -> float:
        """Play up to `runs` more chases at this value, and at least one. Returns its share so far."""
        if value not in self.tallies:
            rules = replace(self._trial.rules, **{self._option: value})  # type: ignore[type-var]
            self._simulators[value], self.tallies[value] = Simulator(replace(self._trial, rules=rules)), Tally()
        tally = self.tallies[value]
        for _ in range(runs):
            # Every value meets the same seeds, so that the comparison between them is fair.
            tally.add(self._simulators[value].play(str(tally.runs), 1))
            if self._clock() >= until:
                break
        return self.share(value)

    def share(self, value: int) -> float:
        """How often everyone who began on their feet succeeded."""
        tally = self.tallies[value]
        return sum(times for number, times in tally.survivors.items() if number >= len(self.standing)) / tally.runs


def tune(
    rules: AnyRules,
    runners: list[Participant],
    pursuers: list[Participant],
    target: float,
    seconds: float = 1.4,
    clock: Callable[[], float] = monotonic,
) -> Tuned:
    """Search the ruleset's `tuning` for the value at which the whole party succeeds nearest to `target` of the time.

    It halves the range on a few chases each, and then steps toward the target until its time or its runs are spent.
    """
    tuning, began = RULESETS[rules.name].tuning, clock()
    assert tuning
    search = _Search(Trial(rules, runners, pursuers), tuning.option, clock)
    ceiling = tuning.ceiling(rules, search.chase) if tuning.ceiling else tuning.hardest
    hardest = max(tuning.easiest, min(ceiling, tuning.hardest))
    low, high = tuning.easiest, hardest
    while low < high and clock() < began + seconds:
        middle = (low + high) // 2
        too_easy = search.play(middle, _FIRST_LOOK, clock() + seconds / 2 / _HALVINGS) > target
        low, high = (middle + 1, high) if too_easy else (low, middle)
    value = (low + high) // 2
    for _ in range(MAX_RUNS // _BATCH):
        too_easy = search.play(value, _BATCH, began + seconds) > target
        value = min(value + 1, hardest) if too_easy else max(value - 1, tuning.easiest)
        if clock() >= began + seconds:
            break
    # The steps settle on the two values either side of the target.
    most_played = sorted(search.tallies, key=lambda value: search.tallies[value].runs)[-2:]
    value = min(most_played, key=lambda value: abs(search.share(value) - target))
    tally = search.tallies[value]
    return Tuned(
        value, search.share(value), {who: tally.escapes[who] / tally.runs for who in search.standing}, tally.runs
    )
