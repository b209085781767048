"""Reads a whole database back, to find damage before play does. It takes time in proportion to the history."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from hashlib import sha256
from itertools import zip_longest

from msgspec import json, msgpack

from pursuit.engine.errors import quoted
from pursuit.tables.blobs import Damaged
from pursuit.tables.database import VERSION, Database
from pursuit.tables.gaps import find_gaps
from pursuit.tables.journal import Journal
from pursuit.tables.library import Library
from pursuit.tables.rows import (
    KEYS_AND_CONTENTS,
    DeletedRow,
    HostRow,
    Row,
    ShelfRow,
    TableRow,
    copies_of,
)
from pursuit.tables.storage_faults import is_damage
from pursuit.tables.table import Table
from pursuit.views.audience import Audience


def check(db: Database) -> bytes:
    """Raise `sqlite3.DatabaseError` unless both copies of every row are as they were written, and none is missing.

    Returns a fingerprint, which differs between two databases if any of their rows do.
    """
    _check_pages(db)
    if db.version() != VERSION:
        raise Damaged("it has the layout of an earlier release")
    fingerprint = sha256()

    def read(kind: type[Row], condition: str, *values: object) -> None:
        scan, (first, second) = partial(db.scan, kind, f"{condition} ORDER BY {kind.order}", *values), copies_of(kind)
        with closing(scan(table=first)) as rows, closing(scan(table=second)) as spares:
            for row, spare in zip_longest(rows, spares):
                if row != spare:
                    raise Damaged("a row's two copies differ")
                fingerprint.update(msgpack.encode(row))

    def read_table(table_id: str) -> None:
        for kind in KEYS_AND_CONTENTS:
            read(kind, "table_id = ?", table_id)
        if find_gaps(db, table_id, decoding=False):
            raise Damaged("its history does not hold together")

    for kind in (HostRow, TableRow, DeletedRow):
        read(kind, "1")
    _for_each_table(db, read_table)
    return fingerprint.digest()


def check_thoroughly(db: Database) -> None:
    """Do as `check` does, and also decode everything, as data that a stranger may have written.

    A database of an earlier version is migrated, so give this a copy.
    """
    if db.version() < VERSION:
        _check_pages(db)
    check(db.migrate())
    _for_each_table(db, partial(_decode, db))


def _check_pages(db: Database) -> None:
    db.check_layout()
    (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Damaged(f"SQLite says: {verdict.splitlines()[-1]}")


def _decode(db: Database, table_id: str) -> None:
    if find_gaps(db, table_id, decoding=True):
        raise Damaged("its history cannot be decoded")
    for row in db.scan(ShelfRow, "table_id = ?", table_id):
        json.decode(row.body, type=dict)
    Table(Journal(db, table_id), Library(db, table_id)).now.answer(Audience.REFEREE)


def _for_each_table(db: Database, read: Callable[[str], None]) -> None:
    for table in db.select(TableRow):
        try:
            read(table.id)
        except Exception as error:  # Damaged data can fail in any way at all.
            if not is_damage(error):
                raise
            raise Damaged(f"the table {quoted(table.name)} cannot be read whole") from error
