"""Whole copies of the database, in the data folder's `backups`."""

import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from pursuit.tables.blobs import Damaged
from pursuit.tables.database import Database

KEPT = 5
"""Besides those from before an upgrade, which are never deleted."""

_FOLDER = "backups"
_SUFFIX = ".sqlite3"
_BEFORE_UPGRADE = "-before-upgrade"


def newest_first(data: Path) -> list[Path]:
    return sorted((data / _FOLDER).glob(f"[0-9]*{_SUFFIX}"), reverse=True)


def seconds_since_last(data: Path) -> float:
    return min((time.time() - file.stat().st_mtime for file in newest_first(data)), default=float("inf"))


def timestamp() -> str:
    """The time in UTC, as a file's name that sorts in order and that Windows allows."""
    return f"{datetime.now(UTC):%Y-%m-%d-%H%M%S.%f}"[:-3]


def take(db: Database) -> None:
    """Add a backup and delete the oldest. Raises `Damaged` rather than let a damaged copy push out a sound one."""
    draft = _copy(db)
    with closing(sqlite3.connect(draft)) as copy:
        (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        draft.unlink()
        raise Damaged(verdict.splitlines()[-1])
    draft.replace(draft.with_name(timestamp() + _SUFFIX))
    for old in [file for file in newest_first(draft.parents[1]) if _BEFORE_UPGRADE not in file.name][KEPT:]:
        old.unlink()


def keep_before_upgrade(db: Database) -> None:
    """Keep the database as the older release left it, in place of the copy from any attempt that failed."""
    draft, suffix = _copy(db), f"{_BEFORE_UPGRADE}-from-{db.version()}{_SUFFIX}"
    earlier = list(draft.parent.glob(f"*{suffix}"))
    draft.replace(draft.with_name(timestamp() + suffix))
    for file in earlier:
        file.unlink()


def _copy(db: Database) -> Path:
    """Copy the database as it stands at one instant. Play goes on meanwhile."""
    assert db.file
    draft = db.file.parent / _FOLDER / "unfinished.tmp"
    draft.parent.mkdir(mode=0o700, exist_ok=True)
    for leftover in draft.parent.glob(f"{draft.name}*"):
        leftover.unlink()
    draft.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(draft)) as copy:
            db.connection.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE").fetchall()
    except sqlite3.DatabaseError:
        draft.unlink()
        raise
    return draft
