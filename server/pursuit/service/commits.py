"""Lets commands that arrive together wait for the disk once."""

import asyncio
from contextlib import suppress

from pursuit.storage.database import Database
from pursuit.tables.table import Pending, Receipt


class SharedCommits:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._batch: list[tuple[Pending, asyncio.Future[Receipt]]] = []

    async def commit(self, pending: Pending) -> Receipt:
        """Store a command with any others of this turn of the event loop, and announce it. Hold its table meanwhile."""
        loop = asyncio.get_running_loop()
        if not self._batch:
            loop.call_soon(self._commit_batch)
        receipt: asyncio.Future[Receipt] = loop.create_future()
        self._batch.append((pending, receipt))
        return await receipt

    def _commit_batch(self) -> None:
        batch, self._batch = [each for each in self._batch if not each[1].cancelled()], []
        stored = False
        # If they cannot all be stored, each is tried alone, so that one table's fault refuses no other's command.
        with suppress(Exception):
            if len(batch) > 1:
                self._db.insert(*(row for pending, _ in batch for row in pending.rows))
                stored = True
        for pending, receipt in batch:
            try:
                if not stored:
                    self._db.insert(*pending.rows)
                receipt.set_result(pending.announce())
            except Exception as error:
                receipt.set_exception(error)
