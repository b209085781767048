"""What every ruleset's chase is made of. These classes are stored by field name: add fields with defaults."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Generic, Literal, Self, TypeVar

from pursuit.engine.copying import replace
from pursuit.engine.dice import Dice
from pursuit.engine.errors import Code, Refusal, not_among, quoted
from pursuit.language import number, tr, tr_later

PACK = "pursuer"
"""Names the pursuers' shared dice, so no participant may take it as an id."""

MAX_RUNNERS = 50
MAX_PURSUERS = 100
MAX_ITEMS = 300

OUT = frozenset({"escaped", "caught", "down", "arrived", "lost", "engaged", "stopped"})
"""The statuses of those who have left the chase."""


@dataclass(frozen=True)
class Part:
    """So many of one thing on a character sheet: an item, or with `purse` an amount such as coins."""

    id: str
    """The item's id on the sheet, or the amount's path."""
    name: str
    quantity: int = 1
    purse: bool = False

    @property
    def label(self) -> str:
        if self.purse:
            return f"{number(self.quantity)} {self.name}"
        return self.name if self.quantity == 1 else f"{self.name} ×{number(self.quantity)}"


@dataclass(frozen=True, kw_only=True)
class Item:
    id: str
    name: str
    slots: int = 1
    kind: str | None = None
    """What a pursuer may want, such as `food` or `treasure`; or `armour` for armour that is being worn."""
    parts: tuple[Part, ...] = ()
    """What it stands for on its owner's sheet, which is all that dropping it takes."""


@dataclass(frozen=True, kw_only=True)
class Participant:
    """One shape for both sides and every ruleset. Each ruleset reads the fields that it needs."""

    id: str
    name: str
    image: str | None = None
    ref: str | None = None
    silhouette: str | None = None
    """What the track draws for one of the other side who has no `image`."""
    constitution: int = 10
    stamina: int = 10
    speed: int = 120
    hp: int = 6
    max_hp: int | None = None
    """Their hit points when unhurt, if the referee has said. One of the other side with none cannot be harmed."""
    rerolls: int = 0
    """Hero points, luck or inspiration."""
    save: int = 14
    grapple: int = 0
    slots: int = 0
    items: tuple[Item, ...] = ()
    bonus: int = 0
    incapacitated: bool = False
    skills: Mapping[str, int] = field(default_factory=dict)
    """Bonuses on a d20, by lower-case name."""
    wants: tuple[str, ...] = ()
    """The kinds of item that may draw a pursuer off."""
    waits_at: str | None = None
    """Secret: the id of the place where a pursuer lies in wait."""
    shoots: str | None = None
    """The damage of a pursuer's shot, as `Damage.parse` reads it."""
    sweeps: str | None = None
    """The damage of a force, such as a flood, which does not grab."""


@dataclass(frozen=True, kw_only=True)
class Runner(Participant):
    status: str = "running"

    @property
    def in_chase(self) -> bool:
        return self.status not in OUT


ParticipantT = TypeVar("ParticipantT", bound=Participant)
RunnerT = TypeVar("RunnerT", bound=Runner)


@dataclass(frozen=True, kw_only=True)
class Chase(Generic[RunnerT]):
    runners: tuple[RunnerT, ...]
    pursuers: tuple[Participant, ...]
    round: int = 1

    @property
    def active(self) -> list[RunnerT]:
        """The runners who are still in the chase, in roster order."""
        return [runner for runner in self.runners if runner.status not in OUT]

    @property
    def over(self) -> bool:
        return not self.active

    def find(self, who: str | None) -> RunnerT | None:
        return next((runner for runner in self.runners if runner.id == who), None)

    def runner(self, who: str | None) -> RunnerT:
        return _pick(self.runners, who, tr_later("That runner is not in this chase."))

    def participant(self, who: str | None) -> Participant:
        cast: list[Participant] = [*self.runners, *self.pursuers]
        return _pick(cast, who, tr_later("They are not in this chase."))

    def with_runner(self, runner: RunnerT) -> Self:
        return replace(self, runners=tuple([runner if old.id == runner.id else old for old in self.runners]))


ChaseT = TypeVar("ChaseT", bound=Chase[Any])


Cast = Sequence[Participant]


Side = Literal["runners", "pursuers"]


def _pick(cast: Sequence[ParticipantT], who: str | None, absent: str) -> ParticipantT:
    for one in cast:
        if one.id == who:
            return one
    fault = not_among(who, (one.id for one in cast), "who")
    raise Refusal(Code.UNKNOWN_PARTICIPANT, tr(absent), fault)


def numbered(names: Sequence[str]) -> list[str]:
    """The names, with a number after any that is shared, as in `Goblin 1` and `Goblin 2`."""
    times, taken, distinct = Counter(name.casefold() for name in names), {name.casefold() for name in names}, []
    for name in names:
        if times[name.casefold()] > 1:
            distinct.append(next(each for n in count(1) if (each := f"{name} {n}").casefold() not in taken))
            taken.add(distinct[-1].casefold())
        else:
            distinct.append(name)
    return distinct


def check_cast(runners: Sequence[Participant], pursuers: Sequence[Participant]) -> None:
    if len(runners) > MAX_RUNNERS or len(pursuers) > MAX_PURSUERS:
        limit = tr_later("That is past the limit of {runners} runners and {pursuers} pursuers. Take someone out first.")
        raise Refusal(Code.OVER_LIMIT, tr(limit, runners=MAX_RUNNERS, pursuers=MAX_PURSUERS))
    cast = [*runners, *pursuers]
    for (_, name), times in Counter((one.id, one.name) for one in cast).most_common(1):
        if times > 1:
            raise Refusal(Code.INVALID, tr("{name} cannot be in one chase twice.", name=name))
    items = [item.id for one in cast for item in one.items]
    for ids, message in (
        ([one.id for one in cast], tr_later("{times} participants have the id {id}. Give each its own.")),
        (items, tr_later("{times} items have the id {id}. Give each its own.")),
    ):
        for repeated, times in Counter(ids).most_common(1):
            if times > 1:
                raise Refusal(Code.INVALID, tr(message, times=times, id=quoted(repeated)))


@dataclass(frozen=True)
class Command:
    action: str
    who: str | None = None
    arguments: Mapping[str, Any] = field(default_factory=dict)
    """As the action's schema loaded them."""

    @property
    def odds_key(self) -> str:
        """The name under which this choice's odds are given: its action, with any `way` or `count`, as in `dash:2`."""
        which = self.arguments.get("way", self.arguments.get("count"))
        return self.action if which is None else f"{self.action}:{which}"


@dataclass(frozen=True)
class Event:
    """Something that happened. The views decide who hears of it, and in what words."""


@dataclass(frozen=True)
class RoundOpened(Event):
    """The events that follow belong to this round."""

    round: int


@dataclass(frozen=True)
class GotAway(Event):
    runner: Runner


@dataclass(frozen=True)
class Outwitted(Event):
    """The referee has allowed a clever escape."""

    reason: str = ""


@dataclass(frozen=True)
class Fell(Event):
    runner: Runner


class Play:
    """What the steps of one command share: its dice, and the events so far."""

    def __init__(self, dice: Dice) -> None:
        self.events: list[Event] = []
        self.roll = dice.roll
        self.emit = self.events.append
