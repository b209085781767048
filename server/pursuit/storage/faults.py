"""What can go wrong with the database, and what to say about it."""

import sqlite3

from msgspec import DecodeError

from pursuit.engine.errors import Code, Refusal
from pursuit.language import tr, tr_later
from pursuit.storage.blobs import Damaged

RESTORE_ADVICE = "Stop Pursuit and run `pursuit restore`, which saves what it can and takes the rest from a backup."
_DAMAGED = tr_later("Its database is damaged, and has been left as it is.")

_DISK_FAULTS = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_BUSY")
# Only damage makes a row's key clash with another's, or a file end in the middle of a page.
_DATA_FAULTS = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_CONSTRAINT", "SQLITE_IOERR_SHORT_READ")


class CannotLock(sqlite3.OperationalError):
    """The lock on writing could not be taken. It is told as the SQLite error that means the same."""

    def __init__(self, cause: OSError) -> None:
        busy = isinstance(cause, TimeoutError)
        super().__init__("database is locked" if busy else cause.strerror)
        self.sqlite_errorname = "SQLITE_BUSY" if busy else "SQLITE_CANTOPEN"


def is_storage_fault(error: Exception) -> bool:
    """Whether the disk or the data is at fault, and not the program."""
    return isinstance(error, DecodeError) or _name(error).startswith(_DISK_FAULTS + _DATA_FAULTS)


def is_damage(error: Exception) -> bool:
    """Whether a failure of the store is in the data, and not in the disk or in getting at it."""
    on_disk = isinstance(error, OSError) or _name(error).startswith(_DISK_FAULTS)
    return _name(error).startswith(_DATA_FAULTS) or not on_disk


def fault_of(error: Exception) -> str:
    """What went wrong, in the reader's language unless the words are SQLite's or the system's."""
    return tr(error.fault, **error.values) if isinstance(error, Damaged) else str(error)


def screen_advice_on(error: Exception) -> tuple[str, ...]:
    """Sentences, still to be translated, on what to do about a failure of the store."""
    if is_damage(error):
        return _DAMAGED, tr_later("The referee can restore it from the console's Help tab.")
    if _name(error).startswith("SQLITE_BUSY"):
        return (tr_later("Another program is using its database. Stop any older Pursuit, or try again in a moment."),)
    return (tr_later("Check that the disk is not full and that the data folder can be written, then try again."),)


def advice_on(error: Exception) -> str:
    """The same for the log and the command line, in English."""
    if is_damage(error):
        return f"{_DAMAGED} `pursuit doctor` says where. {RESTORE_ADVICE}"
    return " ".join(screen_advice_on(error))


def storage_refusal(error: Exception) -> Refusal:
    """Refuse what the store could not do. Its `for_author` is logged, and so is always in English.

    SQLite has rolled back by now, and memory changes only after a commit, so play can go on once it is mended.
    """
    fact = tr_later("Pursuit cannot use its data ({fault}), so nothing was changed.")
    message = " ".join([tr(fact, fault=fault_of(error)), *map(tr, screen_advice_on(error))])
    return Refusal(Code.STORAGE, message, for_author=f"{fact.format(fault=error)} {advice_on(error)}")


def _name(error: Exception) -> str:
    return getattr(error, "sqlite_errorname", "")
