"""Checks: a d20 and a skill against a DC, with effects for success and for failure."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Self, TypeVar

from pursuit.engine.chase import Fell, GotAway, Participant, Play, Runner
from pursuit.engine.copying import replace
from pursuit.engine.dice import D20, Roll
from pursuit.engine.hazards import Damage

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
    harm: Damage = NO_DAMAGE
    """Damage to the other side, when the round ends."""


@dataclass(frozen=True, kw_only=True)
class Boost:
    """A character's own edge on one roll, such as Guidance."""

    bonus: Damage = NO_DAMAGE
    """A number, which may be negative, or dice."""
    roll: str | None = None
    """`advantage`, `disadvantage` or None."""
    reason: str = ""

    def add(self, who: str, play: Play) -> tuple[int, Roll | None]:
        """Return the bonus, and the roll of `boost:who` if it is dice."""
        bonus = self.bonus
        roll = play.roll(f"boost:{who}", bonus.sides, bonus.plus, count=bonus.count) if bonus.count else None
        return roll.total if roll else bonus.plus, roll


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

    def boosted(self, boost: Boost | None) -> Self:
        """Return it with a boost's `roll`. Advantage and disadvantage cancel, and two of a kind count as one."""
        if not (boost and boost.roll):
            return self
        return replace(self, roll=boost.roll if self.roll in (None, boost.roll) else None)

    def make(
        self, who: str, bonus: int, play: Play, difficulty: int = 0, boost: Boost | None = None
    ) -> "CheckRoll | None":
        """Roll `run:who`, with `difficulty` added to the DC. Returns None for a check with no DC, which succeeds."""
        if self.dc is None:
            return None
        edge, (extra, boost_roll) = self.boosted(boost).roll, boost.add(who, play) if boost else (0, None)
        rolls = tuple([play.roll(f"run:{who}", D20, bonus + extra) for _ in range(2 if edge else 1)])
        kept = (min if edge == "disadvantage" else max)(rolls, key=lambda roll: roll.total)
        return CheckRoll(rolls, kept, self.dc + difficulty, boost_roll)

    def passing_faces(self, bonus: int, difficulty: int = 0) -> int:
        """How many of one d20's faces succeed."""
        return D20 if self.dc is None else min(max(D20 + 1 + bonus - self.dc - difficulty, 0), D20)


class Degree(IntEnum):
    """How well a check went."""

    CRITICAL_FAILURE = -1
    FAILURE = 0
    SUCCESS = 1
    CRITICAL_SUCCESS = 2


@dataclass(frozen=True)
class CheckRoll:
    """`rolls` holds two dice under advantage or disadvantage, and `kept` is the one that counts."""

    rolls: tuple[Roll, ...]
    kept: Roll
    dc: int
    boost: Roll | None = None
    """A boost's dice, whose total is part of each roll's modifier."""

    @property
    def dice(self) -> list[Roll | None]:
        """All that was rolled, for an event's `rolls`."""
        kept = self.rolls.index(self.kept)
        rolls = [
            Roll(roll.name, roll.sides, roll.faces, roll.modifier, at != kept) for at, roll in enumerate(self.rolls)
        ]
        return [*rolls, self.boost]

    @property
    def shortfall(self) -> int:
        """0 on a success."""
        return max(0, self.dc - self.kept.total)

    def degree(self, margin: int = 10, *, naturals: bool = True) -> Degree:
        """A total that is `margin` or more from the DC is critical. With `naturals`, a 20 or a 1 moves it a degree."""
        over, face = self.kept.total - self.dc, self.kept.faces[0]
        degree = (over >= 0) + (over >= margin) - (over <= -margin) + naturals * ((face == D20) - (face == 1))
        return Degree(min(max(degree, Degree.CRITICAL_FAILURE), Degree.CRITICAL_SUCCESS))


@dataclass(frozen=True)
class Toll:
    """What effects really came to, once the ends of the track and of stamina were allowed for."""

    gap: int
    stamina: int
    damage: int
    damage_roll: Roll | None
    spare: int = 0
    """The paces that would have been gained past the end of the track."""
    harm_roll: Roll | None = None


@dataclass(frozen=True, kw_only=True)
class GapRunner(Runner):
    """A runner who is from 0 to `MAX_GAP` paces from the other side."""

    gap: int
    earned: Effects | None = None
    """The effects of this round's check, kept for what they do when the round ends. Their `harm` has been rolled."""
    earned_freely: Effects | None = None
    """The same, of a free stunt."""
    spare: int = 0
    """This round's spare paces."""
    boost: Boost | None = None
    """It waits for their next roll this round."""

    @property
    def earnings(self) -> list[Effects]:
        """The effects of this round's checks, in order."""
        return [effects for effects in (self.earned_freely, self.earned) if effects]

    def shifted(self, change: int) -> Self:
        """Return them with their gap changed, as far as the ends of the track allow."""
        return replace(self, gap=_on_the_track(self.gap + change))

    def suffer(self, effects: Effects, gap_change: int, play: Play, *, forward: int = 1) -> tuple[Self, Toll]:
        """Change their gap, stamina and hit points, but not their status.

        The caller turns `effects.paces` into `gap_change`, since gaining ground narrows a hunter's gap.
        `forward` is the sign of a gain.
        """
        damage, roll = effects.damage.roll(self.id, play)
        harm, harm_roll = effects.harm.roll(self.id, play, "harm")
        gap = _on_the_track(self.gap + gap_change)
        spare = max(0, (self.gap + gap_change - gap) * forward)
        after = replace(
            self,
            gap=gap,
            stamina=min(max(self.stamina + effects.stamina, 0), self.constitution),
            hp=max(0, self.hp - damage),
            earned=replace(effects, harm=Damage(plus=harm)) if harm_roll else effects,
            spare=self.spare + spare,
        )
        return after, Toll(gap - self.gap, after.stamina - self.stamina, damage, roll, spare, harm_roll)

    def fall_or_escape(self, play: Play) -> Self:
        """One at 0 hp is down. Otherwise one at the end of the track, or who has earned a `win`, has escaped."""
        after = self
        if self.hp == 0:
            after = replace(self, status="down")
            play.emit(Fell(after))
        elif self.gap == MAX_GAP or (self.earned and self.earned.win):
            after = replace(self, status="escaped")
            play.emit(GotAway(after))
        return after

    def following_gap(self, before: Self) -> Self:
        """After a ruling, one at the end of the track has escaped, and one brought back from it runs again."""
        if before.status == "escaped" and self.gap < before.gap:
            return replace(self, status="running")
        return replace(self, status="escaped") if self.in_chase and self.gap == MAX_GAP else self


GapRunnerT = TypeVar("GapRunnerT", bound=GapRunner)


def _on_the_track(gap: int) -> int:
    return min(max(gap, 0), MAX_GAP)
