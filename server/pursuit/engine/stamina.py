"""Spending stamina in a chase."""

from dataclasses import dataclass

from pursuit.engine.chase import Event, Play, Runner, RunnerT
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
