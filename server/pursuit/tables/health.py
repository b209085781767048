"""Reads a whole database, to find damage before play does."""

import sqlite3
from contextlib import closing

from msgspec import json

from pursuit.rules.errors import quoted
from pursuit.tables import database
from pursuit.tables.journal import Journal
from pursuit.tables.shelf import Shelf
from pursuit.tables.table import Table
from pursuit.views.moment import Audience

_LAYOUT = "SELECT type, name FROM sqlite_master WHERE name NOT LIKE 'sqlite_%' ORDER BY name"


def damage_in(db: sqlite3.Connection) -> list[str]:
    """What is wrong, in words. It takes time in proportion to the history, so the service never calls it."""
    with closing(database.in_memory()) as model:
        if db.execute(_LAYOUT).fetchall() != model.execute(_LAYOUT).fetchall():
            return ["it is not laid out as Pursuit's data"]
    tables = db.execute("SELECT id, name FROM tables").fetchall()
    damage = [f"the table {quoted(name)} cannot be read" for table_id, name in tables if not _reads(db, table_id)]
    (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    return damage if verdict == "ok" else [*damage, f"SQLite says: {verdict.splitlines()[-1]}"]


def _reads(db: sqlite3.Connection, table_id: str) -> bool:
    journal = Journal(db, table_id)
    try:
        journal.check()
        for (body,) in db.execute("SELECT body FROM shelf WHERE table_id = ?", (table_id,)):
            json.decode(body, type=dict)
        Table(journal, Shelf(db, table_id), None).now.answer(Audience.REFEREE)
    except Exception:  # Damaged data can fail in any way at all.
        return False
    return True
