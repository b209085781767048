"""Foundry's character sheets: reading one as a participant, and working out what to write back to it.

`world` and `sheet` are the JSON that `pursuit.protocol.sheets` describes. `mapping` gives a path for each field,
and is used only for a system that has no reader.
"""

from collections.abc import Collection, Mapping

from pursuit.protocol import Json
from pursuit.sheets.exports import Export, from_export
from pursuit.sheets.games import known
from pursuit.sheets.games.mapped import MAPPABLE, mapped_game, mapped_paths
from pursuit.sheets.load import read_load
from pursuit.sheets.reading import LABELS, Reading
from pursuit.sheets.sheet import Sheet, numbers_in
from pursuit.sheets.writing import Applied, applied, chases_in, writes

__all__ = [
    "LABELS",
    "MAPPABLE",
    "Applied",
    "Export",
    "Reading",
    "applied",
    "chases_in",
    "from_export",
    "knows",
    "numbers_in",
    "read",
    "settle",
    "wants",
]


def knows(system: str) -> bool:
    return known(system) is not None


def wants(system: str, mapping: Mapping[str, str] | None = None) -> Json:
    """What the module should send of each actor, of its items, and of the world's settings."""
    if game := known(system):
        return game.wants()
    return {"actor": list(dict.fromkeys(["system", *mapped_paths(mapping).values()])), "item": [], "settings": []}


def read(world: Json, sheet: Json, who: str, mapping: Mapping[str, str] | None = None) -> Reading:
    """The fields of the participant `who`, however odd the sheet."""
    game = known(world["system"]) or mapped_game(mapping)
    actor, reading = Sheet.of(sheet, world.get("settings")), Reading()
    game.describe(actor, reading)
    read_load(reading, game.load(actor), who)
    reading.fields = {name: reading.fields[name] for name in LABELS}
    return reading


def settle(
    world: Json,
    sheet: Json,
    who: str,
    chase: str,
    damage: int,
    dropped: Collection[str],
    mapping: Mapping[str, str] | None = None,
) -> Json | None:
    """The writes that make the sheet show just this damage and these drops for the chase, or None if it does."""
    game = known(world["system"]) or mapped_game(mapping)
    return writes(game, Sheet.of(sheet, world.get("settings")), sheet, who, chase, damage, dropped)
