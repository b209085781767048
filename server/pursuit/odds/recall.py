"""What players remember that a chase's state does not hold, recovered from a table's log."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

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


class Recall:
    """Follows a chase's story. After an undo or a correction, begin a new one from the story as it stands."""

    def __init__(self, story: Iterable[Json] = ()) -> None:
        self._memories: dict[str, Memory] = {}
        self._last: dict[str, str] = {}
        self.hear(story)

    def hear(self, events: Iterable[Json]) -> None:
        for event in events:
            kind, who = event["type"], event.get("who", "")
            if kind == "began":
                self._memories, self._last = {}, {}
            elif kind in ("stamina", "hide", "countdown", "pace"):
                self._memories[who] = _after(self._memories.get(who, BLANK), event, self._last.get(who))
                self._last[who] = kind

    def memories(self) -> Memories:
        return dict(self._memories)


def witness(memories: dict[str, Memory], events: Iterable[Event]) -> None:
    """Keep memories up to date from the rules' own events, where there is no table."""
    for event in events:
        if type(event) is CountdownSet:
            memories[event.runner.id] = Memory(event.roll.total)
        elif type(event) is Hid:
            memories[event.runner.id] = Memory(memories.get(event.runner.id, BLANK).wound, event.runner.gap)


def _after(memory: Memory, event: Json, previous: str | None) -> Memory:
    match event["type"]:
        case "countdown":
            return Memory(event["rolls"][0]["total"], memory.hid_at)
        case "hide":
            return Memory(memory.wound)
        case "pace" if previous == "hide":
            return Memory(memory.wound, event["gap"] - event["change"])
    return memory
