"""Answers what a seated socket says."""

import asyncio
from collections.abc import Awaitable
from typing import Any

from pursuit.protocol import Json
from pursuit.protocol.fields import load
from pursuit.protocol.requests import CallSchema
from pursuit.rules.errors import Code, Refusal, quoted
from pursuit.tables.database import storage_faults
from pursuit.web.guests import Guest, framed
from pursuit.web.operations import OPERATIONS
from pursuit.web.service import Service
from pursuit.web.wire import decode, error_of

_slow_calls: set[asyncio.Task[None]] = set()


def answer(service: Service, guest: Guest, data: str | bytes) -> bool:
    """Returns whether the message got any work done."""
    message: Any = None
    try:
        message = decode(data)
        with storage_faults():
            reply = _reply(service, guest, message)
    except Refusal as refusal:
        reply = refused(message.get("id") if isinstance(message, dict) else None, refusal)
    if reply:
        guest.send(framed(reply))
    return not reply or reply["type"] in ("ack", "result")


def refused(message_id: object, refusal: Refusal) -> Json:
    return {"type": "refused", "id": message_id if isinstance(message_id, str) else None, **error_of(refusal)}


def _reply(service: Service, guest: Guest, message: Any) -> Json | None:
    match message:
        case {"type": "command"}:
            command = {name: value for name, value in message.items() if name != "type"}
            seq = service.host.table(guest.key).submit(guest.key, command).moment.seq
            return {"type": "ack", "id": command["id"], "seq": seq}
        case {"type": "call"}:
            return _call(service, guest, load(CallSchema(), message, "call"))
        case {"type": "ping"}:
            return {"type": "pong"}
    raise Refusal(Code.INVALID, "Send a JSON object whose `type` is command, call or ping.")


def _call(service: Service, guest: Guest, call: Json) -> Json | None:
    name = call["operation"]
    if name not in OPERATIONS:
        raise Refusal(Code.NOT_FOUND, f"There is no operation {quoted(name)}. Use one of: {', '.join(OPERATIONS)}.")
    result = OPERATIONS[name].call(service, guest.key, call["body"])
    if isinstance(result, dict):
        return {"type": "result", "id": call["id"], "result": result}
    # The socket's next command must not wait for this.
    _slow_calls.add(task := asyncio.create_task(_answer_later(guest, call["id"], result)))
    task.add_done_callback(_slow_calls.discard)
    return None


async def _answer_later(guest: Guest, call_id: str, result: Awaitable[Json]) -> None:
    try:
        with storage_faults():
            guest.send(framed({"type": "result", "id": call_id, "result": await result}))
    except Refusal as refusal:
        guest.send(framed(refused(call_id, refusal)))
