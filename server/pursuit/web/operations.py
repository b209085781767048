"""What can be asked of a table besides a command. Each is a REST route, a socket `call` and an OpenAPI entry."""

from collections.abc import Callable
from dataclasses import dataclass

from marshmallow import Schema

from pursuit.protocol import Json, replies, requests
from pursuit.protocol.fields import load
from pursuit.protocol.hazards import built_in
from pursuit.rules.errors import Code, Refusal
from pursuit.tables.keys import CODE_MINUTES, Key, Role
from pursuit.views.draft import draft
from pursuit.web.service import Service

Handler = Callable[[Service, Key, Json], Json]


@dataclass(frozen=True)
class Operation:
    """Only the referee may call one."""

    method: str
    body: type[Schema]
    reply: type[Schema]
    handler: Handler

    def call(self, service: Service, key: Key, body: object) -> Json:
        if key.role is not Role.REFEREE:
            raise Refusal(Code.FORBIDDEN, "That takes the referee's key.")
        return self.handler(service, key, load(self.body(), body, "request"))


OPERATIONS: dict[str, Operation] = {}


def _operation(
    route: str, reply: type[Schema], body: type[Schema] = requests.EmptySchema
) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        method, name = route.split()
        OPERATIONS[name] = Operation(method, body, reply, handler)
        return handler

    return register


def _key_facts(key: Key) -> Json:
    return {"id": key.id, "key": key.secret, "role": key.role, "who": key.who}


def overlay_path(key: Key) -> str:
    return f"/overlay/{key.table_id}#{key.secret}"


@_operation("POST seats", replies.KeySchema, requests.NewSeatSchema)
def seats(service: Service, key: Key, body: Json) -> Json:
    """Make a player's key for these runners."""
    return _key_facts(service.host.keyring.cut(key.table_id, Role.PLAYER, body["who"]))


@_operation("GET keys", replies.KeysSchema)
def keys(service: Service, key: Key, _: Json) -> Json:
    """List the table's keys."""
    return {"keys": [_key_facts(each) for each in service.host.keyring.of_table(key.table_id)]}


@_operation("POST revoke", replies.KeysSchema, requests.RevokeSchema)
def revoke(service: Service, key: Key, body: Json) -> Json:
    """Revoke a key, close its sockets, and list the keys that are left."""
    service.revoke(key, body["id"])
    return keys(service, key, {})


@_operation("POST pairing-code", replies.PairingCodeSchema)
def pairing_code(service: Service, key: Key, _: Json) -> Json:
    """Make a code that pairs one more browser."""
    return {"code": service.host.keyring.new_code(key.table_id), "minutes": CODE_MINUTES}


@_operation("POST overlay-link", replies.LinkSchema)
def overlay_link(service: Service, key: Key, _: Json) -> Json:
    """Get the overlay's link, which stays the same until its key is revoked."""
    return {"path": overlay_path(service.host.keyring.first(key.table_id, Role.OVERLAY))}


@_operation("POST draft", replies.DraftSchema, requests.DraftRequestSchema)
def draft_setup(service: Service, key: Key, body: Json) -> Json:
    """Guess a setup from Foundry tokens, and describe the forms that edit it."""
    return draft(body["tokens"], body["party"], list(built_in()))
