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


class Refused(Exception):
    """The service said no. `code` is stable, and `message` says what to do."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class Connection:
    """Iterate over it for every update, the first included. Use it from one task at a time."""

    def __init__(self, socket: client.ClientConnection) -> None:
        self._socket = socket
        self._unread: deque[dict[str, Any]] = deque()
        self.seq: int = 0
        """The newest `seq` received."""
        self.view: dict[str, Any] = {}
        """The newest view received."""

    async def send(self, action: str, **fields: Any) -> int:
        """Send a command and return its `seq`, or raise `Refused`. Pass the same `id` to retry one safely."""
        await self._socket.send(json.dumps({"type": "command", "id": uuid4().hex, "action": action, **fields}))
        while (message := await self._receive())["type"] != "ack":
            pass
        return int(message["seq"])

    async def __aiter__(self) -> AsyncIterator[dict[str, Any]]:
        while True:
            try:
                while not self._unread:
                    await self._receive()
            except ConnectionClosedOK:
                return
            yield self._unread.popleft()

    async def _receive(self) -> dict[str, Any]:
        message: dict[str, Any] = json.loads(await self._socket.recv())
        if message["type"] == "refused":
            raise Refused(message["error"]["code"], message["error"]["message"])
        if message["type"] == "update":
            self.seq, self.view = message["seq"], message["view"]
            self._unread.append(message)
        return message


@asynccontextmanager
async def connect(address: str, table: str, key: str, *, since: int | None = None) -> AsyncIterator[Connection]:
    """Join a table at the service's http or https address. With `since`, the first update has the events missed."""
    url = f"ws{address.removeprefix('http').rstrip('/')}/api/v1/tables/{table}/ws"
    async with client.connect(url, max_size=None) as socket:
        await socket.send(json.dumps({"type": "hello", "key": key, "since": since}))
        connection = Connection(socket)
        await connection._receive()
        yield connection
