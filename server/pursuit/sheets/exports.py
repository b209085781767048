"""A file from Foundry's "Export Data", put into the shape that the module sends."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

from pursuit.engine.chase import PACK
from pursuit.engine.copying import replace
from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.kit.fields import MAX_CHARACTERS, load, parse_json
from pursuit.kit.shapes import Json
from pursuit.kit.sheets import Sheet, dig
from pursuit.kit.sheets.documents import tidy
from pursuit.language import tr
from pursuit.language.formats import either
from pursuit.protocol.sheets import SheetValuesSchema, WorldSchema
from pursuit.sheets.readers import READERS, find_reader

_MAX_IMAGE_CHARACTERS = 2000
_ROOM_FOR_NUMBER = 10


@dataclass(frozen=True)
class Export:
    world: Json
    sheet: Json
    id: str
    name: str
    image: str | None
    mapping: Json | None = None
    """The referee's mapping, for a system that has no reader."""

    def beside(self, taken: Collection[str]) -> "Export":
        """Return it as another creature, numbered as in "Wolf 2", if its id is among those that are `taken`."""
        if self.id not in taken:
            return self
        stem = self.id[: MAX_CHARACTERS - _ROOM_FOR_NUMBER]
        number = next(number for number in count(2) if f"{stem}-{number}" not in taken)
        return replace(self, id=f"{stem}-{number}", name=f"{self.name[: MAX_CHARACTERS - _ROOM_FOR_NUMBER]} {number}")


def from_export(
    data: bytes,
    system: str | None = None,
    settings: Mapping[str, Any] | None = None,
    find_mapping: Callable[[str], Json | None] = lambda _: None,
) -> Export:
    """Return the actor in a file. `find_mapping` is asked for the saved mapping of a system that has no reader.

    Raises `Refusal` for a file that is not one actor, a group, or a system that cannot be told or read.
    """
    actor = parse_json(data)
    if not isinstance(dig(actor, "system"), dict) or not isinstance(dig(actor, "items"), list):
        raise Refusal(
            Code.INVALID,
            tr(
                "This file is not an actor's export. In Foundry 10 or later, right-click an actor in the sidebar and "
                "choose Export Data."
            ),
        )
    world = load(WorldSchema(), {"system": system or _system_of(actor), "settings": dict(settings or {})}, "world")
    items = [_item(item, number) for number, item in enumerate(actor["items"], 1)]
    sheet = load(SheetValuesSchema(), {"type": actor.get("type"), "values": _values(actor), "items": items}, "actor")
    name, image = tidy(actor.get("name"), tr("Unnamed")), actor.get("img")
    reader = find_reader(world["system"])
    mapping = None if reader else find_mapping(world["system"])
    if not reader and not mapping:
        message = tr(
            "There is no reader for the system {system}, and this table has no mapping for it. Make one in "
            "Foundry, in the dialog that starts a chase. Or, if its sheets are like those of another, choose that"
            " system.",
            system=quoted(world["system"]),
        )
        raise Refusal(Code.INVALID, message, for_author=_with_ids(message, READERS))
    if reader and reader.members(Sheet.of(sheet)) is not None:
        message = tr(
            "{name} is a group, and its file does not hold its members' sheets. "
            "Export each of its members, or select the group's token in Foundry.",
            name=quoted(name),
        )
        raise Refusal(Code.INVALID, message)
    usable = isinstance(image, str) and image.isprintable() and 0 < len(image) <= _MAX_IMAGE_CHARACTERS
    return Export(world, sheet, _id_of(actor), name, image if usable else None, mapping)


def _values(document: Json) -> Json:
    return {part: document.get(part) for part in ("system", "flags", "effects")}


def _item(item: object, number: int) -> object:
    if not isinstance(item, dict):
        return item
    return {
        "id": item.get("_id") or f"item-{number}",
        "name": item.get("name") or "",
        "type": item.get("type"),
        "values": _values(item),
    }


def _id_of(actor: Json) -> str:
    """Export Data clears the actor's id, and newer versions note it with the export's source."""
    source = tidy(dig(actor, "_stats.exportSource.uuid"), "").rpartition(".")[2]
    found = tidy(actor.get("_id"), source or tidy(actor.get("name"), "Unnamed"))
    return f"{found}-1" if found == PACK else found


def _system_of(actor: Json) -> str:
    for path in ("_stats.systemId", "_stats.exportSource.systemId", "flags.exportSource.system"):
        if named := tidy(dig(actor, path), ""):
            return named
    fits = [
        system
        for system, game in READERS.items()
        if any(all(dig(actor["system"], path) is not None for path in mark) for mark in game.marks)
    ]
    if len(fits) == 1:
        return fits[0]
    if fits:
        games = either([tr(READERS[name].title) or name for name in fits])
        problem = tr("This actor does not name its game system, and it could be {games}.", games=games)
    else:
        problem = tr("This actor does not name its game system, and it looks like none of those that Pursuit reads.")
    message = f"{problem} {tr('Say which system it is.')}"
    raise Refusal(Code.INVALID, message, for_author=_with_ids(message, fits or READERS))


def _with_ids(message: str, systems: Collection[str]) -> str:
    return message + " " + tr("Use one of: {systems}.", systems=", ".join(systems))
