"""Opens the SQLite file, and brings its schema up to date."""

import sqlite3
from contextlib import closing
from pathlib import Path

FILE_NAME = "pursuit.sqlite3"
_APPLICATION_ID = 0x50555253

# A released migration is never edited. The schema's version is the number that have been applied.
MIGRATIONS = (
    """
    CREATE TABLE host (key TEXT NOT NULL);
    CREATE TABLE tables (id TEXT PRIMARY KEY, name TEXT NOT NULL, created REAL NOT NULL, settings BLOB);
    CREATE TABLE keys (
        id TEXT PRIMARY KEY,
        table_id TEXT NOT NULL REFERENCES tables,
        secret TEXT NOT NULL,
        digest BLOB NOT NULL UNIQUE,
        role TEXT NOT NULL,
        who BLOB NOT NULL
    );
    CREATE INDEX keys_by_table ON keys (table_id);
    CREATE TABLE pairing_codes (
        digest BLOB PRIMARY KEY,
        table_id TEXT NOT NULL REFERENCES tables,
        expires REAL NOT NULL
    );
    CREATE TABLE shelf (
        table_id TEXT NOT NULL REFERENCES tables,
        kind TEXT NOT NULL,
        handle TEXT NOT NULL,
        name TEXT NOT NULL,
        body BLOB NOT NULL,
        PRIMARY KEY (table_id, kind, handle)
    );
    -- A chase's options never change and may hold a whole hazard table, so they are stored once.
    CREATE TABLE chases (
        table_id TEXT NOT NULL REFERENCES tables,
        id TEXT PRIMARY KEY,
        ruleset TEXT NOT NULL,
        options BLOB NOT NULL
    );
    -- Play itself: each step was applied to the state that its parent left.
    CREATE TABLE steps (
        id INTEGER PRIMARY KEY,
        parent INTEGER REFERENCES steps,
        seq INTEGER NOT NULL,
        dice BLOB NOT NULL,
        events BLOB NOT NULL,
        state BLOB NOT NULL
    );
    -- Every accepted command, in order, with the step at which it left the table and the seq of the last command that
    -- then stood. An undo or an amendment has events of its own; any other command's are its step's.
    CREATE TABLE log (
        table_id TEXT NOT NULL REFERENCES tables,
        seq INTEGER NOT NULL,
        at REAL NOT NULL,
        sender TEXT NOT NULL,
        command_id TEXT NOT NULL,
        command BLOB NOT NULL,
        step INTEGER REFERENCES steps,
        stands INTEGER NOT NULL,
        events BLOB,
        PRIMARY KEY (table_id, seq),
        UNIQUE (table_id, sender, command_id)
    );
    """,
)


class DataError(Exception):
    """The data folder cannot be used. The message says why."""


def open_folder(folder: Path) -> sqlite3.Connection:
    path = folder / FILE_NAME
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        return _prepare(sqlite3.connect(path))
    except (OSError, sqlite3.Error) as error:
        raise DataError(
            f"Pursuit cannot use {path}: {error}. Mend it, or choose another folder with --data."
        ) from error


def in_memory() -> sqlite3.Connection:
    return _prepare(sqlite3.connect(":memory:"))


def _prepare(db: sqlite3.Connection) -> sqlite3.Connection:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        with closing(db):
            raise DataError("This data was saved by a newer Pursuit. Upgrade Pursuit to open it.")
    # In WAL mode, NORMAL survives any crash of the program; only a power cut can lose the last commits.
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;")
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        stamp = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {number};"
        db.executescript(f"BEGIN; {script} {stamp} COMMIT;")
    return db
