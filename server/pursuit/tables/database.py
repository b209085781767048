"""Opens the SQLite file, and brings its schema up to date."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import DecodeError

from pursuit.rules.errors import Code, Refusal

FILE_NAME = "pursuit.sqlite3"
HEADER_BYTES = 72
_APPLICATION_ID = 0x50555253

# A released migration is never edited. The schema's version is the number that have been applied.
MIGRATIONS = (
    """
    CREATE TABLE host (key TEXT NOT NULL);
    CREATE TABLE tables (id TEXT PRIMARY KEY, name TEXT NOT NULL, created REAL NOT NULL, settings BLOB);
    CREATE TABLE keys (
        id TEXT PRIMARY KEY,
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        secret TEXT NOT NULL,
        digest BLOB NOT NULL UNIQUE,
        role TEXT NOT NULL,
        who BLOB NOT NULL,
        made REAL NOT NULL
    );
    CREATE INDEX keys_by_table ON keys (table_id);
    CREATE TABLE pairing_codes (
        digest BLOB PRIMARY KEY,
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        expires REAL NOT NULL
    );
    CREATE TABLE shelf (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        kind TEXT NOT NULL,
        handle TEXT NOT NULL,
        name TEXT NOT NULL,
        body BLOB NOT NULL,
        PRIMARY KEY (table_id, kind, handle)
    );
    CREATE TABLE portraits (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        name TEXT NOT NULL,
        png BLOB NOT NULL,
        PRIMARY KEY (name, table_id)
    );

    -- A chase's options never change and may hold a whole hazard table, so they are stored once.
    CREATE TABLE chases (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        id TEXT NOT NULL,
        ruleset TEXT NOT NULL,
        options BLOB NOT NULL,
        PRIMARY KEY (table_id, id)
    );
    -- Play itself: each step was applied to the state that its parent left. Steps are many and tables are seldom
    -- deleted, so table_id has no index.
    CREATE TABLE steps (
        id INTEGER PRIMARY KEY,
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        parent INTEGER,
        seq INTEGER NOT NULL,
        dice BLOB NOT NULL,
        events BLOB NOT NULL,
        state BLOB NOT NULL
    );
    -- Every accepted command, in order, with the step at which it left the table and the seq of the last command that
    -- then stood. An undo or an amendment has events of its own; any other command's are its step's.
    CREATE TABLE log (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        seq INTEGER NOT NULL,
        at REAL NOT NULL,
        sender TEXT NOT NULL,
        command_id TEXT NOT NULL,
        command BLOB NOT NULL,
        step INTEGER,
        stands INTEGER NOT NULL,
        events BLOB,
        PRIMARY KEY (table_id, seq),
        UNIQUE (table_id, sender, command_id)
    );
    """,
)


_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_OUTSIDE_FAULTS = (*_DAMAGE, *(f"SQLITE_{name}" for name in ("FULL", "IOERR", "BUSY", "READONLY", "CANTOPEN")))
_log = logging.getLogger(__name__)


def storage_refusal(error: Exception) -> Refusal:
    """SQLite has rolled back by now, and memory changes only after a commit, so play can go on once it is mended."""
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(_DAMAGE) or isinstance(error, DecodeError):
        advice = "Its database is damaged, and has been left as it is. Run `pursuit doctor` to see what can be saved."
    elif name.startswith("SQLITE_BUSY"):
        advice = "Another program is using its database. Try again in a moment."
    else:
        advice = "Check that the disk is not full and that the data folder can be written, then try again."
    return Refusal(Code.STORAGE, f"Pursuit cannot use its data ({error}), so nothing was changed. {advice}")


@contextmanager
def storage_faults() -> Iterator[None]:
    """Turns a failure of the store into a refusal that says what to do."""
    try:
        yield
    except (sqlite3.DatabaseError, DecodeError) as error:
        name = getattr(error, "sqlite_errorname", "")
        if not isinstance(error, DecodeError) and not name.startswith(_OUTSIDE_FAULTS):
            raise
        refusal = storage_refusal(error)
        _log.error(refusal.message)
        raise refusal from error


def make_folder(folder: Path) -> None:
    """It holds the keys, so it is made private, unless the user keeps other things there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not any(folder.iterdir()):
            with suppress(PermissionError):  # A mounted volume may be another user's. The file is private all the same.
                folder.chmod(0o700)
    except OSError as error:
        raise storage_refusal(error) from error


def open_folder(folder: Path) -> sqlite3.Connection:
    make_folder(folder)
    path = folder / FILE_NAME
    try:
        path.touch(mode=0o600)
        return prepare(sqlite3.connect(path))
    except (OSError, sqlite3.DatabaseError) as error:
        raise Refusal(Code.STORAGE, f"{storage_refusal(error).message} The file is {path}.") from error


def in_memory() -> sqlite3.Connection:
    return prepare(sqlite3.connect(":memory:"))


def is_ours(header: bytes) -> bool:
    """Whether a file begins as one of Pursuit's databases."""
    return header.startswith(b"SQLite format 3\0") and header[68:HEADER_BYTES] == _APPLICATION_ID.to_bytes(4)


def prepare(db: sqlite3.Connection) -> sqlite3.Connection:
    """Closes the connection if it raises."""
    try:
        _check_version(db)
        # In WAL mode, NORMAL survives any crash of the program; only a power cut can lose the last commits.
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;")
        while (version := _version(db)) < len(MIGRATIONS):
            stamp = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {version + 1};"
            db.executescript(f"BEGIN; {MIGRATIONS[version]} {stamp} COMMIT;")
    except Exception:
        db.close()
        raise
    return db


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _check_version(db: sqlite3.Connection) -> None:
    if _version(db) > len(MIGRATIONS):
        raise Refusal(Code.STORAGE, "This data was saved by a newer Pursuit. Upgrade Pursuit to open it.")
    (owner,) = db.execute("PRAGMA application_id").fetchone()
    if owner != _APPLICATION_ID and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Refusal(Code.STORAGE, f"{FILE_NAME} is another program's database. Choose another folder with --data.")
