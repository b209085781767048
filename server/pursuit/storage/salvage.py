"""Builds a sound database from the rows that can still be read of a damaged one, and of its backups."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from pursuit.language import in_language, tr
from pursuit.storage.damaged_file import DamagedFile
from pursuit.storage.database import Database
from pursuit.storage.gaps import find_gaps
from pursuit.storage.listing import table_language
from pursuit.storage.rows import CONTENTS, KEYS_AND_CONTENTS, DeletedRow, HostRow, KeyRow, Row, TableRow

_FROM_ANY_SOURCE: tuple[type[Row], ...] = (DeletedRow, TableRow, *CONTENTS)


def rebuild(file: Path, backups: Sequence[Path], target: Database) -> set[type[Row]]:
    """Fill an empty `target` from `file`, and from `backups`, newest first, where `file` falls short.

    No key comes from a backup, where it may have been revoked since. Returns the kinds of row that `file` could not
    give whole. The files are left as they are.
    """
    assert target.file
    with TemporaryDirectory(dir=target.file.parent) as scratch, ExitStack() as stack, target.transaction():
        own = [DamagedFile(file, Path(scratch)), DamagedFile(file, Path(scratch), new_schema=True)]
        older = [DamagedFile(backup, Path(scratch)) for backup in backups]
        for source in own + older:
            stack.enter_context(closing(source))
        short: set[type[Row]] = set()
        for kind in _FROM_ANY_SOURCE:
            if not _copy(kind, own, target):
                short.add(kind)
                _copy(kind, older, target)
        short |= {kind for kind in (HostRow, KeyRow) if not _copy_trusted(kind, own, target)}
        _settle_tables(target, unlisted=TableRow in short)
    return short


def _copy(kind: type[Row], sources: Sequence[DamagedFile], target: Database) -> bool:
    """Add the rows that `target` lacks, and return whether a source had them all.

    It stops at that source, since an older one could only bring back what was deleted.
    """
    for source in sources:
        copies = source.read(kind)
        for copy in sorted(copies, key=lambda copy: not copy.whole):
            target.insert(*copy.rows, on_conflict="IGNORE")
        if any(copy.whole for copy in copies):
            return True
    return False


def _copy_trusted(kind: type[Row], sources: Sequence[DamagedFile], target: Database) -> bool:
    """Add the rows of a list that is whole, and on which its whole copies agree. Returns whether there was one."""
    for source in sources:
        if (whole := [copy.rows for copy in source.read(kind) if copy.whole]) and whole[0] == whole[-1]:
            target.insert(*whole[0])
            return True
    return False


def _settle_tables(db: Database, *, unlisted: bool) -> None:
    """Drop what belongs to no table, and close the gaps in the rest. If tables may be `unlisted`, list them first."""
    if unlisted:
        owners = " UNION ".join(f"SELECT table_id FROM {kind.sql_table}" for kind in KEYS_AND_CONTENTS)
        found = [TableRow(table_id, tr("Recovered table"), 0.0, None) for (table_id,) in db.execute(owners)]
        db.insert(*found, on_conflict="IGNORE")
    db.delete(TableRow, "id IN (SELECT id FROM deleted)")
    for kind in KEYS_AND_CONTENTS:
        db.delete(kind, "table_id NOT IN (SELECT id FROM tables)")
    for table in db.select(TableRow):
        with in_language(table_language(table)):
            find_gaps(db, table.id, decoding=True).close(db)
