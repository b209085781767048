"""Decides where a table's work runs, so that no table holds up another."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from pursuit.engine.errors import Code, Refusal
from pursuit.language import tr
from pursuit.service.locks import KeyedLock
from pursuit.tables.host import Host
from pursuit.tables.table import Table

THREADS = 3
SIDE_THREADS = 2
"""For work that uses no table. There are few, to bound its memory."""
MAX_SIDE_WORK = 4
"""Pieces of such work that one table may have running or waiting."""
LARGE_BYTES = 16_000
"""A message or a table's state past this size takes more than a few milliseconds to deal with."""
MAX_IDLE_TABLES = 64
MAX_IDLE_BYTES = 4_000_000

_Result = TypeVar("_Result")


class Dispatcher:
    """Runs each table's work one piece at a time, in order: quick work on the event loop, and slow work in a thread.

    A thread takes its caller's context, and so its language.
    """

    def __init__(self, host: Host) -> None:
        self._host = host
        self._threads = ThreadPoolExecutor(THREADS, "table")
        self._side_threads = ThreadPoolExecutor(SIDE_THREADS, "side")
        self._tables, self._side_work = KeyedLock(), KeyedLock()
        self.exclusive = self._tables.held
        """Waits for a table's earlier work, and holds back its later work while the block runs."""
        self._recent: dict[str, Table] = {}
        """The tables used last, oldest first. This saves reading one with no socket for each request."""

    def is_quick(self, table_id: str) -> bool:
        """Whether the caller may use the table at once, for a usual command or a look, up to its next `await`."""
        table = self._host.loaded(table_id)
        return table is not None and table.size <= LARGE_BYTES and not self._tables.users(table_id)

    async def run(self, table_id: str, work: Callable[[], _Result]) -> _Result:
        """Return `work()`, run in a thread while nothing else uses the table. It must not touch the event loop."""

        def holding_table() -> tuple[Table, _Result]:
            return self._host.load(table_id), work()

        async with self.exclusive(table_id):
            table, result = await self.in_thread(holding_table)
            self._keep(table)
            return result

    async def in_thread(self, work: Callable[[], _Result]) -> _Result:
        """Return `work()`, run in a thread. A database in memory cannot be shared, so with one it runs here."""
        if self._host.db.file is None:
            return work()
        return await asyncio.get_running_loop().run_in_executor(self._threads, copy_context().run, work)

    async def in_side_thread(self, work: Callable[[], _Result], table_id: str = "") -> _Result:
        """Return `work()`, which uses no table, run in a thread.

        The table that asked for it, if any, has one such thread at a time. Raises `Refusal` if it has too much waiting.
        """
        if table_id and self._side_work.users(table_id) >= MAX_SIDE_WORK:
            raise Refusal(
                Code.TOO_FAST, tr("This table has other large requests waiting. Wait a moment, and try again.")
            )
        async with self._side_work.held(table_id):
            return await asyncio.get_running_loop().run_in_executor(self._side_threads, copy_context().run, work)

    def forget(self, table_id: str) -> None:
        self._recent.pop(table_id, None)

    def close(self) -> None:
        """Finish the work that has begun, and drop the rest."""
        for threads in (self._threads, self._side_threads):
            threads.shutdown(cancel_futures=True)

    def _keep(self, table: Table) -> None:
        self.forget(table.id)
        self._recent[table.id] = table
        while len(recent := self._recent) > 1 and (
            len(recent) > MAX_IDLE_TABLES or sum(each.size for each in recent.values()) > MAX_IDLE_BYTES
        ):
            self.forget(next(iter(recent)))
