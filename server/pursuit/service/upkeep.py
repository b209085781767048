"""What the service does for its database in the background: backups, checkpoints and freeing room."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from pursuit.language import tr_later
from pursuit.service.service import Service
from pursuit.storage import backups
from pursuit.storage.database import Database
from pursuit.storage.faults import advice_on, screen_advice_on
from pursuit.storage.listing import sweep

BACKUP_SECONDS = 3600.0
QUIET_SECONDS = 0.5

_DAMAGED = tr_later(
    "Part of Pursuit's data is damaged. You can play on. Afterwards, restore it from the console's Help tab."
)

_log = logging.getLogger(__name__)


@asynccontextmanager
async def keeping_up(service: Service) -> AsyncIterator[None]:
    """Look after the database while the block runs. It is checked and backed up at once, each hour, and at the end."""
    db, stopping = service.host.db, asyncio.Event()

    async def back_up_hourly() -> None:
        await _attempt(lambda: sweep(db))
        while not stopping.is_set():
            await service.warn(await asyncio.to_thread(_back_up, db))
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), BACKUP_SECONDS)

    hourly, checkpoints = asyncio.create_task(back_up_hourly()), asyncio.create_task(_checkpoint_when_quiet(db))
    try:
        yield
    finally:
        stopping.set()
        checkpoints.cancel()
        # First, since Windows ends a program a few seconds after its window is closed.
        await _attempt(db.checkpoint)
        await hourly
        await asyncio.to_thread(_back_up, db)


def _back_up(db: Database) -> tuple[str, ...]:
    """Return a warning for each table to translate, if there is cause. The log has the details."""
    try:
        damage = backups.take(db)
    except (OSError, sqlite3.DatabaseError) as error:
        _log.error("No backup could be taken (%s). %s", error, advice_on(error))
        return tr_later("No backup could be taken."), *screen_advice_on(error)
    if damage:
        _log.warning("%s The backups are sound. The fault: %s.", _DAMAGED, damage)
    return (_DAMAGED,) if damage else ()


async def _checkpoint_when_quiet(db: Database) -> None:
    """Keep everything in the database's own file, however the service comes to end."""
    log, before = Path(f"{db.file}-wal"), None
    while True:
        await asyncio.sleep(QUIET_SECONDS)
        with suppress(OSError, sqlite3.DatabaseError):  # The next backup meets the same fault, and tells of it.
            if (now := log.stat()).st_size and before == (before := (now.st_size, now.st_mtime_ns)):
                await asyncio.to_thread(db.checkpoint)


async def _attempt(work: Callable[[], None]) -> None:
    try:
        await asyncio.to_thread(work)
    except sqlite3.DatabaseError as error:
        _log.error("The database could not be tidied (%s). %s", error, advice_on(error))
