"""Fills in the participants that Foundry's tokens stand for: their numbers and their portraits."""

from collections.abc import Sequence

from pursuit import sheets
from pursuit.protocol import Json
from pursuit.rules.scene import Scene
from pursuit.tables.accounts import Accounts
from pursuit.tables.actors import mapping_of, read_actor
from pursuit.tables.keys import Key
from pursuit.views.sheets import mapping_button, sources
from pursuit.web.service import Service


def fill_in(service: Service, key: Key, body: Json, runners: list[Json], pursuers: Sequence[Json] = ()) -> Json:
    """Changes them in place, and returns what the start dialog should add to its draft."""
    table, world = service.host.table(key), body.get("world")
    scene = table.now.state.scene
    tokens = {each["ref"]: each for each in body.get("party", []) + body.get("tokens", [])}
    extras: Json = {"sources": {}, "actors": {}, "notes": [], "buttons": []}
    for one in (*runners, *pursuers):
        token = tokens.get(one.get("ref"), {})
        # A hidden pursuer has lost its picture by now.
        if one.get("image") and token["portrait"]:
            one["image"] = service.host.portraits.keep(key.table_id, token["portrait"])
        elif one.get("image") and not one["image"].startswith(("http://", "https://")):
            one["image"] = None
        if not (world and token.get("sheet")):
            continue
        reading = read_actor(table.shelf, world, token, one["id"], pursuer=one in pursuers)
        one |= reading.fields
        extras["sources"][one["id"]], extras["actors"][one["id"]] = sources(reading), token["actor"]
        extras["notes"] += [f"{one['name']}: {note}" for note in reading.notes]
        mapping = mapping_of(table.shelf, world["system"]) or {}
        if scene and Accounts(table).concern(world) and _in_debt(scene, one["id"], world, token["sheet"], mapping):
            extras["notes"].append(f"{one['name']}'s losses from the last chase have not been applied to their sheet.")
        if not extras["buttons"] and not sheets.knows(world["system"]):
            extras["buttons"].append(mapping_button(world["system"], token["sheet"], mapping))
    return extras


def _in_debt(scene: Scene, who: str, world: Json, sheet: Json, mapping: Json) -> bool:
    if not (loss := scene.losses.get(who)):
        return False
    return bool(sheets.settle(world, sheet, who, scene.id, loss.damage, [item.id for item in loss.items], mapping))
