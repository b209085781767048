"""Stamina: spending it in a chase, and getting it back between chases."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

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

Winded = Mapping[str, Participant]
"""Those who are short of stamina, by id."""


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
    """Those at full stamina are forgotten, so the memory does not grow with the table's history."""
    latest = {
        one.id: Participant(id=one.id, name=one.name, constitution=one.constitution, stamina=one.stamina)
        for one in runners
    }
    return {who: one for who, one in {**winded, **latest}.items() if one.stamina < one.constitution}
