"""The database's layout, as the steps that build it. A released step is never edited.

A database's version is the number of steps that it has been through.
"""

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
)
