"""Where a `slots` chase stands, and what can happen in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pursuit.kit import Event, Item, Participant, Roll
from pursuit.kit.gear import Carrier, CarryingChase


@dataclass(frozen=True, kw_only=True)
class SlotsRunner(Carrier):
    face: int | None = None
    """This round's roll."""
    uncharted: bool = False


@dataclass(frozen=True)
class LeftBehind:
    item: Item
    owner: str
    round: int
    uncharted: bool


@dataclass(frozen=True, kw_only=True)
class SlotsChase(CarryingChase[SlotsRunner]):
    faces: dict[str, int] = field(default_factory=dict)
    """Each pursuer's roll this round."""
    left_behind: tuple[LeftBehind, ...] = ()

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
class Strayed(Event):
    """Took the uncharted way. `risk` is secret."""

    runner: SlotsRunner
    risk: Roll


@dataclass(frozen=True)
class TurnedToFight(Event):
    runner: SlotsRunner
