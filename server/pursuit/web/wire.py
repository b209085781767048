"""JSON bodies, and the HTTP status of each refusal."""

import asyncio
from collections.abc import Awaitable, Mapping
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError

from pursuit.engine.errors import Code, Refusal
from pursuit.kit.fields import MAX_FILE_BYTES, MAX_MESSAGE_BYTES
from pursuit.language import number, tr
from pursuit.service.codec import encode

BODY_SECONDS = 30.0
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
    Code.NAME_TAKEN: 409,
    Code.TOO_LARGE: 413,
    Code.TOO_FAST: 429,
    Code.INTERNAL: 500,
    Code.STORAGE: 507,
}


def bearer(request: web.Request) -> str:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


async def body_of(request: web.Request) -> bytes:
    """Read a request's body, which is `{}` if it has none. Raises `Refusal` if it is too large, too slow or broken."""
    try:
        return await _arrival(request.read()) or b"{}"
    except web.HTTPRequestEntityTooLarge as error:
        limit = tr(
            "That is past the limit of {per_message} MB a message, or {per_file} MB a file. Send less.",
            per_message=MAX_MESSAGE_BYTES // 1_000_000,
            per_file=MAX_FILE_BYTES // 1_000_000,
        )
        raise Refusal(Code.TOO_LARGE, limit) from error


async def save_body(request: web.Request, file: Path, most: int) -> None:
    """Write a request's body to a file. Raises `Refusal` if it has more than `most` bytes, stalls or is broken."""
    with file.open("wb") as saved:
        while max(request.content_length or 0, saved.tell()) <= most:
            if not (part := await _arrival(request.content.readany())):
                return
            saved.write(part)
    raise Refusal(
        Code.TOO_LARGE, tr("That file is past the limit of {most} MB. Use `pursuit import`.", most=most // 1_000_000)
    )


async def _arrival(reading: Awaitable[bytes]) -> bytes:
    try:
        async with asyncio.timeout(BODY_SECONDS):
            return await reading
    except (web.RequestPayloadError, HttpProcessingError) as error:
        raise Refusal(Code.INVALID, tr("The body is not encoded as its headers say. Send it as plain JSON.")) from error
    except TimeoutError as error:
        raise Refusal(
            Code.INVALID,
            tr("The body did not arrive within {seconds} seconds. Send it again.", seconds=number(BODY_SECONDS)),
        ) from error


def respond(body: Mapping[str, object], status: int = 200) -> web.Response:
    return web.Response(body=encode(body), status=status, content_type="application/json")
