"""Exact odds for a lone runner in `gauntlet`, over every order in which the obstacles may be drawn."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from time import monotonic
from typing import NamedTuple

from pursuit.kit import Chances, Prospect, Solver, TooLarge, at_least
from pursuit.kit.grabs import breaks_free, grip
from pursuit.rulesets.gauntlet.rules import OPEN_GROUND, Gauntlet, GauntletChase, GauntletRunner, dc_of

MAX_WORK = 400_000
"""Steps for one runner: about half a second."""

Deck = tuple[tuple[int | None, int, int], ...]
"""Obstacles yet to be drawn, as (dc, weight, how many). Two that agree on both are alike to the odds."""
Standing = dict[tuple[int, bool], float]
"""The chance of each (failures, held). What is missing from the sum has been caught."""


class _Course(NamedTuple):
    modifier: int
    grip: float
    failures: int
    fixed: tuple[int | None, ...]
    """The dcs of the next rounds, as far as they are settled."""
    deck: Deck
    draws: int


class GauntletSolver(Solver[Gauntlet, GauntletChase, GauntletRunner]):
    def chances(self, chase: GauntletChase, runner: GauntletRunner) -> Chances:
        if not runner.in_chase:
            return super().chances(chase, runner)
        self._check_deadline()
        return _chances(self.rules, chase, runner)

    def prospect(self, chase: GauntletChase, runner: GauntletRunner) -> Prospect:
        self._check_deadline()
        unopened = GauntletChase(runners=chase.runners, pursuers=chase.pursuers, round=0)
        return Prospect(_escape(_course(self.rules, unopened, runner), {(0, False): 1.0}))

    def round_cost(self) -> int:
        # Each round goes through the whole table.
        return 1 + len(self.rules.hazards.entries) // 10 if self.rules.hazards else 1

    def _check_deadline(self) -> None:
        if self.deadline is not None and monotonic() >= self.deadline:
            raise TooLarge


def _chances(rules: Gauntlet, chase: GauntletChase, runner: GauntletRunner) -> Chances:
    course, held = _course(rules, chase, runner), runner.status == "held"
    failures = min(runner.failures, rules.failures)
    if turn := chase.turns.get(runner.id):
        grabbed = 1.0 if held else course.grip * (turn.failed and failures == rules.failures and not chase.holding)
        standing = {(failures, True): grabbed, (failures, False): 1 - grabbed}
    elif chase.round > rules.rounds and not held:
        standing = {(failures, False): 1.0}
    else:
        standing = _round(course, {(failures, held): 1.0}, chase.dc, may_grab=not chase.holding)
    escape = _escape(course, standing)
    return Chances(escape, dict.fromkeys(rules.actions(chase, runner), escape))


def _course(rules: Gauntlet, chase: GauntletChase, runner: GauntletRunner) -> _Course:
    listed = rules.obstacles[chase.round : rules.rounds]
    weights: Counter[object] = Counter()
    # Entries that are exactly alike are used up together.
    for hazard in (unused := [hazard for hazard in rules.unused(chase) if hazard.clear or hazard not in listed]):
        weights[hazard] += hazard.weight
    kinds = Counter((dc_of(hazard), weights[hazard]) for hazard in set(unused))
    deck = tuple(sorted(((*kind, many) for kind, many in kinds.items()), key=str))
    draws = max(rules.rounds - chase.round - len(listed), 0)
    fixed = tuple(map(dc_of, listed))
    return _Course(chase.speed_modifier(runner), grip(chase, runner), rules.failures, fixed, deck, draws)


def _escape(course: _Course, standing: Standing) -> float:
    chance = _solve(course, tuple(standing.items()))
    if chance is None:
        raise TooLarge
    return chance


@lru_cache(maxsize=512)
def _solve(course: _Course, start: tuple[tuple[tuple[int, bool], float], ...]) -> float | None:
    standing, work = dict(start), 0
    for dc in course.fixed:
        standing = _round(course, standing, dc)
    decks = {course.deck: standing}
    for _ in range(course.draws):
        drawn: dict[Deck, Standing] = defaultdict(lambda: defaultdict(float))
        for deck, standing in decks.items():
            for share, dc, rest in _draws(deck):
                if (work := work + len(standing) + 2 + len(deck) // 10) > MAX_WORK:
                    return None
                merged = drawn[rest]
                for state, chance in _round(course, standing, dc).items():
                    merged[state] += share * chance
        decks = drawn
    ends = (end for standing in decks.values() for end in standing.items())
    return min(sum(chance * (breaks_free(course.grip) if held else 1) for (_, held), chance in ends), 1.0)


def _draws(deck: Deck) -> Iterator[tuple[float, int | None, Deck]]:
    if not deck:
        yield 1.0, dc_of(OPEN_GROUND), deck
    sides = sum(weight * many for _, weight, many in deck)
    for place, (dc, weight, many) in enumerate(deck):
        others = ((dc, weight, many - 1),) if many > 1 else ()
        yield weight * many / sides, dc, deck if dc is None else deck[:place] + others + deck[place + 1 :]


def _round(course: _Course, standing: Standing, dc: int | None, *, may_grab: bool = True) -> Standing:
    clears = 1.0 if dc is None else at_least(dc - course.modifier)
    after = defaultdict[tuple[int, bool], float](float)
    for (failures, held), chance in standing.items():
        after[failures, False] += chance * (breaks_free(course.grip) if held else clears)
        if not held:
            failures = min(failures + 1, course.failures)
            grabbed = course.grip if may_grab and failures == course.failures else 0
            after[failures, False] += chance * (1 - clears) * (1 - grabbed)
            if grabbed:
                after[failures, True] += chance * (1 - clears) * grabbed
    return after
