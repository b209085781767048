"""Foundry's actors as participants: from their sheets, the referee's mapping, or the numbers typed last time."""

from msgspec import to_builtins

from pursuit import sheets
from pursuit.protocol import Json
from pursuit.protocol.participants import PURSUER_DEFAULTS
from pursuit.tables.shelf import ACTORS, MAPPINGS, Shelf


def mapping_of(shelf: Shelf, system: str) -> Json | None:
    saved = shelf.find(MAPPINGS, system)
    return saved and saved["fields"]


def read_actor(shelf: Shelf, world: Json, token: Json, who: str, *, pursuer: bool) -> sheets.Reading:
    """What the referee typed last time stands in only for what the sheet does not say."""
    reading = sheets.read(world, token["sheet"], who, mapping_of(shelf, world["system"]))
    for name in reading.blank & PURSUER_DEFAULTS.keys() if pursuer else ():
        reading.assume(name, PURSUER_DEFAULTS[name], "The sheet has no number for this, so it is a usual pursuer's.")
    typed = (shelf.find(ACTORS, token["actor"]) if token["actor"] else None) or {}
    if typed.get("items") and not reading.fields["items"] and not sheets.knows(world["system"]):
        # Unlinked tokens share an actor, and no two items in a chase may share an id.
        items = [item | {"id": f"{who[:150]}:{number}"} for number, item in enumerate(typed["items"])]
        _recall(reading, "items", items)
    for name in reading.assumed & typed.keys() - {"items"}:
        if typed[name] != reading.fields[name]:
            _recall(reading, name, typed[name])
    return reading


def remember(shelf: Shelf, actor: str, participant: Json) -> None:
    numbers = {name: to_builtins(participant[name]) for name in sheets.LABELS if name in participant}
    shelf.put(ACTORS, {"name": actor} | numbers)


def _recall(reading: sheets.Reading, name: str, value: object) -> None:
    reading.fields[name], reading.sources[name] = value, "As you typed it last time."
    reading.assumed.discard(name)
