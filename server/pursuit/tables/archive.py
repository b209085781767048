"""A table in a file of its own. The file is a database like the service's, so the same migrations keep it readable."""

import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory

from pursuit.engine.errors import Code, Refusal
from pursuit.tables import database
from pursuit.tables.database import Database
from pursuit.tables.health import damage_in
from pursuit.tables.host import Host, new_table_id


def export_table(host: Host, table_id: str, file: Path) -> None:
    """Write a table to `file`, without its keys. The file appears whole or not at all."""
    with TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, database.FILE_NAME)
        with closing(database.connect(draft)) as archive:
            _copy(host.db, table_id, archive.migrate(), table_id)
        draft.replace(file)


def import_table(host: Host, file: Path) -> str:
    """Add the file's table beside the others, and return its new id. Raises `Refusal` unless all of it is sound."""
    with file.open("rb") as stream:
        if not database.is_ours(stream.read(database.HEADER_BYTES)):
            raise Refusal(Code.INVALID, "This file was not made by `pursuit export`. Choose one that ends in .pursuit.")
    table_id, taken = new_table_id(), set(host.names().values())
    with TemporaryDirectory() as folder, closing(_checked(Path(copyfile(file, Path(folder, "copy"))))) as archive:
        ids = [each for (each,) in archive.execute("SELECT id FROM tables")]
        if len(ids) != 1:
            raise Refusal(Code.INVALID, f"This file holds {len(ids)} tables, not one. Make it with `pursuit export`.")
        _copy(archive, ids[0], host.db, table_id)
    if (name := host.name(table_id)) in taken:
        host.rename(table_id, next(free for number in count(2) if (free := f"{name} ({number})") not in taken))
    return table_id


def copy_rows(name: str, source: Database, old_id: str, target: Database, new_id: str) -> None:
    """Copy one table's rows of the SQL table `name`, except where the target already has the same key."""
    columns = [column for _, column, *_ in target.execute(f"PRAGMA table_info({name})") if column != "table_id"]
    rows = source.execute(
        f"SELECT ?, {', '.join(columns)} FROM {name} WHERE table_id = ? ORDER BY rowid", (new_id, old_id)
    )
    query = f"INSERT OR IGNORE INTO {name} (table_id, {', '.join(columns)}) VALUES (?{', ?' * len(columns)})"
    target.connection.executemany(query, rows)


def copy_history(source: Database, old_id: str, target: Database, new_id: str) -> None:
    """Copy a table's chases, steps and log. The steps get new ids, so no id in a file can spoil the target."""
    for name in ("chases", "parts"):
        copy_rows(name, source, old_id, target, new_id)
    new_ids: dict[int, int | None] = {}
    # A step's seq is greater than its parent's, so the steps that it names have been copied by then.
    query = "SELECT id, parent, opening, seq, dice, events, base, state FROM steps WHERE table_id = ? ORDER BY seq, id"
    for step_id, parent, opening, *rest in source.execute(query, (old_id,)):
        row = (new_id, new_ids.get(parent), new_ids.get(opening), *rest)
        new_ids[step_id] = target.execute("INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid
    query = "SELECT seq, at, sender, command_id, command, step, stands, events FROM log WHERE table_id = ? ORDER BY seq"
    target.connection.executemany(
        "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (new_id, *sent, new_ids.get(step), stands, events)
            for *sent, step, stands, events in source.execute(query, (old_id,))
        ),
    )


def _checked(copy: Path) -> Database:
    archive = None
    try:
        archive = database.connect(copy)
        if damage := damage_in(archive):
            raise sqlite3.DatabaseError(damage[0])
    except Exception as error:
        if archive:
            archive.close()
        if isinstance(error, sqlite3.DatabaseError):
            message = f"This file is damaged ({error}), so nothing was imported. Export it again."
            raise Refusal(Code.INVALID, message) from error
        raise
    return archive


def _copy(source: Database, old_id: str, target: Database, new_id: str) -> None:
    with source, target:
        # One snapshot and one transaction, since the service may be playing on either side.
        source.execute("BEGIN")
        row = source.execute("SELECT name, created, settings FROM tables WHERE id = ?", (old_id,)).fetchone()
        target.execute("INSERT INTO tables VALUES (?, ?, ?, ?)", (new_id, *row))
        for name in ("shelf", "portraits"):
            copy_rows(name, source, old_id, target, new_id)
        copy_history(source, old_id, target, new_id)
