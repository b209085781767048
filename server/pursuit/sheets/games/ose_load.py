"""The five encumbrance schemes of Old-School Essentials."""

import math
from bisect import bisect_left

from pursuit.kit import replace, sheets, tr, tr_as
from pursuit.kit.sheets import Burden, Kind, Load, Sheet, SheetItem
from pursuit.sheets.games.old_school import old_school_modifier

SETTING = "encumbranceOption"
DEFAULT = "detailed"
SCHEMES = ("disabled", "basic", "detailed", "complete", "itembased")

_PACES = (1, 0.75, 0.5, 0.25)
_MAX_COINS = 1600
_WEIGHT_STEPS = (0.25, 0.375, 0.5)
_GEAR_COINS = 80
_ARMOUR_STEPS = {"light": 1, "heavy": 2}
_EQUIPPED_STEPS, _MAX_EQUIPPED = (3, 5, 7), 9
_PACKED_STEPS, _MAX_PACKED = (10, 12, 14), 16
_COINS_A_SLOT = 100
_COIN_NAMES = ("cp", "sp", "ep", "gp", "pp", "gold pieces")
_COIN_ENDINGS = (" coins", "(cp)", "(sp)", "(ep)", "(gp)", "(pp)")
_COIN_TAGS = ("gem", "gems", "coin", "coins")


def load(sheet: Sheet) -> Load:
    if sheet.type != "character":
        return sheets.UNLADEN
    scheme = sheet.option(SETTING, SCHEMES, DEFAULT)
    if scheme == "itembased":
        source = tr("Packed slots. What is equipped counts against the speed bonus instead.")
        return Load(_most_slots(sheet, _MAX_PACKED) + _strength(sheet), source, _packed(sheet))
    why = tr("This world counts no load, so it is weighed by the detailed scheme.") if scheme == "disabled" else ""
    return sheets.by_weight(
        _weighed(sheet, scheme), _most_coins(sheet), tr_as("after a number", "coins of weight"), why=why
    )


def pace(sheet: Sheet, scheme: str) -> tuple[float, float]:
    """The share of their rate that they keep: as they stand, and with nothing in their slots."""
    if scheme == "itembased":
        return _item_pace(sheet)
    weight, most = sheets.weight_of(_weighed(sheet, scheme)), _most_coins(sheet)
    if scheme == "basic":
        worn = [armour.word("type") for armour in sheet.having("armor") if armour.get("equipped")]
        armour = max((_ARMOUR_STEPS.get(kind, 0) for kind in worn), default=0)
        steps = armour + (weight >= sheet.setting("significantTreasure", 800))
    else:
        armour, steps = 0, bisect_left(_WEIGHT_STEPS, weight / most)
    return 0 if weight > most else _PACES[steps], _PACES[armour]


def _most_coins(sheet: Sheet) -> float:
    return max(0, sheets.as_number(sheet.stored("encumbrance.max")) or 0) or _MAX_COINS


def _most_slots(sheet: Sheet, usual: int) -> float:
    most = _most_coins(sheet)
    return usual if most in (_MAX_COINS, _MAX_PACKED) else most


def _strength(sheet: Sheet) -> int:
    modifier = old_school_modifier(sheet.amount("scores.str.value")) or 0
    return max(0, modifier) if sheet.switch("encumbranceItemStrengthMod") else 0


def _quantity(item: SheetItem) -> float:
    return item.amount("quantity.value", 1)


def _kind(item: SheetItem) -> Kind:
    if item.type == "armor":
        return sheets.armour_kind(item, worn=item.get("equipped") and item.word("type") != "shield")
    if item.type != "item":
        return Kind.ARMS if item.type == "weapon" else Kind.GEAR
    return Kind.TREASURE if item.get("treasure") else sheets.gear_kind(item)


def _stack(item: SheetItem, size: float) -> Burden:
    return sheets.carried(item, size, _quantity(item), _kind(item))


def _weighed(sheet: Sheet, scheme: str) -> list[Burden]:
    weighed = [item for item in sheet.having("item") if scheme == "complete" or item.get("treasure")]
    burdens = [_stack(item, item.amount("weight") * _quantity(item)) for item in weighed]
    rest = [_stack(item, 0) for item in sheet.having("item") if scheme != "complete" and not item.get("treasure")]
    bait, gear = ([one for one in rest if (one.kind is Kind.GEAR) is plain] for plain in (False, True))
    if scheme == "basic":
        return burdens + bait
    others = [*sheet.having("weapon", "armor"), *sheet.having("container")]
    burdens += [sheets.carried(item, item.amount("weight"), kind=_kind(item)) for item in others]
    # Any gear at all weighs a flat 80. Food can be dropped by itself, and bears that weight only if it is all there is.
    if gear:
        return [*burdens, sheets.bundle("gear", tr("Adventuring gear"), gear, _GEAR_COINS), *bait]
    return burdens + [replace(one, size=_GEAR_COINS / len(bait)) for one in bait]


def _is_coin(item: SheetItem) -> bool:
    if isinstance(live := item.get("isCoinsOrGems"), bool):
        return live
    name, tags = item.name.lower(), item.get("tags")
    tagged = isinstance(tags, list) and any(sheets.dig(tag, "value") in _COIN_TAGS for tag in tags)
    named = name in _COIN_NAMES or name.endswith(_COIN_ENDINGS)
    return item.type == "item" and bool(item.get("treasure")) and (tagged or named)


def _in_slots(item: SheetItem) -> Burden:
    if item.type in ("weapon", "armor"):
        return sheets.carried(item, item.amount("itemslots", 1), kind=_kind(item))
    each = item.amount("itemslots", 1 if item.type == "container" else 0)
    return _stack(item, math.ceil(_quantity(item) * each))


def _packed(sheet: Sheet) -> list[Burden]:
    return [
        _stack(item, _quantity(item) / _COINS_A_SLOT) if _is_coin(item) else _in_slots(item)
        for item in sheet.having("item", "weapon", "armor", "container")
        if _is_coin(item) or not item.get("equipped")
    ]


def _item_pace(sheet: Sheet) -> tuple[float, float]:
    equipped = sheets.weight_of(
        _in_slots(item) for item in sheet.having("item", "weapon", "armor") if item.get("equipped")
    )
    packed, strength = math.ceil(sheets.weight_of(_packed(sheet))), _strength(sheet)
    equipped_steps = bisect_left(_EQUIPPED_STEPS, equipped)
    by_equipped = 0 if equipped > _most_slots(sheet, _MAX_EQUIPPED) + strength else _PACES[equipped_steps]
    by_packed = 0 if packed > _most_slots(sheet, _MAX_PACKED) + strength else _PACES[bisect_left(_PACKED_STEPS, packed)]
    # Strength helps to settle which track rules, and yet does not move that track's steps.
    eased_steps = bisect_left(_PACKED_STEPS, packed - strength)
    equipped_rules = equipped_steps >= eased_steps if equipped_steps or eased_steps else equipped >= packed - strength
    return by_equipped if equipped_rules else by_packed, by_equipped
