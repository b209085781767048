"""A small client for a table's socket.

async with connect("http://127.0.0.1:8642", table_id, key) as table:
    await table.send("run", who="ada")
    async for update in table:
        print(update["events"])
"""

import json
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from uuid import uuid4

from websockets.asyncio import client
from websockets.exceptions import ConnectionClosedOK

__all__ = ["Connection", "Refused", "connect"]

_MAX_UNWATCHED = 500


class Refused(Exception):
    """The service said no. `code` is stable, and `message` says what to do."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class Connection:
    """An open socket at a table. Iterate over it for every update, the first included. Use it from one task at a time.

    Until it is first iterated, it keeps only the latest 500 updates, so a program that only sends does not grow.
    """

    def __init__(self, socket: client.ClientConnection) -> None:
        self._socket = socket
        self._unread: deque[bytes] = deque(maxlen=_MAX_UNWATCHED)
        self.seq: int = 0
        """The newest `seq` received."""
        self.view: dict[str, Any] = {}
        """The newest view received."""

    async def send(self, action: str, **fields: Any) -> int:
        """Send a command and return its `seq`, or raise `Refused`. Pass the same `id` to retry one safely.

        If this is cancelled the command may still take effect, and its answer is ignored.
        """
        command = {"type": "command", "id": uuid4().hex, "action": action, **fields}
        await self._socket.send(json.dumps(command))
        while True:
            message = await self._receive()
            # A command so malformed that its id cannot be read is refused with none.
            if message["type"] in ("ack", "refused") and message["id"] in (command["id"], None):
                return int(_accepted(message)["seq"])

    async def __aiter__(self) -> AsyncIterator[dict[str, Any]]:
        if self._unread.maxlen:
            self._unread = deque(self._unread)
        while True:
            try:
                while not self._unread:
                    await self._receive()
            except ConnectionClosedOK:
                return
            yield json.loads(self._unread.popleft())

    async def _receive(self) -> dict[str, Any]:
        data = await self._socket.recv(decode=False)
        message: dict[str, Any] = json.loads(data)
        if message["type"] == "update":
            self.seq, self.view = message["seq"], message["view"]
            self._unread.append(data)
        return message


def _accepted(message: dict[str, Any]) -> dict[str, Any]:
    if message["type"] == "refused":
        raise Refused(message["error"]["code"], message["error"]["message"])
    return message


@asynccontextmanager
async def connect(address: str, table: str, key: str, *, since: int | None = None) -> AsyncIterator[Connection]:
    """Join a table at the service's http or https address. With `since`, the first update has the events missed."""
    url = f"ws{address.removeprefix('http').rstrip('/')}/api/v1/tables/{table}/ws"
    async with client.connect(url, max_size=None) as socket:
        await socket.send(json.dumps({"type": "hello", "key": key, "since": since}))
        connection = Connection(socket)
        _accepted(await connection._receive())
        yield connection
