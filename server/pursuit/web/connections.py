"""What asyncio's server leaves undone: making room for new connections, and keeping the port open."""

import asyncio
import sys
from collections import deque
from collections.abc import AsyncIterator, Container
from contextlib import asynccontextmanager, suppress
from itertools import islice

from aiohttp import web

from pursuit.service.address import Address

IDLE_SECONDS = 20.0
"""For sending a request, from when a connection opens or its last request is answered."""

_WANTED_FILES = 10_240
_MOST_WAITING = 1024
_WATCH_SECONDS = 1.0


@asynccontextmanager
async def accepting(server: web.Server, address: Address, busy: Container[web.RequestHandler]) -> AsyncIterator[int]:
    """Hand connections to `server` while the block runs, which is given the port. Raises `OSError` if it is taken.

    When files run short, the oldest connections that are not `busy` make way.
    """
    files = min(_file_limit(), _WANTED_FILES)
    # The last quarter is for the service's own files, and for about four batches accepted before room is made.
    capacity, most_handshakes, batch = files * 5 // 8, files // 8, max(1, files // 32)
    openings: deque[asyncio.Task[object]] = deque()

    def admit() -> web.RequestHandler:
        # `server` knows of no connection until its TLS handshake is over. Cancelling then does nothing.
        if address.tls and (opening := asyncio.current_task()):
            openings.append(opening)
            if len(openings) > most_handshakes:
                openings.popleft().cancel()
        idle = (each.transport for each in server.connections if each.transport and each not in busy)
        for transport in islice(idle, max(0, len(server.connections) + 1 - capacity)):
            transport.abort()
        return server()

    async def listen(port: int) -> asyncio.Server:
        patience = IDLE_SECONDS if address.tls else None
        listener = await asyncio.get_running_loop().create_server(
            admit, address.host, port, ssl=address.tls, ssl_handshake_timeout=patience, backlog=batch
        )
        # asyncio has one number for how many it accepts in one go and how many may wait.
        for each in listener.sockets:
            with each.dup() as same:
                same.listen(_MOST_WAITING)
        return listener

    listener = await listen(address.port)
    port = listener.sockets[0].getsockname()[1]

    async def keep_open() -> None:
        # On Windows, asyncio closes the port for good if one connection is reset as it arrives.
        nonlocal listener
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            if not listener.sockets or any(each.fileno() < 0 for each in listener.sockets):
                listener.close()
                with suppress(OSError):
                    listener = await listen(port)

    watching = asyncio.create_task(keep_open())
    try:
        yield port
    finally:
        watching.cancel()
        listener.close()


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
