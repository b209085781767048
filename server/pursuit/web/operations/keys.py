"""Handing out keys, and taking them back."""

import segno

from pursuit.protocol import Json, replies, requests
from pursuit.tables.keys import CODE_MINUTES, Key, Role
from pursuit.tables.shelf import PARTIES
from pursuit.web.address import is_loopback
from pursuit.web.operations.operation import operation
from pursuit.web.service import Service

_PAGES = {Role.REFEREE: "console", Role.PLAYER: "play", Role.OVERLAY: "overlay"}


def page_path(key: Key) -> str:
    """The page that this key opens. A fragment is never sent to a server, or to its logs."""
    return f"/{_PAGES[key.role]}/{key.table_id}#{key.secret}"


def _key_facts(key: Key) -> Json:
    return {"id": key.id, "key": key.secret, "role": key.role, "who": key.who, "made": key.made}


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
    left = [each for each in service.host.keyring.of_table(key.table_id) if key.id != body["id"]]
    return {"keys": list(map(_key_facts, left))}


@operation("POST pairing-code", replies.PairingCodeSchema)
def pairing_code(service: Service, key: Key, _: Json) -> Json:
    """Make a code that pairs one more browser."""
    return {"code": service.host.keyring.new_code(key.table_id), "minutes": CODE_MINUTES}


@operation("POST overlay-link", replies.LinkSchema)
def overlay_link(service: Service, key: Key, _: Json) -> Json:
    """Get the overlay's link, which stays the same until its key is revoked."""
    overlay = service.host.keyring.first(key.table_id, Role.OVERLAY)
    return {"id": overlay.id, "path": page_path(overlay)}


@operation("POST players", replies.PlayersSchema, requests.AddressSchema)
def players(service: Service, key: Key, body: Json) -> Json:
    """List the runners of the latest chase and of saved parties, and any others who have a player's key."""
    table, seats = service.host.table(key), _seats(service, key)
    names = {one.id: one.name for one in table.now.state.scene.chase.runners} if table.now.state.scene else {}
    for party in table.shelf.own_names(PARTIES):
        names |= {
            one["id"]: one["name"] for one in table.shelf.get(PARTIES, party)["runners"] if one["id"] not in names
        }
    listed = dict.fromkeys([*((who,) for who in names), *(tuple(seat.who) for seat in seats)])
    return {
        "reachable": not is_loopback(service.address.shared or body["address"]),
        "players": [
            {
                "who": who,
                "name": " and ".join(names.get(one, one) for one in who),
                "keys": [seat.id for seat in seats if tuple(seat.who) == who],
            }
            for who in listed
        ],
    }


@operation("POST player-link", replies.PlayerLinkSchema, requests.PlayerLinkRequestSchema)
def player_link(service: Service, key: Key, body: Json) -> Json:
    """Get the link and QR code for these runners' player. It stays the same until its key is revoked."""
    seat = next((seat for seat in _seats(service, key) if seat.who == body["who"]), None)
    seat = seat or service.host.keyring.cut(key.table_id, Role.PLAYER, body["who"])
    url = (service.address.shared or body["address"]) + page_path(seat)
    return {"id": seat.id, "url": url, "qr": segno.make_qr(url).svg_data_uri(scale=6, light="#fff")}


def _seats(service: Service, key: Key) -> list[Key]:
    return [each for each in service.host.keyring.of_table(key.table_id) if each.role is Role.PLAYER]
