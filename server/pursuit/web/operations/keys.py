"""Handing out keys, and taking them back."""

from pursuit.protocol import Json, replies, requests
from pursuit.tables.keys import CODE_MINUTES, Key, Role
from pursuit.web.operations.operation import operation
from pursuit.web.service import Service


def _key_facts(key: Key) -> Json:
    return {"id": key.id, "key": key.secret, "role": key.role, "who": key.who}


def overlay_path(key: Key) -> str:
    return f"/overlay/{key.table_id}#{key.secret}"


@operation("POST seats", replies.KeySchema, requests.NewSeatSchema)
def seats(service: Service, key: Key, body: Json) -> Json:
    """Make a player's key for these runners."""
    return _key_facts(service.host.keyring.cut(key.table_id, Role.PLAYER, body["who"]))


@operation("GET keys", replies.KeysSchema)
def keys(service: Service, key: Key, _: Json) -> Json:
    """List the table's keys."""
    return {"keys": [_key_facts(each) for each in service.host.keyring.of_table(key.table_id)]}


@operation("POST revoke", replies.KeysSchema, requests.RevokeSchema)
def revoke(service: Service, key: Key, body: Json) -> Json:
    """Revoke a key, close its sockets, and list the keys that are left."""
    service.revoke(key, body["id"])
    return keys.handler(service, key, {})


@operation("POST pairing-code", replies.PairingCodeSchema)
def pairing_code(service: Service, key: Key, _: Json) -> Json:
    """Make a code that pairs one more browser."""
    return {"code": service.host.keyring.new_code(key.table_id), "minutes": CODE_MINUTES}


@operation("POST overlay-link", replies.LinkSchema)
def overlay_link(service: Service, key: Key, _: Json) -> Json:
    """Get the overlay's link, which stays the same until its key is revoked."""
    return {"path": overlay_path(service.host.keyring.first(key.table_id, Role.OVERLAY))}
