"""What players remember that a chase's state does not hold, recovered from a table's log."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import takewhile

from pursuit.protocol import Json
from pursuit.rules.chase import Event
from pursuit.rules.paces.state import CountdownSet, Hid, PacesRunner


@dataclass(frozen=True)
class Memory:
    wound: int | None = None
    """Where the countdown began. Secret, so read it only through `quiet_runs`."""
    hid_at: int | None = None
    """The gap at which Stealth was rolled, if a lure has since changed it."""

    def quiet_runs(self, runner: PacesRunner) -> int:
        """Runs since the countdown began, which anyone watching can count."""
        return max(0, self.wound - runner.countdown) if self.wound else 0


Memories = Mapping[str, Memory]
BLANK = Memory()

_Trails = dict[str, tuple[Json, ...]]
_OPENS_A_TURN = ("stamina", "hide")


class Recall:
    """Follows told events, through undos and corrections, from the start of a chase."""

    def __init__(self) -> None:
        self._trails: _Trails = {}
        self._before: dict[int, _Trails] = {}

    def hear(self, events: Iterable[Json]) -> None:
        for event in events:
            self._before.setdefault(event["seq"], self._trails)
            if event["type"] == "undo":
                self._trails = next(trails for seq, trails in self._before.items() if seq >= event["step"])
            elif event["type"] == "began":
                self._trails = {}
            elif event["type"] in (*_OPENS_A_TURN, "countdown", "pace"):
                self._trails = self._trails | {event["who"]: _extended(self._trails.get(event["who"], ()), event)}

    def memories(self) -> Memories:
        return {who: _remembered(trail) for who, trail in self._trails.items()}


def witness(memories: dict[str, Memory], events: Iterable[Event]) -> None:
    """Keep memories up to date from the rules' own events, where there is no table."""
    for event in events:
        if type(event) is CountdownSet:
            memories[event.runner.id] = Memory(event.roll.total)
        elif type(event) is Hid:
            memories[event.runner.id] = Memory(memories.get(event.runner.id, BLANK).wound, event.runner.gap)


def _extended(trail: tuple[Json, ...], event: Json) -> tuple[Json, ...]:
    if event["type"] in _OPENS_A_TURN:
        # A runner has one turn a round, so a second is a correction's replay, and replaces all from the first on.
        trail = tuple(takewhile(lambda old: old["type"] not in _OPENS_A_TURN or old["round"] < event["round"], trail))
    return (*trail, event)


def _remembered(trail: tuple[Json, ...]) -> Memory:
    wound, hid_at = None, None
    for previous, event in zip((None, *trail), trail, strict=False):
        if event["type"] == "countdown":
            wound = event["rolls"][0]["total"]
        elif event["type"] == "hide":
            hid_at = None
        elif event["type"] == "pace" and previous and previous["type"] == "hide":
            hid_at = event["gap"] - event["change"]
    return Memory(wound, hid_at)
