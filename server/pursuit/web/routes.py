"""The REST routes."""

from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from pursuit import __version__
from pursuit.protocol.fields import load
from pursuit.protocol.requests import NameSchema
from pursuit.tables.keys import Key, Role
from pursuit.tables.rights import audience_of
from pursuit.web.operations import OPERATIONS
from pursuit.web.operations.keys import page_path
from pursuit.web.operations.operation import Operation
from pursuit.web.service import SERVICE
from pursuit.web.wire import body_of, respond

TABLES = "/api/v1/tables"
TABLE = TABLES + "/{table}"


def routes() -> list[web.RouteDef]:
    return [
        web.get("/healthz", health),
        web.post(TABLES, make_table),
        web.get(TABLES, list_tables),
        web.delete(TABLE, delete_table),
        web.get(TABLE, look),
        web.post(f"{TABLE}/commands", command),
        *(web.route(each.method, f"{TABLE}/{name}", _handler(each)) for name, each in OPERATIONS.items()),
    ]


async def health(_: web.Request) -> web.Response:
    """See that the service is up."""
    return respond({"service": "pursuit", "version": __version__})


async def make_table(request: web.Request) -> web.Response:
    """Make a table, with the host key."""
    host = request.app[SERVICE].host
    host.check_key(_bearer(request))
    table = host.make_table(load(NameSchema(), await body_of(request), "request")["name"])
    return respond({"id": table.id, "keys": {"referee": table.referee.secret, "overlay": table.overlay.secret}})


async def list_tables(request: web.Request) -> web.Response:
    """List every table and its console's link, with the host key."""
    host = request.app[SERVICE].host
    host.check_key(_bearer(request))
    tables = [
        {"id": table_id, "name": name, "console": page_path(host.keyring.first(table_id, Role.REFEREE))}
        for table_id, name in host.names().items()
    ]
    return respond({"tables": tables})


async def delete_table(request: web.Request) -> web.Response:
    """Delete a table and all of its history, with the host key."""
    service = request.app[SERVICE]
    service.host.check_key(_bearer(request))
    service.delete_table(request.match_info["table"])
    return respond({"message": "The table is deleted."})


async def look(request: web.Request) -> web.Response:
    """See the table as this key may."""
    key = _key(request)
    answer = request.app[SERVICE].host.table(key).now.answer(audience_of(key.role))
    return respond({"seq": answer["seq"], "view": answer["view"]})


async def command(request: web.Request) -> web.Response:
    """Send a command, with a referee's or a player's key."""
    key, body = await _key_and_body(request)
    return respond(request.app[SERVICE].host.table(key).submit(key, body).answer())


def _handler(operation: Operation) -> Handler:
    async def handle(request: web.Request) -> web.Response:
        key, body = await _key_and_body(request.clone(client_max_size=operation.most_bytes))
        result = operation.call(request.app[SERVICE], key, body)
        return respond(result if isinstance(result, dict) else await result)

    return handle


def _bearer(request: web.Request) -> str:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


def _key(request: web.Request) -> Key:
    return request.app[SERVICE].host.keyring.find(request.match_info["table"], _bearer(request))


async def _key_and_body(request: web.Request) -> tuple[Key, Any]:
    _key(request)
    body = await body_of(request)
    # Checked again, since the key may have been revoked while the body arrived.
    return _key(request), body
