"""Puts the service together, and runs it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from pursuit.protocol.fields import MOST_MESSAGE_BYTES
from pursuit.rules.errors import Code, Refusal
from pursuit.tables.database import storage_faults
from pursuit.tables.host import Host
from pursuit.web import files, routes, samples, sockets
from pursuit.web.address import Address
from pursuit.web.service import SERVICE, Service
from pursuit.web.wire import STATUS, error_of, respond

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


def make_app(host: Host) -> web.Application:
    app = web.Application(middlewares=[_refusals], client_max_size=MOST_MESSAGE_BYTES)
    app[SERVICE] = Service(host)
    app.add_routes([*routes.routes(), *sockets.routes(), *samples.routes(), *files.routes()])
    app.on_response_prepare.append(_add_headers)
    app.on_shutdown.append(_close)
    return app


@asynccontextmanager
async def serving(host: Host, address: str, port: int) -> AsyncIterator[str]:
    async with listening(host, Address(address, port)) as bound:
        yield bound.local


@asynccontextmanager
async def listening(host: Host, address: Address) -> AsyncIterator[Address]:
    """Listen while the block runs. The address that it is given has the port, if that was left to chance."""
    app = make_app(host)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
    await runner.setup()
    try:
        await web.TCPSite(runner, address.host, address.port, ssl_context=address.tls).start()
        app[SERVICE].address = replace(address, port=runner.addresses[0][1])
        yield app[SERVICE].address
    finally:
        await runner.cleanup()


@web.middleware
async def _refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.method == "OPTIONS":
        return web.Response(status=204)
    headers = {}
    try:
        with storage_faults():
            return await handler(request)
    except web.HTTPNotFound:
        refusal = Refusal(Code.NOT_FOUND, "There is nothing at this address. Check it for a typing slip.")
    except web.HTTPMethodNotAllowed as error:
        headers["Allow"] = error.headers["Allow"]
        refusal = Refusal(Code.WRONG_METHOD, f"This address takes {headers['Allow']}, not {request.method}.")
    except Refusal as raised:
        refusal = raised
    response = respond(error_of(refusal), STATUS[refusal.code])
    response.headers.update(headers)
    return response


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


async def _close(app: web.Application) -> None:
    app[SERVICE].oracle.close()
    await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY, drain=False) for socket in app[SERVICE].sockets))
