"""Checks: a d20 and a skill against a DC, with effects for success and for failure."""

from dataclasses import dataclass
from typing import TypeVar

from pursuit.engine.chase import Fell, GotAway, Participant, Play, Runner
from pursuit.engine.copying import replace
from pursuit.engine.dice import Roll
from pursuit.engine.hazards import Damage

D20 = 20
MAX_GAP = 7
NO_DAMAGE = Damage()


@dataclass(frozen=True, kw_only=True)
class Effects:
    paces: int = 0
    stamina: int = 0
    damage: Damage = NO_DAMAGE
    win: bool = False
    party: int = 0
    """Paces for the others in the same place, when the round ends."""
    remove: int = 0
    """How many pursuers give up, when the round ends."""


@dataclass(frozen=True, kw_only=True)
class Check:
    name: str
    skills: tuple[str, ...] = ()
    dc: int | None = 12
    """None succeeds with no roll."""
    roll: str | None = None
    """`advantage`, `disadvantage` or None."""
    success: Effects = Effects(paces=1)
    failure: Effects = Effects(paces=-2)

    def skill_of(self, roller: Participant) -> str | None:
        """The best of this check's skills that the roller has, or None if they have none of them."""
        known = [skill for skill in self.skills if skill in roller.skills]
        return max(known, key=roller.skills.__getitem__, default=None)

    def skill_bonus(self, roller: Participant) -> int:
        return max([roller.skills[skill] for skill in self.skills if skill in roller.skills], default=0)


@dataclass(frozen=True, kw_only=True)
class GapRunner(Runner):
    gap: int
    earned: Effects | None = None
    """The effects of this round's check, kept for what they do when the round ends."""


GapRunnerT = TypeVar("GapRunnerT", bound=GapRunner)


@dataclass(frozen=True)
class CheckRoll:
    """`rolls` holds two dice under advantage or disadvantage, and `kept` is the one that counts."""

    rolls: tuple[Roll, ...]
    kept: Roll
    dc: int

    @property
    def shortfall(self) -> int:
        """0 on a success."""
        return max(0, self.dc - self.kept.total)


@dataclass(frozen=True)
class Toll:
    """What effects really came to, once the ends of the track and of stamina were allowed for."""

    gap: int
    stamina: int
    damage: int
    damage_roll: Roll | None


def roll_check(check: Check, who: str, bonus: int, play: Play, difficulty: int = 0) -> CheckRoll | None:
    """Roll `run:who`. Returns None for a check with no DC, which succeeds."""
    if check.dc is None:
        return None
    rolls = tuple([play.roll(f"run:{who}", D20, bonus) for _ in range(2 if check.roll else 1)])
    kept = (min if check.roll == "disadvantage" else max)(rolls, key=lambda roll: roll.total)
    return CheckRoll(rolls, kept, check.dc + difficulty)


def passing_faces(check: Check, bonus: int, difficulty: int = 0) -> int:
    """How many of one d20's faces succeed."""
    return D20 if check.dc is None else min(max(D20 + 1 + bonus - check.dc - difficulty, 0), D20)


def bounded_gap(gap: int) -> int:
    return min(max(gap, 0), MAX_GAP)


def apply_effects(runner: GapRunnerT, effects: Effects, gap_change: int, play: Play) -> tuple[GapRunnerT, Toll]:
    """Change the runner's gap, stamina and hit points, but not their status.

    The caller turns `effects.paces` into `gap_change`, since gaining ground narrows a hunter's gap.
    """
    dice, roll = effects.damage, None
    if dice.count:
        roll = play.roll(f"damage:{runner.id}", dice.sides, dice.plus, count=dice.count)
    damage = max(0, roll.total if roll else dice.plus)
    after = replace(
        runner,
        gap=bounded_gap(runner.gap + gap_change),
        stamina=min(max(runner.stamina + effects.stamina, 0), runner.constitution),
        hp=max(0, runner.hp - damage),
        earned=effects,
    )
    return after, Toll(after.gap - runner.gap, after.stamina - runner.stamina, damage, roll)


def fall_or_escape(runner: GapRunnerT, play: Play) -> GapRunnerT:
    """A runner at 0 hp is down. Otherwise one at the end of the track, or who has earned a `win`, has escaped."""
    if runner.hp == 0:
        runner = replace(runner, status="down")
        play.emit(Fell(runner))
    elif runner.gap == MAX_GAP or (runner.earned and runner.earned.win):
        runner = replace(runner, status="escaped")
        play.emit(GotAway(runner))
    return runner


def follow_gap(before: GapRunnerT, after: GapRunnerT, out: str = "escaped") -> GapRunnerT:
    """After a ruling, one at the end of the track has the status `out`, and one brought back from it runs again."""
    if before.status == out and after.gap < before.gap:
        return replace(after, status="running")
    return replace(after, status=out) if after.in_chase and after.gap == MAX_GAP else after
