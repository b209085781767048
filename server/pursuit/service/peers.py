"""One authenticated websocket at a table."""

import asyncio
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from websockets.frames import Opcode

from pursuit.protocol import Json
from pursuit.tables.keys import Key

MAX_BYTES_BEHIND = 1_000_000
KEY_REFUSED = 4401
"""The close code after which a client should not reconnect with the same key."""

_LARGE_BYTES = 100_000
_MESSAGE_OVERHEAD = 100
"""What a queued message costs besides its bytes, so that tiny ones cannot pile up uncounted."""


class Message(NamedTuple):
    """Encoded and ready to send, so that any number of peers can share it."""

    data: bytes
    opcode: Opcode = Opcode.TEXT


class Socket(Protocol):
    """What a peer needs of an open websocket."""

    @property
    def closed(self) -> bool: ...

    async def send_frame(self, message: bytes, opcode: Any) -> None: ...

    async def close(self, *, code: int, message: bytes, drain: bool) -> object: ...


class Peer:
    """A client that has said `hello` with a good key. What it is sent waits in a bounded queue until it can take it."""

    def __init__(self, socket: Socket, transport: asyncio.WriteTransport, key: Key, hello: Json) -> None:
        self.key = key
        self.foundry_tab: str | None = hello["foundry_tab"]
        self.throws_dice: bool = hello["dice_3d"]
        self.compress: bool = hello["compress"]
        self.language: str | None = hello["language"]
        """That of its browser, or of its Foundry."""
        self.world: str | None = None
        """The title of a Foundry tab's world."""
        self.showing: str | None = None
        """The id of the chase that an overlay says it has on screen."""
        self.bytes_behind = 0
        self._socket = socket
        self._transport = transport
        self._queue: asyncio.Queue[Message] = asyncio.Queue()
        self._largest = 0
        self._writing: asyncio.Task[None] | None = None
        self._closing: asyncio.Task[object] | None = None

    @property
    def closing(self) -> bool:
        return self._closing is not None or self._socket.closed or self._transport.is_closing()

    @property
    def bytes_buffered(self) -> int:
        """What has left the queue, and the network has yet to take. Unlike the queue, no other peer shares it."""
        return 0 if self._transport.is_closing() else self._transport.get_write_buffer_size()

    def begin(self, first: Message, turns: asyncio.Lock) -> None:
        """Send the first message, and then those that were queued while it was made.

        Of the peers that share `turns`, only one writes a large message in each turn of the event loop.
        """
        self._writing = asyncio.create_task(self._write(first, turns))

    def send(self, message: Message) -> None:
        """Queue a message, without waiting. A client that has fallen too far behind is dropped instead."""
        if self.closing:
            return
        size = len(message.data) + _MESSAGE_OVERHEAD
        # A very large chase has very large updates, and a healthy reader may be a few of them behind.
        self._largest = max(self._largest, size) if self.bytes_behind else size
        if self.bytes_behind > MAX_BYTES_BEHIND + 3 * self._largest:
            self.drop()
            return
        self.bytes_behind += size
        self._queue.put_nowait(message)

    def close(self, code: int, reason: str = "") -> None:
        """Begin the closing handshake. Nothing more is queued."""
        if self.bytes_buffered:
            self.drop()  # The handshake would wait for a client that may never read again.
        elif not self.closing:
            self._closing = asyncio.create_task(self._socket.close(code=code, message=reason.encode(), drain=False))

    def drop(self) -> None:
        """Cut the connection, with no handshake."""
        self._transport.abort()

    async def release(self) -> None:
        """Discard whatever is still unsent, and finish a handshake that `close` began."""
        if self._writing:
            self._writing.cancel()
        if self._transport.get_write_buffer_size():
            self.drop()
        if self._closing:
            await self._closing

    async def _write(self, message: Message, turns: asyncio.Lock) -> None:
        with suppress(ConnectionError):
            while True:
                if len(message.data) > _LARGE_BYTES:
                    async with turns:
                        await asyncio.sleep(0)
                await self._socket.send_frame(*message)
                del message  # Or every quiet socket would keep its last update in memory.
                message = await self._queue.get()
                self.bytes_behind -= len(message.data) + _MESSAGE_OVERHEAD
