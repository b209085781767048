"""What every ruleset's chase is made of. These classes are stored by field name: add fields with defaults."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Self, TypeVar

from pursuit.rules.copying import replace
from pursuit.rules.dice import Dice
from pursuit.rules.errors import Code, Refusal, quoted

PACK = "pursuer"
"""Names the pursuers' shared dice, so no participant may take it as an id."""

MOST_RUNNERS = 50
MOST_PURSUERS = 100

OUT = frozenset({"escaped", "caught", "down", "arrived"})
"""The statuses of those who have left the chase."""


@dataclass(frozen=True, kw_only=True)
class Item:
    id: str
    name: str
    slots: int = 1


@dataclass(frozen=True, kw_only=True)
class Participant:
    """One shape for both sides and every ruleset. Each ruleset reads the fields that it needs."""

    id: str
    name: str
    image: str | None = None
    ref: str | None = None
    constitution: int = 10
    stamina: int = 10
    speed: int = 120
    hp: int = 6
    save: int = 14
    grapple: int = 0
    slots: int = 0
    items: tuple[Item, ...] = ()
    bonus: int = 0
    incapacitated: bool = False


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
    def left(self) -> list[RunnerT]:
        """The runners who are still in the chase, in roster order."""
        return [runner for runner in self.runners if runner.status not in OUT]

    @property
    def over(self) -> bool:
        return not self.left

    def find(self, who: str | None) -> RunnerT | None:
        return next((runner for runner in self.runners if runner.id == who), None)

    def runner(self, who: str | None) -> RunnerT:
        return _pick(self.runners, who, "runner")

    def participant(self, who: str | None) -> Participant:
        cast: list[Participant] = [*self.runners, *self.pursuers]
        return _pick(cast, who, "participant")

    def with_runner(self, runner: RunnerT) -> Self:
        return replace(self, runners=tuple([runner if old.id == runner.id else old for old in self.runners]))


def _pick(cast: Sequence[ParticipantT], who: str | None, noun: str) -> ParticipantT:
    for one in cast:
        if one.id == who:
            return one
    ids = ", ".join(one.id for one in cast)
    raise Refusal(Code.UNKNOWN_PARTICIPANT, f"No {noun} has the id {quoted(who)}. Use one of: {ids}.")


def check_cast(runners: Sequence[Participant], pursuers: Sequence[Participant]) -> None:
    if len(runners) > MOST_RUNNERS or len(pursuers) > MOST_PURSUERS:
        limit = f"{MOST_RUNNERS} runners and {MOST_PURSUERS} pursuers"
        raise Refusal(Code.OVER_LIMIT, f"That is past the limit of {limit}. Take someone out first.")
    cast = [*runners, *pursuers]
    ids = {"participants": [one.id for one in cast], "items": [item.id for one in cast for item in one.items]}
    for kind, taken in ids.items():
        for repeated, times in Counter(taken).most_common(1):
            if times > 1:
                raise Refusal(Code.INVALID, f"{times} {kind} have the id {quoted(repeated)}. Give each its own.")


@dataclass(frozen=True)
class Command:
    action: str
    who: str | None = None
    items: Sequence[str] = ()
    target: str | None = None
    changes: Mapping[str, Any] = field(default_factory=dict)
    runner: Participant | None = None
    pursuer: Participant | None = None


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


@dataclass(frozen=True)
class Fell(Event):
    runner: Runner


class Play:
    """What the steps of one command share: its dice, and the events so far."""

    def __init__(self, dice: Dice) -> None:
        self.events: list[Event] = []
        self.roll = dice.roll
        self.tell = self.events.append
