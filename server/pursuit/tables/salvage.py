"""Rebuilds a damaged database from whatever can still be read of it, and from its backups."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory
from typing import Any

from pursuit.engine.errors import Code, Refusal
from pursuit.tables import backups, database
from pursuit.tables.archive import copy_history, copy_rows
from pursuit.tables.database import FILE_NAME, Database
from pursuit.tables.health import is_sound_row, sound_commands
from pursuit.tables.journal import Journal

_HISTORY = ("chases", "parts", "log")
_BELONGINGS = ("keys", "shelf", "portraits")


@dataclass(frozen=True)
class RestoredTable:
    name: str
    commands: int
    source: Path
    """The file that its history came from."""
    whole: bool
    """False if it may have had later commands, which could not be read."""
    old_keys: bool
    """True if its keys came from a backup, so that one revoked since then works again."""


@dataclass(frozen=True)
class Restoration:
    tables: list[RestoredTable]
    set_aside: Path
    """The folder that now holds the database as it was."""


def restore(data: Path, files: Sequence[Path]) -> Restoration:
    """Replace the folder's database with the newest that `files`, newest first, have of each thing.

    Nothing else may have the database open. Raises `Refusal`, and changes nothing, if no table can be read.
    """
    with TemporaryDirectory(dir=data) as scratch, ExitStack() as stack:
        sources = [_Source(file, Path(scratch, str(number)), stack) for number, file in enumerate(files)]
        draft = Path(scratch, FILE_NAME)
        draft.touch(mode=0o600)
        with closing(database.connect(draft)) as target, target.migrate():
            tables = _rebuild(sources, target)
        if not tables:
            advice = f"To start afresh, move {data} away. `pursuit import` then brings back an exported table."
            raise Refusal(Code.STORAGE, f"No table could be read, so nothing was changed. {advice}")
        set_aside = data / f"replaced-{backups.timestamp()}"
        set_aside.mkdir(mode=0o700)
        for old in sorted(data.glob(f"{FILE_NAME}*")):
            old.replace(set_aside / old.name)
        draft.replace(data / FILE_NAME)
    return Restoration(tables, set_aside)


def _rebuild(sources: list["_Source"], target: Database) -> list[RestoredTable]:
    for source in _until_complete(sources, "host"):
        for row in source.db.execute("SELECT key FROM host"):
            target.execute("INSERT INTO host SELECT ? WHERE NOT EXISTS (SELECT 1 FROM host)", row)
    for source in _until_complete(sources, "tables"):
        rows = source.db.execute("SELECT * FROM tables ORDER BY rowid")
        target.connection.executemany("INSERT OR IGNORE INTO tables VALUES (?, ?, ?, ?)", rows)
    tables = []
    for table_id, name in target.execute("SELECT id, name FROM tables ORDER BY rowid").fetchall():
        for belongings in _BELONGINGS:
            for source in _until_complete(sources, belongings, table_id):
                copy_rows(belongings, source.db, table_id, target, table_id)
        best = max(_until_complete(sources, "log", table_id), key=lambda source: source.commands(table_id))
        copy_history(best.db, table_id, target, table_id)
        whole, own_keys = (sources[0].has_all(each, table_id) for each in ("log", "keys"))
        tables.append(RestoredTable(name, best.commands(table_id), best.file, whole, old_keys=not own_keys))
    return tables


def _until_complete(sources: list["_Source"], name: str, table_id: str | None = None) -> Iterator["_Source"]:
    """Once a source has all of something, an older one could only bring back what was deleted."""
    for source in sources:
        yield source
        if source.has_all(name, table_id):
            return


class _Source:
    """A database file that may be damaged. It is read when first needed, and never changed."""

    def __init__(self, file: Path, scratch: Path, stack: ExitStack) -> None:
        self.file = file
        self._scratch = scratch
        self._stack = stack
        self._complete: set[tuple[str, str | None]] = set()

    def commands(self, table_id: str) -> int:
        """How many of a table's commands could be read."""
        return Journal(self.db, table_id).last_seq()

    def has_all(self, name: str, table_id: str | None) -> bool:
        """Whether every row of the SQL table `name` could be read, for this table if one is given."""
        return bool(self.db) and (name, table_id) in self._complete

    @cached_property
    def db(self) -> Database:
        """The rows that could be read, migrated, with each history cut short where it is first unsound."""
        self._scratch.mkdir()
        db = self._stack.enter_context(closing(database.connect(self._scratch / "rows")))
        for suffix in ("", "-wal"):
            with suppress(FileNotFoundError):
                copyfile(f"{self.file}{suffix}", self._scratch / f"copy{suffix}")
        with closing(sqlite3.connect(self._scratch / "copy")) as damaged:
            if 0 < (version := _version(damaged)) <= database.VERSION:
                # A garbled row may name no table. It is then never copied on.
                db.migrate(version).execute("PRAGMA foreign_keys = OFF")
                with db:
                    self._read(damaged, db)
        with db.migrate():
            for (table_id,) in db.execute("SELECT id FROM tables").fetchall():
                sound = sound_commands(db, table_id)
                if sound != Journal(db, table_id).last_seq():
                    self._complete.discard(("log", table_id))
                    db.execute("DELETE FROM log WHERE table_id = ? AND NOT seq BETWEEN 1 AND ?", (table_id, sound))
        return db

    def _read(self, damaged: sqlite3.Connection, db: Database) -> None:
        for name in ("host", "tables"):
            if _copy_readable(damaged, db, name, "1"):
                self._complete.add((name, None))
        for (table_id,) in db.execute("SELECT id FROM tables").fetchall():
            for name in (*_HISTORY, *_BELONGINGS):
                if _copy_readable(damaged, db, name, "table_id = ?", table_id):
                    self._complete.add((name, table_id))
            # One by one, so that a bad page costs only the tables that have steps on it.
            wanted = [step for (step,) in db.execute("SELECT step FROM log WHERE table_id = ?", (table_id,))]
            tried = {None}
            while wanted:
                if (step := wanted.pop()) not in tried:
                    tried.add(step)
                    _copy_readable(damaged, db, "steps", "id = ? AND table_id = ?", step, table_id)
                    wanted += [parent for (parent,) in db.execute("SELECT parent FROM steps WHERE id = ?", (step,))]


def _version(damaged: sqlite3.Connection) -> int:
    try:
        # This has SQLite read as far as a file goes, though its header says that it is longer.
        damaged.execute("PRAGMA writable_schema = ON")
        return int(damaged.execute("PRAGMA user_version").fetchone()[0])
    except sqlite3.DatabaseError:
        return 0


def _copy_readable(damaged: sqlite3.Connection, db: Database, name: str, condition: str, *values: Any) -> bool:
    """Copy the sound rows that meet a condition and can be reached. Returns whether that was all of them."""
    # Either the index or the table may have the bad page, and a search stops at the first that it meets.
    searches = (f"SELECT * FROM {name} {how} WHERE {condition}" for how in ("", "NOT INDEXED"))
    return any(_copy_found(_rows(damaged, search, values), db, name) for search in searches)


def _rows(damaged: sqlite3.Connection, search: str, values: Sequence[Any]) -> Iterator[tuple[Any, ...] | None]:
    """Yield the rows found, and then None if the search failed."""
    try:
        yield from damaged.execute(search, values)
    except sqlite3.DatabaseError:
        yield None


def _copy_found(rows: Iterator[tuple[Any, ...] | None], db: Database, name: str) -> bool:
    complete = True
    for row in rows:
        if row and is_sound_row(name, row):
            db.execute(f"INSERT OR IGNORE INTO {name} VALUES (?{', ?' * (len(row) - 1)})", row)
        else:
            complete = False
    return complete
