"""Reads a whole database back, to find damage before play does. It takes time in proportion to the history."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from hashlib import sha256
from itertools import zip_longest

from msgspec import msgpack

from pursuit.engine.errors import quoted
from pursuit.language import tr_later
from pursuit.storage.blobs import Damaged
from pursuit.storage.database import VERSION, Database
from pursuit.storage.faults import is_damage
from pursuit.storage.gaps import find_gaps
from pursuit.storage.listing import table_name
from pursuit.storage.rows import KEYS_AND_CONTENTS, DeletedRow, HostRow, Row, TableRow, copies_of


def check(db: Database) -> bytes:
    """Raise `sqlite3.DatabaseError` unless both copies of every row are as they were written, and none is missing.

    Returns a fingerprint, which differs between two databases if any of their rows do.
    """
    check_pages(db)
    if db.version() != VERSION:
        raise Damaged(tr_later("it has the layout of an earlier release"))
    fingerprint = sha256()

    def read(kind: type[Row], condition: str, *values: object) -> None:
        scan, (first, second) = partial(db.scan, kind, f"{condition} ORDER BY {kind.order}", *values), copies_of(kind)
        with closing(scan(table=first)) as rows, closing(scan(table=second)) as spares:
            for row, spare in zip_longest(rows, spares):
                if row != spare:
                    raise Damaged(tr_later("a row's two copies differ"))
                fingerprint.update(msgpack.encode(row))

    def read_table(table_id: str) -> None:
        for kind in KEYS_AND_CONTENTS:
            read(kind, "table_id = ?", table_id)
        if find_gaps(db, table_id, decoding=False):
            raise Damaged(tr_later("its history does not hold together"))

    for kind in (HostRow, TableRow, DeletedRow):
        read(kind, "1")
    for_each_table(db, read_table)
    return fingerprint.digest()


def check_pages(db: Database) -> None:
    """Raise `sqlite3.DatabaseError` if SQLite itself finds fault with the file."""
    db.check_layout()
    (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Damaged(tr_later("SQLite says: {verdict}"), verdict=verdict.splitlines()[-1])


def for_each_table(db: Database, read: Callable[[str], None]) -> None:
    """Call `read` with each table's id, and raise any damage that it meets under that table's name."""
    for table in db.select(TableRow):
        try:
            read(table.id)
        except Exception as error:  # Damaged data can fail in any way at all.
            if not is_damage(error):
                raise
            raise Damaged(tr_later("the table {name} cannot be read whole"), name=quoted(table_name(table))) from error
