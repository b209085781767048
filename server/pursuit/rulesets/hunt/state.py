"""Where a hunt stands, and what can happen in it alone.

The hunters are the players, so they are the chase's `runners`, and the quarry are its `pursuers`. The protocol has
the two the other way round.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pursuit.kit import Event, Roll
from pursuit.kit.grabs import Contest
from pursuit.kit.places import Place, Way
from pursuit.rulesets.route.state import Foe, RouteChase, RouteRunner


@dataclass(frozen=True, kw_only=True)
class HuntChase(RouteChase):
    players_flee = False

    lead: str | None = None
    """The way that the quarry takes this round, where the ways part."""
    captors: dict[str, str] = field(default_factory=dict)
    """The hunter who caught each of the quarry, by id."""
    tricks: int = 0
    """How often the quarry can still slip away."""
    tricks_used: int = 0

    @property
    def place(self) -> str:
        """Where everyone is."""
        return self.trail[-1].place

    @property
    def at_large(self) -> list[Foe]:
        return [one for one in self.pursuers if one.status == "running"]

    @property
    def slowest(self) -> Foe:
        """The one of the quarry who is caught first."""
        return min(self.at_large, key=lambda one: one.speed)

    @property
    def over(self) -> bool:
        return not self.at_large


@dataclass(frozen=True)
class Led(Event):
    way: Way
    roll: Roll


@dataclass(frozen=True)
class LostTrail(Event):
    hunters: Sequence[RouteRunner]


@dataclass(frozen=True)
class Foiled(Event):
    """A hunter's `remove` took away this many tricks."""

    hunter: RouteRunner
    tricks: int


@dataclass(frozen=True)
class Tricked(Event):
    """The quarry slipped away from this hunter. `number` counts the tricks that it has used, from 0."""

    hunter: RouteRunner
    quarry: Sequence[Foe]
    number: int


@dataclass(frozen=True)
class Seized(Event):
    """A hunter went for one of the quarry. With no `grapple`, a `win` made sure of it."""

    hunter: RouteRunner
    quarry: Foe
    grapple: Contest | None


@dataclass(frozen=True)
class HuntEnded(Event):
    """The last of the quarry escaped or were caught. `cause` is `unfollowed`, `outlasted`, `safe` or `cornered`."""

    quarry: Sequence[Foe]
    cause: str
    place: Place
