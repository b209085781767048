"""Answers a peer's messages."""

import asyncio
from typing import Any

from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.kit.fields import load
from pursuit.language import tr, use_language
from pursuit.protocol import Json, replies
from pursuit.protocol.requests import CallSchema, FoundryWorldSchema
from pursuit.service.codec import decode, encode, error_of
from pursuit.service.faults import refusing_faults
from pursuit.service.operations import OPERATIONS
from pursuit.service.operations.operation import Operation
from pursuit.service.peers import Message, Peer
from pursuit.service.service import Service
from pursuit.tables.keys import Role

_Reply = replies.Ack | replies.Result | replies.Pong | replies.Refused
_slow_calls: set[asyncio.Task[None]] = set()


async def answer(service: Service, peer: Peer, data: str | bytes) -> bool:
    """Handle one message and send its reply, which may be a refusal. Returns whether it got any work done."""
    message: Any = None
    try:
        with refusing_faults():
            use_language(service.host.language(peer.key.table_id))
            message = decode(data)
            reply = await _reply(service, peer, message, len(data))
    except Refusal as refusal:
        reply = refused(message.get("id") if isinstance(message, dict) else None, refusal)
    if reply:
        peer.send(Message(encode(reply)))
    return not reply or reply["type"] in ("ack", "result")


def refused(message_id: object, refusal: Refusal) -> replies.Refused:
    return {"type": "refused", "id": message_id if isinstance(message_id, str) else None, **error_of(refusal)}


async def _reply(service: Service, peer: Peer, message: Any, size: int) -> _Reply | None:
    match message:
        case {"type": "command"}:
            command = {name: value for name, value in message.items() if name != "type"}
            seq = await service.command(peer.key, command, size, lambda receipt: receipt.snapshot.seq)
            return {"type": "ack", "id": command["id"], "seq": seq}
        case {"type": "call"}:
            return await _call(service, peer, load(CallSchema(), message, "call"))
        case {"type": "ping"}:
            return {"type": "pong"}
        case {"type": "showing", "chase": str() | None as chase} if peer.key.role is Role.OVERLAY:
            service.host.admit_read(peer.key)
            peer.showing = chase
            service.rooms[peer.key.table_id].review_ending()
            return None
        case {"type": "world"} if peer.foundry_tab:
            service.host.admit_read(peer.key)
            peer.world = load(FoundryWorldSchema(), message, "message")["title"]
            return None
    raise Refusal(Code.INVALID, tr("Send a JSON object whose `type` is command, call or ping."))


async def _call(service: Service, peer: Peer, call: Json) -> replies.Result | None:
    name = call["operation"]
    if (operation := OPERATIONS.get(name)) is None:
        raise Refusal(
            Code.NOT_FOUND,
            tr("There is no operation {name}. Use one of: {known}.", name=quoted(name), known=", ".join(OPERATIONS)),
        )
    operation.admit(service, peer.key)
    if not operation.is_async:
        return await _result(service, peer, operation, call)
    # The socket's next command must not wait for this.
    _slow_calls.add(task := asyncio.create_task(_answer_later(service, peer, operation, call)))
    task.add_done_callback(_slow_calls.discard)
    return None


async def _result(service: Service, peer: Peer, operation: Operation, call: Json) -> replies.Result:
    return {"type": "result", "id": call["id"], "result": await operation.call(service, peer.key, call["body"])}


async def _answer_later(service: Service, peer: Peer, operation: Operation, call: Json) -> None:
    try:
        with refusing_faults():
            reply: _Reply = await _result(service, peer, operation, call)
    except Refusal as refusal:
        reply = refused(call["id"], refusal)
    peer.send(Message(encode(reply)))
