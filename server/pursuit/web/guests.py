"""One socket at a table."""

import asyncio

from aiohttp import web
from websockets.frames import Frame, Opcode

from pursuit.protocol import Json
from pursuit.tables.keys import Key
from pursuit.web.wire import encode

MOST_BYTES_BEHIND = 1_000_000
KEY_REFUSED = 4401
"""The close code after which a client should not reconnect with the same key."""


def framed(message: Json) -> bytes:
    """A message ready for the wire. A server's frames are not masked, so the same bytes serve every socket."""
    return Frame(Opcode.TEXT, encode(message)).serialize(mask=False)


class Guest:
    """Sending never waits. The transport queues what the reader has not taken, up to a limit."""

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport, key: Key, hello: Json) -> None:
        self.key = key
        self.foundry_tab: str | None = hello["foundry_tab"]
        self.throws_dice: bool = hello["dice_3d"]
        self._socket = socket
        self._transport = transport
        self._closing: asyncio.Task[bool] | None = None

    @property
    def dismissed(self) -> bool:
        return self._closing is not None or self._socket.closed or self._transport.is_closing()

    def send(self, frame: bytes) -> None:
        if self.dismissed:
            return
        # A very large chase has very large updates, and a healthy reader may be a few of them behind.
        if self._transport.get_write_buffer_size() > MOST_BYTES_BEHIND + 3 * len(frame):
            self._transport.abort()
        else:
            self._transport.write(frame)

    def dismiss(self, code: int, reason: str = "") -> None:
        if not self.dismissed:
            self._closing = asyncio.create_task(self._socket.close(code=code, message=reason.encode(), drain=False))

    async def gone(self) -> None:
        if self._closing:
            await self._closing
