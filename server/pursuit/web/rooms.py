"""The sockets at one table, and which Foundry tab leads."""

import asyncio
from collections.abc import Sequence

from aiohttp import WSCloseCode, WSMsgType, web

from pursuit.protocol import Json
from pursuit.rules.errors import Code, Refusal
from pursuit.tables.keys import Key
from pursuit.tables.rights import audience_of
from pursuit.tables.table import Table
from pursuit.views.moment import Audience, Moment
from pursuit.web.wire import encode

MOST_SOCKETS = 200
MOST_QUEUED = 256
KEY_REFUSED = 4401
"""The close code after which a client should not reconnect with the same key."""


class Guest:
    """One socket. It has its own queue, so a stalled reader delays nobody."""

    def __init__(self, socket: web.WebSocketResponse, key: Key, foundry_tab: str | None) -> None:
        self.key = key
        self.foundry_tab = foundry_tab
        self.dismissed = False
        self._socket = socket
        self._queue: asyncio.Queue[bytes] = asyncio.Queue(MOST_QUEUED)
        self._task = asyncio.create_task(self._deliver())

    def send(self, message: bytes) -> None:
        try:
            self._queue.put_nowait(message)
        except asyncio.QueueFull:
            self.dismiss(WSCloseCode.TRY_AGAIN_LATER, "Too far behind. Reconnect with `since`.")

    def dismiss(self, code: int, reason: str = "") -> None:
        if not self.dismissed:
            self.dismissed = True
            self._task.cancel()
            self._task = asyncio.create_task(self._close(code, reason))

    async def gone(self) -> None:
        self.dismiss(WSCloseCode.OK)
        await self._task

    async def _deliver(self) -> None:
        try:
            while True:
                await self._socket.send_frame(await self._queue.get(), WSMsgType.TEXT)
        except ConnectionError:
            pass  # The handler that reads this socket sees the same, and cleans up.

    async def _close(self, code: int, reason: str) -> None:
        await self._socket.close(code=code, message=reason.encode(), drain=False)


class Room:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.guests: list[Guest] = []
        self._lead: Guest | None = None
        table.listeners.append(self._broadcast)

    def enter(self, socket: web.WebSocketResponse, key: Key, since: int | None, foundry_tab: str | None) -> Guest:
        if len(self.guests) >= MOST_SOCKETS:
            raise Refusal(Code.OVER_LIMIT, f"This table is at its limit of {MOST_SOCKETS} sockets. Close some pages.")
        guest = Guest(socket, key, foundry_tab)
        self.guests.append(guest)
        # A tab that comes back from sleep need not wait for its dead socket to time out.
        if foundry_tab and (self._lead is None or self._lead.foundry_tab == foundry_tab):
            if self._lead:
                self._lead.dismiss(WSCloseCode.OK, "This tab has reconnected.")
            self._lead = guest
        self._greet(guest, [] if since is None else self.table.events_since(since))
        return guest

    def leave(self, guest: Guest) -> None:
        self.guests.remove(guest)
        if guest is self._lead:
            self._lead = next((other for other in self.guests if other.foundry_tab and not other.dismissed), None)
            if self._lead:
                self._greet(self._lead, [])

    def _greet(self, guest: Guest, events: Sequence[Json]) -> None:
        guest.send(_update(self.table.now, self._audience(guest), events))

    def _broadcast(self, moment: Moment, events: Sequence[Json]) -> None:
        encoded: dict[Audience, bytes] = {}
        for guest in self.guests:
            audience = self._audience(guest)
            if audience not in encoded:
                encoded[audience] = _update(moment, audience, events)
            guest.send(encoded[audience])

    def _audience(self, guest: Guest) -> Audience:
        return Audience.LEAD if guest is self._lead else audience_of(guest.key.role)


def _update(moment: Moment, audience: Audience, events: Sequence[Json]) -> bytes:
    return encode({"type": "update", **moment.answer(audience, events)})
