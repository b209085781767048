"""Where a chase by `dash` stands, and what can happen in it.

The players are the chase's `runners` and the other side its `pursuers`, whichever of them is the quarry.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pursuit import kit
from pursuit.kit.checks import CheckRoll
from pursuit.kit.edges import Boost
from pursuit.kit.hazards import Hazard

MAX_EXHAUSTION = 5


@dataclass(frozen=True, kw_only=True)
class Creature(kit.Participant):
    walk: int = 30
    exhaustion: int = 0
    cunning: bool = False
    """They can Dash as a bonus action, and so twice in a turn."""

    @property
    def modifier(self) -> int:
        return (self.constitution - 10) // 2

    @property
    def free_dashes(self) -> int:
        return max(1, 3 + self.modifier)


@dataclass(frozen=True, kw_only=True)
class Mover(Creature):
    """One of either side, in the chase."""

    status: str = "running"
    feet: int = 0
    dashes: int = 0
    """The free ones that they have left."""
    boost: Boost | None = None
    captor: str | None = None
    """The id of whoever caught them."""


MoverT = TypeVar("MoverT", bound=Mover)


@dataclass(frozen=True, kw_only=True)
class Player(Mover, kit.Runner):
    ran: int = 0
    """The feet that they have covered this round."""


@dataclass(frozen=True, kw_only=True)
class Foe(Mover):
    strides: tuple[int, ...] = ()
    """The feet that they covered in each of their first turns, which is all that players know of their speed."""


@dataclass(frozen=True, kw_only=True)
class DashChase(kit.TurnChase[Player]):
    pursuers: tuple[Foe, ...]
    hunt: bool = False
    closed: bool = False
    """The last round has ended, so a ruling does not give the other side another turn."""

    @property
    def quarry(self) -> Sequence[Mover]:
        return self.pursuers if self.hunt else self.runners

    @property
    def chasers(self) -> Sequence[Mover]:
        return self.runners if self.hunt else self.pursuers

    @property
    def over(self) -> bool:
        return not self.active or not running(self.quarry)

    def with_movers(self, movers: Sequence[Mover]) -> "DashChase":
        changed: dict[str, Any] = {one.id: one for one in movers}
        runners, pursuers = ([changed.get(one.id, one) for one in side] for side in (self.runners, self.pursuers))
        return kit.replace(self, runners=tuple(runners), pursuers=tuple(pursuers))

    def nearest(self, otherwise: int) -> int:
        """The feet of the first of those who chase the players, or of the last of their quarry."""
        others = [one.feet for one in running(self.pursuers) or self.pursuers]
        return (min if self.hunt else max)(others, default=otherwise)

    def lead_at(self, feet: int) -> int:
        """How far ahead of the other side a player is who has come so far. Behind it, that is below 0."""
        return feet - self.nearest(feet)

    def gap_at(self, feet: int) -> int:
        """The distance that is left between chaser and quarry."""
        return max(0, -self.lead_at(feet) if self.hunt else self.lead_at(feet))


def running(movers: Sequence[MoverT]) -> list[MoverT]:
    return [one for one in movers if one.status == "running"]


@dataclass(frozen=True)
class Began(kit.Event):
    """`revived` came with no hit points, and were given one."""

    revived: kit.Cast


@dataclass(frozen=True)
class Complicated(kit.Event):
    """`feet` and `damage` are what the mover suffers: both 0 if they avoided it."""

    mover: Mover
    hazard: Hazard
    pick: kit.Roll
    check: CheckRoll | None
    feet: int = 0
    damage: int = 0
    damage_roll: kit.Roll | None = None


@dataclass(frozen=True)
class Ran(kit.Event):
    """`spent` counts the Dashes that were free. `chase` is as it stood before."""

    chase: DashChase
    mover: Mover
    dashes: int
    spent: int
    feet: int


@dataclass(frozen=True)
class Strained(kit.Event):
    """A Dash past the free ones."""

    mover: Mover
    save: CheckRoll


@dataclass(frozen=True)
class DroppedOut(kit.Event):
    """The mover is `down` or `stopped`."""

    mover: Mover
    by_choice: bool = False


@dataclass(frozen=True)
class Hid(kit.Event):
    """The Stealth roll of a quarry who is out of sight."""

    mover: Mover
    stealth: CheckRoll


@dataclass(frozen=True)
class Caught(kit.Event):
    mover: Mover
    captor: Mover
    helpless: bool
    """They had stopped, or were down."""


@dataclass(frozen=True)
class Unfollowed(kit.Event):
    quarry: Sequence[Mover]


@dataclass(frozen=True)
class Measured(kit.Event):
    """The chase before the other side's turn, and after it."""

    before: DashChase
    after: DashChase
