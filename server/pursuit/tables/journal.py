"""One table's stored history: a log of commands that is never rewritten, and the steps of play that it points to.

Steps form a tree. An undo points the log back at an earlier step, and an amendment grows a new branch.
"""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec import convert, json

from pursuit.protocol import Json
from pursuit.protocol.rulesets import RULESETS
from pursuit.rules.dice import Faces
from pursuit.rules.rest import Winded
from pursuit.rules.ruleset import AnyRuleset
from pursuit.rules.scene import Loss, Scene, TableState


@dataclass(frozen=True)
class Step:
    """What one command did."""

    seq: int
    dice: Faces
    events: list[Json]
    state: TableState
    parent: int | None = None
    """Set once the step is stored."""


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
    def __init__(self, db: sqlite3.Connection, table_id: str) -> None:
        self._db = db
        self._table = table_id

    def last_seq(self) -> int:
        return int(self._query("SELECT coalesce(max(seq), 0) FROM log WHERE table_id = ?").fetchone()[0])

    def mark(self, seq: int) -> Mark:
        return Mark(*self._query("SELECT step, stands FROM log WHERE table_id = ? AND seq = ?", seq).fetchone() or ())

    def command(self, seq: int) -> Json | None:
        row = self._query("SELECT command FROM log WHERE table_id = ? AND seq = ?", seq).fetchone()
        return json.decode(row[0]) if row else None

    def sent(self, sender: str, command_id: str) -> Entry | None:
        query = "SELECT seq, command FROM log WHERE table_id = ? AND sender = ? AND command_id = ?"
        row = self._query(query, sender, command_id).fetchone()
        return Entry(row[0], sender, command_id, json.decode(row[1])) if row else None

    def events(self, after: int, until: int) -> list[Json]:
        query = """SELECT coalesce(log.events, steps.events) FROM log LEFT JOIN steps ON steps.id = log.step
                   WHERE log.table_id = ? AND log.seq > ? AND log.seq <= ? ORDER BY log.seq"""
        return [event for (told,) in self._query(query, after, until) for event in json.decode(told)]

    def back_from(self, step_id: int | None) -> Iterator[Step]:
        """This step and those that led to it, newest first."""
        rules: dict[str, AnyRuleset] = {}
        while step_id is not None:
            query = "SELECT parent, seq, dice, events, state FROM steps WHERE id = ?"
            step_id, seq, dice, events, state = self._db.execute(query, (step_id,)).fetchone()
            yield Step(
                seq, json.decode(dice), json.decode(events), self._load_state(json.decode(state), rules), step_id
            )

    def append(self, entry: Entry, onto: Mark, steps: Sequence[Step], events: list[Json] | None = None) -> Mark:
        """Store a command and its steps, all or nothing. Give `events` if they are not simply its one step's."""
        with self._db:
            step_id = onto.step
            for step in steps:
                if (scene := step.state.scene) and scene.started == entry.seq:
                    self._query(
                        "INSERT INTO chases VALUES (?, ?, ?, ?)", scene.id, scene.rules.name, json.encode(scene.rules)
                    )
                stored = map(json.encode, (step.dice, step.events, _dump_state(step.state)))
                query = "INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?, ?)"
                step_id = self._query(query, step_id, step.seq, *stored).lastrowid
            sent = (entry.seq, time.time(), entry.sender, entry.command_id, json.encode(entry.command))
            told = None if events is None else json.encode(events)
            self._query("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", *sent, step_id, onto.stands, told)
        return Mark(step_id, onto.stands)

    def check(self) -> None:
        """Read everything back. Raises if any of it is missing or garbled."""
        rules: dict[str, AnyRuleset] = {}
        steps: set[int | None] = {None}
        query = "SELECT id, parent, dice, events, state FROM steps WHERE table_id = ? ORDER BY id"
        for step_id, parent, dice, events, state in self._query(query):
            json.decode(dice), json.decode(events), self._load_state(json.decode(state), rules)
            if parent not in steps:
                raise ValueError(f"Step {step_id} has lost the step before it.")
            steps.add(step_id)
        query = "SELECT seq, step, command, events FROM log WHERE table_id = ? ORDER BY seq"
        for due, (seq, step_id, command, events) in enumerate(self._query(query), 1):
            json.decode(command), json.decode(events or "[]")
            if seq != due or step_id not in steps:
                raise ValueError(f"Command {due} is missing, or has lost its step.")

    def settings(self) -> Json:
        (stored,) = self._query("SELECT settings FROM tables WHERE id = ?").fetchone()
        return json.decode(stored) if stored else {}

    def save_settings(self, settings: Json) -> None:
        with self._db:
            self._db.execute("UPDATE tables SET settings = ? WHERE id = ?", (json.encode(settings), self._table))

    def _load_state(self, stored: Json, known: dict[str, AnyRuleset]) -> TableState:
        if scene := stored["scene"]:
            if scene["id"] not in known:
                query = "SELECT ruleset, options FROM chases WHERE table_id = ? AND id = ?"
                name, options = self._query(query, scene["id"]).fetchone()
                known[scene["id"]] = json.decode(options, type=RULESETS[name].rules)
            rules = known[scene["id"]]
            chase, losses = convert(scene["chase"], rules.chase_type), convert(scene["losses"], dict[str, Loss])
            scene = Scene(**scene | {"rules": rules, "chase": chase, "losses": losses})
        return TableState(scene=scene, winded=convert(stored["winded"], Winded))

    def _query(self, query: str, *values: object) -> sqlite3.Cursor:
        """The first parameter is this table's id."""
        return self._db.execute(query, (self._table, *values))


def _dump_state(state: TableState) -> Json:
    scene = state.scene and {name: value for name, value in vars(state.scene).items() if name != "rules"}
    winded = {
        who: {"id": who, "name": one.name, "constitution": one.constitution, "stamina": one.stamina}
        for who, one in state.winded.items()
    }
    return {"scene": scene, "winded": winded}
