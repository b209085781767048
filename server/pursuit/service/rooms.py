"""The sockets at one table, and which Foundry tab leads."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from threading import get_ident

from websockets.frames import CloseCode

from pursuit.engine.copying import replace
from pursuit.engine.errors import Code, Refusal
from pursuit.kit.shapes import EventData
from pursuit.language import tr
from pursuit.protocol.replies import Welcome
from pursuit.service.overlay_delay import OverlayDelay
from pursuit.service.peers import Message, Peer
from pursuit.service.updates import Update
from pursuit.tables.keys import Role
from pursuit.tables.rights import audience_of
from pursuit.tables.table import Table
from pursuit.views.audience import Audience
from pursuit.views.snapshot import Snapshot

MAX_SOCKETS = 200
MAX_BYTES_BUFFERED = 20_000_000


class Room:
    """Sends each change at a table to its peers. Call its methods on the event loop."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.peers: list[Peer] = []
        self._latest = Update(table.now)
        self.overlay_delay = OverlayDelay(self._latest, partial(self._send, Role.OVERLAY))
        self._lead: Peer | None = None
        self._turns = asyncio.Lock()
        self._loop, self._thread = asyncio.get_running_loop(), get_ident()
        table.listeners.append(self._changed)

    def enter(self, peer: Peer, since: int | None, welcome: Welcome) -> Callable[[Table], Message]:
        """Add a peer, which is sent nothing until `greet`. Raises `Refusal` if the room is full.

        Returns what makes its first update, with the events after `since`. That may be slow, and may run in a thread.
        """
        # A tab that comes back from sleep need not wait for its dead socket to time out, whether or not it leads.
        for stale in [other for other in self.peers if peer.foundry_tab and other.foundry_tab == peer.foundry_tab]:
            stale.close(CloseCode.NORMAL_CLOSURE, "This tab has reconnected.")
            self.peers.remove(stale)
            if stale is self._lead:
                self._lead = None
        if len(self.peers) >= MAX_SOCKETS:
            self._make_room(peer)
        self.peers.append(peer)
        if peer.foundry_tab and not self._lead:
            self._lead = peer
        snapshot = (self.overlay_delay.shown if peer.key.role is Role.OVERLAY else self._latest).snapshot
        audience = self._audience(peer)

        def first(table: Table) -> Message:
            missed = [] if since is None else table.events_since(since, snapshot.seq)
            return Update(snapshot, missed).first(audience, welcome, compress=peer.compress)

        return first

    def greet(self, peer: Peer, first: Message) -> None:
        """Send a peer its first update. That may hold a whole history, so those who leave theirs unread make way."""
        while sum(other.bytes_buffered for other in self.peers) > MAX_BYTES_BUFFERED:
            max(self.peers, key=lambda other: other.bytes_buffered).drop()
        peer.begin(first, self._turns)

    def leave(self, peer: Peer) -> None:
        """Remove a peer, if it is here. If it led, the Foundry tab that has been here longest takes over."""
        if peer in self.peers:
            self.peers.remove(peer)
        if peer is self._lead:
            self._lead = next((other for other in self.peers if other.foundry_tab and not other.closing), None)
            if lead := self._lead:
                lead.send(Update(self._latest.snapshot).message(Audience.LEAD, compress=lead.compress))
        self.review_ending()

    def review_ending(self) -> None:
        """Tell everyone if the latest chase's ending has left the overlays, or is back on one."""
        if (snapshot := self._with_ending(self._latest.snapshot)) is not self._latest.snapshot:
            self._broadcast(Update(snapshot))

    def close(self) -> None:
        """Let go of the table, so that it can leave memory."""
        self.table.listeners = []
        del self.table

    def _make_room(self, peer: Peer) -> None:
        """The key with the most sockets gives up its newest, so that no key can shut another out."""
        held = Counter(other.key.id for other in self.peers)
        others = [other for other in reversed(self.peers) if other.key.role is not Role.REFEREE]
        greediest = max(others, key=lambda other: held[other.key.id], default=None)
        if not greediest or (peer.key.role is not Role.REFEREE and held[greediest.key.id] <= held[peer.key.id] + 1):
            raise Refusal(
                Code.OVER_LIMIT, tr("This table is at its limit of {most} open pages. Close some.", most=MAX_SOCKETS)
            )
        greediest.close(CloseCode.TRY_AGAIN_LATER, "This table is full.")
        self.peers.remove(greediest)

    def _with_ending(self, snapshot: Snapshot) -> Snapshot:
        """Only an overlay knows how long an ending stays up, since it waits for its banners and a reload drops it."""
        record = snapshot.state.record
        shown = bool(record and record.over and any(peer.showing == record.id for peer in self.peers.copy()))
        return snapshot if shown == snapshot.ending_on_air else replace(snapshot, ending_on_air=shown)

    def _changed(self, snapshot: Snapshot, events: Sequence[EventData]) -> None:
        update = Update(self._with_ending(snapshot), events)
        if get_ident() == self._thread:
            self._broadcast(update)
            # A small table's messages and views are most of its memory, and are quick to build again.
            update.forget()
            return
        # The change was too slow for the event loop, and its messages may be too.
        for peer in self.peers.copy():
            update.message(self._audience(peer), compress=peer.compress)
        self._loop.call_soon_threadsafe(self._broadcast, update)

    def _broadcast(self, update: Update) -> None:
        self._send(Role.PLAYER, update)
        dice_3d = self._lead is not None and self._lead.throws_dice
        rolling = dice_3d and any("rolls" in event and "secret" not in event for event in update.events)
        self.overlay_delay.add(update, rolling=rolling)
        self._send(Role.REFEREE, update)
        self._latest = update
        # An overlay may have spoken while a thread made this update.
        self.review_ending()

    def _send(self, role: Role, update: Update) -> None:
        for peer in self.peers:
            if peer.key.role is role:
                peer.send(update.message(self._audience(peer), compress=peer.compress))

    def _audience(self, peer: Peer) -> Audience:
        return Audience.LEAD if peer is self._lead else audience_of(peer.key.role)
