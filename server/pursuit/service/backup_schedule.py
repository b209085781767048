"""When the service backs up its database."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from pursuit.tables import backups
from pursuit.tables.database import Database, storage_refusal

EVERY_SECONDS = 3600.0

_log = logging.getLogger(__name__)


@asynccontextmanager
async def backing_up(db: Database) -> AsyncIterator[None]:
    """While the block runs, take a backup each hour and at its end, if anything has changed since the last.

    One is also taken at once unless there is a recent one, for the sake of a service that is never stopped cleanly.
    """
    assert db.file
    stopping = asyncio.Event()
    overdue = backups.seconds_since_last(db.file.parent) > EVERY_SECONDS

    async def keep_up(saved: object) -> None:
        while True:
            last_time = stopping.is_set()
            if (changes := _changes(db)) != saved:
                await asyncio.to_thread(_take, db)
                saved = changes
            if last_time:
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), EVERY_SECONDS)

    task = asyncio.create_task(keep_up(None if overdue else _changes(db)))
    try:
        yield
    finally:
        stopping.set()
        await task


def _changes(db: Database) -> tuple[int, int]:
    """A value that differs after any write, by this thread or any other."""
    return db.connection.total_changes, db.execute("PRAGMA data_version").fetchone()[0]


def _take(db: Database) -> None:
    try:
        backups.take(db)
    except (OSError, sqlite3.DatabaseError) as error:
        _log.error("No backup could be taken. %s", storage_refusal(error).message)
