"""What the routes and sockets share."""

from aiohttp import web

from pursuit.tables.host import Host
from pursuit.tables.keys import Key
from pursuit.web.rooms import KEY_REFUSED, Room


class Service:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.sockets: set[web.WebSocketResponse] = set()
        self._rooms: dict[str, Room] = {}

    def room(self, key: Key) -> Room:
        if key.table_id not in self._rooms:
            self._rooms[key.table_id] = Room(self.host.table(key))
        return self._rooms[key.table_id]

    def revoke(self, referee: Key, key_id: str) -> None:
        self.host.keyring.revoke(referee.table_id, key_id)
        for guest in self.room(referee).guests:
            if guest.key.id == key_id:
                guest.dismiss(KEY_REFUSED, "The referee has revoked this key.")


SERVICE = web.AppKey("service", Service)
