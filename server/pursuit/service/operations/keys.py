"""Handing out keys, and taking them back."""

import segno

from pursuit.characters.roster import Characters, known_names
from pursuit.language import tr, tr_later
from pursuit.language.formats import listed
from pursuit.protocol import Json, replies, requests
from pursuit.service.address import DEFAULT_PORT, Address, is_loopback
from pursuit.service.operations.operation import operation
from pursuit.service.service import Service
from pursuit.tables.keys import CODE_MINUTES, Key, Role

_PAGES = {Role.REFEREE: "console", Role.PLAYER: "play", Role.OVERLAY: "overlay"}
_UNKNOWN = tr_later("Someone who is in no party or recent chase")


def page_path(key: Key) -> str:
    """Return the path of the page that this key opens, with the key. A fragment is never sent to a server."""
    return f"/{_PAGES[key.role]}/{key.table_id}#{key.secret}"


def _key_facts(key: Key) -> replies.Key:
    return {"id": key.id, "key": key.secret, "role": key.role, "who": key.who, "made": key.made}


@operation("POST seats", requests.NewSeatSchema)
def seats(service: Service, key: Key, body: Json) -> replies.Key:
    """Make a player's key for these runners."""
    return _key_facts(service.host.keyring.create(key.table_id, Role.PLAYER, body["who"]))


@operation("GET keys")
def keys(service: Service, key: Key, _: Json) -> replies.Keys:
    """List the table's keys."""
    return {"keys": [_key_facts(each) for each in service.host.keyring.of_table(key.table_id)]}


@operation("POST revoke", requests.RevokeSchema, on_loop=True)
def revoke(service: Service, key: Key, body: Json) -> replies.Keys:
    """Revoke a key, close its sockets, and list the keys that are left."""
    service.revoke(key, body["id"])
    # A key that has revoked itself has no more right to the others' secrets.
    left = [] if key.id == body["id"] else service.host.keyring.of_table(key.table_id)
    return {"keys": list(map(_key_facts, left))}


@operation("POST pairing-code")
def pairing_code(service: Service, key: Key, _: Json) -> replies.PairingCode:
    """Make a code that pairs one more browser."""
    return {"code": service.host.keyring.new_code(key.table_id), "minutes": CODE_MINUTES}


@operation("POST foundry", requests.FoundryRequestSchema, on_loop=True)
def foundry(service: Service, key: Key, body: Json) -> replies.Foundry:
    """See which worlds are connected. With `code`, get a pairing code, which stays the same while it works."""
    keyring = service.host.keyring
    paired = sum(each.role is Role.REFEREE for each in keyring.of_table(key.table_id)) - 1
    # A code that nobody asked for may end up on a stream, so it must be of no use from another computer.
    offered = not paired and is_loopback(service.address.shared or body["address"])
    tabs = [peer for peer in service.peers(key.table_id) if peer.foundry_tab]
    return {
        "address": (address := service.address.public or body["address"]),
        "usual": address == Address(port=DEFAULT_PORT).local,
        "code": keyring.live_code(key.table_id) if body["code"] or offered else None,
        "paired": paired,
        "worlds": list(dict.fromkeys(peer.world or tr("A Foundry world") for peer in tabs)),
    }


@operation("POST overlay-link")
def overlay_link(service: Service, key: Key, _: Json) -> replies.Link:
    """Get the overlay's link, which stays the same until its key is revoked."""
    overlay = service.host.keyring.first(key.table_id, Role.OVERLAY)
    return {"id": overlay.id, "path": page_path(overlay)}


@operation("POST players", requests.AddressSchema)
def players(service: Service, key: Key, body: Json) -> replies.Players:
    """List the table's characters, and any others who have a player's key."""
    characters, seats = Characters(service.host.table(key)), _seats(service, key)
    names = known_names(characters)
    seated = dict.fromkeys([*((who,) for who in characters.known), *(tuple(seat.who) for seat in seats)])
    return {
        "reachable": not is_loopback(service.address.shared or body["address"]),
        "players": [
            {
                "who": who,
                "name": listed([names.get(one, tr(_UNKNOWN)) for one in who]),
                "keys": [seat.id for seat in seats if tuple(seat.who) == who],
            }
            for who in seated
        ],
    }


@operation("POST player-link", requests.PlayerLinkRequestSchema)
def player_link(service: Service, key: Key, body: Json) -> replies.PlayerLink:
    """Get the link and QR code for these runners' player. It stays the same until its key is revoked."""
    seat = next((seat for seat in _seats(service, key) if seat.who == body["who"]), None)
    seat = seat or service.host.keyring.create(key.table_id, Role.PLAYER, body["who"])
    url = (service.address.shared or body["address"]) + page_path(seat)
    return {"id": seat.id, "url": url, "qr": segno.make_qr(url).svg_data_uri(scale=6, light="#fff")}


def _seats(service: Service, key: Key) -> list[Key]:
    return [each for each in service.host.keyring.of_table(key.table_id) if each.role is Role.PLAYER]
