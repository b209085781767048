"""The table's socket, and the one that trades a pairing code for a key."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from time import perf_counter
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web

from pursuit.engine.errors import Code, Refusal
from pursuit.kit.fields import MAX_MESSAGE_BYTES, load
from pursuit.language import number, tr, use_language
from pursuit.protocol.requests import HelloSchema, PairSchema
from pursuit.service import messages
from pursuit.service.codec import decode
from pursuit.service.faults import refusing_faults
from pursuit.service.peers import KEY_REFUSED, Peer
from pursuit.web.routes import TABLE
from pursuit.web.state import BUSY, SERVICE, SOCKETS, UNAUTHENTICATED

HEARTBEAT_SECONDS = 15.0
HELLO_SECONDS = 10.0
MAX_UNAUTHENTICATED = 250

_SLICE_SECONDS = 0.005
_LONGEST_REST = 0.25
_HELLO = HelloSchema()


def routes() -> list[web.RouteDef]:
    return [web.get(f"{TABLE}/ws", table_socket), web.get("/api/v1/pair", pair_socket)]


async def table_socket(request: web.Request) -> web.WebSocketResponse:
    """Follow a table and send commands, over a websocket."""
    service, transport = request.app[SERVICE], request.transport
    async with _opened(request) as socket:
        hello = load(_HELLO, await _first_message(request, socket), "first message")
        key = service.host.keyring.find(request.match_info["table"], hello["key"])
        use_language(service.host.language(key.table_id))
        assert transport
        peer = Peer(socket, transport, key, hello)
        async with service.joined(peer, hello["since"]):
            busy = 0.0
            async for message in socket:
                if peer.closing or message.type is WSMsgType.ERROR:
                    break
                began = perf_counter()
                useful = await messages.answer(service, peer, message.data)
                took = perf_counter() - began
                # A burst arrives in one read, so yield to other sockets. A flood of junk gets a twentieth of the time.
                if (busy := busy + took) > _SLICE_SECONDS or not useful:
                    await asyncio.sleep(0 if useful else min(20 * took, _LONGEST_REST))
                    busy = 0.0
    return socket


async def pair_socket(request: web.Request) -> web.WebSocketResponse:
    """Trade a pairing code for a referee's key, over a websocket."""
    host = request.app[SERVICE].host
    async with _opened(request) as socket:
        key = host.pair(load(PairSchema(), await _first_message(request, socket), "first message")["code"])
        name = host.name(key.table_id)
        await socket.send_json({"type": "paired", "table": key.table_id, "name": name, "key": key.secret})
    return socket


@asynccontextmanager
async def _opened(request: web.Request) -> AsyncIterator[web.WebSocketResponse]:
    """Accept a socket. A refusal that escapes the block is sent, and closes it."""
    # The websocket's own compression would cost each socket over 100 kB, and be done again for each.
    socket = web.WebSocketResponse(heartbeat=HEARTBEAT_SECONDS, compress=False, max_msg_size=MAX_MESSAGE_BYTES)
    if not socket.can_prepare(request):
        raise Refusal(Code.INVALID, tr("This address is a websocket. Open it with a websocket client."))
    await socket.prepare(request)
    request.app[SOCKETS].add(socket)
    try:
        with refusing_faults(ConnectionError):
            yield socket
    except Refusal as refusal:
        with suppress(ConnectionError):
            await socket.send_json(messages.refused(None, refusal))
            await socket.close(code=KEY_REFUSED if refusal.code is Code.BAD_KEY else WSCloseCode.POLICY_VIOLATION)
    except ConnectionError:
        pass  # The client has gone, and there is nobody to tell.
    finally:
        request.app[SOCKETS].discard(socket)


async def _first_message(request: web.Request, socket: web.WebSocketResponse) -> Any:
    unauthenticated = request.app[UNAUTHENTICATED]
    # The oldest makes way, so that silent sockets can neither pile up nor lock out a player.
    if len(unauthenticated) >= MAX_UNAUTHENTICATED:
        unauthenticated.pop(next(iter(unauthenticated))).abort()
    if request.transport:
        unauthenticated[socket] = request.transport
    request.app[BUSY].discard(request.protocol)
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            message = await socket.receive()
    except TimeoutError as error:
        raise Refusal(
            Code.INVALID, tr("Send the first message within {seconds} seconds.", seconds=number(HELLO_SECONDS))
        ) from error
    finally:
        unauthenticated.pop(socket, None)
    request.app[BUSY].add(request.protocol)
    return decode(message.data) if message.type in (WSMsgType.TEXT, WSMsgType.BINARY) else None
