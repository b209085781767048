"""Value iteration for best play. Hit points never rise, so each is solved on top of those below it."""

from collections import OrderedDict
from time import monotonic

import numpy as np

from pursuit.kit import TooLarge
from pursuit.kit.grabs import breaks_free
from pursuit.rulesets.paces import chart
from pursuit.rulesets.paces.chart import D6
from pursuit.rulesets.paces.odds.moves import Floats, Matchup, Moves, Outcomes

TOLERANCE = 1e-11
MAX_WORK = 250_000_000
"""Outcomes weighed for one matchup: about a second. A count, not a clock, so every machine gives the same answer."""
_SWEEP_OVERHEAD = 20_000
MAX_CACHED_BYTES = 32 * 2**20
MAX_CACHED = 256

_GAPS = np.arange(chart.ESCAPE_GAP + 1)
_STEALTH = np.array([max(chart.stealth_chance(gap), 0) / D6 for gap in range(len(_GAPS))])
SEARCH = np.array([min(chart.search_chance(gap) / D6, 1) for gap in range(len(_GAPS))])
FLUSHED_TO = np.maximum(_GAPS - chart.PURSUER_PACES, np.minimum(_GAPS, 1))
"""Where a hider who is found ends up."""


class Solution:
    """Chances as a chasing round opens. Each array is by hit points, quiet runs, stamina and gap."""

    def __init__(self, matchup: Matchup, hp: int) -> None:
        self.matchup, self.moves, self._work = matchup, Moves(matchup), 0
        quiet, stamina, gap = (axis.reshape(-1, 1) for axis in np.indices(matchup.shape))
        ways = [self.moves.outcomes(action, quiet, stamina, gap) for action in ("run", "sprint")]
        harmless = [_columns(way, harmful=False) for way in ways]
        harmful = [_columns(way, harmful=True) for way in ways]
        reach = max(int(way.damage.max()) for way in ways)

        room = min(hp, MAX_CACHED_BYTES // (8 * 4 * 8 * quiet.size)) + 1
        # Standing in the open is left out of best play: it only ever loses ground.
        layers = np.zeros((4, room, *matchup.shape))
        self.run, self.sprint, self.best, self.landed = layers
        """`landed` is the chance once a move has ended there, before any grab."""
        self.hp, self.settled, alike = 0, False, 0
        while self.hp < hp and not self.settled:
            if self.hp + 1 == room:
                raise TooLarge
            self.hp += 1
            self._solve_layer(harmless, [self.after(way, self.hp) for way in harmful])
            self._spend(3 * sum(way.chance.size for way in harmful))
            alike = alike + 1 if np.abs(self.best[self.hp] - self.best[self.hp - 1]).max() < TOLERANCE else 0
            # Once no blow can tell the top layers apart, more hit points change nothing.
            self.settled = alike > reach
        self.run, self.sprint, self.best, self.landed = layers[:, : self.hp + 1].copy()

    def after(self, way: Outcomes, hp: int) -> Floats:
        """The chance of escape from each position, over these outcomes of a move."""
        reached = self.landed.take(np.maximum(hp - way.damage, 0) * self.landed[0].size + way.position)
        chances: Floats = np.einsum("ij,ij->i", way.chance, reached)
        return chances

    def _solve_layer(self, harmless: list[Outcomes], when_hurt: list[Floats]) -> None:
        matchup, landed = self.matchup, self.landed[self.hp]
        # Rising from a lower bound, the iteration counts a chase that never ends as no escape.
        landed[:] = self.landed[self.hp - 1]
        change = 1.0
        while change >= TOLERANCE:
            self._spend(_SWEEP_OVERHEAD + sum(way.chance.size for way in harmless))
            run, sprint = (
                (np.einsum("ij,ij->i", way.chance, landed.take(way.position)) + hurt).reshape(matchup.shape)
                * matchup.mobile
                for way, hurt in zip(harmless, when_hurt, strict=True)
            )
            best = run if matchup.only_runs else _with_hiding(np.maximum(run, sprint), secret=matchup.secret_stealth)
            new = best.copy()
            new[..., 0], new[..., chart.ESCAPE_GAP] = survives_grab(matchup.grip) * best[..., 1], 1
            change = np.abs(new - landed).max()
            landed[:] = new
        self.run[self.hp], self.sprint[self.hp], self.best[self.hp] = run, sprint, best

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MAX_WORK:
            raise TooLarge


def survives_grab(grip: float) -> float:
    return 1 - grip + grip * breaks_free(grip)


def _with_hiding(moving: Floats, *, secret: bool) -> Floats:
    badly_hidden = 1 - SEARCH + SEARCH * moving[..., FLUSHED_TO]
    # One who knows that they hid badly may move instead of waiting to be found.
    hiding = _STEALTH + (1 - _STEALTH) * (badly_hidden if secret else np.maximum(badly_hidden, moving))
    return np.where(_STEALTH > 0, np.maximum(moving, hiding), moving)


def _columns(way: Outcomes, *, harmful: bool) -> Outcomes:
    kept = ((way.damage > 0) == harmful) & way.chance.any(axis=0)
    return Outcomes(way.chance.compress(kept, axis=1), way.position.compress(kept, axis=1), way.damage[kept])


class Solutions:
    """The matchups used most lately, bounded in number and in bytes."""

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[Matchup, int | None], Solution | None] = OrderedDict()

    def __len__(self) -> int:
        return len(self._kept)

    @property
    def bytes(self) -> int:
        return sum(4 * solution.best.nbytes for solution in self._kept.values() if solution)

    def clear(self) -> None:
        self._kept.clear()

    def get(self, matchup: Matchup, hp: int, deadline: float | None = None) -> Solution:
        """Past the deadline, by `time.monotonic`, nothing new is begun."""
        solution = self._kept.get((matchup, None))
        if solution and (solution.settled or solution.hp >= hp):
            self._kept.move_to_end((matchup, None))
            return solution
        if (matchup, hp) in self._kept or (deadline is not None and monotonic() > deadline):
            raise TooLarge
        try:
            solution = Solution(matchup, hp)
        except TooLarge:
            self._keep((matchup, hp), None)
            raise
        self._keep((matchup, None), solution)
        return solution

    def _keep(self, key: tuple[Matchup, int | None], solution: Solution | None) -> None:
        self._kept[key] = solution
        self._kept.move_to_end(key)
        while len(self) > MAX_CACHED or self.bytes > MAX_CACHED_BYTES:
            self._kept.popitem(last=False)


SOLUTIONS = Solutions()
