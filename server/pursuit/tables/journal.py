"""One table's stored history: a log of commands that is never rewritten, and the steps of play that it points to."""

import sqlite3
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from msgspec import convert, json

from pursuit.protocol import Json
from pursuit.protocol.rulesets import RULESETS
from pursuit.rules.dice import Faces
from pursuit.rules.ruleset import AnyRuleset
from pursuit.rules.scene import Scene, TableState


@dataclass(frozen=True)
class Step:
    """What one command did."""

    seq: int
    dice: Faces
    events: list[Json]
    state: TableState


@dataclass(frozen=True)
class Entry:
    """An accepted command."""

    seq: int
    sender: str
    command_id: str
    command: Json


class Journal:
    def __init__(self, db: sqlite3.Connection, table_id: str) -> None:
        self._db = db
        self._table = table_id

    def last_seq(self) -> int:
        seq: int | None = self._value("SELECT max(seq) FROM log WHERE table_id = ?")
        return seq or 0

    def step_after(self, seq: int) -> int | None:
        """The id of the step at which this command left the table."""
        step: int | None = self._value("SELECT step FROM log WHERE table_id = ? AND seq = ?", seq)
        return step

    def sent(self, sender: str, command_id: str) -> Entry | None:
        query = "SELECT seq, command FROM log WHERE table_id = ? AND sender = ? AND command_id = ?"
        row = self._db.execute(query, (self._table, sender, command_id)).fetchone()
        return Entry(row[0], sender, command_id, json.decode(row[1])) if row else None

    def events(self, after: int, until: int) -> list[Json]:
        query = """SELECT events FROM log JOIN steps ON steps.id = log.step
                   WHERE table_id = ? AND log.seq > ? AND log.seq <= ? ORDER BY log.seq"""
        return [
            event for (told,) in self._db.execute(query, (self._table, after, until)) for event in json.decode(told)
        ]

    def back_from(self, step_id: int | None) -> Iterator[Step]:
        """This step and those that led to it, newest first."""
        rules: dict[str, AnyRuleset] = {}
        while step_id is not None:
            query = "SELECT parent, seq, dice, events, state FROM steps WHERE id = ?"
            step_id, seq, dice, events, state = self._db.execute(query, (step_id,)).fetchone()
            yield Step(seq, json.decode(dice), json.decode(events), self._load_state(json.decode(state), rules))

    def append(self, entry: Entry, parent: int | None, step: Step) -> int | None:
        """Store a command with its dice, events and state, all or nothing, and return the step's id."""
        with self._db:
            if (scene := step.state.scene) and scene.started == entry.seq:
                row = (scene.id, self._table, scene.rules.name, json.encode(scene.rules))
                self._db.execute("INSERT INTO chases VALUES (?, ?, ?, ?)", row)
            stored = map(json.encode, (step.dice, step.events, _dump_state(step.state)))
            query = "INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?)"
            step_id = self._db.execute(query, (parent, step.seq, *stored)).lastrowid
            self._db.execute(
                "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?)",
                (
                    self._table,
                    entry.seq,
                    time.time(),
                    entry.sender,
                    entry.command_id,
                    json.encode(entry.command),
                    step_id,
                ),
            )
        return step_id

    def _load_state(self, stored: Json, known: dict[str, AnyRuleset]) -> TableState:
        scene = stored.pop("scene")
        if scene:
            if scene["id"] not in known:
                query = "SELECT ruleset, options FROM chases WHERE id = ?"
                name, options = self._db.execute(query, (scene["id"],)).fetchone()
                known[scene["id"]] = json.decode(options, type=RULESETS[name].rules)
            rules = known[scene["id"]]
            scene = Scene(**scene | {"rules": rules, "chase": convert(scene["chase"], rules.chase_type)})
        return TableState(scene=scene)

    def _value(self, query: str, *values: object) -> Any:
        row = self._db.execute(query, (self._table, *values)).fetchone()
        return row and row[0]


def _dump_state(state: TableState) -> Json:
    scene = state.scene and {name: value for name, value in vars(state.scene).items() if name != "rules"}
    return vars(state) | {"scene": scene}
