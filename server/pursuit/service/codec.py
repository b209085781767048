"""Messages as JSON, whatever carries them."""

from typing import Any

import msgspec

from pursuit.engine.errors import Code, Refusal
from pursuit.language import tr
from pursuit.protocol import replies

MAX_CONTAINERS = 200_000
"""Lists and objects in one message. Each takes twenty times its text in memory."""

encode = msgspec.json.Encoder().encode


def decode(data: str | bytes) -> Any:
    """Parse what a client sent. Raises `Refusal` if it is not JSON."""
    if len(data) > 2 * MAX_CONTAINERS and _containers(data) > MAX_CONTAINERS:
        raise Refusal(
            Code.TOO_LARGE, tr("That is past the limit of {most:,} lists and objects. Send less.", most=MAX_CONTAINERS)
        )
    try:
        return msgspec.json.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(
            Code.INVALID, tr("That cannot be read as JSON ({error}). Send one JSON object.", error=error)
        ) from error


def _containers(data: str | bytes) -> int:
    return data.count("[") + data.count("{") if isinstance(data, str) else data.count(b"[") + data.count(b"{")


def error_of(refusal: Refusal) -> replies.Refusal:
    error: replies.Error = {"code": refusal.code, "message": refusal.message}
    return {"error": error | {"field": refusal.field} if refusal.field else error}
