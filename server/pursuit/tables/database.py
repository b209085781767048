"""Connections to Pursuit's SQLite databases, their versions, and their faults."""

import sqlite3
import threading
from pathlib import Path
from types import TracebackType

from msgspec import DecodeError

from pursuit.engine.errors import Code, Refusal
from pursuit.tables.blobs import pack
from pursuit.tables.migrations import MIGRATIONS

FILE_NAME = "pursuit.sqlite3"
HEADER_BYTES = 72
VERSION = len(MIGRATIONS)
RESTORE_ADVICE = "Stop Pursuit and run `pursuit restore`, which saves what it can and takes the rest from a backup."

_APPLICATION_ID = 0x50555253
_DISK_FAULTS = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_BUSY")


class Database(threading.local):
    """A SQLite file, to which each thread has a connection of its own. `with db:` is one transaction.

    With no `file` it is in memory, and only the thread that made it may use it.
    """

    def __init__(self, file: Path | None, write_lock: "threading.RLock") -> None:
        # `threading.local` calls this again in each thread, with the same arguments.
        self.file = file
        self.connection = sqlite3.connect(file or ":memory:")
        self.execute = self.connection.execute
        self._write_lock = write_lock
        try:
            # In WAL mode, NORMAL survives any crash of the program; only a power cut can lose the last commits.
            self.connection.executescript("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;")
        except sqlite3.DatabaseError:
            self.close()
            raise

    def __enter__(self) -> None:
        # SQLite would make a second writer wait too, but by sleeping for longer than it need.
        self._write_lock.acquire()

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        try:
            self.connection.__exit__(kind, error, traceback)
        finally:
            self._write_lock.release()

    def close(self) -> None:
        """Close this thread's connection. Any other closes when its thread ends."""
        self.connection.close()

    def version(self) -> int:
        """Return 0 if the file is blank. Raises `Refusal` if it is a newer Pursuit's, or another program's."""
        (version,) = self.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise Refusal(Code.STORAGE, "This data was saved by a newer Pursuit. Upgrade Pursuit to open it.")
        (owner,) = self.execute("PRAGMA application_id").fetchone()
        if owner != _APPLICATION_ID and self.execute("SELECT 1 FROM sqlite_master").fetchone():
            advice = "Choose another folder with --data."
            raise Refusal(Code.STORAGE, f"{FILE_NAME} is another program's database. {advice}")
        return max(int(version), 0)

    def migrate(self, target: int = VERSION) -> "Database":
        """Bring the layout up to `target`, one transaction for each version, and return the database."""
        if (first := self.version()) >= target:
            return self
        self.connection.create_function("pack", 1, pack, deterministic=True)
        # Leaving WAL mode fails while any other program has the file open, such as an older Pursuit.
        self.connection.executescript(
            "PRAGMA journal_mode = DELETE; PRAGMA auto_vacuum = INCREMENTAL; PRAGMA foreign_keys = OFF;"
        )
        for version in range(first, target):
            stamp = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {version + 1};"
            with self:
                self.connection.executescript(f"BEGIN; {MIGRATIONS[version]} {stamp} COMMIT;")
        self.connection.executescript(f"{'VACUUM;' if self.file else ''} PRAGMA foreign_keys = ON;")
        return self

    def shrink(self) -> None:
        """Give the room that deleted rows took back to the system, in transactions too short to delay play."""
        free = None
        while free != (free := self.execute("PRAGMA freelist_count").fetchone()[0]):
            with self:
                self.connection.executescript("PRAGMA incremental_vacuum(200);")
        self.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        # Emptying the write-ahead log stops other writers, so it must not wait for a reader such as a backup.
        self.connection.executescript(
            "PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = 5000;"
        )


def connect(file: Path | None) -> Database:
    """Open a database as it is, with no check and no migration."""
    return Database(file, threading.RLock())


def in_memory(version: int = VERSION) -> Database:
    return connect(None).migrate(version)


def is_ours(header: bytes) -> bool:
    """Whether a file begins as one of Pursuit's databases."""
    return header.startswith(b"SQLite format 3\0") and header[68:HEADER_BYTES] == _APPLICATION_ID.to_bytes(4)


def is_storage_fault(error: Exception) -> bool:
    """Whether the disk or the data is at fault, and not the program."""
    return isinstance(error, DecodeError) or _name(error).startswith((*_DISK_FAULTS, "SQLITE_CORRUPT", "SQLITE_NOTADB"))


def is_damage(error: Exception) -> bool:
    """Whether a failure of the store is in the data, and not in the disk or in getting at it."""
    return not isinstance(error, OSError) and not _name(error).startswith(_DISK_FAULTS)


def _name(error: Exception) -> str:
    return getattr(error, "sqlite_errorname", "")


def storage_refusal(error: Exception) -> Refusal:
    """Say what to do about a failure of the store.

    SQLite has rolled back by now, and memory changes only after a commit, so play can go on once it is mended.
    """
    if is_damage(error):
        advice = f"Its database is damaged, and has been left as it is. `pursuit doctor` says where. {RESTORE_ADVICE}"
    elif _name(error).startswith("SQLITE_BUSY"):
        advice = "Another program is using its database. Stop any older Pursuit, or try again in a moment."
    else:
        advice = "Check that the disk is not full and that the data folder can be written, then try again."
    return Refusal(Code.STORAGE, f"Pursuit cannot use its data ({error}), so nothing was changed. {advice}")
