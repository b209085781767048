"""Replaces a data folder's database with a mended one, or one whose tables have gone back to a backup."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from pursuit.archives.checking import check_thoroughly
from pursuit.archives.exports import copy_contents
from pursuit.engine.errors import Code, Refusal
from pursuit.language import tr, tr_later, tr_n
from pursuit.library.hazard_files.rows import some
from pursuit.storage import backups, health
from pursuit.storage.data_folder import replace_database
from pursuit.storage.database import FILE_NAME, Database, connect, create
from pursuit.storage.faults import fault_of, is_damage, storage_refusal
from pursuit.storage.journal import Journal
from pursuit.storage.listing import table_name
from pursuit.storage.rows import CONTENTS, DeletedRow, HostRow, KeyRow, LogRow, PortraitRow, Row, ShelfRow, TableRow
from pursuit.storage.salvage import rebuild

_DOUBTS = {
    TableRow: tr_later(
        "The list of tables was damaged. A table's name and settings may be older ones, or it may be missing."
    ),
    LogRow: tr_later(
        "The history was damaged. If a table had played further than this, its later commands could not be read."
    ),
    ShelfRow: tr_later(
        "The saved chases, parties and hazard tables were damaged. Your latest changes to them may be missing."
    ),
    PortraitRow: tr_later("The portraits were damaged. Foundry sends them again at the next chase."),
}


class NothingLeft(Refusal):
    def __init__(self, data: Path) -> None:
        fact = tr_later("No table could be read, so nothing was changed.")
        advice = tr("You can start afresh, and then import any table that you have exported. The old files are kept.")
        super().__init__(
            Code.STORAGE,
            f"{tr(fact)} {advice}",
            for_author=f"{fact} To start afresh, move {data} away. `pursuit import` brings back an exported table.",
        )


@dataclass(frozen=True)
class RestoredTable:
    name: str
    commands: int
    lost: list[int]
    """The `seq` of each command that no file could give whole."""
    went_back: bool
    has_keys: bool


@dataclass(frozen=True)
class Draft:
    file: Path
    tables: list[RestoredTable]
    short: set[type[Row]]
    """The kinds of row that could not be read whole, and so may lack their latest changes."""


def damage_in_folder(data: Path) -> str | None:
    """Return what is wrong with a data folder's database, leaving it as it is. Raises `Refusal` if it is not ours."""
    file = data / FILE_NAME
    if not file.exists() or not file.stat().st_size:
        return tr("it is empty") if file.exists() else tr("it is missing")
    try:
        with TemporaryDirectory() as scratch:
            with closing(sqlite3.connect(file)) as stored:
                copied = backups.snapshot(stored, Path(scratch, "copy"))
            with closing(connect(copied)) as copy:
                check_thoroughly(copy)
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise storage_refusal(error) from error
        return fault_of(error)
    return None


def restore(data: Path, backup: Path | None, tell: Callable[[str], None]) -> None:
    """Replace a held folder's database with its `drafted` copy, and `tell` each line of the result."""
    try:
        with drafted(data, backup) as draft:
            # Told first, since another command may be the one that finishes the swap.
            for line in _summary(draft, going_back=bool(backup)):
                tell(line)
            set_aside = replace_database(data, draft.file)
    except (OSError, sqlite3.DatabaseError) as error:
        raise storage_refusal(error) from error
    if set_aside:
        tell(tr("The database as it was is in {folder}.", folder=set_aside))


@contextmanager
def drafted(data: Path, backup: Path | None = None) -> Iterator[Draft]:
    """Give a mended copy of a folder's database, in which each table that is in `backup` has gone back to it.

    The copy has been read back, and lasts while the block runs. Raises `Refusal` if no table can be read.
    """
    with TemporaryDirectory(dir=data, ignore_cleanup_errors=True) as scratch:
        with closing(create(file := Path(scratch, "draft"))) as db:
            short, earlier = rebuild(data / FILE_NAME, backups.newest_first(data), db), list[str]()
            if backup:
                earlier, also_short = _go_back(backup, db, Path(scratch, "earlier"))
                others = any(table.id not in earlier for table in db.select(TableRow))
                short = (short if others else short & {HostRow, KeyRow}) | (also_short - {HostRow, KeyRow})
            if not (tables := [_report(db, table, table.id in earlier) for table in db.select(TableRow)]):
                raise NothingLeft(data)
            health.check(db)
        yield Draft(file, tables, short)


def _go_back(backup: Path, db: Database, scratch: Path) -> tuple[list[str], set[type[Row]]]:
    """Put the backup's tables in `db`, leaving its keys as they are. Returns their ids, and what was not whole."""
    with closing(create(scratch)) as earlier, db.transaction():
        short, tables = rebuild(backup, [], earlier), earlier.select(TableRow)
        if not tables:
            raise Refusal(Code.INVALID, f"No table can be read from {backup}, so nothing was changed.")
        if len(tables) == 1 and not any([short, earlier.select(KeyRow), earlier.select(HostRow)]):
            advice = "To add its table beside your others, use `pursuit import`."
            raise Refusal(Code.INVALID, f"{backup} is an export, not a backup, so nothing was changed. {advice}")
        for table in tables:
            db.delete(DeletedRow, "id = ?", table.id)
            for kind in CONTENTS:
                db.delete(kind, "table_id = ?", table.id)
            db.insert(table, on_conflict="IGNORE")
            db.update(table, "id = ?", table.id)
            copy_contents(earlier, table.id, db, table.id)
    return [table.id for table in tables], short


def _report(db: Database, table: TableRow, went_back: bool) -> RestoredTable:
    journal, has_keys = Journal(db, table.id), bool(db.select(KeyRow, "table_id = ?", table.id))
    return RestoredTable(table_name(table), journal.last_seq(), journal.lost_after(0), went_back, has_keys)


def _summary(draft: Draft, *, going_back: bool) -> Iterator[str]:
    for table in draft.tables:
        yield tr_n("{name}: {n} command.", "{name}: {n} commands.", table.commands, name=table.name)
        yield from (f"  {remark}" for remark in _remarks(table, going_back=going_back))
    if KeyRow in draft.short:
        yield tr("The list of keys could not be trusted, so no old key works.")
    if HostRow in draft.short:
        yield tr("The host key is new.")
    yield from (tr(doubt) for kind, doubt in _DOUBTS.items() if kind in draft.short)


def _remarks(table: RestoredTable, *, going_back: bool) -> Iterator[str]:
    if going_back:
        # Only the command line can go back to a backup.
        yield "It is as it was in the backup." if table.went_back else "It is not in the backup, and stays."
    if table.lost:
        numbers = some(list(map(str, table.lost)))
        yield tr("These commands could not be read, and the rest are whole: {numbers}.", numbers=numbers)
    if not table.has_keys:
        yield tr("Its keys are new, so pair Foundry and hand out links again.")
