"""Accepts connections, and drops those that sit idle.

asyncio's own server is not used. Out of file descriptors it logs without end and lets nobody in, and on Windows one
connection that is reset as it arrives closes the port for good.
"""

import asyncio
import errno
import socket
import ssl
import sys
from contextlib import ExitStack, suppress
from time import monotonic

from aiohttp import web

IDLE_SECONDS = 20.0
"""For sending a request, from when a connection opens or its last request is answered."""

_SPARE_FILES = 64
"""For the database, the pages' files and the odds worker."""
_WANTED_FILES = 10_240
_OUT_OF_FILES = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)


class Connections:
    """Knows which connections are idle. When there is no room for a new one, the one idle for longest makes way."""

    def __init__(self) -> None:
        self._idle_since: dict[web.RequestHandler, float] = {}
        self._opening: dict[web.RequestHandler, asyncio.Task[None]] = {}
        """Those in their TLS handshake."""

    def mark_idle(self, connection: web.RequestHandler) -> None:
        self.mark_busy(connection)
        self._idle_since[connection] = monotonic()

    def mark_busy(self, connection: web.RequestHandler) -> None:
        self._idle_since.pop(connection, None)

    async def serve(self, listeners: list[socket.socket], server: web.Server, tls: ssl.SSLContext | None) -> None:
        """Hand each connection to `server`, until cancelled."""
        capacity = _file_limit() - _SPARE_FILES
        try:
            async with asyncio.TaskGroup() as tasks:
                for listener in listeners:
                    tasks.create_task(self._accept(listener, server, tls, capacity))
                while True:
                    await asyncio.sleep(IDLE_SECONDS / 20)
                    self._sweep()
        finally:
            for opening in self._opening.values():
                opening.cancel()

    async def _accept(
        self, listener: socket.socket, server: web.Server, tls: ssl.SSLContext | None, capacity: int
    ) -> None:
        while True:
            try:
                client, _ = await asyncio.get_running_loop().sock_accept(listener)
            except OSError as error:
                if error.errno in _OUT_OF_FILES:
                    self._drop_oldest()
                await asyncio.sleep(0.01)
                continue
            self._adopt(client, server(), tls)
            await asyncio.sleep(0)
            if len(server.connections) + len(self._opening) > capacity:
                self._drop_oldest()

    def _adopt(self, client: socket.socket, connection: web.RequestHandler, tls: ssl.SSLContext | None) -> None:
        self.mark_idle(connection)
        self._opening[connection] = asyncio.create_task(_open(client, connection, tls))
        self._opening[connection].add_done_callback(lambda _: self._opening.pop(connection))

    def _sweep(self) -> None:
        overdue = monotonic() - IDLE_SECONDS
        for connection, since in list(self._idle_since.items()):
            if since < overdue or not (connection.transport or connection in self._opening):
                self._drop(connection)

    def _drop_oldest(self) -> None:
        while self._idle_since and not self._drop(next(iter(self._idle_since))):
            pass

    def _drop(self, connection: web.RequestHandler) -> bool:
        """Returns whether it was still open."""
        del self._idle_since[connection]
        if connection.transport:
            connection.transport.abort()
            return True
        return connection in self._opening and self._opening[connection].cancel()


def bind(host: str, port: int) -> list[socket.socket]:
    """Listen at every address that `host` stands for, on one port. Raises `OSError` if any cannot be had."""
    found = socket.getaddrinfo(host or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    listeners = []
    with ExitStack() as undo:
        for family, address in dict.fromkeys((family, address[0]) for family, *_, address in found):
            listener = undo.enter_context(socket.create_server((address, port), family=family, backlog=1024))
            listener.setblocking(False)
            listeners.append(listener)
            port = listener.getsockname()[1]
        undo.pop_all()
    return listeners


async def _open(client: socket.socket, connection: web.RequestHandler, tls: ssl.SSLContext | None) -> None:
    try:
        await asyncio.get_running_loop().connect_accepted_socket(lambda: connection, client, ssl=tls)
    except OSError:
        client.close()


def _file_limit() -> int:
    """How many files this process may have open, after asking for more. macOS starts with 256."""
    if sys.platform == "win32":
        return _WANTED_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < _WANTED_FILES:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(_WANTED_FILES, hard) if hard > 0 else _WANTED_FILES, hard))
    soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return soft if soft > 0 else _WANTED_FILES
