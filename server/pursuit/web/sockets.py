"""The table's socket, and the one that trades a pairing code for a key."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web

from pursuit.protocol import Json
from pursuit.protocol.fields import MOST_MESSAGE_BYTES, load
from pursuit.protocol.requests import CallSchema, HelloSchema, PairSchema
from pursuit.rules.errors import Code, Refusal, quoted
from pursuit.tables.keys import Key, Role
from pursuit.web.operations import OPERATIONS
from pursuit.web.rooms import KEY_REFUSED
from pursuit.web.routes import TABLE
from pursuit.web.service import SERVICE, Service
from pursuit.web.wire import decode, encode, error_of

HEARTBEAT_SECONDS = 15.0
HELLO_SECONDS = 10.0


def routes() -> list[web.RouteDef]:
    return [web.get(f"{TABLE}/ws", table_socket), web.get("/api/v1/pair", pair_socket)]


async def table_socket(request: web.Request) -> web.WebSocketResponse:
    """Follow a table and send commands, over a websocket."""
    service = request.app[SERVICE]
    async with _opened(request) as socket:
        hello = load(HelloSchema(), await _first_message(socket), "first message")
        key = service.host.keyring.find(request.match_info["table"], hello["key"])
        if hello["foundry_tab"] and key.role is not Role.REFEREE:
            raise Refusal(Code.FORBIDDEN, "Only the referee's Foundry tab can lead. Leave out `foundry_tab`.")
        room = service.room(key)
        guest = room.enter(socket, key, hello["since"], hello["foundry_tab"])
        try:
            async for message in socket:
                if guest.dismissed or message.type is WSMsgType.ERROR:
                    break
                guest.send(encode(_reply(service, key, message.data)))
                # A burst arrives in one read. Yield, or its replies would pile up unsent and other sockets starve.
                await asyncio.sleep(0)
        finally:
            room.leave(guest)
            await guest.gone()
    return socket


async def pair_socket(request: web.Request) -> web.WebSocketResponse:
    """Trade a pairing code for a referee's key, over a websocket."""
    host = request.app[SERVICE].host
    async with _opened(request) as socket:
        key = host.pair(load(PairSchema(), await _first_message(socket), "first message")["code"])
        name = host.names()[key.table_id]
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
        yield socket
    except Refusal as refusal:
        if not socket.closed:
            await socket.send_frame(encode(_refused(None, refusal)), WSMsgType.TEXT)
            await socket.close(code=KEY_REFUSED if refusal.code is Code.BAD_KEY else WSCloseCode.POLICY_VIOLATION)
    finally:
        request.app[SERVICE].sockets.discard(socket)


async def _first_message(socket: web.WebSocketResponse) -> Any:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            message = await socket.receive()
    except TimeoutError as error:
        raise Refusal(Code.INVALID, f"Send the first message within {HELLO_SECONDS:g} seconds.") from error
    return decode(message.data) if message.type in (WSMsgType.TEXT, WSMsgType.BINARY) else None


def _reply(service: Service, key: Key, data: str | bytes) -> Json:
    message: Any = None
    try:
        message = decode(data)
        match message:
            case {"type": "command"}:
                command = {name: value for name, value in message.items() if name != "type"}
                seq = service.host.table(key).submit(key, command).moment.seq
                return {"type": "ack", "id": message["id"], "seq": seq}
            case {"type": "call"}:
                return _call(service, key, load(CallSchema(), message, "call"))
            case {"type": "ping"}:
                return {"type": "pong"}
        raise Refusal(Code.INVALID, "Send a JSON object whose `type` is command, call or ping.")
    except Refusal as refusal:
        return _refused(message.get("id") if isinstance(message, dict) else None, refusal)


def _call(service: Service, key: Key, call: Json) -> Json:
    name = call["operation"]
    if name not in OPERATIONS:
        raise Refusal(Code.NOT_FOUND, f"There is no operation {quoted(name)}. Use one of: {', '.join(OPERATIONS)}.")
    return {"type": "result", "id": call["id"], "result": OPERATIONS[name].call(service, key, call["body"])}


def _refused(message_id: object, refusal: Refusal) -> Json:
    return {"type": "refused", "id": message_id if isinstance(message_id, str) else None, **error_of(refusal)}
