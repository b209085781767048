"""Opens the database in a data folder, making or upgrading it if need be."""

import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from filelock import FileLock

from pursuit.engine.errors import Code, Refusal
from pursuit.tables import backups
from pursuit.tables.database import FILE_NAME, RESTORE_ADVICE, VERSION, Database, connect, storage_refusal


def make_folder(folder: Path) -> None:
    """Make the folder if need be. It will hold keys, so it is made private, unless it has other things in it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not any(folder.iterdir()):
            with suppress(PermissionError):  # A mounted volume may be another user's. The file is private all the same.
                folder.chmod(0o700)
    except OSError as error:
        raise storage_refusal(error) from error


def open_folder(folder: Path) -> Database:
    """Return the folder's database, at the current version. Raises `Refusal` if it cannot be used."""
    make_folder(folder)
    file = folder / FILE_NAME
    try:
        with FileLock(folder / "opening.lock"), ExitStack() as on_failure:
            check_not_lost(folder)
            if not file.exists():
                _create(file)
            db = on_failure.enter_context(closing(connect(file)))
            if not (version := db.version()):
                raise _lost(f"{file} is empty")
            if version < VERSION:
                backups.keep_before_upgrade(db)
                db.migrate()
            db.connection.executescript("PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 5000000;")
            on_failure.pop_all()
            return db
    except (OSError, sqlite3.DatabaseError) as error:
        raise Refusal(Code.STORAGE, f"{storage_refusal(error).message} The file is {file}.") from error


def check_not_lost(folder: Path) -> None:
    """Raise `Refusal` if the folder once had a database, which is now emptied or gone."""
    file = folder / FILE_NAME
    if file.exists() and not file.stat().st_size:
        raise _lost(f"{file} is empty")
    if not file.exists() and backups.newest_first(folder):
        raise _lost(f"{file} is missing")


def _lost(fact: str) -> Refusal:
    afresh = "To start afresh instead, move the whole folder away."
    return Refusal(Code.STORAGE, f"{fact}, though tables were kept there. {RESTORE_ADVICE} {afresh}")


def _create(file: Path) -> None:
    """The file appears whole, so an empty one is never one that is about to be filled."""
    draft = file.with_name("new.tmp")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    with closing(connect(draft)) as db:
        db.migrate()
    for suffix in ("-wal", "-shm"):
        file.with_name(file.name + suffix).unlink(missing_ok=True)
    draft.replace(file)
