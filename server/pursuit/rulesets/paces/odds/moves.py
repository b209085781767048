"""Every way that one move can turn out, for many positions at once. It mirrors `paces.moving`."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pursuit.kit import TooLarge, at_least
from pursuit.kit.checks import D20
from pursuit.kit.hazards import Damage, HazardTable
from pursuit.rulesets.paces import chart
from pursuit.rulesets.paces.chart import D6

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

MAX_CELLS = 1_500_000
"""Positions times outcomes, for one action: this bounds the solver's memory."""
_MAX_EFFECTS = 2000


@dataclass(frozen=True)
class Matchup:
    """All that a lone runner's odds depend on, apart from where they stand."""

    modifier: int
    mobile: bool
    constitution: int
    save: int
    grip: float
    hazards: HazardTable | None
    secret_stealth: bool
    naturals: bool
    strict_grab: bool
    only_runs: bool = False

    @property
    def shape(self) -> tuple[int, int, int]:
        """A position is quiet runs, stamina and gap."""
        return D6 if self.hazards else 1, self.constitution + 1, chart.ESCAPE_GAP + 1


class Outcomes(NamedTuple):
    """A row for each position, and a column for each outcome."""

    chance: Floats
    position: Ints
    """Flat, into `Matchup.shape`."""
    damage: Ints
    """One for each column."""


class Moves:
    def __init__(self, matchup: Matchup) -> None:
        self._matchup = matchup
        rows = Counter(chart.row(face, matchup.modifier, naturals=matchup.naturals) for face in range(1, D20 + 1))
        effects = hazard_effects(matchup.hazards, matchup.modifier) if matchup.hazards else {}
        if 2 * len(rows) * (len(effects) + 1) * np.prod(matchup.shape) > MAX_CELLS:
            raise TooLarge
        # One column for each save (passed or failed), row of the run table, and hazard (or none).
        checks = [(0, 0, 0, 0, 1.0), *((1, *effect, chance) for effect, chance in effects.items())]
        columns = [(hurt, row, *check[:4]) for hurt in (0, 1) for row in rows for check in checks]
        self._columns = np.array(columns, dtype=np.intp).T
        self._chance = np.array([faces / D20 * check[4] for _ in (0, 1) for faces in rows.values() for check in checks])

    def outcomes(self, action: str, quiet: Ints, stamina: Ints, gap: Ints) -> Outcomes:
        """`action` is `lure` or a column of the run table. The positions are column vectors."""
        matchup, pace = self._matchup, "run" if action == "lure" else action
        hurt, row, met, hazard_paces, hazard_stamina, damage = self._columns

        fails_save = (stamina < chart.STAMINA[pace]) * (1 - at_least(matchup.save))
        paid = np.maximum(stamina - chart.STAMINA[pace], 0)

        paces = np.array(chart.PACES[pace])[row]
        if matchup.strict_grab and pace != "unchased":
            paces = np.where((gap == 1) & (row < chart.FIRST_SUCCESS), np.minimum(paces, -1), paces)
        net = np.minimum(paces + hazard_paces, 0) if action == "lure" else paces + hazard_paces

        checks: Floats | float = float(pace == "sprint" and matchup.hazards is not None)
        if pace == "run" and matchup.hazards:
            # The countdown is equally likely to be any face that the quiet runs have not ruled out.
            checks, quiet = 1 / (D6 - quiet), np.where(met, 0, (quiet + 1) % D6)

        chance = self._chance * np.where(hurt, fails_save, 1 - fails_save) * np.where(met, checks, 1 - checks)
        position = np.ravel_multi_index((quiet, paid + hazard_stamina, gap + net), matchup.shape, mode="clip")
        return Outcomes(chance, position, damage + hurt + ((row == 0) & (pace == "sprint")))


def hazard_effects(table: HazardTable, modifier: int) -> dict[tuple[int, int, int], float]:
    """The chance of each (paces, stamina, damage) on one check."""
    effects: dict[tuple[int, int, int], float] = defaultdict(float)
    for hazard in table.entries:
        share = hazard.weight / table.sides
        dodged = 0 if hazard.dc is None else at_least(hazard.dc - modifier)
        effects[0, 0, 0] += share * dodged
        for damage, chance in _totals(hazard.damage):
            effects[hazard.paces, hazard.stamina, max(damage, 0)] += share * (1 - dodged) * chance
        if len(effects) > _MAX_EFFECTS:
            raise TooLarge
    return {effect: chance for effect, chance in effects.items() if chance}


def _totals(damage: Damage) -> list[tuple[int, float]]:
    chances: Floats = np.ones(1)
    for _ in range(damage.count):
        chances = np.convolve(chances, np.full(damage.sides, 1 / damage.sides))
    return list(enumerate(chances.tolist(), damage.count + damage.plus))
