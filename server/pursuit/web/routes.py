"""The REST routes."""

from aiohttp import web
from aiohttp.typedefs import Handler

from pursuit import __version__
from pursuit.kit.fields import load
from pursuit.language import tr, use_language
from pursuit.protocol import replies, view
from pursuit.protocol.requests import NameSchema
from pursuit.service.codec import decode
from pursuit.service.operations import OPERATIONS
from pursuit.service.operations.keys import page_path
from pursuit.service.operations.operation import Operation
from pursuit.tables.keys import Key, Role
from pursuit.tables.rights import audience_of
from pursuit.tables.table import Receipt
from pursuit.web.state import SERVICE
from pursuit.web.wire import bearer, body_of, respond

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
    return respond(replies.Health(service="pursuit", version=__version__))


async def make_table(request: web.Request) -> web.Response:
    """Make a table, with the host key."""
    name = load(NameSchema(), decode(await body_of(from_host(request))), "request")["name"]
    table = request.app[SERVICE].host.make_table(name)
    return respond(replies.Table(id=table.id, keys={"referee": table.referee.secret, "overlay": table.overlay.secret}))


async def list_tables(request: web.Request) -> web.Response:
    """List every table and its console's link, with the host key."""
    host = from_host(request).app[SERVICE].host
    tables: list[replies.ListedTable] = [
        {"id": table_id, "name": name, "console": page_path(host.keyring.first(table_id, Role.REFEREE))}
        for table_id, name in host.names().items()
    ]
    return respond(replies.Tables(tables=tables))


async def delete_table(request: web.Request) -> web.Response:
    """Delete a table and all of its history, with the host key."""
    await from_host(request).app[SERVICE].delete_table(request.match_info["table"])
    return respond(replies.Notice(message=tr("The table is deleted.")))


async def look(request: web.Request) -> web.Response:
    """See the table as this key may."""
    service, key = request.app[SERVICE], _key(request)
    service.host.admit_read(key)
    answer = await service.with_table(key, lambda table: table.now.answer(audience_of(key.role)), slow=False)
    return respond(view.Snapshot(seq=answer["seq"], view=answer["view"]))


async def command(request: web.Request) -> web.Response:
    """Send a command, with a referee's or a player's key."""
    _key(request)
    body = await body_of(request)
    # The key is looked up again, since it may have been revoked while the body arrived.
    return respond(await request.app[SERVICE].command(_key(request), decode(body), len(body), Receipt.answer))


def _handler(operation: Operation) -> Handler:
    async def handle(request: web.Request) -> web.Response:
        service, key = request.app[SERVICE], _key(request)
        operation.admit(service, key)
        body = decode(await body_of(request.clone(client_max_size=operation.max_bytes)))
        return respond(await operation.call(service, key, body))

    return handle


def from_host(request: web.Request) -> web.Request:
    """Return the request if it has the host key, or raise `Refusal`."""
    request.app[SERVICE].host.check_key(bearer(request))
    return request


def _key(request: web.Request) -> Key:
    """Return the request's key if it opens the table in its path, or raise `Refusal`. Speak that table's language."""
    host = request.app[SERVICE].host
    key = host.keyring.find(request.match_info["table"], bearer(request))
    use_language(host.language(key.table_id))
    return key
