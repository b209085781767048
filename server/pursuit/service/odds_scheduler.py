"""Odds for tables in play. They are worked out in another process, so that no command ever waits for them."""

import asyncio
import logging
import weakref
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from pursuit.engine.chase import Participant
from pursuit.engine.dice import Dice
from pursuit.engine.errors import Code, Refusal
from pursuit.engine.records import ChaseRecord
from pursuit.engine.rest import Winded
from pursuit.kit.shapes import EventData
from pursuit.odds.link import WorkerLink
from pursuit.registry import RULESETS
from pursuit.tables.play import Opening
from pursuit.tables.table import Table
from pursuit.views import odds as words
from pursuit.views.draft import namesakes
from pursuit.views.narration import presenter_of
from pursuit.views.snapshot import Snapshot

MAX_FORECASTS = 4
"""Waiting at once, for all tables together."""
PATIENCE = 1.0
"""Seconds of solving for one table, after which the rest is simulated so that other tables get their turn."""
NO_FORECAST = "The odds could not be worked out just now."

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Watch:
    table: "weakref.ref[Table]"
    asked: int | None = None
    """The `seq` for which odds were last asked."""


async def _at_once(_table_id: str, work: Callable[[], None]) -> None:
    work()


class OddsScheduler:
    """`run` does some work with a table to itself, as `Dispatcher.run` does."""

    def __init__(self, run: Callable[[str, Callable[[], None]], Awaitable[None]] = _at_once) -> None:
        self._run = run
        self._worker = WorkerLink()
        self._waiting: dict[_Watch, None] = {}
        self._serving: asyncio.Task[None] | None = None
        self._forecasts = 0

    def watch(self, table: Table) -> None:
        """Keep this table's odds up to date, whenever it shows them. Call it with the event loop running."""
        watch, loop = _Watch(weakref.ref(table)), asyncio.get_running_loop()

        def listen(snapshot: Snapshot, _: Sequence[EventData]) -> None:
            # A table may change in another thread.
            if _shown(snapshot) or watch.asked is not None:
                loop.call_soon_threadsafe(self._changed, watch, snapshot)

        table.listeners.append(listen)
        self._changed(watch, table.now)

    async def forecast(self, opening: Opening, winded: Winded) -> list[str]:
        """One line for each runner, worst first. Raises `Refusal` for a bad setup, or when too many are waiting."""
        runners = opening.players(winded)
        prospects = await self.ask("forecast", opening, runners)
        lines = (
            words.warnings(RULESETS[opening.rules.name].odds_words, runners, prospects) if prospects else [NO_FORECAST]
        )
        return lines + namesakes(runners)

    async def ask(self, job: str, opening: Opening, runners: list[Participant], *arguments: object) -> Any:
        """Run one of the worker's jobs on a chase that has not begun. Gives None if it fails."""
        opening.rules.start(runners, opening.pursuers, Dice())
        if self._forecasts >= MAX_FORECASTS:
            raise Refusal(Code.TOO_FAST, "Other odds are being worked out. Wait a moment, and ask again.")
        self._forecasts += 1
        try:
            return await self._worker.ask(job, opening.rules, runners, opening.pursuers, *arguments)
        finally:
            self._forecasts -= 1

    def close(self) -> None:
        self._waiting.clear()
        if self._serving:
            self._serving.cancel()
        self._worker.close()

    def _changed(self, watch: _Watch, snapshot: Snapshot) -> None:
        if not _shown(snapshot):
            watch.asked = None
        elif watch.asked != snapshot.seq and not self._worker.closed:
            watch.asked, self._waiting[watch] = snapshot.seq, None
            if not self._serving or self._serving.done():
                self._serving = asyncio.create_task(self._serve())

    async def _serve(self) -> None:
        """One request at a time, made from the table as it then stands, so that only the newest is ever worked on."""
        while self._waiting:
            watch = next(iter(self._waiting))
            del self._waiting[watch]
            try:
                await self._update(watch)
            except Exception:
                _log.exception("The odds could not be shown.")

    async def _update(self, watch: _Watch) -> None:
        if not (table := watch.table()) or not (record := _shown(now := table.now)):
            return
        if odds := await self._worker.ask("odds_of", record.rules, record.chase, PATIENCE):
            await self._run(table.id, partial(table.show_odds, now.seq, words.on_the_card(record.chase, odds)))


def _shown(snapshot: Snapshot) -> ChaseRecord | None:
    """The chase whose odds the players see."""
    record = snapshot.state.running if snapshot.settings["show_odds"] else None
    return record if record and presenter_of(record).shows_odds() else None
