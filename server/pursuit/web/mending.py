"""All that is served while the tables cannot be: a page that says why, and offers to restore them."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from aiohttp import web

from pursuit.archives import restoring
from pursuit.engine.errors import Code, Refusal
from pursuit.language import tr, tr_as, tr_later
from pursuit.language.formats import dated
from pursuit.protocol.host import Trouble, WayOn
from pursuit.storage import backups
from pursuit.storage.data_folder import holding, start_afresh
from pursuit.tables.keys import is_same
from pursuit.web import files
from pursuit.web.host_routes import HOST
from pursuit.web.wire import bearer, respond

_RESTORE = WayOn(action="restore", label=tr_later("Restore my tables", "button"))
_AFRESH = WayOn(action="afresh", label=tr_later("Start afresh", "button"))
_OPEN = WayOn(action="open", label=tr_later("Open the console", "button"))
_RETRY = WayOn(action="open", label=tr_later("Try again", "button"))
_PLAY_ON = WayOn(action="open", label=tr_later("Play on without restoring", "button"))
_QUIT = WayOn(action="quit", label=tr_later("Quit", "button"))


class Mending:
    """Mends the database in `data`, which nothing else may have open, for whoever has `key`.

    `fault` is why it would not open, or None if the host asked for this. `console` opens it, for the console's path.
    """

    def __init__(self, data: Path, key: str, fault: str | None, console: Callable[[], str]) -> None:
        self.key, self.done, self.plays_on = key, asyncio.Event(), False
        self._data, self._fault, self._console = data, fault, console
        self._shown: Trouble | None = None
        self._one_at_a_time = asyncio.Lock()

    def routes(self) -> list[web.AbstractRouteDef]:
        return [
            web.get("/", files.page("mending.html")),
            web.get("/console/{table}", _to_the_page),
            *files.assets(),
            web.get(f"{HOST}/trouble", self._answer),
            web.post(f"{HOST}/trouble/{{action}}", self._answer),
            web.route("*", "/{rest:.*}", _not_now),
        ]

    async def _answer(self, request: web.Request) -> web.Response:
        if not is_same(bearer(request), self.key):
            raise Refusal(
                Code.BAD_KEY, tr("Pursuit has stopped play to mend its data. Open Pursuit on its own computer.")
            )
        async with self._one_at_a_time:
            self._shown = self._shown or await asyncio.to_thread(self._diagnose)
            # A second tab, or a second click, is only shown how things stand.
            if (action := request.match_info.get("action")) in [way["action"] for way in self._shown["ways"]]:
                self._shown = await asyncio.to_thread(self._take, action)
                if not self._shown["ways"]:
                    self.plays_on = "console" in self._shown
                    self.done.set()
            return respond(self._shown)

    def _diagnose(self) -> Trouble:
        try:
            damage = restoring.damage_in_folder(self._data)
        except Refusal as refusal:
            return self._stopped(self._fault or refusal.message)
        if damage:
            lines = [
                tr("Pursuit cannot read all of the file in which it keeps them."),
                tr("Restoring keeps all that can still be read, takes the rest from backups, and deletes nothing."),
                *map(_dated, backups.newest_first(self._data)[:1]),
                tr("The folder is {folder}, and the fault is: {fault}.", folder=self._data, fault=damage),
            ]
            ways = _worded(_RESTORE, _QUIT) if self._why_shut() else _worded(_RESTORE, _PLAY_ON, _QUIT)
            return Trouble(title=tr("Your tables need restoring"), lines=lines, ways=ways)
        if self._fault:
            return self._stopped(self._fault)
        return Trouble(
            title=tr("Nothing needs restoring"), lines=[tr("Every table reads back whole.")], ways=_worded(_OPEN)
        )

    def _stopped(self, fault: str) -> Trouble:
        """A fault at launch was worded before any browser had asked, so it is met again if it can be."""
        lines = [self._why_shut() or fault]
        return Trouble(title=tr("Pursuit cannot open your tables"), lines=lines, ways=_worded(_RETRY, _QUIT))

    def _why_shut(self) -> str | None:
        try:
            self._console()
        except Refusal as refusal:
            return refusal.message
        return None

    def _take(self, action: str) -> Trouble:
        lines: list[str] = []
        try:
            match action:
                case "restore":
                    with holding(self._data):
                        restoring.restore(self._data, None, lines.append)
                    return Trouble(title=tr("Your tables are restored"), lines=lines, ways=_worded(_OPEN))
                case "afresh":
                    lines = [tr("The old files are in {folder}.", folder=start_afresh(self._data))]
                    return Trouble(title=tr("Pursuit has started afresh"), lines=lines, ways=_worded(_OPEN))
                case "open":
                    return Trouble(title=tr("Opening the console"), lines=[], ways=[], console=self._console())
            return Trouble(title=tr("Pursuit has stopped"), lines=[tr("You can close this tab.")], ways=[])
        except restoring.NothingLeft as refusal:
            return Trouble(title=tr("Nothing could be restored"), lines=[refusal.message], ways=_worded(_AFRESH, _QUIT))
        except Refusal as refusal:
            if action != "open":
                raise
            self._fault = refusal.message
            return self._diagnose()


def _worded(*ways: WayOn) -> list[WayOn]:
    return [WayOn(action=way["action"], label=tr_as("button", way["label"])) for way in ways]


def _dated(backup: Path) -> str:
    taken = dated(datetime.fromtimestamp(backup.stat().st_mtime), tr_as("date", "dd MMMM y, HH:mm"))
    return tr("The latest backup is from {date}.", date=taken)


async def _to_the_page(_: web.Request) -> web.Response:
    raise web.HTTPFound("../")


async def _not_now(_: web.Request) -> web.Response:
    raise Refusal(Code.STORAGE, tr("Pursuit has stopped play to mend its data. Try again when the referee says so."))
