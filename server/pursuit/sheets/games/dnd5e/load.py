"""What a character carries, in pounds."""

from pursuit.kit import replace, sheets, tr_as
from pursuit.kit.sheets import Burden, Kind, Load, Sheet, SheetItem
from pursuit.sheets.games.dnd5e import values

COINS = tuple(f"currency.{coin}" for coin in ("pp", "gp", "ep", "sp", "cp"))

_COINS_A_POUND = 50
_POUNDS_A_POINT_OF_STRENGTH = 15
_POUNDS = {"lb": 1, "tn": 2000, "kg": 2.5, "Mg": 2500}
_SIZES = {"tiny": 0.5, "sm": 1, "med": 1, "lg": 2, "huge": 4, "grg": 8}
_SIZE_UP = dict(zip(_SIZES, list(_SIZES)[1:], strict=False))
_CARRIED = ("weapon", "equipment", "consumable", "tool", "loot", "container", "backpack")
_ARMOUR = ("light", "medium", "heavy")


def load(sheet: Sheet) -> Load:
    if sheet.type != "character":
        return sheets.UNLADEN
    return sheets.by_weight(burdens(sheet), max_pounds(sheet), tr_as("after a number", "lb"))


def max_pounds(sheet: Sheet) -> float:
    if (live := sheet.amount("attributes.encumbrance.max")) and sheet.live:
        return live * (_POUNDS["kg"] if sheet.switch("metricWeightUnits") else 1)
    size = sheet.word("traits.size") or "med"
    if sheet.at("flags.dnd5e.powerfulBuild"):
        size = _SIZE_UP.get(size, size)
    pounds = _POUNDS_A_POINT_OF_STRENGTH * (sheet.amount("abilities.str.value") or 10) * _SIZES.get(size, 1)

    def formula(path: str) -> float | None:
        return sheets.evaluate(sheet.get(f"attributes.encumbrance.{path}"), lambda name: values.variable(sheet, name))

    pounds *= (formula("multipliers.maximum") or 1) * (formula("multipliers.overall") or 1)
    return max(1, pounds + (formula("bonuses.maximum") or 0) + (formula("bonuses.overall") or 0))


def burdens(sheet: Sheet) -> list[Burden]:
    items = {item.id: item for item in sheet.having(*_CARRIED)}
    bags = _magic_bags(items)
    contents: dict[str, list[str]] = {}
    for item_id, bag in bags.items():
        contents.setdefault(bag, []).append(item_id)
    found = []
    for item in (item for item in items.values() if item.id not in bags):
        quantity = item.amount("quantity", 1)
        each = (item.amount("weight.value") or item.amount("weight")) * _POUNDS.get(item.word("weight.units"), 1)
        if _is_magic_bag(item):
            # What it holds weighs nothing only while it is inside, so it all goes together.
            found.append(replace(sheets.carried(item, each), item_ids=(item.id, *contents.get(item.id, ()))))
        else:
            found.append(sheets.carried(item, each * quantity + _coin_pounds(sheet, item), quantity, _kind(item)))
    return [*found, sheets.coins(sheet, COINS, _coin_pounds(sheet, sheet))]


def _kind(item: SheetItem) -> Kind:
    subtype = item.word("type.value") or item.word("armor.type")
    if subtype in _ARMOUR and item.get("equipped"):
        return Kind.ARMOUR
    if item.type == "weapon" or subtype in (*_ARMOUR, "shield"):
        return Kind.ARMS
    if item.type == "loot" and subtype in ("art", "gem", "treasure"):
        return Kind.TREASURE
    # The system files water with food.
    if subtype == "food" and "water" not in f"{item.word('identifier')} {item.name}".lower():
        return Kind.FOOD
    return sheets.gear_kind(item) if item.type in ("loot", "consumable") else Kind.GEAR


def _coin_pounds(sheet: Sheet, holder: sheets.Document) -> float:
    return holder.total(COINS) / _COINS_A_POUND if sheet.switch("currencyWeight", True) else 0


def _is_magic_bag(item: SheetItem) -> bool:
    properties = item.stored("properties")
    return isinstance(properties, list) and "weightlessContents" in properties


def _magic_bags(items: dict[str, SheetItem]) -> dict[str, str]:
    """Return the id of the outermost magic bag around each item that is in one."""
    contents: dict[str, list[SheetItem]] = {}
    for item in items.values():
        contents.setdefault(item.word("container"), []).append(item)
    bags = {}
    waiting = [(item, "") for item in items.values() if item.word("container") not in items]
    while waiting:
        item, bag = waiting.pop()
        if bag:
            bags[item.id] = bag
        waiting += [(inner, bag or (item.id if _is_magic_bag(item) else "")) for inner in contents.get(item.id, ())]
    return bags
