"""A table in a file of its own. The file is a database like the service's, so the same migrations keep it readable."""

import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory

from pursuit.rules.errors import Code, Refusal
from pursuit.tables import database
from pursuit.tables.health import damage_in
from pursuit.tables.host import Host, new_table_id

_CARRIED = {
    "shelf": "kind, handle, name, body",
    "portraits": "name, png",
    "chases": "id, ruleset, options",
    "steps": "id, parent, seq, dice, events, state",
    "log": "seq, at, sender, command_id, command, step, stands, events",
}
"""Besides the table's own row. Keys and pairing codes stay behind."""
_STEP_IDS = {"steps": ("id", "parent"), "log": ("step",)}


def export_table(host: Host, table_id: str, file: Path) -> None:
    """The file appears whole or not at all."""
    with TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, database.FILE_NAME)
        with closing(database.prepare(sqlite3.connect(draft))) as archive:
            _copy(host.db, table_id, archive, table_id)
            archive.execute("PRAGMA journal_mode = DELETE")
        draft.replace(file)


def import_table(host: Host, file: Path) -> str:
    """Adds the file's table beside the others, and returns its new id. The file itself is only read."""
    with TemporaryDirectory() as folder, closing(_opened(file, Path(folder))) as archive:
        ids = [table_id for (table_id,) in archive.execute("SELECT id FROM tables")]
        if len(ids) != 1:
            raise Refusal(Code.INVALID, f"This file holds {len(ids)} tables, not one. Make it with `pursuit export`.")
        table_id, taken = new_table_id(), set(host.names().values())
        _copy(archive, ids[0], host.db, table_id)
    if (name := host.name(table_id)) in taken:
        host.rename(table_id, next(free for number in count(2) if (free := f"{name} ({number})") not in taken))
    return table_id


def _opened(file: Path, folder: Path) -> sqlite3.Connection:
    with file.open("rb") as stream:
        if not database.is_ours(stream.read(database.HEADER_BYTES)):
            raise Refusal(Code.INVALID, "This file was not made by `pursuit export`. Choose one that ends in .pursuit.")
    copy = Path(copyfile(file, folder / database.FILE_NAME))
    archive = sqlite3.connect(copy)
    try:
        damage = damage_in(database.prepare(archive))
    except sqlite3.DatabaseError as error:
        damage = [str(error)]
    if damage:
        archive.close()
        raise Refusal(Code.INVALID, f"This file is damaged ({damage[0]}), so nothing was imported. Export it again.")
    return archive


def _copy(source: sqlite3.Connection, old_id: str, target: sqlite3.Connection, new_id: str) -> None:
    with source, target:
        # One snapshot and one transaction, since the service may be playing on either side.
        source.execute("BEGIN")
        target.execute("BEGIN IMMEDIATE")
        row = source.execute("SELECT name, created, settings FROM tables WHERE id = ?", (old_id,)).fetchone()
        target.execute("INSERT INTO tables VALUES (?, ?, ?, ?)", (new_id, *row))
        (first,) = source.execute("SELECT coalesce(min(id), 1) FROM steps WHERE table_id = ?", (old_id,)).fetchone()
        (free,) = target.execute("SELECT coalesce(max(id), 0) + 1 FROM steps").fetchone()
        for name, listed in _CARRIED.items():
            columns = [f"{each} + :shift" if each in _STEP_IDS.get(name, ()) else each for each in listed.split(", ")]
            rows = source.execute(
                f"SELECT :new, {', '.join(columns)} FROM {name} WHERE table_id = :old ORDER BY rowid",
                {"new": new_id, "old": old_id, "shift": free - first},
            )
            target.executemany(f"INSERT INTO {name} (table_id, {listed}) VALUES (?{', ?' * len(columns)})", rows)
