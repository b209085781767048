"""Reads a whole database as data that cannot be trusted, to find damage before play does.

This takes time in proportion to the history, so the service never does it.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, NamedTuple

from msgspec import DecodeError, Meta, convert, json

from pursuit.engine.chase import MAX_PURSUERS, MAX_RUNNERS
from pursuit.engine.errors import quoted
from pursuit.kit.shapes import EventData, Json
from pursuit.protocol.requests import MAX_PORTRAIT_BYTES
from pursuit.tables import database
from pursuit.tables.blobs import Damaged
from pursuit.tables.database import Database
from pursuit.tables.journal import Journal, StoredStep
from pursuit.tables.library import Library
from pursuit.tables.table import Table
from pursuit.views.audience import Audience

_LAYOUT = "SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite_stat%' ORDER BY name"
_Name = Annotated[str, Meta(max_length=2000)]
_ROWS = {
    "tables": tuple[_Name, _Name, float, bytes | None],
    "keys": tuple[_Name, _Name, _Name, bytes, _Name, bytes, float],
    "shelf": tuple[_Name, _Name, _Name, _Name, bytes],
    "portraits": tuple[_Name, _Name, Annotated[bytes, Meta(max_length=MAX_PORTRAIT_BYTES)]],
}
_JSON_COLUMNS = {"tables": (3, dict), "keys": (5, list), "shelf": (4, dict)}


def damage_in(db: Database) -> list[str]:
    """Return what is wrong, in words. A database of an earlier version is migrated, so give this a copy."""
    # First, since a trigger or a generated column would act as soon as any row is touched.
    with closing(database.in_memory(db.version())) as model:
        if not db.version() or db.execute(_LAYOUT).fetchall() != model.execute(_LAYOUT).fetchall():
            return ["it is not laid out as Pursuit's data"]
    (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        return [f"SQLite says: {verdict.splitlines()[-1]}"]
    tables = db.migrate().execute("SELECT id, name FROM tables").fetchall()
    return [f"the table {quoted(name)} cannot be read" for table_id, name in tables if not _is_sound(db, table_id)]


def damage_in_folder(data: Path) -> list[str]:
    """Return what is wrong with a data folder's database, leaving it as it is. Raises `Refusal` if it is not ours."""
    file = data / database.FILE_NAME
    if not file.exists() or not file.stat().st_size:
        return ["it is empty" if file.exists() else "it is missing"]
    try:
        with TemporaryDirectory() as scratch, closing(database.connect(Path(scratch, "copy"))) as copy:
            with closing(sqlite3.connect(file)) as stored:
                stored.backup(copy.connection)
            return damage_in(copy)
    except sqlite3.DatabaseError as error:
        if not database.is_damage(error):
            raise database.storage_refusal(error) from error
        return [str(error)]


def is_sound_row(name: str, row: tuple[object, ...]) -> bool:
    """Whether a row of the SQL table `name` holds what it should. Rows of history are left to `sound_commands`."""
    try:
        if name in _ROWS:
            convert(row, _ROWS[name], builtin_types=[bytes])
        if name in _JSON_COLUMNS and isinstance(text := row[_JSON_COLUMNS[name][0]], bytes):
            json.decode(text, type=_JSON_COLUMNS[name][1])
    except (DecodeError, ValueError, RecursionError):
        return False
    return True


def sound_commands(db: Database, table_id: str) -> int:
    """Return how many of a table's commands, from its first, read back whole along with their steps."""
    journal, checked = Journal(db, table_id), dict[int, _Checked]()
    query = "SELECT seq, stands, step, at, sender, command_id FROM log WHERE table_id = ? ORDER BY seq"
    sound = 0
    for row in db.execute(query, (table_id,)).fetchall():
        try:
            seq, stands, step_id, *_ = convert(row, tuple[int, int, int | None, float, _Name, _Name])
            _require(
                seq == sound + 1 and 0 <= stands <= seq and isinstance((journal.command(seq) or {})["action"], str)
            )
            _check_steps(journal, step_id, seq, checked)
            convert(journal.events(seq - 1, seq), list[EventData])
        except Exception:  # Damaged data can fail in any way at all.
            break
        sound += 1
    return sound


def _is_sound(db: Database, table_id: str) -> bool:
    for name in _ROWS:
        rows = db.execute(f"SELECT * FROM {name} WHERE {'id' if name == 'tables' else 'table_id'} = ?", (table_id,))
        if not all(is_sound_row(name, row) for row in rows):
            return False
    journal = Journal(db, table_id)
    try:
        _require(sound_commands(db, table_id) == journal.last_seq())
        Table(journal, Library(db, table_id)).now.answer(Audience.REFEREE)
    except Exception:
        return False
    return True


class _Checked(NamedTuple):
    seq: int
    opening: int
    started: int | None


def _check_steps(journal: Journal, step_id: int | None, seq: int, checked: dict[int, _Checked]) -> None:
    """Check a command's step, and those before it that are not yet in `checked`."""
    unchecked: list[StoredStep] = []
    while step_id is not None and step_id not in checked:
        step = journal.step(step_id)
        # Since seq falls at each step, going back always ends.
        _require(type(step.seq) is int and 0 < step.seq <= seq)
        unchecked.append(step)
        step_id, seq = step.parent, step.seq - 1
    _require(step_id is None or checked[step_id].seq <= seq)
    for step in reversed(unchecked):
        parent, loaded = None if step.parent is None else checked[step.parent], step.load()
        convert(step.dice, dict[str, list[int]])
        convert(step.events, list[EventData])
        _require(step.opening in (None, parent and parent.opening))
        if loaded.started == step.seq:
            _require("setup" in convert(journal.command(step.seq), Json))
        else:
            _require(loaded.started == (parent and parent.started))
        if record := loaded.state.record:
            _require(len(record.chase.runners) <= MAX_RUNNERS and len(record.chase.pursuers) <= MAX_PURSUERS)
        checked[step.id] = _Checked(step.seq, step.id if step.opening is None else step.opening, loaded.started)


def _require(condition: bool) -> None:
    if not condition:
        raise Damaged("the history does not hold together")
