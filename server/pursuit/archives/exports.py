"""A table in a file of its own. The file is a database like the service's, so the same migrations keep it readable."""

import sqlite3
from contextlib import closing
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from pursuit.archives.checking import check_thoroughly
from pursuit.engine.errors import Code, Refusal
from pursuit.language import tr, tr_n
from pursuit.library.shelf import names_like
from pursuit.storage import backups, database
from pursuit.storage.database import Database
from pursuit.storage.faults import fault_of, is_damage
from pursuit.storage.files import move
from pursuit.storage.listing import table_name, table_row
from pursuit.storage.rows import CONTENTS, TableRow
from pursuit.tables.host import Host, new_table_id


def export_table(host: Host, table_id: str, file: Path) -> str | None:
    """Write a table to `file`, without its keys. The file appears only once it has passed an import's checks.

    Returns what is damaged in the host's database, if anything. The file has been mended of that.
    """
    assert host.db.file
    with TemporaryDirectory(dir=host.db.file.parent) as private, TemporaryDirectory(dir=file.parent) as folder:
        copy, draft = backups.sound_copy(host.db, Path(private)), Path(folder, "draft")
        with closing(database.connect(copy.file)) as source, closing(database.create(draft)) as archive:
            with archive.transaction():
                archive.insert(table_row(source, table_id))
                copy_contents(source, table_id, archive, table_id)
            check_thoroughly(archive)
        move(draft, file)
    return copy.damage


def import_table(host: Host, file: Path) -> str:
    """Add the file's table beside the others, and return its new id. Raises `Refusal` unless all of it is sound."""
    with file.open("rb") as stream:
        if not database.is_ours(stream.read(database.HEADER_BYTES)):
            raise Refusal(Code.INVALID, tr("This file is not an exported table. Choose one that ends in .pursuit."))
    with TemporaryDirectory() as folder, closing(_checked(Path(copyfile(file, Path(folder, "copy"))))) as archive:
        if len(tables := archive.select(TableRow)) != 1:
            problem = tr_n(
                "This file holds {n} table, not one. Export the table that you want.",
                "This file holds {n} tables, not one. Export the table that you want.",
                len(tables),
            )
            raise Refusal(Code.INVALID, problem)
        table_id, taken = new_table_id(), set(host.names().values())
        name = next(name for name in names_like(table_name(tables[0])) if name not in taken)
        with host.db.transaction():
            host.db.insert(replace(tables[0], id=table_id, name=name))
            copy_contents(archive, tables[0].id, host.db, table_id)
    return table_id


def copy_contents(source: Database, old_id: str, target: Database, new_id: str) -> None:
    """Copy all that belongs to a table but its keys."""
    for kind in CONTENTS:
        for row in source.scan(kind, f"table_id = ? ORDER BY {kind.order}", old_id):
            target.insert(replace(row, table_id=new_id))


def _checked(copy: Path) -> Database:
    try:
        with closing(database.connect(copy)) as archive:
            check_thoroughly(archive)
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        message = tr("This file is damaged ({fault}), so nothing was imported. Export it again.", fault=fault_of(error))
        raise Refusal(Code.INVALID, message) from error
    return database.connect(copy)
