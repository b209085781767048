"""Odds for tables in play. They are worked out in another process, so that no command ever waits for them."""

import asyncio
import logging
import weakref
from collections.abc import Sequence
from dataclasses import dataclass, field

from pursuit.odds.link import WorkerLink
from pursuit.odds.recall import Recall
from pursuit.protocol import Json
from pursuit.protocol.participants import runner_from
from pursuit.rules.chase import check_cast
from pursuit.rules.errors import Code, Refusal
from pursuit.rules.rest import Winded
from pursuit.rules.scene import Scene
from pursuit.tables.play import Opening
from pursuit.tables.table import Table
from pursuit.views import odds as words
from pursuit.views.draft import namesakes
from pursuit.views.moment import Moment

MOST_FORECASTS = 4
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
    chase_id: str | None = None
    heard: int = 0
    recall: Recall = field(default_factory=Recall)


class Oracle:
    def __init__(self) -> None:
        self._worker = WorkerLink()
        self._waiting: dict[_Watch, None] = {}
        self._serving: asyncio.Task[None] | None = None
        self._forecasts = 0

    def watch(self, table: Table) -> None:
        """Keep this table's odds up to date, whenever it shows them. Call it with the event loop running."""
        watch = _Watch(weakref.ref(table))

        def listen(moment: Moment, _: Sequence[Json]) -> None:
            if not _shown(moment):
                watch.asked = None
            elif watch.asked != moment.seq and not self._worker.closed:
                watch.asked, self._waiting[watch] = moment.seq, None
                if not self._serving or self._serving.done():
                    self._serving = asyncio.get_running_loop().create_task(self._serve())

        table.listeners.append(listen)
        listen(table.now, ())

    async def forecast(self, opening: Opening, winded: Winded) -> list[str]:
        """One line for each runner, worst first. Raises `Refusal` for a bad cast, or when too many are waiting."""
        runners = [runner_from(fields, winded) for fields in opening.runners]
        check_cast(runners, opening.pursuers)
        if self._forecasts >= MOST_FORECASTS:
            raise Refusal(Code.TOO_FAST, "Other odds are being worked out. Wait a moment, and ask again.")
        self._forecasts += 1
        try:
            prospects = await self._worker.ask("forecast", opening.rules, runners, opening.pursuers)
        finally:
            self._forecasts -= 1
        lines = words.warnings(opening.rules.name, runners, prospects) if prospects else [NO_FORECAST]
        return lines + namesakes(runners)

    def close(self) -> None:
        self._waiting.clear()
        if self._serving:
            self._serving.cancel()
        self._worker.close()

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
        if not (table := watch.table()) or not (scene := _shown(table.now)):
            return
        seq = table.now.seq
        news = table.events_since(watch.heard) if watch.chase_id == scene.id else None
        if news is None or any(event["type"] in ("undo", "amend") for event in news):
            watch.recall = Recall(table.story())
        else:
            watch.recall.hear(news)
        watch.chase_id, watch.heard = scene.id, seq
        if odds := await self._worker.ask("odds_of", scene.rules, scene.chase, watch.recall.memories(), PATIENCE):
            table.show_odds(seq, words.on_the_card(scene.chase, odds))


def _shown(moment: Moment) -> Scene | None:
    """The chase whose odds the players see. A party on the road has none."""
    scene = moment.state.running if moment.settings["show_odds"] else None
    return scene if scene and all(runner.status != "travelling" for runner in scene.chase.runners) else None
