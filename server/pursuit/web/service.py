"""What the routes and sockets share."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import web

from pursuit import __version__
from pursuit.tables.host import Host
from pursuit.tables.keys import Key
from pursuit.web.address import Address
from pursuit.web.guests import KEY_REFUSED, Guest
from pursuit.web.oracle import Oracle
from pursuit.web.rooms import Room


class Service:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.address = Address()
        self.oracle = Oracle()
        self.sockets: set[web.WebSocketResponse] = set()
        self.strangers: dict[web.WebSocketResponse, asyncio.Transport] = {}
        """The sockets that have yet to show a key, oldest first."""
        self.rooms: dict[str, Room] = {}
        """For the tables that have a socket."""

    @contextmanager
    def seated(self, guest: Guest, since: int | None) -> Iterator[None]:
        key = guest.key
        welcome = {"version": __version__, "table": self.host.name(key.table_id), "who": key.who}
        if (room := self.rooms.get(key.table_id)) is None:
            room = self.rooms[key.table_id] = Room(self.host.table(key))
            self.oracle.watch(room.table)
        try:
            room.enter(guest, since, welcome)
            yield
        finally:
            if guest in room.guests:
                room.leave(guest)
            if not room.guests:
                self.rooms.pop(key.table_id).close()

    def revoke(self, referee: Key, key_id: str) -> None:
        self.host.keyring.revoke(referee.table_id, key_id)
        for guest in self._guests(referee.table_id):
            if guest.key.id == key_id:
                guest.dismiss(KEY_REFUSED, "The referee has revoked this key.")

    def delete_table(self, table_id: str) -> None:
        self.host.delete_table(table_id)
        for guest in self._guests(table_id):
            guest.dismiss(KEY_REFUSED, "This table has been deleted.")

    def _guests(self, table_id: str) -> list[Guest]:
        return self.rooms[table_id].guests if table_id in self.rooms else []


SERVICE = web.AppKey("service", Service)
