"""The table's socket, and the one that trades a pairing code for a key."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from time import perf_counter
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web

from pursuit.protocol.fields import MOST_MESSAGE_BYTES, load
from pursuit.protocol.requests import HelloSchema, PairSchema
from pursuit.rules.errors import Code, Refusal
from pursuit.tables.database import storage_faults
from pursuit.tables.keys import Role
from pursuit.web import messages
from pursuit.web.guests import KEY_REFUSED, Guest
from pursuit.web.routes import TABLE
from pursuit.web.service import SERVICE
from pursuit.web.wire import decode

HEARTBEAT_SECONDS = 15.0
HELLO_SECONDS = 10.0
MOST_STRANGERS = 250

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
        if hello["foundry_tab"] and key.role is not Role.REFEREE:
            raise Refusal(Code.FORBIDDEN, "Only the referee's Foundry tab can lead. Leave out `foundry_tab`.")
        assert transport
        guest = Guest(socket, transport, key, hello)
        with service.seated(guest, hello["since"]):
            async for message in socket:
                if guest.dismissed or message.type is WSMsgType.ERROR:
                    break
                began = perf_counter()
                useful = messages.answer(service, guest, message.data)
                # A burst arrives in one read, so yield to other sockets. A flood of junk gets a twentieth of the time.
                await asyncio.sleep(0 if useful else min(20 * (perf_counter() - began), _LONGEST_REST))
        await guest.gone()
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
    # Compression would cost each socket over 100 kB, to shrink messages that are already small.
    socket = web.WebSocketResponse(heartbeat=HEARTBEAT_SECONDS, compress=False, max_msg_size=MOST_MESSAGE_BYTES)
    if not socket.can_prepare(request):
        raise Refusal(Code.INVALID, "This address is a websocket. Open it with a websocket client.")
    await socket.prepare(request)
    request.app[SERVICE].sockets.add(socket)
    try:
        with storage_faults():
            yield socket
    except Refusal as refusal:
        with suppress(ConnectionError):
            await socket.send_json(messages.refused(None, refusal))
            await socket.close(code=KEY_REFUSED if refusal.code is Code.BAD_KEY else WSCloseCode.POLICY_VIOLATION)
    except ConnectionError:
        pass  # The client has gone, and there is nobody to tell.
    finally:
        request.app[SERVICE].sockets.discard(socket)


async def _first_message(request: web.Request, socket: web.WebSocketResponse) -> Any:
    strangers = request.app[SERVICE].strangers
    # The oldest makes way, so that silent sockets can neither pile up nor lock out a player.
    if len(strangers) >= MOST_STRANGERS:
        strangers.pop(next(iter(strangers))).abort()
    if request.transport:
        strangers[socket] = request.transport
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            message = await socket.receive()
    except TimeoutError as error:
        raise Refusal(Code.INVALID, f"Send the first message within {HELLO_SECONDS:g} seconds.") from error
    finally:
        strangers.pop(socket, None)
    return decode(message.data) if message.type in (WSMsgType.TEXT, WSMsgType.BINARY) else None
