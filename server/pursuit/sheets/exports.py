"""A file from Foundry's "Export Data", put into the shape that the module sends."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pursuit.protocol import Json
from pursuit.protocol.fields import load, parse_json
from pursuit.protocol.sheets import SheetValuesSchema, WorldSchema
from pursuit.rules.chase import PACK
from pursuit.rules.errors import Code, Refusal, quoted
from pursuit.sheets.games import GAMES, known
from pursuit.sheets.sheet import dig, tidy

_MOST_IMAGE_CHARACTERS = 2000


@dataclass(frozen=True)
class Export:
    world: Json
    sheet: Json
    id: str
    name: str
    image: str | None


def from_export(data: bytes, system: str | None = None, settings: Mapping[str, Any] | None = None) -> Export:
    actor = parse_json(data)
    if not isinstance(dig(actor, "system"), dict) or not isinstance(dig(actor, "items"), list):
        raise Refusal(
            Code.INVALID,
            "This file is not an actor, which has `system` and `items`. "
            "In Foundry 10 or later, right-click an actor in the sidebar and choose Export Data.",
        )
    world = load(WorldSchema(), {"system": system or _system_of(actor), "settings": dict(settings or {})}, "world")
    if not known(world["system"]):
        advice = f"If its sheets are like those of another, choose that system: {', '.join(GAMES)}."
        raise Refusal(Code.INVALID, f"There is no reader for the system {quoted(world['system'])}. {advice}")
    items = [_item(item, number) for number, item in enumerate(actor["items"], 1)]
    sheet = {"type": actor.get("type"), "values": {"system": actor["system"]}, "items": items}
    name, image = tidy(actor.get("name"), "Unnamed"), actor.get("img")
    usable = isinstance(image, str) and image.isprintable() and 0 < len(image) <= _MOST_IMAGE_CHARACTERS
    return Export(
        world, load(SheetValuesSchema(), sheet, "actor"), _id_of(actor, name), name, image if usable else None
    )


def _item(item: object, number: int) -> object:
    if not isinstance(item, dict):
        return item
    return {
        "id": item.get("_id") or f"item-{number}",
        "name": item.get("name") or "",
        "type": item.get("type"),
        "values": {"system": item.get("system")},
    }


def _id_of(actor: Json, name: str) -> str:
    """Export Data clears the actor's id, and newer versions note it with the export's source."""
    source = tidy(dig(actor, "_stats.exportSource.uuid"), "").rpartition(".")[2]
    found = tidy(actor.get("_id"), source or name)
    return f"{found}-1" if found == PACK else found


def _system_of(actor: Json) -> str:
    for path in ("_stats.systemId", "_stats.exportSource.systemId", "flags.exportSource.system"):
        if named := tidy(dig(actor, path), ""):
            return named
    fits = [
        system
        for system, game in GAMES.items()
        if any(all(dig(actor["system"], path) is not None for path in mark) for mark in game.marks)
    ]
    if len(fits) == 1:
        return fits[0]
    cause = f"it could be {' or '.join(fits)}" if fits else f"it looks like none of {', '.join(GAMES)}"
    raise Refusal(Code.INVALID, f"This actor does not name its game system, and {cause}. Say which system it is.")
