"""One table's stored history: a log of commands that is never rewritten, and the steps of play that it points to.

Steps form a tree. An undo points the log back at an earlier step, and an amendment grows a new branch.
"""

import sqlite3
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
from pursuit.tables.blobs import MAX_BYTES, Damaged, pack, unpack
from pursuit.tables.database import Database
from pursuit.tables.states import LoadedState, StateEncoder, StateReader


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
    """Where a command left the table: at which step, and with which command the last that stands."""

    step: int | None = None
    stands: int = 0


class Journal:
    """Reads and extends one table's history. A read raises `Damaged` or msgspec's `DecodeError` if it is not sound."""

    def __init__(self, db: Database, table_id: str) -> None:
        self.table_id = table_id
        self._db = db
        self._encoder = StateEncoder()
        self._states = StateReader(db, table_id)

    def last_seq(self) -> int:
        return int(self._query("SELECT coalesce(max(seq), 0) FROM log WHERE table_id = ?").fetchone()[0])

    def mark(self, seq: int) -> Mark:
        return Mark(*self._query("SELECT step, stands FROM log WHERE table_id = ? AND seq = ?", seq).fetchone() or ())

    def command(self, seq: int) -> Json | None:
        row = self._query("SELECT command FROM log WHERE table_id = ? AND seq = ?", seq).fetchone()
        return json.decode(row[0]) if row else None

    def time_of(self, seq: int) -> float:
        """Return when a command was accepted, in seconds since the epoch."""
        return float(self._query("SELECT at FROM log WHERE table_id = ? AND seq = ?", seq).fetchone()[0])

    def has_chase(self, chase_id: str) -> bool:
        return self._query("SELECT 1 FROM chases WHERE table_id = ? AND id = ?", chase_id).fetchone() is not None

    def sent(self, sender: str, command_id: str) -> Entry | None:
        """Return the accepted command to which this sender gave this id, if there is one."""
        query = "SELECT seq, command FROM log WHERE table_id = ? AND sender = ? AND command_id = ?"
        row = self._query(query, sender, command_id).fetchone()
        return Entry(row[0], sender, command_id, json.decode(row[1])) if row else None

    def events(self, after: int, until: int) -> list[EventData]:
        """Return the events of the commands in this range of `seq`, as they were first told."""
        query = """SELECT coalesce(log.events, steps.events) FROM log LEFT JOIN steps ON steps.id = log.step
                   WHERE log.table_id = ? AND log.seq > ? AND log.seq <= ? ORDER BY log.seq"""
        return [event for (told,) in self._query(query, after, until).fetchall() for event in json.decode(unpack(told))]

    def step(self, step_id: int) -> StoredStep:
        query = "SELECT parent, opening, seq, dice, events, base, state FROM steps WHERE table_id = ? AND id = ?"
        if not (row := self._query(query, step_id).fetchone()):
            raise Damaged("a step is missing")
        parent, opening, seq, dice, events, base, state = row
        load = partial(self._states.load, base, state)
        return StoredStep(step_id, parent, opening, seq, json.decode(dice), json.decode(unpack(events)), load)

    def back_from(self, step_id: int | None) -> Iterator[StoredStep]:
        """Yield this step and those that led to it, newest first."""
        return map(self.step, self.ids_back_from(step_id))

    def ids_back_from(self, step_id: int | None, first_seq: int = 0) -> Iterator[int]:
        """Yield the ids of this step and of those that led to it, newest first, as far back as `first_seq`."""
        later = inf
        while step_id is not None:
            row = self._query("SELECT parent, seq FROM steps WHERE table_id = ? AND id = ?", step_id).fetchone()
            if not row or row[1] >= later:
                raise Damaged("a step is missing or out of order")
            if row[1] < first_seq:
                return
            yield step_id
            step_id, later = row

    def append(
        self, entry: Entry, onto: Mark, steps: Sequence[Step], events: list[EventData] | None = None
    ) -> tuple[Mark, int]:
        """Store a command and its steps. Give `events` if they are not simply its one step's.

        Returns where that leaves the table, and the size of the last step's state. It stores all or nothing.
        """
        told = None if events is None else _packed(events)
        sent = (entry.seq, time.time(), entry.sender, entry.command_id, json.encode(entry.command))
        step_id, size = onto.step, 0
        try:
            # A step counts for nothing until the log points to it, so a long replay need not be one long transaction.
            for step in steps[:-1]:
                insert, _ = self._prepare(step, entry)
                with self._db:
                    step_id = insert(step_id)
            if steps:
                insert, size = self._prepare(steps[-1], entry)
            with self._db:
                step_id = insert(step_id) if steps else step_id
                self._query("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", *sent, step_id, onto.stands, told)
        except BaseException:
            self._encoder = StateEncoder()
            raise
        return Mark(step_id, onto.stands), size

    def settings(self) -> Json:
        """Return the settings that were saved. Raises `Refusal` if the table has been deleted."""
        if not (row := self._query("SELECT settings FROM tables WHERE id = ?").fetchone()):
            raise Refusal(Code.BAD_KEY, "This table has been deleted.")
        return json.decode(row[0]) if row[0] else {}

    def save_settings(self, settings: Json) -> None:
        with self._db:
            self._db.execute("UPDATE tables SET settings = ? WHERE id = ?", (json.encode(settings), self.table_id))

    def _prepare(self, step: Step, entry: Entry) -> tuple[Callable[[int | None], int | None], int]:
        """Encode a step. Returns a function that inserts it under a parent and gives its id, and its state's size."""
        state, record = self._encoder.encode(step.state), step.state.record
        opens = (record and record.started == step.seq) or any(event["type"] == "round" for event in step.events)
        columns = (step.seq, json.encode(step.dice), _packed(step.events), state.base, state.blob)

        def insert(parent: int | None) -> int | None:
            if record and record.started == entry.seq:
                rules = record.rules
                self._query("INSERT INTO chases VALUES (?, ?, ?, ?)", record.id, rules.name, json.encode(rules))
            for part in state.new_parts.items():
                self._query("INSERT OR IGNORE INTO parts VALUES (?, ?, ?)", *part)
            query = """INSERT INTO steps
                       VALUES (NULL, ?, ?, (SELECT coalesce(opening, id) FROM steps WHERE id = ?), ?, ?, ?, ?, ?)"""
            return self._query(query, parent, None if opens else parent, *columns).lastrowid

        return insert, state.size

    def _query(self, query: str, *values: object) -> sqlite3.Cursor:
        """The first parameter is this table's id."""
        return self._db.execute(query, (self.table_id, *values))


def _packed(events: list[EventData]) -> bytes:
    if len(text := json.encode(events)) > MAX_BYTES:
        raise Refusal(Code.OVER_LIMIT, f"That would tell over {MAX_BYTES // 10**6} MB of story. Do less at once.")
    return pack(text)
