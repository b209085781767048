"""Obstacles, the state of a chase through them, and its events."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pursuit.kit import Event, Participant, Roll, TurnChase
from pursuit.kit.checks import CheckRoll, Degree
from pursuit.kit.edges import Boost
from pursuit.kit.hazards import Damage
from pursuit.kit.places import Place, Way
from pursuit.kit.stunts import OfferRunner, Stunt

MAX_WAYS = 6
MAX_POINTS = 100

Kind = Literal["flee", "hunt", "race", "clock"]
Ending = Literal["through", "clear", "captured", "unopposed", "fallen", "overtaken", "beaten", "outrun", "late"]
WINS = ("through", "clear", "captured", "unopposed")


@dataclass(frozen=True, kw_only=True)
class ObstacleWay(Way):
    points: int = 1
    """What it earns if it has no roll."""


@dataclass(frozen=True, kw_only=True)
class ObstacleStunt(Stunt):
    points: int = 1


@dataclass(frozen=True, kw_only=True)
class Obstacle(Place):
    ways: tuple[ObstacleWay, ...] = ()
    points: int | None = None
    """None leaves it to the size of the party."""
    notes: str = ""
    """Secret."""


@dataclass(frozen=True, kw_only=True)
class Try:
    """A way or a stunt that someone has tried."""

    name: str
    roll: CheckRoll | None
    points: int
    damage: Damage
    """What a failure costs."""
    stunt: bool = False
    used: str | None = None
    """What the stunt used up."""

    @property
    def failed(self) -> bool:
        return self.points < Degree.SUCCESS


@dataclass(frozen=True, kw_only=True)
class Member(OfferRunner):
    offer: ObstacleStunt | None = None
    boost: Boost | None = None
    deciding: Try | None = None
    """A failure that they may yet roll again."""
    way: str | None = None
    """The way that they took at the present obstacle, this round."""
    earned: int = 0
    """In the whole chase."""
    wounds: int = 0

    @property
    def has_rolled(self) -> bool:
        return self.deciding is not None


@dataclass(frozen=True, kw_only=True)
class ObstacleChase(TurnChase[Member]):
    """A turn's `total` is the points that it earned."""

    size: int
    """How many runners there were at the start."""
    at: int = 0
    points: int = 0
    others: int | None = None
    path: tuple[str, ...] = ()
    """The ids of the obstacles that have been reached."""
    drawn: tuple[str, ...] = ()
    """The deck's places that are used up."""
    ending: Ending | None = None

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def won(self) -> bool:
        return self.ending in WINS

    @property
    def force(self) -> Participant | None:
        return next((one for one in self.pursuers if one.sweeps), None)

    @property
    def decider(self) -> Member | None:
        return next((runner for runner in self.runners if runner.deciding), None)


@dataclass(frozen=True)
class Began(Event):
    sweeps: str | None
    """The damage of the force that the party flees, if it is one."""


@dataclass(frozen=True)
class Reached(Event):
    obstacle: Obstacle
    needed: int


@dataclass(frozen=True)
class Faltered(Event):
    """A roll has failed, and the runner is deciding."""

    runner: Member
    tried: Try


@dataclass(frozen=True)
class Tried(Event):
    """A roll stands. `action` is what made it stand, and `runner` has taken any damage."""

    runner: Member
    tried: Try
    action: str
    damage: int
    damage_roll: Roll | None
    had: int
    """The party's points before it."""


@dataclass(frozen=True)
class Passed(Event):
    runner: Member
    lost: bool
    """There was a point to lose."""


@dataclass(frozen=True)
class Overcame(Event):
    obstacle: Obstacle


@dataclass(frozen=True)
class Carried(Event):
    """The fallen took no turn, which cost the party these points."""

    fallen: Sequence[Member]
    lost: int


@dataclass(frozen=True)
class Moved(Event):
    """The other side has gone on by an obstacle."""

    at: int
    others: int


@dataclass(frozen=True)
class Swept(Event):
    runner: Member
    force: Participant
    damage: int
    roll: Roll | None


@dataclass(frozen=True)
class Adjusted(Event):
    """The referee has moved a side, or changed the points. `chase` is as they left it."""

    chase: ObstacleChase
    reason: str


@dataclass(frozen=True)
class Ended(Event):
    ending: Ending
