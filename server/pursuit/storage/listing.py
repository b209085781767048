"""The list of tables. A table exists for exactly as long as it is on it."""

from msgspec import json
from msgspec.structs import replace

from pursuit.engine.errors import Code, Refusal
from pursuit.language import Language, in_language, tr, tr_later
from pursuit.protocol.settings import DEFAULT_SETTINGS, language_of
from pursuit.storage.database import Database
from pursuit.storage.rows import CONTENTS, DeletedRow, KeyRow, TableRow

FIRST_NAME = tr_later("Game night")
"""The first table is made before any language is known, so it is stored under this name until someone renames it."""
_SWEPT_AT_ONCE = 100


def table_row(db: Database, table_id: str) -> TableRow:
    """Raises `Refusal` if the table has been deleted."""
    for row in db.select(TableRow, "id = ?", table_id):
        return row
    raise Refusal(Code.BAD_KEY, tr("This table has been deleted."))


def table_language(row: TableRow) -> Language:
    return language_of(DEFAULT_SETTINGS | json.decode(row.settings or b"{}", type=dict))


def table_name(row: TableRow) -> str:
    if row.name != FIRST_NAME:
        return row.name
    with in_language(table_language(row)):
        return tr(FIRST_NAME)


def change_table(db: Database, table_id: str, **changes: object) -> None:
    with db.transaction():
        db.update(replace(table_row(db, table_id), **changes), "id = ?", table_id)


def delete_table(db: Database, table_id: str) -> None:
    """Delete a table and its keys, in one short transaction. Its other rows are left for `sweep`."""
    with db.transaction():
        if not db.delete(TableRow, "id = ?", table_id):
            raise Refusal(Code.NOT_FOUND, tr("There is no table with that id. List the tables to find the right one."))
        db.insert(DeletedRow(table_id))
        db.delete(KeyRow, "table_id = ?", table_id)
        db.execute("DELETE FROM pairing_codes WHERE table_id = ?", (table_id,))


def sweep(db: Database) -> None:
    """Free the room that deleted tables took, in transactions too short to delay play. It may stop at any point."""
    for deleted in db.select(DeletedRow):
        for kind in CONTENTS:
            some = f"SELECT {kind.order} FROM {{table}} WHERE table_id = ? LIMIT {_SWEPT_AT_ONCE}"
            while db.delete(kind, f"table_id = ? AND {kind.order} IN ({some})", deleted.id, deleted.id):
                pass
    db.shrink()
