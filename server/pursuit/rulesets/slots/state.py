"""Where a `slots` chase stands, and what can happen in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pursuit.engine.chase import Chase, Event, Item, Participant, Runner
from pursuit.engine.dice import Roll


@dataclass(frozen=True, kw_only=True)
class SlotsRunner(Runner):
    face: int | None = None
    """This round's roll."""
    uncharted: bool = False
    dragging: str | None = None


@dataclass(frozen=True)
class LeftBehind:
    item: Item
    owner: str
    round: int
    uncharted: bool


@dataclass(frozen=True, kw_only=True)
class SlotsChase(Chase[SlotsRunner]):
    faces: dict[str, int] = field(default_factory=dict)
    """Each pursuer's roll this round."""
    left_behind: tuple[LeftBehind, ...] = ()

    def burden(self, runner: SlotsRunner) -> SlotsRunner | None:
        return self.runner(runner.dragging) if runner.dragging else None

    def carried(self, runner: SlotsRunner) -> list[tuple[SlotsRunner, Item]]:
        """What weighs on a runner, each item with its owner."""
        return [(owner, item) for owner in (runner, self.burden(runner)) if owner for item in owner.items]

    def bearer(self, runner: SlotsRunner) -> SlotsRunner | None:
        return next((other for other in self.runners if other.dragging == runner.id), None)

    @property
    def fallen(self) -> list[SlotsRunner]:
        """The down whom nobody drags."""
        return [runner for runner in self.runners if runner.status == "down" and not self.bearer(runner)]


@dataclass(frozen=True)
class GaveChase(Event):
    rolls: Sequence[tuple[Participant, Roll]]


@dataclass(frozen=True)
class Fled(Event):
    runner: SlotsRunner
    roll: Roll
    target: int


@dataclass(frozen=True)
class Dropped(Event):
    runner: SlotsRunner
    items: Sequence[Item]


@dataclass(frozen=True)
class Strayed(Event):
    """Took the uncharted way. `risk` is secret."""

    runner: SlotsRunner
    risk: Roll


@dataclass(frozen=True)
class Dragged(Event):
    runner: SlotsRunner
    friend: SlotsRunner
    released: bool


@dataclass(frozen=True)
class TurnedToFight(Event):
    runner: SlotsRunner
