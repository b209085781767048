"""Hazard tables, and meeting one of their entries."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from pursuit.engine.chase import Event, Play, Runner, RunnerT
from pursuit.engine.copying import replace
from pursuit.engine.dice import D20, Roll
from pursuit.engine.stamina import Tired

MAX_SIDES = 100
MAX_WEIGHT = 1000
MAX_ENTRIES = 1000

_DAMAGE = re.compile(r"(?:(?P<count>\d{1,4})?d(?P<sides>\d{1,4})(?=[+-]|$))?(?P<plus>[+-]?\d{1,4})?", re.ASCII)


@dataclass(frozen=True)
class Damage:
    """`count` dice of `sides`, and `plus`. A flat number has no dice."""

    count: int = 0
    sides: int = 0
    plus: int = 0

    @staticmethod
    def parse(text: str) -> "Damage":
        """Read `2`, `d6` or `2d6+1`. Raises `ValueError` for anything else."""
        parts = _DAMAGE.fullmatch(text.lower().replace(" ", ""))
        if not (parts and parts[0]):
            raise ValueError(text)
        count = int(parts["count"] or 1) if parts["sides"] else 0
        return Damage(count, int(parts["sides"] or 0), int(parts["plus"] or 0))

    @property
    def mean(self) -> float:
        return max(0.0, self.count * (self.sides + 1) / 2 + self.plus)

    def roll(self, who: str, play: Play, die: str = "damage") -> tuple[int, Roll | None]:
        """Return the damage, and the roll of `die:who` if there are dice."""
        roll = play.roll(f"{die}:{who}", self.sides, self.plus, count=self.count) if self.count else None
        return max(0, roll.total if roll else self.plus), roll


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
    skills: tuple[str, ...] = ()
    """What its check may add, under rules that have skills. A saving throw is named as in `dexterity save`."""
    feet: int | None = None
    """Signed, for rules that count in feet. None leaves it to `paces`."""

    @property
    def has_effect(self) -> bool:
        return bool(self.paces or self.feet or self.stamina or self.damage != Damage())


@dataclass(frozen=True, kw_only=True)
class HazardTable:
    name: str
    entries: tuple[Hazard, ...]
    scenery: str | None = None

    @cached_property
    def _last_faces(self) -> list[int]:
        return list(accumulate(entry.weight for entry in self.entries))

    @property
    def sides(self) -> int:
        return self._last_faces[-1]

    @cached_property
    def damage_sides(self) -> int:
        return damage_die(entry.damage for entry in self.entries)

    def draw(self, die: str, play: Play) -> tuple[Hazard, Roll]:
        """Roll the named die, which has this table's `sides`, and return the entry that comes up with that roll."""
        pick = play.roll(die, self.sides)
        return self.entries[bisect_left(self._last_faces, pick.total)], pick

    def meet(self, runner: RunnerT, modifier: int, play: Play) -> tuple[RunnerT, int]:
        """Draw a hazard, which the runner may dodge. Returns them as it leaves them, and the paces that it is worth."""
        hazard, pick = self.draw(f"hazard:{runner.id}", play)
        dodge = None if hazard.dc is None else play.roll(f"dodge:{runner.id}", D20, modifier)
        if dodge and dodge.total >= (hazard.dc or 0):
            play.emit(HazardMet(runner, hazard, pick, dodge, dodged=True))
            return runner, 0
        damage, roll = hazard.damage.roll(runner.id, play)
        play.emit(HazardMet(runner, hazard, pick, dodge, False, hazard.paces, hazard.stamina, damage, roll))
        stamina = min(max(runner.stamina + hazard.stamina, 0), runner.constitution)
        after = replace(runner, stamina=stamina, hp=max(0, runner.hp - damage))
        if stamina != runner.stamina:
            play.emit(Tired(after, stamina - runner.stamina))
        return after, hazard.paces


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


def damage_die(damages: Iterable[Damage]) -> int:
    """The sides to declare for `damage:ID`. If none of these has dice, it takes any face and ignores it."""
    return max([damage.sides for damage in damages], default=0) or MAX_SIDES


def hazard_dice(table: HazardTable | None) -> dict[str, int]:
    """The sides of the dice that `meet` rolls. With no table, each takes any face that some table could need."""
    return {
        "hazard": table.sides if table else MAX_ENTRIES * MAX_WEIGHT,
        "dodge": D20,
        "damage": table.damage_sides if table else MAX_SIDES,
    }
