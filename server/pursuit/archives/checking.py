"""Checks a database as data that a stranger may have written."""

from functools import partial

from msgspec import json

from pursuit.language import tr_later
from pursuit.library.shelf import Library
from pursuit.storage.blobs import Damaged
from pursuit.storage.database import VERSION, Database
from pursuit.storage.gaps import find_gaps
from pursuit.storage.health import check, check_pages, for_each_table
from pursuit.storage.journal import Journal
from pursuit.storage.rows import ShelfRow
from pursuit.tables.table import Table
from pursuit.views.audience import Audience


def check_thoroughly(db: Database) -> None:
    """Do as `health.check` does, and also decode everything and draw each table.

    A database of an earlier version is migrated, so give this a copy.
    """
    if db.version() < VERSION:
        check_pages(db)
    check(db.migrate())
    for_each_table(db, partial(_decode, db))


def _decode(db: Database, table_id: str) -> None:
    if find_gaps(db, table_id, decoding=True):
        raise Damaged(tr_later("its history cannot be decoded"))
    for row in db.scan(ShelfRow, "table_id = ?", table_id):
        json.decode(row.body, type=dict)
    Table(Journal(db, table_id), Library(db, table_id)).now.answer(Audience.REFEREE)
