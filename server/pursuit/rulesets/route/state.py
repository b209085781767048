"""Where a chase through places stands."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from pursuit.kit import Item, Participant, Turn, TurnChase, replace
from pursuit.kit.gear import Carrier, CarryingChase
from pursuit.kit.stunts import StuntRunner


@dataclass(frozen=True, kw_only=True)
class RouteRunner(StuntRunner, Carrier):
    place: str
    way: str | None = None
    """The way that they took this round, or are bargaining over."""
    shortfall: int = 0
    face: int = 0
    """In a bargain, the face that counted, until it has been rolled again."""
    haggled: bool = False
    """They have had their one boost in this bargain."""
    holder: str | None = None
    captor: str | None = None
    """The holder who caught them."""
    fell: bool = False
    """They went down this round."""
    unseen: bool = False
    """Secret: a hider's Stealth succeeded."""
    began: tuple[int, int] | None = None
    """Their hit points and stamina at the start."""

    @property
    def has_rolled(self) -> bool:
        return self.shortfall > 0


@dataclass(frozen=True, kw_only=True)
class Foe(Participant):
    """One of the referee's side: a pursuer on a route, or quarry in a hunt."""

    place: str
    status: str
    baited: bool = False
    """It has had its one roll against dropped bait."""
    called_off: bool = False
    """It went from lying in wait to being gone, and so was never seen."""

    @property
    def hidden(self) -> bool:
        return self.status == "waiting" or self.called_off

    @property
    def mortal(self) -> bool:
        """Whether it has hit points to lose."""
        return self.max_hp is not None

    def following_hp(self, before: Self, fate: str, well: str) -> Self:
        """After a ruling, one brought to 0 hp has the status `fate`, and one brought back from there is `well`."""
        if not self.mortal or self.sweeps or self.status != before.status or bool(self.hp) == bool(before.hp):
            return self
        if self.status == "engaged":
            return self  # Its fate is the combat's to tell.
        return replace(self, status=fate if not self.hp else well if self.status == fate else self.status)

    def covets(self, item: Item) -> bool:
        """Kinds match in any letter case. A force wants nothing."""
        return not self.sweeps and (item.kind or "").casefold() in [kind.casefold() for kind in self.wants]


@dataclass(frozen=True)
class LeftBehind:
    item: Item
    owner: str
    place: str
    round: int


@dataclass(frozen=True)
class Arrival:
    round: int
    place: str
    origin: str | None
    who: tuple[str, ...]


HELD = -1
"""The `gap` of a brush in which the runner was grabbed."""


@dataclass(frozen=True)
class Brush:
    """How near someone came to the other side."""

    who: str
    gap: int
    place: str


@dataclass(frozen=True, kw_only=True)
class RouteChase(TurnChase[RouteRunner], CarryingChase[RouteRunner]):
    players_flee: ClassVar[bool] = True

    pursuers: tuple[Foe, ...]
    drawn: tuple[str, ...] = ()
    """The deck's places that are used up."""
    trail: tuple[Arrival, ...] = ()
    left_behind: tuple[LeftBehind, ...] = ()
    brushes: tuple[Brush, ...] = ()
    """Each round's nearest, for the summing-up."""
    finale_told: bool = False
    closed: bool = False
    """The round that ended the chase has been played out, and a later ruling must not play it out again."""

    @property
    def reached(self) -> set[str]:
        """The places that the players know of."""
        return {arrival.place for arrival in self.trail}

    def foe(self, who: str | None) -> Foe | None:
        return next((foe for foe in self.pursuers if foe.id == who), None)

    def foes_in(self, place: str, *statuses: str) -> list[Foe]:
        """In roster order. A force is in every place."""
        return [foe for foe in self.pursuers if (foe.place == place or foe.sweeps) and foe.status in statuses]

    def nearest_foes(self, place: str) -> list[Foe]:
        """Those whom a stunt there could stop or harm, the first first."""
        return [foe for foe in (*self.foes_in(place, "holding"), *self.foes_in(place, "chasing")) if not foe.sweeps]

    def chased(self, runner: RouteRunner) -> bool:
        return bool(self.foes_in(runner.place, "chasing"))

    def threats(self, runner: RouteRunner) -> list[Foe]:
        """The pursuers at this runner's heels, whether or not they have their hands full."""
        return self.foes_in(runner.place, "chasing", "holding")

    def lying_in(self, place: str) -> list[RouteRunner]:
        """Those who are down there, and whom nobody drags."""
        return [one for one in self.runners if one.status == "down" and one.place == place and not self.bearer(one)]

    def draggable(self, runner: RouteRunner) -> list[RouteRunner]:
        return [one for one in self.lying_in(runner.place) if not one.fell]

    def captives(self, runner: RouteRunner) -> list[RouteRunner]:
        """Those whom this runner could rescue."""
        return [one for one in self.runners if one.status == "held" and one.place == runner.place]

    def with_foes(self, foes: Iterable[Foe]) -> Self:
        changed = {foe.id: foe for foe in foes}
        if not changed:
            return self
        return replace(self, pursuers=tuple([changed.get(foe.id, foe) for foe in self.pursuers]))

    def with_brush(self, runner: RouteRunner, gap: int) -> Self:
        return replace(self, brushes=(*self.brushes, Brush(runner.id, gap, runner.place)))

    def with_turn(self, runner: RouteRunner, action: str) -> Self:
        return replace(self, turns={**self.turns, runner.id: Turn(action)})


def by_place(runners: Sequence[RouteRunner]) -> dict[str, list[RouteRunner]]:
    """Places come in the order of their first runner."""
    groups: dict[str, list[RouteRunner]] = {}
    for runner in runners:
        groups.setdefault(runner.place, []).append(runner)
    return groups
