"""Reads whatever can be reached of a database file that may be damaged, missing, or an earlier release's."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from shutil import copyfile
from tempfile import mkdtemp
from typing import Any

from pursuit.storage import database
from pursuit.storage.faults import is_damage
from pursuit.storage.rows import Row, copies_of, from_sql

_Stored = tuple[Any, ...]


@dataclass(frozen=True)
class Copy:
    """The sound rows of one SQL table."""

    rows: list[Row]
    whole: bool
    """They are all that it held."""


class DamagedFile:
    """The file is never changed: it is copied into `scratch` when it is first read.

    With `new_schema`, the pages that describe its SQL tables are taken from an empty database, in case they are lost.
    """

    def __init__(self, file: Path, scratch: Path, *, new_schema: bool = False) -> None:
        self._file = file
        self._scratch = scratch
        self._new_schema = new_schema
        self._torn: set[str] = set()
        """In an earlier release's file, the SQL tables that could not be read whole."""
        self._stack = ExitStack()

    def read(self, kind: type[Row]) -> list[Copy]:
        """Return both copies of one kind of row."""
        db, tables = self._connection, copies_of(kind)
        found = [_reachable(db, table) for table in tables]
        copies = []
        for table, (stored, ended) in zip(tables, found, strict=True):
            rows = [row for each in stored if (row := from_sql(kind, each))]
            # A damaged page can hide a row with no error. Its spare, or SQLite's own check, gives that away.
            whole = ended and len(rows) == len(stored) and (found[0] == found[1] or _is_intact(db, table))
            copies.append(Copy(rows, whole and kind.sql_table not in self._torn))
        return copies

    def close(self) -> None:
        self._stack.close()

    @cached_property
    def _connection(self) -> sqlite3.Connection:
        copy = Path(mkdtemp(dir=self._scratch), "copy")
        for suffix in ("", "-wal"):
            with suppress(FileNotFoundError):
                copyfile(f"{self._file}{suffix}", f"{copy}{suffix}")
        if self._new_schema and copy.exists():
            _write_schema(copy)
        db = self._stack.enter_context(closing(sqlite3.connect(copy)))
        db.text_factory = lambda text: text.decode(errors="replace")
        version = 0
        with _passing_damage():
            # This has SQLite read as far as a file goes, though its header says that it is longer.
            db.execute("PRAGMA writable_schema = ON")
            # The header may be what is damaged, so today's layout outweighs it.
            if db.execute(database.LAYOUT).fetchall() != database.layout_at(database.VERSION):
                (version,) = db.execute("PRAGMA user_version").fetchone()
        return self._migrated(db, version, copy.with_name("migrated")) if 0 < version < database.VERSION else db

    def _migrated(self, damaged: sqlite3.Connection, version: int, file: Path) -> sqlite3.Connection:
        """A migration stops at a bad page, so it is given only the rows that can be reached."""
        db = self._stack.enter_context(closing(database.connect(file))).migrate(version)
        with db.transaction():
            for table in [name for kind, name, _ in db.layout() if kind == "table"]:
                stored, ended = _reachable(damaged, table)
                before = db.connection.total_changes
                for row in stored:
                    with _passing_damage():
                        db.execute(f"INSERT INTO {table} VALUES (?{', ?' * (len(row) - 1)})", row)
                if not (ended and db.connection.total_changes - before == len(stored) and _is_intact(damaged, table)):
                    self._torn.add(table)
        return db.migrate().connection


def _reachable(db: sqlite3.Connection, table: str) -> tuple[list[_Stored], bool]:
    """Return a SQL table's rows, and whether it could be read to its end."""
    rows, ended = _until_damage(db, f"SELECT * FROM {table} NOT INDEXED")
    if ended:
        return rows, True
    # What lies beyond a bad page is reached from the far end, and one row at a time from an index.
    key = ["table_id", "seq"] if table.endswith("log") else ["rowid"]
    rows += reversed(_until_damage(db, f"SELECT * FROM {table} ORDER BY {' DESC, '.join(key)} DESC")[0])
    for values in _until_damage(db, f"SELECT {', '.join(key)} FROM {table}")[0]:
        rows += _until_damage(db, f"SELECT * FROM {table} WHERE {' = ? AND '.join(key)} = ?", *values)[0]
    return list(dict.fromkeys(rows)), False


def _until_damage(db: sqlite3.Connection, query: str, *values: object) -> tuple[list[_Stored], bool]:
    rows: list[_Stored] = []
    with _passing_damage():
        rows.extend(db.execute(query, values))
        return rows, True
    with _passing_damage():
        # Python reads one row ahead, so the error has cost the last good one.
        rows += db.execute(f"{query} LIMIT 1 OFFSET {len(rows)}", values)
    return rows, False


def _is_intact(db: sqlite3.Connection, table: str) -> bool:
    with _passing_damage():
        return db.execute(f"PRAGMA integrity_check({table})").fetchall() == [("ok",)]
    return False


@contextmanager
def _passing_damage() -> Iterator[None]:
    """A full disk must stop the work, and not pass for rows that are missing."""
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if not is_damage(error):
            raise


def _write_schema(file: Path) -> None:
    """Every database of one version begins with the same pages, and only the roots among them hold its rows."""
    with closing(database.create(model := file.with_name("model"))) as db:
        (size,) = db.execute("PRAGMA page_size").fetchone()
        roots = {root for (root,) in db.execute("SELECT rootpage FROM sqlite_master")}
    pages = bytearray(model.read_bytes())
    pages[28:32] = bytes(4)  # With no count of pages in the header, SQLite goes by the file's length.
    with file.open("r+b") as stream:
        for start in range(0, len(pages), size):
            if start // size + 1 not in roots:
                stream.seek(start)
                stream.write(pages[start : start + size])
