"""Hazard tables, and meeting one of their entries."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from pursuit.engine.chase import Event, Play, Runner
from pursuit.engine.dice import Roll

MAX_SIDES = 100
MAX_WEIGHT = 1000
MAX_ENTRIES = 1000


@dataclass(frozen=True)
class Damage:
    """`count` dice of `sides`, and `plus`. A flat number has no dice."""

    count: int = 0
    sides: int = 0
    plus: int = 0


@dataclass(frozen=True, kw_only=True)
class Hazard:
    name: str
    text: str = ""
    weight: int = 1
    dc: int | None = None
    paces: int = 0
    stamina: int = 0
    damage: Damage = Damage()
    clear: bool = False
    """Open ground: the row of a table in which nothing happens."""

    @property
    def has_effect(self) -> bool:
        return bool(self.paces or self.stamina or self.damage != Damage())


@dataclass(frozen=True, kw_only=True)
class HazardTable:
    name: str
    entries: tuple[Hazard, ...]

    @cached_property
    def _last_faces(self) -> list[int]:
        return list(accumulate(entry.weight for entry in self.entries))

    @property
    def sides(self) -> int:
        return self._last_faces[-1]

    @cached_property
    def damage_sides(self) -> int:
        return max(entry.damage.sides for entry in self.entries)

    def entry(self, face: int) -> Hazard:
        return self.entries[bisect_left(self._last_faces, face)]


@dataclass(frozen=True)
class HazardMet(Event):
    """`paces`, `stamina` and `damage` are what the runner suffers: all 0 after a dodge."""

    runner: Runner
    hazard: Hazard
    pick: Roll
    dodge: Roll | None
    dodged: bool = False
    paces: int = 0
    stamina: int = 0
    damage: int = 0
    damage_roll: Roll | None = None


def dice(table: HazardTable | None) -> dict[str, int]:
    """A die that this table never rolls takes any face that some table could need, and ignores it."""
    return {
        "hazard": table.sides if table else MAX_ENTRIES * MAX_WEIGHT,
        "dodge": 20,
        "damage": (table and table.damage_sides) or MAX_SIDES,
    }


def meet(table: HazardTable, runner: Runner, modifier: int, play: Play) -> HazardMet:
    pick = play.roll(f"hazard:{runner.id}", table.sides)
    hazard, dodge = table.entry(pick.total), None
    if hazard.dc is not None:
        dodge = play.roll(f"dodge:{runner.id}", 20, modifier)
        if dodge.total >= hazard.dc:
            return HazardMet(runner, hazard, pick, dodge, dodged=True)
    damage = hazard.damage
    roll = play.roll(f"damage:{runner.id}", damage.sides, damage.plus, count=damage.count)
    return HazardMet(
        runner,
        hazard,
        pick,
        dodge,
        paces=hazard.paces,
        stamina=hazard.stamina,
        damage=max(0, roll.total),
        damage_roll=roll if roll.faces else None,
    )
