"""Stamina and whatever else a rest mends: spending it in a chase, and getting it back between chases."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from pursuit.engine.chase import Event, Participant, ParticipantT, Play, Runner, RunnerT
from pursuit.engine.copying import replace
from pursuit.engine.dice import D20, Roll


@dataclass(frozen=True)
class Tired(Event):
    """Stamina changed, or was owed. `save` is rolled only by a runner who was gassed."""

    runner: Runner
    change: int
    save: Roll | None = None
    hurt: bool = False


def pay(runner: RunnerT, cost: int, play: Play) -> RunnerT:
    """Spend stamina. One who has too little is gassed, and takes 1 damage unless they save."""
    save = play.roll(f"save:{runner.id}", D20) if runner.stamina < cost else None
    hurt = save is not None and save.total < runner.save
    paid = replace(runner, stamina=max(0, runner.stamina - cost), hp=max(0, runner.hp - hurt))
    play.emit(Tired(paid, paid.stamina - runner.stamina, save, hurt))
    return paid


REST_ACTIONS = ("rest", "sleep")
_MODIFIER_STEPS = (4, 6, 9, 13, 16, 18)


class Rise(NamedTuple):
    """Chases have taken one of `Rules.lasting` from `base`, which a sheet or a form gave, up to `level`."""

    base: int
    level: int

    @property
    def amount(self) -> int:
        return self.level - self.base

    def over(self, given: int) -> int:
        """The level on top of what is given now. Whatever that has gained is taken to be this rise, written down."""
        return max(given, min(self.level, given + self.amount))


@dataclass(frozen=True, kw_only=True)
class Weary(Participant):
    """What a table remembers of one who needs a rest: their name, constitution and stamina, and `lasting`."""

    lasting: Mapping[str, Rise] = field(default_factory=dict)
    """By the name of the field."""

    @property
    def short_of_stamina(self) -> bool:
        return self.stamina < self.constitution


Winded = Mapping[str, Weary]
"""By id."""


@dataclass(frozen=True)
class Recovered(Event):
    runner: Participant
    change: int
    action: str


def score_modifier(score: int) -> int:
    """The old-school modifier, from −3 to +3, for a score of 3 to 18."""
    return bisect_right(_MODIFIER_STEPS, score) - 3


def recover(runner: ParticipantT, action: str) -> tuple[ParticipantT, Recovered]:
    gain = runner.constitution if action == "sleep" else max(0, 2 + score_modifier(runner.constitution))
    rested = replace(runner, stamina=min(runner.constitution, runner.stamina + gain))
    return rested, Recovered(rested, rested.stamina - runner.stamina, action)


def remember(winded: Winded, runners: Iterable[Participant]) -> Winded:
    """Note these runners' stamina."""
    latest = [replace(_kept(winded, one), constitution=one.constitution, stamina=one.stamina) for one in runners]
    return _with(winded, latest)


def remember_change(winded: Winded, before: Participant, after: Participant, name: str, *, ruled: bool) -> Winded:
    """Note what a command has done to one of a runner's lasting numbers.

    A ruling, which may come from a sheet, can take a rise off. What it adds is no part of one, and comes off first.
    """
    if (old := getattr(before, name)) == (new := getattr(after, name)):
        return winded
    kept = _kept(winded, after)
    rise = kept.lasting.get(name, Rise(old, old))
    if ruled:
        old, new = min(old, rise.level), min(old, new, rise.level)
    rises = {**kept.lasting, name: Rise(old - rise.amount, new)}
    return _with(winded, [replace(kept, lasting={name: each for name, each in rises.items() if each.amount > 0})])


def end_rises(winded: Winded, rested: Iterable[str]) -> Winded:
    """Forget the lasting numbers of those who have rested, by id."""
    return _with(winded, [replace(winded[who], lasting={}) for who in rested if who in winded])


def _kept(winded: Winded, one: Participant) -> Weary:
    fresh = Weary(id=one.id, name=one.name, constitution=one.constitution, stamina=one.constitution)
    return replace(winded.get(one.id, fresh), name=one.name)


def _with(winded: Winded, latest: Iterable[Weary]) -> Winded:
    """Those who need no rest are forgotten, so the memory does not grow with the table's history."""
    everyone = {**winded, **{one.id: one for one in latest}}
    return {who: one for who, one in everyone.items() if one.short_of_stamina or one.lasting}
