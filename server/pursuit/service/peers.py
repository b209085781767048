"""One authenticated websocket at a table."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from pursuit.protocol import Json
from pursuit.service.frames import Message
from pursuit.tables.keys import Key

MAX_BYTES_BEHIND = 1_000_000
KEY_REFUSED = 4401
"""The close code after which a client should not reconnect with the same key."""

_FRAME_OVERHEAD = 100
"""What a queued frame costs besides its bytes, so that tiny ones cannot pile up uncounted."""
_log = logging.getLogger(__name__)


class Socket(Protocol):
    @property
    def closed(self) -> bool: ...

    async def close(self, *, code: int, message: bytes, drain: bool) -> object: ...


@dataclass(frozen=True)
class Channel:
    """What a peer needs of an open websocket."""

    socket: Socket
    transport: asyncio.Transport
    drain: Callable[[], Awaitable[None]]
    """Waits until the transport has room for more."""


class Peer:
    """A client that has said `hello` with a good key.

    Sending never waits. What the client has yet to read is queued as frames that all peers share.
    """

    def __init__(self, channel: Channel, key: Key, hello: Json) -> None:
        self.key = key
        self.foundry_tab: str | None = hello["foundry_tab"]
        self.throws_dice: bool = hello["dice_3d"]
        self.compress: bool = hello["compress"]
        self.bytes_behind = 0
        self._channel = channel
        self._queue: deque[bytes] = deque()
        self._largest = 0
        self._writers = asyncio.Semaphore()
        self._writing: asyncio.Task[None] | None = None
        self._closing: asyncio.Task[object] | None = None

    @property
    def closing(self) -> bool:
        return self._closing is not None or self._channel.socket.closed or self._channel.transport.is_closing()

    def begin(self, frames: AsyncIterator[bytes], writers: asyncio.Semaphore) -> None:
        """Send the first message, as fast as the client reads it. Later messages wait behind it.

        `writers` limits how many of a table's peers write a queued frame in one turn of the event loop.
        """
        self._writers = writers
        self._writing = asyncio.create_task(self._write(frames))

    def send(self, message: Message, *, compress: bool = False) -> None:
        """Send or queue a message. A client that has fallen too far behind is dropped instead."""
        if self.closing:
            return
        frames, transport = message.frames(compress=compress), self._channel.transport
        if not self._writing and len(frames) == 1 and not transport.get_write_buffer_size():
            transport.write(frames[0])
            return
        size = sum(len(frame) + _FRAME_OVERHEAD for frame in frames)
        # A very large chase has very large updates, and a healthy reader may be a few of them behind.
        self._largest = max(self._largest, size)
        if self.bytes_behind > MAX_BYTES_BEHIND + 3 * self._largest:
            transport.abort()
            return
        self._queue += frames
        self.bytes_behind += size
        self._writing = self._writing or asyncio.create_task(self._write())

    def close(self, code: int, reason: str = "") -> None:
        """Begin the closing handshake. Nothing more is sent."""
        if not self.closing:
            closing = self._channel.socket.close(code=code, message=reason.encode(), drain=False)
            self._closing = asyncio.create_task(closing)

    async def release(self) -> None:
        """Finish a handshake that `close` began, and discard whatever is still unsent."""
        if self._writing:
            self._writing.cancel()
        if self._closing:
            await self._closing
        if self._channel.transport.get_write_buffer_size():
            self._channel.transport.abort()

    async def _write(self, first: AsyncIterator[bytes] | None = None) -> None:
        try:
            with suppress(ConnectionError):
                if first:
                    async for frame in first:
                        await self._write_frame(frame)
                while self._queue:
                    frame = self._queue.popleft()
                    self.bytes_behind -= len(frame) + _FRAME_OVERHEAD
                    await self._write_frame(frame)
                self._writing, self._largest = None, 0
        except Exception:
            # Half a message has gone, so there is no way left to say so.
            _log.exception("A client could not be sent the events that it had missed.")
            self._channel.transport.abort()

    async def _write_frame(self, frame: bytes) -> None:
        await self._channel.drain()
        async with self._writers:
            if self.closing:
                raise ConnectionResetError
            self._channel.transport.write(frame)
            await asyncio.sleep(0)
