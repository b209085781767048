"""Connections to Pursuit's SQLite databases: their transactions, their rows and their versions."""

import sqlite3
import threading
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Literal

from pursuit.engine.errors import Code, Refusal
from pursuit.language import tr, tr_later
from pursuit.storage.blobs import Damaged
from pursuit.storage.faults import is_damage
from pursuit.storage.migrations import FUNCTIONS, MIGRATIONS
from pursuit.storage.rows import Row, RowT, copies_of, from_sql, to_sql
from pursuit.storage.write_lock import BUSY_SECONDS, WriteLock

FILE_NAME = "pursuit.sqlite3"
HEADER_BYTES = 72
VERSION = len(MIGRATIONS)
LAYOUT = "SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite_stat%' ORDER BY name"

_APPLICATION_ID = 0x50555253
# On macOS only `fullfsync` reaches the disk. `secure_delete` leaves no revoked key or deleted table in a free page.
_SETTINGS = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;"


class Database(threading.local):
    """A SQLite file, to which each thread has a connection of its own.

    With no `file` it is in memory, and only the thread that made it may use it. A `condition` is what follows WHERE,
    with `{table}` for the name of the copy that is being asked.
    """

    def __init__(self, file: Path | None, write_lock: WriteLock, connections: list[sqlite3.Connection]) -> None:
        # `threading.local` calls this again in each thread, with the same arguments.
        self.file = file
        self.connection = sqlite3.connect(file or ":memory:", timeout=BUSY_SECONDS, check_same_thread=False)
        # Garbled text must reach the checksum, and not end the query.
        self.connection.text_factory = lambda text: text.decode(errors="replace")
        self.execute = self.connection.execute
        self._write_lock = write_lock
        self._writing = False
        try:
            self.connection.executescript(_SETTINGS)
        except sqlite3.DatabaseError:
            self.connection.close()
            raise
        except UnicodeDecodeError as error:  # SQLite's complaint quotes the garbled text.
            self.connection.close()
            raise Damaged(tr_later("its layout is garbled")) from error
        self._connections = connections
        connections.append(self.connection)

    def close(self) -> None:
        """Close every thread's connection. One that was only dropped would hold the file until it was collected."""
        while self._connections:
            self._connections.pop().close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Store all that the block writes, on the disk itself, or none of it. One inside another is part of it."""
        if self._writing:
            yield
            return
        with self._write_lock.held(), self.connection:
            self._writing = True
            try:
                yield
            finally:
                self._writing = False

    def select(self, kind: type[RowT], condition: str = "1", *values: object) -> list[RowT]:
        """Return the rows that meet a condition, from the first copy that has any. Raises if neither can be read."""
        return next(filter(None, self.select_each(kind, condition, *values)), [])

    def select_each(self, kind: type[RowT], condition: str, *values: object) -> Iterator[list[RowT]]:
        """Yield each copy's rows that meet a condition, passing over a damaged copy unless both are."""
        failed = False
        for table in copies_of(kind):
            try:
                yield list(self.scan(kind, condition, *values, table=table))
            except sqlite3.DatabaseError as error:
                if failed or not is_damage(error):
                    raise
                failed = True

    def scan(self, kind: type[RowT], condition: str, *values: object, table: str = "") -> Generator[RowT, None, None]:
        """Yield one copy's rows that meet a condition, reading as it goes. Raises at the first that is damaged."""
        table = table or kind.sql_table
        with closing(self.execute(f"SELECT * FROM {table} WHERE {condition.format(table=table)}", values)) as rows:
            for stored in rows:
                if (row := from_sql(kind, stored)) is None:
                    raise Damaged(tr_later("a stored row is garbled"))
                yield row

    def insert(self, *rows: Row, on_conflict: Literal["ABORT", "IGNORE", "REPLACE"] = "ABORT") -> None:
        with self.transaction():
            for row in rows:
                stored, rule = to_sql(row), "IGNORE" if row.shared else on_conflict
                for table in copies_of(type(row)):
                    self.execute(f"INSERT OR {rule} INTO {table} VALUES (?{', ?' * (len(stored) - 1)})", stored)

    def update(self, row: Row, condition: str, *values: object) -> None:
        """Write `row` over the one that meets a condition, in its place."""
        columns = ", ".join(f"{name} = ?" for name in (*row.__struct_fields__, "checksum"))
        self._change(type(row), f"UPDATE {{table}} SET {columns} WHERE {condition}", *to_sql(row), *values)

    def delete(self, kind: type[Row], condition: str, *values: object) -> int:
        """Delete the rows that meet a condition, and return how many there were."""
        return self._change(kind, f"DELETE FROM {{table}} WHERE {condition}", *values)

    def _change(self, kind: type[Row], statement: str, *values: object) -> int:
        with self.transaction():
            first, spare = (self.execute(statement.format(table=table), values).rowcount for table in copies_of(kind))
            if first != spare:
                raise Damaged(tr_later("a row's two copies differ"))
        return first

    def version(self) -> int:
        """Return 0 if the file is blank. Raises `Refusal` if it is a newer Pursuit's, or another program's."""
        (version,) = self.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise Refusal(Code.STORAGE, tr("This data was saved by a newer Pursuit. Upgrade Pursuit to open it."))
        (owner,) = self.execute("PRAGMA application_id").fetchone()
        if owner != _APPLICATION_ID and (layout := self.layout()) and layout != layout_at(VERSION):
            problem = tr("{file} is another program's database. Choose another folder with --data.", file=FILE_NAME)
            raise Refusal(Code.STORAGE, problem)
        return max(int(version), 0)

    def layout(self) -> list[tuple[str, str, str]]:
        return self.execute(LAYOUT).fetchall()

    def check_layout(self) -> None:
        """Raise `Damaged` unless the layout is its version's. A stranger's trigger would act on the first write."""
        if not (version := self.version()) or self.layout() != layout_at(version):
            raise Damaged(tr_later("it is not laid out as Pursuit's data"))

    def migrate(self, target: int = VERSION) -> "Database":
        """Bring the database up to `target`, one transaction for each version, and return it."""
        if (first := self.version()) >= target:
            return self
        for name, function in FUNCTIONS.items():
            self.connection.create_function(name, -1, function, deterministic=True)
        # Leaving WAL mode fails while any other program has the file open, such as an older Pursuit.
        self.connection.executescript("PRAGMA journal_mode = DELETE; PRAGMA auto_vacuum = INCREMENTAL;")
        for version, step in enumerate(MIGRATIONS[first:target], first + 1):
            with self.transaction():
                if isinstance(step, str):
                    self.connection.executescript(f"BEGIN; {step}")
                else:
                    self.execute("BEGIN")
                    step(self.connection)
                self.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                self.execute(f"PRAGMA user_version = {version}")
        if self.file:
            self.execute("VACUUM")
        return self

    def checkpoint(self) -> None:
        """Move the write-ahead log into the database's own file, as far as can be done without waiting for a reader."""
        with self._write_lock.held():
            try:
                self.connection.executescript("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE);")
            finally:
                self.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")

    def shrink(self) -> None:
        """Give the room that deleted rows took back to the system, in transactions too short to delay play."""
        free = 0
        while free != (free := self.execute("PRAGMA freelist_count").fetchone()[0]):
            with self.transaction():
                self.connection.executescript("PRAGMA incremental_vacuum(200);")
        self.checkpoint()


def connect(file: Path | None, lock_file: Path | None = None) -> Database:
    """Open a database as it is, with no check and no migration. Give `lock_file` if other programs write to it."""
    return Database(file, WriteLock(lock_file), [])


def create(file: Path) -> Database:
    """Make an empty database that only this user can read, in place of any file there."""
    file.unlink(missing_ok=True)
    file.touch(mode=0o600)
    with ExitStack() as on_failure:
        db = on_failure.enter_context(closing(connect(file))).migrate()
        on_failure.pop_all()
    return db


def in_memory(version: int = VERSION) -> Database:
    return connect(None).migrate(version)


@cache
def layout_at(version: int) -> list[tuple[str, str, str]]:
    with closing(in_memory(version)) as model:
        return model.layout()


def is_ours(header: bytes) -> bool:
    """Whether a file begins as one of Pursuit's databases."""
    return header.startswith(b"SQLite format 3\0") and header[68:HEADER_BYTES] == _APPLICATION_ID.to_bytes(4)
