"""Opens the database in a data folder, making, upgrading or replacing it if need be."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from pursuit.engine.errors import Code, Refusal
from pursuit.language import tr
from pursuit.storage import backups
from pursuit.storage.database import FILE_NAME, VERSION, Database, connect, create
from pursuit.storage.faults import RESTORE_ADVICE, storage_refusal
from pursuit.storage.files import move

_NEXT = "next.sqlite3"
"""A whole database that is to take the place of the folder's. Whoever finds one there finishes the job."""
_FILES = [FILE_NAME + suffix for suffix in ("", "-wal", "-shm", "-journal")]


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
        with holding(folder), ExitStack() as on_failure:
            if not has_database(folder):
                create(draft := folder / "new.tmp").close()
                replace_database(folder, draft)
            db = on_failure.enter_context(closing(connect(file, folder / "writing.lock")))
            if db.version() < VERSION:
                db.check_layout()
                backups.keep_before_upgrade(db)
                db.migrate()
            db.connection.executescript("PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 5000000;")
            on_failure.pop_all()
            return db
    except (OSError, sqlite3.DatabaseError) as error:
        refusal, where = storage_refusal(error), tr("The file is {file}.", file=file)
        raise Refusal(Code.STORAGE, f"{refusal.message} {where}", for_author=f"{refusal.for_author} {where}") from error


@contextmanager
def holding(folder: Path) -> Iterator[bool]:
    """Keep other programs from opening the database while the block runs.

    A replacement that was cut short is finished first, and the block is told whether there was one.
    """
    with FileLock(folder / "opening.lock"):
        if resumed := is_being_replaced(folder):
            _finish_replacing(folder)
        yield resumed


def is_being_replaced(folder: Path) -> bool:
    return (folder / _NEXT).exists()


def has_database(folder: Path) -> bool:
    """Raises `Refusal` if the folder once had one, which is now emptied or gone."""
    file = folder / FILE_NAME
    if is_being_replaced(folder) or (file.exists() and file.stat().st_size):
        return True
    if file.exists() or backups.newest_first(folder):
        fact = f"{file} is {'empty' if file.exists() else 'missing'}, though tables were kept there."
        raise Refusal(Code.STORAGE, f"{fact} {RESTORE_ADVICE} To start afresh instead, move the whole folder away.")
    return False


def replace_database(folder: Path, draft: Path) -> Path | None:
    """Make `draft` the database of a folder that is being held. Returns the folder to which any old one was moved.

    The first rename decides it. If that fails nothing has changed, and after it `holding` finishes what is left.
    """
    move(draft, folder / _NEXT)
    return _finish_replacing(folder)


def start_afresh(folder: Path) -> Path:
    """Move the database and its backups into a new folder, and return that. Raises `Refusal` if it cannot."""
    set_aside = folder / f"replaced-{backups.timestamp(time.time())}"
    try:
        with holding(folder):
            set_aside.mkdir(mode=0o700)
            _move_all(folder, (*_FILES, backups.FOLDER), set_aside)
    except OSError as error:
        raise storage_refusal(error) from error
    return set_aside


def _move_all(folder: Path, names: Iterable[str], set_aside: Path) -> None:
    for old in (folder / name for name in names):
        if old.exists():
            set_aside.mkdir(mode=0o700, exist_ok=True)
            move(old, set_aside / old.name)


def _finish_replacing(folder: Path) -> Path | None:
    # The name is the same at each attempt, so that a database is not parted from its write-ahead log.
    set_aside = folder / f"replaced-{backups.timestamp((folder / _NEXT).stat().st_mtime)}"
    try:
        _move_all(folder, _FILES, set_aside)
        move(folder / _NEXT, folder / FILE_NAME)
    except OSError as error:
        fact = tr(
            "The new database is safe in {file}, but could not be put in place ({error}).",
            file=folder / _NEXT,
            error=error.strerror,
        )
        advice = tr("Close any program that is using that folder, and try again.")
        raise Refusal(Code.STORAGE, f"{fact} {advice}") from error
    return set_aside if set_aside.exists() else None
