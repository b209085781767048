"""The sockets at one table, and which Foundry tab leads."""

from collections.abc import Sequence
from functools import partial

from aiohttp import WSCloseCode

from pursuit.protocol import Json
from pursuit.rules.errors import Code, Refusal
from pursuit.tables.keys import Role
from pursuit.tables.rights import audience_of
from pursuit.tables.table import Table
from pursuit.views.moment import Audience, Moment
from pursuit.web.curtain import Curtain
from pursuit.web.guests import Guest, framed

MOST_SOCKETS = 200


class Room:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.guests: list[Guest] = []
        self.curtain = Curtain(table.now, partial(self._send, Role.OVERLAY))
        self._lead: Guest | None = None
        table.listeners.append(self._broadcast)

    def enter(self, guest: Guest, since: int | None, welcome: Json) -> None:
        if len(self.guests) >= MOST_SOCKETS:
            raise Refusal(Code.OVER_LIMIT, f"This table is at its limit of {MOST_SOCKETS} sockets. Close some pages.")
        moment = self.curtain.shown if guest.key.role is Role.OVERLAY else self.table.now
        events = [] if since is None else self.table.events_since(since, moment.seq)
        self.guests.append(guest)
        # A tab that comes back from sleep need not wait for its dead socket to time out.
        if guest.foundry_tab and (self._lead is None or self._lead.foundry_tab == guest.foundry_tab):
            if self._lead:
                self._lead.dismiss(WSCloseCode.OK, "This tab has reconnected.")
            self._lead = guest
        guest.send(framed(_update(moment, self._audience(guest), events) | {"welcome": welcome}))

    def leave(self, guest: Guest) -> None:
        self.guests.remove(guest)
        if guest is self._lead:
            self._lead = next((other for other in self.guests if other.foundry_tab and not other.dismissed), None)
            if self._lead:
                self._lead.send(framed(_update(self.table.now, Audience.LEAD, [])))

    def close(self) -> None:
        """Let go of the table, which then leaves memory."""
        self.table.listeners.clear()
        del self.table

    def _broadcast(self, moment: Moment, events: Sequence[Json]) -> None:
        # Each audience's frame is built once, and the players' is on its way before the referee's is begun.
        frame = framed(_update(moment, Audience.PUBLIC, events))
        self._send(Role.PLAYER, frame)
        dice_3d = self._lead is not None and self._lead.throws_dice
        rolling = dice_3d and any("rolls" in event and "secret" not in event for event in events)
        self.curtain.pass_on(moment, frame, rolling=rolling)
        if self._lead:
            self._lead.send(framed(_update(moment, Audience.LEAD, events)))
        if any(guest.key.role is Role.REFEREE and guest is not self._lead for guest in self.guests):
            self._send(Role.REFEREE, framed(_update(moment, Audience.REFEREE, events)))

    def _send(self, role: Role, frame: bytes) -> None:
        for guest in self.guests:
            if guest.key.role is role and guest is not self._lead:
                guest.send(frame)

    def _audience(self, guest: Guest) -> Audience:
        return Audience.LEAD if guest is self._lead else audience_of(guest.key.role)


def _update(moment: Moment, audience: Audience, events: Sequence[Json]) -> Json:
    return {"type": "update", **moment.answer(audience, events)}
