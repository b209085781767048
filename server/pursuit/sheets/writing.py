"""The writes that bring a sheet into line with a chase.

The module may be cut off between any two steps, so every step is worked out afresh from what the sheet shows.
An item is copied before it is deleted, and is back on the actor before its copy goes. Damage and coins change in the
same update as the ledger that records them.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from hashlib import sha256

from pursuit.protocol import Json
from pursuit.sheets import ledger
from pursuit.sheets.containers import mend, whereabouts
from pursuit.sheets.damage import harm
from pursuit.sheets.game import Game
from pursuit.sheets.ledger import Entry, Tag
from pursuit.sheets.load import Burden, item_id, offered
from pursuit.sheets.sheet import Sheet

_Drops = dict[str, dict[str, int]]


@dataclass(frozen=True)
class Applied:
    damage: int
    items: frozenset[str]


def applied(sheet: Json, chase: str) -> Applied:
    """What has been fully written to this sheet for that chase."""
    entry = ledger.entries(sheet).get(chase, Entry())
    held = {item["id"] for item in sheet.get("items", ())}
    unfinished = {tag.drop for tag in ledger.copies(sheet).values() if tag.chase == chase and tag.item in held}
    return Applied(entry.damage, frozenset(entry.drops.keys() - unfinished))


def chases_in(sheet: Json) -> set[str]:
    """The chases that have written anything to this sheet, or were cut off as they began to."""
    held = {item["id"] for item in sheet.get("items", ())}
    return set(ledger.entries(sheet)) | {tag.chase for tag in ledger.copies(sheet).values() if tag.item in held}


def writes(
    game: Game, sheet: Sheet, sent: Json, who: str, chase: str, damage: int, dropped: Collection[str]
) -> Json | None:
    entries, copies = ledger.entries(sent), ledger.copies(sent)
    entry = entries.get(chase, Entry())
    kept = {copy: tag for copy, tag in copies.items() if tag.chase == chase}
    fresh = _burdens(game, sheet, who, sorted(set(dropped) - entry.drops.keys()))
    tags = kept | _tags(game, sheet, chase, fresh, kept, dropped)
    held = {thing.id for thing in sheet.things}
    leaving = {tag.item for tag in tags.values() if tag.drop in dropped}
    undone = {copy: tag for copy, tag in tags.items() if tag.drop not in dropped and tag.item not in leaving}
    # An item that was dragged back by hand arrives under its copy's id.
    returning = {copy: tag for copy, tag in undone.items() if copy not in held}
    away = leaving | {tag.item for tag in copies.values()} - held - {tag.item for tag in returning.values()}

    wounds = harm(game, sheet, entry.hits, max(0, damage))
    drops, purse = _purse(game, sheet, entry.drops, fresh, dropped)
    settled = Entry(wounds.hits, drops)
    steps = {
        "keep": [
            {"item": tag.item, "id": copy, "tag": ledger.encode(tag)} for copy, tag in tags.items() if copy not in kept
        ],
        "restore": [{"id": copy, "item": tag.item} for copy, tag in returning.items() if tag.item not in held],
        "items": mend(game.links, sheet, away, list(returning.values())) if game.links and tags else [],
        "actor": {f"system.{path}": _plain(level) for path, level in (wounds.levels | purse).items()},
        "ledger": ledger.with_entry(entries, chase, settled),
        "delete": sorted(leaving & held),
        "discard": [copy for copy, tag in tags.items() if tag.drop not in dropped],
    }
    busy = settled != entry or any(step for name, step in steps.items() if name != "ledger")
    return steps if busy else None


def _burdens(game: Game, sheet: Sheet, who: str, drops: list[str]) -> dict[str, Burden]:
    """What each drop stands for now. One that is no longer on the sheet stands for nothing, and so is soon settled."""
    load = game.load(sheet)
    # A thing may have become light enough to be bundled, or ceased to count, since the chase listed it.
    alone = [Burden(thing.id, thing.name, 0, things=(thing.id,)) for thing in sheet.things]
    known = {item_id(who, burden): burden for burden in (*alone, *load.burdens, *offered(load))}
    return {drop: known.get(drop, Burden("", "", 0)) for drop in drops}


def _tags(
    game: Game, sheet: Sheet, chase: str, fresh: Mapping[str, Burden], kept: Mapping[str, Tag], dropped: Collection[str]
) -> dict[str, Tag]:
    """The copies that are still to be made, by their ids."""
    inside = whereabouts(game.links, sheet)
    tags = {}
    copied = {tag.item for tag in kept.values() if tag.drop in dropped}
    for drop, burden in fresh.items():
        for item in burden.things:
            if item not in copied:
                copied.add(item)
                copy = sha256(f"{chase}\n{drop}\n{item}".encode(errors="replace")).hexdigest()[:16]
                held = tuple(other for other, container in inside.items() if container == item)
                tags[copy] = Tag(1, chase, drop, item, inside[item], held)
    return tags


def _purse(
    game: Game, sheet: Sheet, drops: _Drops, fresh: Mapping[str, Burden], dropped: Collection[str]
) -> tuple[_Drops, dict[str, float]]:
    """The ledger's new drops, and the amounts in the actor's own fields that change with them."""
    before = {path: sheet.plus(path) for path in game.purse}
    after = dict(before)
    for drop, amounts in drops.items():
        if drop not in dropped:
            after |= {path: after[path] + amount for path, amount in amounts.items() if path in after}
    drops = {drop: amounts for drop, amounts in drops.items() if drop in dropped}
    for drop, burden in fresh.items():
        drops[drop] = {path: int(after[path]) for path in burden.purse if after[path] >= 1}
        after |= {path: after[path] - amount for path, amount in drops[drop].items()}
    return drops, {path: amount for path, amount in after.items() if amount != before[path]}


def _plain(number: float) -> float:
    return int(number) if number == int(number) else number
