"""One table's stored history: a log of commands that is never rewritten, and the steps of play that it points to.

Steps form a tree. An undo points the log back at an earlier step, and an amendment grows a new branch.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf

from msgspec import json

from pursuit.engine.dice import Faces
from pursuit.engine.errors import Code, Refusal
from pursuit.engine.records import TableState
from pursuit.kit.shapes import EventData, Json
from pursuit.language import tr, tr_later
from pursuit.storage.blobs import MAX_BYTES, Damaged, pack, unpack
from pursuit.storage.database import Database
from pursuit.storage.listing import change_table, table_row
from pursuit.storage.rows import ChaseRow, LogRow, PartRow, Row, RowT, StepRow
from pursuit.storage.states import LoadedState, StateEncoder, StateReader

LOST = ""
"""The sender of a command that damage has left with no record, or with no step."""


@dataclass(frozen=True)
class Step:
    """What one command did."""

    seq: int
    dice: Faces
    events: list[EventData]
    state: TableState


@dataclass(frozen=True)
class StoredStep:
    """A step as it is read back. Its state may be large, so it is decoded only by `load`, afresh each time."""

    id: int
    parent: int | None
    opening: int | None
    """The earlier step that opened this one's round, or None if this one opened a round."""
    seq: int
    dice: Faces
    events: list[EventData]
    load: Callable[[], LoadedState]


@dataclass(frozen=True)
class Entry:
    """An accepted command."""

    seq: int
    sender: str
    command_id: str
    command: Json


@dataclass(frozen=True)
class Mark:
    """Where a command left the table: at which step, and with which command to undo next."""

    step: int | None = None
    undo_seq: int = 0
    """The `seq` of the last command that has not been undone."""


@dataclass(frozen=True)
class Addition:
    """The rows that store one command, all or none."""

    rows: list[Row]
    mark: Mark
    size: int
    """Of its last step's state, if it has a step."""
    encoder: StateEncoder


class Journal:
    """Reads and extends one table's history. A read raises `Damaged` or msgspec's `DecodeError` if it is not sound."""

    def __init__(self, db: Database, table_id: str) -> None:
        self.table_id = table_id
        self.db = db
        self._encoder: StateEncoder | None = None
        self._states = StateReader(db, table_id)

    def last_seq(self) -> int:
        # Damage can hide one copy's last rows, and the table would then seem to be at an earlier moment.
        copies = self.db.select_each(LogRow, "table_id = ? ORDER BY seq DESC LIMIT 1", self.table_id)
        return max((row.seq for rows in copies for row in rows), default=0)

    def mark(self, seq: int) -> Mark:
        return Mark((row := self._logged(seq)).step, row.stands) if seq else Mark()

    def command(self, seq: int) -> Json | None:
        return json.decode(self._logged(seq).command) if seq else None

    def time_of(self, seq: int) -> float:
        """Return when a command was accepted, in seconds since the epoch."""
        return self._logged(seq).at

    def has_chase(self, chase_id: str) -> bool:
        return bool(self._select(ChaseRow, "id = ?", chase_id))

    def sent(self, sender: str, command_id: str) -> Entry | None:
        """Return the accepted command to which this sender gave this id, if there is one."""
        rows = self._select(LogRow, "sender = ? AND command_id = ?", sender, command_id)
        return Entry(rows[0].seq, sender, command_id, json.decode(rows[0].command)) if rows else None

    def lost_after(self, seq: int) -> list[int]:
        """Return the `seq` of each later command that was lost to damage."""
        return sorted(row.seq for row in self._select(LogRow, "sender = ?", LOST) if row.seq > seq)

    def events(self, after: int, until: int) -> list[EventData]:
        """Return the events of the commands in this range of `seq`, as they were first told."""
        rows = map(self._logged, range(after + 1, until + 1))
        return [event for row in rows for event in json.decode(unpack(row.events or self._step(row.step).events))]

    def step(self, step_id: int) -> StoredStep:
        row = self._step(step_id)
        dice, events = json.decode(row.dice), json.decode(unpack(row.events))
        load = partial(self._states.load, row.base, row.state)
        return StoredStep(step_id, row.parent, row.opening, row.seq, dice, events, load)

    def back_from(self, step_id: int | None) -> Iterator[StoredStep]:
        """Yield this step and those that led to it, newest first."""
        return map(self.step, self.ids_back_from(step_id))

    def ids_back_from(self, step_id: int | None, first_seq: int = 0) -> Iterator[int]:
        """Yield the ids of this step and of those that led to it, newest first, as far back as `first_seq`."""
        later = inf
        while step_id is not None:
            if (row := self._step(step_id)).seq >= later:
                raise Damaged(tr_later("a step is out of order"))
            if row.seq < first_seq:
                return
            yield step_id
            step_id, later = row.parent, row.seq

    def prepare(
        self, entry: Entry, onto: Mark, steps: Sequence[Step], events: list[EventData] | None = None
    ) -> Addition:
        """Encode a command and its steps, and store nothing. Give `events` if they are not simply its one step's.

        Call `stored` once its rows are committed.
        """
        # An encoder counts on all that it has encoded being stored, so it is kept only if that happens.
        encoder, self._encoder = self._encoder or StateEncoder(), None
        rows: list[Row] = []
        newest = next(iter(self._select(StepRow, "1 ORDER BY id DESC LIMIT 1")), None)
        parent = None if onto.step is None else newest if newest and newest.id == onto.step else self._step(onto.step)
        size = 0
        for step_id, step in enumerate(steps, newest.id + 1 if newest else 1):
            state, record = encoder.encode(step.state), step.state.record
            if record and record.started == entry.seq:
                rows.append(ChaseRow(self.table_id, record.id, record.rules.name, json.encode(record.rules)))
            rows += [PartRow(self.table_id, *part) for part in state.new_parts.items()]
            opens = (record and record.started == step.seq) or any(event["type"] == "round" for event in step.events)
            parent = StepRow(
                id=step_id,
                table_id=self.table_id,
                parent=parent.id if parent else None,
                opening=(parent.opening or parent.id) if parent and not opens else None,
                seq=step.seq,
                dice=json.encode(step.dice),
                events=_packed(step.events),
                base=state.base,
                state=state.blob,
            )
            size = state.size
            rows.append(parent)
        mark = Mark(parent.id if parent else None, onto.undo_seq)
        sent = (entry.seq, time.time(), entry.sender, entry.command_id, json.encode(entry.command))
        rows.append(LogRow(self.table_id, *sent, mark.step, mark.undo_seq, None if events is None else _packed(events)))
        return Addition(rows, mark, size, encoder)

    def stored(self, addition: Addition) -> None:
        self._encoder = addition.encoder

    def settings(self) -> Json:
        """Return the settings that were saved. Raises `Refusal` if the table has been deleted."""
        return json.decode(table_row(self.db, self.table_id).settings or b"{}", type=Json)

    def save_settings(self, settings: Json) -> None:
        change_table(self.db, self.table_id, settings=json.encode(settings))

    def _logged(self, seq: int) -> LogRow:
        for row in self._select(LogRow, "seq = ?", seq):
            return row
        raise Damaged(tr_later("a command is missing"))

    def _step(self, step_id: int | None) -> StepRow:
        for row in self._select(StepRow, "id = ?", step_id):
            return row
        raise Damaged(tr_later("a step is missing"))

    def _select(self, kind: type[RowT], condition: str, *values: object) -> list[RowT]:
        return self.db.select(kind, f"table_id = ? AND {condition}", self.table_id, *values)


def _packed(events: list[EventData]) -> bytes:
    if len(text := json.encode(events)) > MAX_BYTES:
        raise Refusal(
            Code.OVER_LIMIT, tr("That would tell over {most} MB of story. Do less at once.", most=MAX_BYTES // 10**6)
        )
    return pack(text)
