"""The steps that build the database's layout and convert its contents. A released step is never edited.

A database's version is the number of steps that it has been through.
"""

import sqlite3
from collections.abc import Callable
from typing import Any

from msgspec import json

from pursuit.storage import old_guesses
from pursuit.storage.blobs import Damaged, checksum, pack, unpack
from pursuit.storage.conversions import actors_as_typed, convert_shelves, worlds_apart


def _is_json(text: Any) -> bool:
    try:
        return text is None or json.decode(text) is not None
    except (ValueError, TypeError, RecursionError):
        return False


def _unpacks(blob: Any, base: Any = None) -> bool:
    try:
        return blob is None or bool(unpack(blob, b"" if base is None else unpack(base)))
    except Damaged:
        return False


def _convert_contents(db: sqlite3.Connection) -> None:
    convert_shelves(db, worlds_apart, actors_as_typed, old_guesses.on_the_shelf)
    old_guesses.in_chases(db)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "pack": pack,
    "checksum": checksum,
    "is_json": _is_json,
    "unpacks": _unpacks,
}
"""For the steps' SQL to call."""


def _checked_twice(name: str, columns: str, keys: str = "", *, sound: str = "1", order: str = "rowid") -> str:
    """Return the SQL that gives a table a checksum and a spare. A row that is already not `sound` gets no checksum."""
    names = ", ".join(column.split()[0] for column in columns.split(", "))
    layout = f"({columns}, checksum INTEGER{keys and ', '}{keys}){'' if order == 'rowid' else ' WITHOUT ROWID'}"
    return f"""
        CREATE TABLE spare_{name} {layout};
        INSERT INTO spare_{name}
            SELECT {names}, CASE WHEN {sound} THEN checksum('{name}', {names}) END FROM {name} ORDER BY {order};
        DROP TABLE {name};
        CREATE TABLE {name} {layout};
        INSERT INTO {name} SELECT * FROM spare_{name} ORDER BY {order};
    """


MIGRATIONS: tuple[str | Callable[[sqlite3.Connection], None], ...] = (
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
    """
    ALTER TABLE steps RENAME TO old_steps;
    ALTER TABLE log RENAME TO old_log;

    -- Large values that many states share, compressed, by a digest of their JSON.
    CREATE TABLE parts (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        digest BLOB NOT NULL,
        body BLOB NOT NULL,
        PRIMARY KEY (table_id, digest)
    );
    -- Events and state are compressed, the state against the part `base` if it names one. `opening` is the earlier
    -- step that opened this one's round, or null if this one opened a round itself. A foreign key on table_id would
    -- search every table's steps when one table is deleted.
    CREATE TABLE steps (
        id INTEGER PRIMARY KEY,
        table_id TEXT NOT NULL,
        parent INTEGER,
        opening INTEGER,
        seq INTEGER NOT NULL,
        dice BLOB NOT NULL,
        events BLOB NOT NULL,
        base BLOB,
        state BLOB NOT NULL
    );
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
    ) WITHOUT ROWID;

    CREATE TEMP TABLE links (id INTEGER PRIMARY KEY, parent INTEGER, opens INTEGER, opening INTEGER);
    CREATE INDEX temp.links_by_parent ON links (parent);
    INSERT INTO links
        SELECT id, parent, parent IS NULL OR instr(CAST(events AS TEXT), '"type":"round"'), NULL FROM old_steps;
    WITH RECURSIVE rounds (id, opening) AS (
        SELECT id, NULL FROM links WHERE opens
        UNION ALL
        SELECT links.id, coalesce(rounds.opening, rounds.id) FROM rounds JOIN links ON links.parent = rounds.id
        WHERE NOT links.opens
    )
    REPLACE INTO links (id, opening) SELECT id, opening FROM rounds;

    INSERT INTO steps
        SELECT id, table_id, old_steps.parent, opening, seq, dice,
            pack(CAST(events AS BLOB)), NULL, pack(CAST(state AS BLOB))
        FROM old_steps JOIN links USING (id) ORDER BY id;
    INSERT INTO log
        SELECT table_id, seq, at, sender, command_id, command, step, stands,
            CASE WHEN events IS NOT NULL THEN pack(CAST(events AS BLOB)) END
        FROM old_log ORDER BY table_id, seq;
    DROP TABLE links;
    DROP TABLE old_steps;
    DROP TABLE old_log;
    """,
    # Every row is checked and kept twice. Steps are numbered within their table, and nothing cascades.
    "".join(
        [
            _checked_twice("host", "key TEXT"),
            _checked_twice(
                "tables", "id TEXT, name TEXT, created REAL, settings BLOB", "UNIQUE (id)", sound="is_json(settings)"
            ),
            "CREATE TABLE deleted (id TEXT);",
            _checked_twice("deleted", "id TEXT", "UNIQUE (id)"),
            _checked_twice(
                "keys",
                "id TEXT, table_id TEXT, secret TEXT, digest BLOB, role TEXT, who BLOB, made REAL",
                "UNIQUE (table_id, id), UNIQUE (digest)",
                sound="is_json(who)",
            ),
            _checked_twice(
                "shelf",
                "table_id TEXT, kind TEXT, handle TEXT, name TEXT, body BLOB",
                "UNIQUE (table_id, kind, handle)",
                sound="is_json(body)",
            ),
            _checked_twice("portraits", "table_id TEXT, name TEXT, png BLOB", "UNIQUE (name, table_id)"),
            _checked_twice(
                "chases",
                "table_id TEXT, id TEXT, ruleset TEXT, options BLOB",
                "UNIQUE (table_id, id)",
                sound="is_json(options)",
            ),
            _checked_twice(
                "parts", "table_id TEXT, digest BLOB, body BLOB", "UNIQUE (table_id, digest)", sound="unpacks(body)"
            ),
            _checked_twice(
                "steps",
                "id INTEGER, table_id TEXT, parent INTEGER, opening INTEGER, seq INTEGER, "
                "dice BLOB, events BLOB, base BLOB, state BLOB",
                "UNIQUE (table_id, id)",
                sound="""is_json(dice) AND unpacks(events)
                    AND unpacks(state, (SELECT body FROM parts WHERE table_id = steps.table_id AND digest = base))""",
            ),
            _checked_twice(
                "log",
                "table_id TEXT, seq INTEGER, at REAL, sender TEXT, command_id TEXT, command BLOB, "
                "step INTEGER, stands INTEGER, events BLOB",
                "PRIMARY KEY (table_id, seq), UNIQUE (table_id, sender, command_id)",
                sound="is_json(command) AND unpacks(events)",
                order="table_id, seq",
            ),
            """
            ALTER TABLE pairing_codes RENAME TO old_codes;
            CREATE TABLE pairing_codes (digest BLOB, table_id TEXT, expires REAL);
            INSERT INTO pairing_codes SELECT * FROM old_codes;
            DROP TABLE old_codes;
            """,
        ]
    ),
    _convert_contents,
)
