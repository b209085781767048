"""Odds for tables in play. They are worked out in other processes, so that no command ever waits for them."""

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
from pursuit.engine.stamina import Winded
from pursuit.kit.chances import Prospect
from pursuit.kit.shapes import EventData
from pursuit.language import tr, tr_later, use_language
from pursuit.library.setups import Opening
from pursuit.odds.link import WorkerLink
from pursuit.protocol.replies import Forecast
from pursuit.registry import RULESETS
from pursuit.service.locks import KeyedLock
from pursuit.tables.table import Table
from pursuit.views import odds as words
from pursuit.views.draft import namesakes
from pursuit.views.narration import presenter_of
from pursuit.views.skill_notes import skill_notes
from pursuit.views.snapshot import Snapshot

WORKERS = 2
"""A table has one at a time, so another is always left for the rest. The second starts only when it is needed."""
MAX_FORECASTS = 4
"""Waiting at once, for one table."""
PATIENCE = 1.0
"""Seconds of solving for one table, after which the rest is simulated so that other tables get their turn."""
QUICK, THOROUGH = 0.25, 1.4
"""Seconds for the first answer of a forecast or a tuning, and for the one that refines it."""
NO_FORECAST = tr_later("The odds could not be worked out just now.")

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Watch:
    table: "weakref.ref[Table]"
    asked: int | None = None
    """The `seq` for which odds were last asked."""
    stale: bool = False
    updating: asyncio.Task[None] | None = None


async def _at_once(_table_id: str, work: Callable[[], None]) -> None:
    work()


class OddsScheduler:
    """`run` does some work with a table to itself, as `Dispatcher.run` does."""

    def __init__(self, run: Callable[[str, Callable[[], None]], Awaitable[None]] = _at_once) -> None:
        self._run = run
        self._workers = [WorkerLink() for _ in range(WORKERS)]
        self._idle = asyncio.LifoQueue[WorkerLink]()
        for worker in self._workers:
            self._idle.put_nowait(worker)
        self._tables = KeyedLock()
        self._busy: dict[str, WorkerLink] = {}
        """By table id."""
        self._updates: set[asyncio.Task[None]] = set()

    def warm_up(self) -> None:
        """Start the first worker now, so that the first forecast is as quick as the rest."""
        self._workers[-1].start()

    def watch(self, table: Table) -> None:
        """Keep this table's odds up to date, whenever it shows them. Call it with the event loop running."""
        watch, loop = _Watch(weakref.ref(table)), asyncio.get_running_loop()

        def listen(snapshot: Snapshot, _: Sequence[EventData]) -> None:
            # A table may change in another thread.
            if _shown(snapshot) or watch.asked is not None:
                loop.call_soon_threadsafe(self._changed, watch, snapshot)

        table.listeners.append(listen)
        self._changed(watch, table.now)

    async def forecast(self, table_id: str, opening: Opening, winded: Winded, *, thorough: bool = False) -> Forecast:
        """How each runner is likely to fare. Raises `Refusal` for a bad setup, or when too many are waiting."""
        runners = opening.players(winded)
        prospects = await self.ask(table_id, "forecast", opening, runners, thorough=thorough)
        return worded_forecast(opening, runners, prospects)

    async def ask(
        self,
        table_id: str,
        job: str,
        opening: Opening,
        runners: list[Participant],
        *arguments: object,
        thorough: bool = False,
    ) -> Any:
        """Run one of the worker's jobs on a chase that has not begun. Gives None if it fails.

        A `thorough` one takes longer, and so gives way to the table's next request, and raises `Refusal`.
        """
        opening.rules.start(runners, opening.pursuers, Dice())
        if self._tables.users(table_id) >= MAX_FORECASTS:
            raise Refusal(Code.TOO_FAST, tr("Other odds are being worked out. Wait a moment, and ask again."))
        request = opening.rules, runners, opening.pursuers, *arguments, THOROUGH if thorough else QUICK
        answer = await self._work(table_id, job, *request, gives_way=thorough)
        if thorough and answer is None:
            raise Refusal(Code.TOO_FAST, tr("The thorough odds were not finished. Wait a moment, and ask again."))
        return answer

    def close(self) -> None:
        for task in self._updates:
            task.cancel()
        for worker in self._workers:
            worker.close()

    async def _work(self, table_id: str, job: str, *arguments: object, gives_way: bool = False) -> Any:
        if table_id in self._busy:
            self._busy[table_id].interrupt()
        async with self._tables.held(table_id):
            if gives_way and self._tables.users(table_id) > 1:
                return None
            worker = self._busy[table_id] = await self._idle.get()
            try:
                return await worker.ask(job, *arguments, gives_way=gives_way)
            finally:
                self._idle.put_nowait(self._busy.pop(table_id))

    def _changed(self, watch: _Watch, snapshot: Snapshot) -> None:
        if not _shown(snapshot):
            watch.asked = None
        elif watch.asked != snapshot.seq:
            watch.asked, watch.stale = snapshot.seq, True
            if not watch.updating or watch.updating.done():
                watch.updating = asyncio.create_task(self._keep_up(watch))
                self._updates.add(watch.updating)
                watch.updating.add_done_callback(self._updates.discard)

    async def _keep_up(self, watch: _Watch) -> None:
        """One request at a time, made from the table as it then stands, so that only the newest is ever worked on."""
        while watch.stale:
            watch.stale = False
            try:
                await self._update(watch)
            except Exception:
                _log.exception("The odds could not be shown.")

    async def _update(self, watch: _Watch) -> None:
        if not (table := watch.table()) or not (record := _shown(now := table.now)):
            return
        use_language(now.language)
        if odds := await self._work(table.id, "odds_of", record.rules, record.chase, PATIENCE):
            await self._run(table.id, partial(table.show_odds, now.seq, words.on_the_card(record.chase, odds)))


def worded_forecast(opening: Opening, runners: list[Participant], prospects: Sequence[Prospect] | None) -> Forecast:
    """`prospects` are in roster order, or None if they could not be worked out."""
    wording = RULESETS[opening.rules.name].odds_words_for(opening.rules)
    notes = namesakes(runners) + skill_notes(opening.rules, runners, opening.pursuers)
    if not prospects:
        return {"lines": [tr(NO_FORECAST), *notes], "chances": {}, "notes": [tr(NO_FORECAST), *notes]}
    lines = words.warnings(wording, runners, prospects)
    return {"lines": lines + notes, "chances": words.in_brief(wording, runners, prospects), "notes": notes}


def _shown(snapshot: Snapshot) -> ChaseRecord | None:
    """The chase whose odds the players see."""
    record = snapshot.state.running if snapshot.settings["show_odds"] else None
    return record if record and presenter_of(record).shows_odds() else None
