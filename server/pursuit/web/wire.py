"""JSON in and out, and refusals as HTTP."""

from typing import Any

import msgspec
from aiohttp import web

from pursuit.protocol import Json
from pursuit.protocol.fields import MOST_FILE_BYTES, MOST_MESSAGE_BYTES
from pursuit.rules.errors import Code, Refusal

STATUS = {
    Code.INVALID: 400,
    Code.BAD_DICE: 400,
    Code.OVER_LIMIT: 400,
    Code.UNKNOWN_PARTICIPANT: 400,
    Code.BAD_KEY: 401,
    Code.BAD_CODE: 401,
    Code.FORBIDDEN: 403,
    Code.NOT_FOUND: 404,
    Code.WRONG_METHOD: 405,
    Code.NO_CHASE: 409,
    Code.CHASE_RUNNING: 409,
    Code.CHASE_OVER: 409,
    Code.ALREADY_ACTED: 409,
    Code.NOT_ALLOWED: 409,
    Code.NOTHING_TO_UNDO: 409,
    Code.STALE: 409,
    Code.ID_REUSED: 409,
    Code.TOO_LARGE: 413,
    Code.TOO_FAST: 429,
    Code.STORAGE: 507,
}

encode = msgspec.json.Encoder().encode


def decode(data: str | bytes) -> Any:
    try:
        return msgspec.json.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(Code.INVALID, f"That cannot be read as JSON ({error}). Send one JSON object.") from error


async def body_of(request: web.Request) -> Any:
    try:
        return decode(await request.read() or b"{}")
    except web.HTTPRequestEntityTooLarge as error:
        limit = f"{MOST_MESSAGE_BYTES // 1_000_000} MB a message, or {MOST_FILE_BYTES // 1_000_000} MB a file"
        raise Refusal(Code.TOO_LARGE, f"That is past the limit of {limit}. Send less.") from error


def error_of(refusal: Refusal) -> Json:
    return {"error": {"code": refusal.code, "message": refusal.message}}


def respond(body: Json, status: int = 200) -> web.Response:
    return web.Response(body=encode(body), status=status, content_type="application/json")
