"""What a character carries, in Bulk."""

from pursuit.kit import tr_as
from pursuit.kit.sheets import UNLADEN, Burden, Kind, Load, Sheet, SheetItem, by_weight, carried, gear_kind, weight_of
from pursuit.sheets.games.pf2e.build import Build
from pursuit.sheets.games.pf2e.rules import PHYSICAL, is_equipped

_ENCUMBERED_OVER, _MAX_BULK = 5, 10
_LIGHT = 0.1
_SIZES = {"lg": 2, "huge": 4, "grg": 8}
_STACKS = {"coins": 1000, "coin": 1000, "gems": 2000, "gem": 2000}
"""How many make a Bulk, by stack group or category. Any other stack is as many as are sold together."""


def load(sheet: Sheet) -> Load:
    if sheet.type != "character":
        return UNLADEN
    return by_weight(_burdens(sheet), max(1, _limit(sheet, _MAX_BULK, "maxAddend")), tr_as("after a number", "Bulk"))


def is_encumbered(sheet: Sheet) -> bool:
    return weight_of(_burdens(sheet)) // 1 > _limit(sheet, _ENCUMBERED_OVER, "encumberedAfterAddend")


def _limit(sheet: Sheet, base: int, addend: str) -> float:
    build, path = Build(sheet), f"inventory.bulk.{addend}"
    hauler = 2 if "feat:hefty-hauler" in build.rules.options else 0
    feats = sum(value for _, value in build.rules.values("ActiveEffectLike", [path]))
    # A live actor's rules are not sent, so the one common feat that raises the limits is known by name.
    return base + (build.attributes["str"] or 0) + (feats or hauler)


def _bulk(item: SheetItem, *, live: bool) -> float:
    each = item.amount("bulk.value")
    if not live and not is_equipped(item):
        stowed = item.amount("bulk.heldOrStowed", each)
        each = (each + 1 if each >= 1 else 1 if each else _LIGHT) if item.type == "armor" else stowed
    stack = _STACKS.get(item.word("stackGroup") or item.word("category")) or item.amount("price.per")
    return each * item.amount("quantity", 1) / (item.amount("bulk.per") or stack or 1)


def _kind(item: SheetItem) -> Kind:
    if item.type == "armor" and is_equipped(item):
        return Kind.ARMOUR
    if item.type in ("weapon", "shield", "armor"):
        return Kind.ARMS
    return Kind.TREASURE if item.type == "treasure" else gear_kind(item)


def _burdens(sheet: Sheet) -> list[Burden]:
    dropped = {item.id for item in sheet.items if item.word("equipped.carryType") == "dropped"}
    items = [item for item in sheet.having(*PHYSICAL) if not dropped & {item.id, item.word("containerId")}]
    own = next((_SIZES.get(ancestry.word("size"), 1) for ancestry in sheet.having("ancestry")), 1)
    sizes = {item.id: _bulk(item, live=sheet.live) * _SIZES.get(item.word("size"), 1) / own for item in items}
    contents: dict[str, list[str]] = {}
    for item in items:
        contents.setdefault(item.word("containerId"), []).append(item.id)
    # A backpack makes some of what it holds weigh nothing, and everything in it has a share of that.
    for bag in sheet.having("backpack"):
        if total := sum(sizes[held] for held in contents.get(bag.id, ())):
            share = max(0, 1 - bag.amount("bulk.ignored") / total)
            sizes |= {held: sizes[held] * share for held in contents[bag.id]}
    return [carried(item, sizes[item.id], item.amount("quantity", 1), _kind(item)) for item in items]
