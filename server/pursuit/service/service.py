"""Everything that a client can ask, whatever carries the request."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeVar, TypeVarTuple

from pursuit import __version__
from pursuit.characters.roster import names_of
from pursuit.engine.errors import Code, Refusal
from pursuit.language import tr
from pursuit.language.catalogues import best_of
from pursuit.protocol import Json
from pursuit.protocol.editor import PrintedChase
from pursuit.protocol.replies import Welcome
from pursuit.service.address import Address
from pursuit.service.commits import SharedCommits
from pursuit.service.dispatcher import LARGE_BYTES, Dispatcher
from pursuit.service.odds_scheduler import OddsScheduler
from pursuit.service.peers import KEY_REFUSED, Peer
from pursuit.service.rooms import Room
from pursuit.storage import listing
from pursuit.tables.host import Host
from pursuit.tables.keys import Key, Role
from pursuit.tables.table import Receipt, Table

_SLOW_ACTIONS = ("start", "undo", "amend")
"""These read the library or the history, whose size the table's own says nothing about."""

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")


@dataclass
class HeldReading:
    """A printed chase on its way to the editor, which may be in another browser than Foundry is, and back."""

    id: str
    chases: list[PrintedChase]
    chosen: str | None = None


class Service:
    """A host's tables, with the sockets and background work that serving them takes.

    Any method that takes a key raises `Refusal` if the key is revoked while it waits for the table.
    """

    def __init__(self, host: Host) -> None:
        self.host = host
        self.address = Address()
        self.listen_on: Callable[[str], Awaitable[None]] | None = None
        """Moves the service to another of this computer's addresses, once it is listening."""
        self.stop_requests: asyncio.Queue[Literal["quit", "mend"]] = asyncio.Queue()
        """From the host, for whoever started the service."""
        self.dispatcher = Dispatcher(host)
        self.odds_scheduler = OddsScheduler(self.dispatcher.run)
        self.rooms: dict[str, Room] = {}
        """By id, for the tables that have a socket."""
        self.printed: dict[str, HeldReading] = {}
        """By table, the latest. It is never stored."""
        self._commits = SharedCommits(host.db)

    async def command(self, key: Key, body: Json, size: int, reply: Callable[[Receipt], _Result]) -> _Result:
        """Submit a command that came in `size` bytes, and return what `reply` makes of its receipt."""
        slow = size > LARGE_BYTES or (isinstance(body, dict) and body.get("action") in _SLOW_ACTIONS)
        if slow or not self.dispatcher.is_quick(key.table_id):
            return await self.with_table(key, lambda table: reply(table.submit(key, body)))
        async with self.dispatcher.exclusive(key.table_id):
            return reply(await self._commits.commit(self.host.table(key).prepare(key, body)))

    async def with_table(self, key: Key, work: Callable[[Table], _Result], *, slow: bool = True) -> _Result:
        """Return `work(table)`, with the table to itself. It may be run in a thread, and always is if it is `slow`."""
        if not slow and self.dispatcher.is_quick(key.table_id):
            return work(self.host.table(key))
        return await self.dispatcher.run(key.table_id, lambda: work(self.host.table(self._still_good(key))))

    async def offload(self, key: Key, work: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Return `work(*arguments)`, run in a thread while every table, the key's included, plays on.

        `work` touches no table. Whatever it raises is raised here, and so is `Refusal` if too much work is waiting.
        """
        result = await self.dispatcher.in_side_thread(partial(work, *arguments), key.table_id)
        self._still_good(key)
        return result

    @asynccontextmanager
    async def joined(self, peer: Peer, since: int | None) -> AsyncIterator[None]:
        """Send a peer its table's updates while the block runs. Raises `Refusal` if it may not join."""
        key = peer.key
        if peer.foundry_tab and key.role is not Role.REFEREE:
            raise Refusal(Code.FORBIDDEN, tr("Only the referee's Foundry tab can lead. Leave out `foundry_tab`."))
        self.host.admit_read(key)
        if key.role is Role.REFEREE and (spoken := peer.language):
            await self.with_table(key, lambda table: table.suggest_language(best_of([spoken])))
        # A player's names may have to be looked for in earlier chases.
        names = await self.with_table(key, lambda table: names_of(table, key.who), slow=bool(key.who))
        async with self.dispatcher.exclusive(key.table_id):
            self._still_good(key)
            welcome = Welcome(version=__version__, table=self.host.name(key.table_id), who=key.who, names=names)
            if (room := self.rooms.get(key.table_id)) is None:
                room = self.rooms[key.table_id] = Room(self.host.table(key))
                self.odds_scheduler.watch(room.table)
            first = room.enter(peer, since, welcome)
        try:
            room.greet(peer, await self.with_table(key, first, slow=since is not None))
            yield
        finally:
            room.leave(peer)
            if not room.peers and self.rooms.get(key.table_id) is room:
                self.rooms.pop(key.table_id).close()
            await peer.release()

    def peers(self, table_id: str) -> list[Peer]:
        return self.rooms[table_id].peers if table_id in self.rooms else []

    def revoke(self, referee: Key, key_id: str) -> None:
        """Revoke one of the referee's table's keys, and close its sockets."""
        self.host.keyring.revoke(referee.table_id, key_id)
        for peer in self.peers(referee.table_id):
            if peer.key.id == key_id:
                peer.close(KEY_REFUSED, "The referee has revoked this key.")

    async def delete_table(self, table_id: str) -> None:
        """Delete a table, and close its sockets."""
        async with self.dispatcher.exclusive(table_id):
            listing.delete_table(self.host.db, table_id)
            self.dispatcher.forget(table_id)
            self.printed.pop(table_id, None)
            for peer in self.peers(table_id):
                peer.close(KEY_REFUSED, "This table has been deleted.")
        with suppress(sqlite3.DatabaseError):  # The table is gone all the same, and the next start frees its room.
            await self.dispatcher.in_thread(partial(listing.sweep, self.host.db))

    async def warn(self, warning: tuple[str, ...]) -> None:
        """Keep these sentences, marked with `tr_later`, on every referee's desk. With none, the line is taken away."""
        if warning == self.host.warning:
            return
        self.host.warning = warning
        for table_id in self.host.loaded_ids():
            async with self.dispatcher.exclusive(table_id):
                if table := self.host.loaded(table_id):
                    table.warn(warning)

    def close(self) -> None:
        """Stop all background work."""
        self.odds_scheduler.close()
        self.dispatcher.close()

    def _still_good(self, key: Key) -> Key:
        return self.host.keyring.find(key.table_id, key.secret)
