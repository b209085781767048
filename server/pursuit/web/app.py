"""Puts the service together, and runs it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress

from aiohttp import WSCloseCode, web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from pursuit.engine.errors import Code, Refusal
from pursuit.kit.fields import MAX_MESSAGE_BYTES
from pursuit.language import Language, in_language, tr
from pursuit.language.catalogues import best_of
from pursuit.service.address import Address
from pursuit.service.codec import error_of
from pursuit.service.faults import refusing_faults
from pursuit.service.service import Service
from pursuit.tables.host import Host
from pursuit.web import connections, files, host_routes, routes, samples, sockets
from pursuit.web.state import BUSY, SERVICE, SOCKETS, UNAUTHENTICATED
from pursuit.web.wire import STATUS, respond

_SHUTDOWN_SECONDS = 2
# No cookie or address grants anything, so any origin may ask: Foundry's is not known in advance.
_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "GET, POST, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; img-src * data:; object-src 'none'; base-uri 'none'; form-action 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def _is_our_fault(record: logging.LogRecord) -> bool:
    """aiohttp would log a malformed request by quoting it, key and all."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | web.RequestPayloadError))


_log = logging.getLogger(__name__)
_log.addFilter(_is_our_fault)


def make_app(host: Host) -> web.Application:
    app = _app_with([*routes.routes(), *host_routes.routes(), *sockets.routes(), *samples.routes(), *files.routes()])
    app[SERVICE], app[SOCKETS], app[UNAUTHENTICATED] = Service(host), set(), {}
    app.on_shutdown.append(_close_sockets)
    app.on_cleanup.append(_close_service)
    return app


def _app_with(definitions: Iterable[web.AbstractRouteDef]) -> web.Application:
    app = web.Application(middlewares=[_busy, _in_browsers_language, _refusals], client_max_size=MAX_MESSAGE_BYTES)
    app[BUSY] = set()
    app.add_routes(definitions)
    app.on_response_prepare.append(_add_headers)
    return app


@asynccontextmanager
async def serving(host: Host, address: str, port: int) -> AsyncIterator[str]:
    """Listen while the block runs, which is given the URL."""
    async with listening(host, Address(address, port)) as service:
        yield service.address.local


@asynccontextmanager
async def listening(host: Host, address: Address) -> AsyncIterator[Service]:
    """Listen while the block runs. The service's address has the port, if that was left to chance."""
    app = make_app(host)
    async with _running(app, address) as listener:
        service = app[SERVICE]

        async def listen_on(interface: str) -> None:
            await listener.move(interface)
            service.address = listener.address

        service.address, service.listen_on = listener.address, listen_on
        yield service


@asynccontextmanager
async def listening_with(definitions: Iterable[web.AbstractRouteDef], address: Address) -> AsyncIterator[Address]:
    """Serve these routes, and no tables, while the block runs."""
    async with _running(_app_with(definitions), address) as listener:
        yield listener.address


@asynccontextmanager
async def _running(app: web.Application, address: Address) -> AsyncIterator[connections.Listener]:
    runner = web.AppRunner(
        app,
        access_log=None,
        logger=_log,
        keepalive_timeout=connections.IDLE_SECONDS,
        shutdown_timeout=_SHUTDOWN_SECONDS,
    )
    await runner.setup()
    assert runner.server
    try:
        async with connections.Listener(runner.server, address, app[BUSY]) as listener:
            yield listener
    finally:
        await runner.cleanup()


@web.middleware
async def _busy(request: web.Request, handler: Handler) -> web.StreamResponse:
    request.app[BUSY].add(request.protocol)
    try:
        return await handler(request)
    finally:
        request.app[BUSY].discard(request.protocol)


@web.middleware
async def _in_browsers_language(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Until a key shows whose table it is. Browsers list their languages best first."""
    tags = request.headers.get("Accept-Language", "").split(",")
    with in_language(Language(best_of(tag.partition(";")[0] for tag in tags))):
        return await handler(request)


@web.middleware
async def _refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.method == "OPTIONS":
        return web.Response(status=204)
    headers = {}
    try:
        with refusing_faults(web.HTTPException, ConnectionError):
            return await handler(request)
    except ConnectionError:
        refusal = Refusal(Code.INVALID, tr("The request was cut short. Send it again."))
    except web.HTTPNotFound:
        refusal = Refusal(Code.NOT_FOUND, tr("There is nothing at this address. Check it for a typing slip."))
    except web.HTTPMethodNotAllowed as error:
        headers["Allow"] = error.headers["Allow"]
        refusal = Refusal(
            Code.WRONG_METHOD,
            tr("This address takes {allowed}, not {method}.", allowed=headers["Allow"], method=request.method),
        )
    except Refusal as raised:
        refusal = raised
    response = respond(error_of(refusal), STATUS[refusal.code])
    response.headers.update(headers)
    return response


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


async def _close_service(app: web.Application) -> None:
    app[SERVICE].close()


async def _close_sockets(app: web.Application) -> None:
    app[SERVICE].odds_scheduler.close()
    closing = asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY, drain=False) for socket in app[SOCKETS]))
    with suppress(TimeoutError):  # A client that has stopped reading must not keep the service from stopping.
        await asyncio.wait_for(closing, _SHUTDOWN_SECONDS)
