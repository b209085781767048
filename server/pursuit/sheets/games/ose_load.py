"""The five encumbrance schemes of Old-School Essentials."""

import math
from bisect import bisect_left

from pursuit.rules.rest import constitution_modifier
from pursuit.sheets.load import UNLADEN, Burden, Kind, Load, by_weight, carried, together, weight_of
from pursuit.sheets.reading import scheme_of
from pursuit.sheets.sheet import Sheet, Thing, as_number, dig

SETTING = "encumbranceOption"
DEFAULT = "detailed"
SCHEMES = {
    "disabled": "no",
    "basic": "basic",
    "detailed": "detailed",
    "complete": "complete",
    "itembased": "item-based",
}

_PACES = (1, 0.75, 0.5, 0.25)
_MOST_COINS = 1600
_WEIGHT_STEPS = (0.25, 0.375, 0.5)
_GEAR_COINS = 80
_ARMOUR_STEPS = {"light": 1, "heavy": 2}
_EQUIPPED_STEPS, _MOST_EQUIPPED = (3, 5, 7), 9
_PACKED_STEPS, _MOST_PACKED = (10, 12, 14), 16
_COINS_A_SLOT = 100
_COIN_NAMES = ("cp", "sp", "ep", "gp", "pp", "gold pieces")
_COIN_ENDINGS = (" coins", "(cp)", "(sp)", "(ep)", "(gp)", "(pp)")
_COIN_TAGS = ("gem", "gems", "coin", "coins")


def load(sheet: Sheet) -> Load:
    if sheet.type != "character":
        return UNLADEN
    scheme = scheme_of(sheet, SETTING, SCHEMES, DEFAULT)
    if scheme == "itembased":
        source = "Packed slots. What is equipped counts against the speed bonus instead."
        return Load(_most_slots(sheet, _MOST_PACKED) + _strength(sheet), source, _packed(sheet))
    why = "This world counts no load, so it is weighed by the detailed scheme." if scheme == "disabled" else ""
    return by_weight(_weighed(sheet, scheme), _most_coins(sheet), "coins of weight", why=why)


def pace(sheet: Sheet, scheme: str) -> tuple[float, float]:
    """The share of their rate that they keep: as they stand, and with nothing in their slots."""
    if scheme == "itembased":
        return _item_pace(sheet)
    weight, most = weight_of(_weighed(sheet, scheme)), _most_coins(sheet)
    if scheme == "basic":
        worn = [armour.word("type") for armour in sheet.having("armor") if armour.get("equipped")]
        armour = max((_ARMOUR_STEPS.get(kind, 0) for kind in worn), default=0)
        steps = armour + (weight >= sheet.setting("significantTreasure", 800))
    else:
        armour, steps = 0, bisect_left(_WEIGHT_STEPS, weight / most)
    return 0 if weight > most else _PACES[steps], _PACES[armour]


def _most_coins(sheet: Sheet) -> float:
    return max(0, as_number(sheet.stored("encumbrance.max")) or 0) or _MOST_COINS


def _most_slots(sheet: Sheet, usual: int) -> float:
    most = _most_coins(sheet)
    return usual if most in (_MOST_COINS, _MOST_PACKED) else most


def _strength(sheet: Sheet) -> int:
    modifier = constitution_modifier(int(sheet.amount("scores.str.value")))
    return max(0, modifier) if sheet.switch("encumbranceItemStrengthMod") else 0


def _quantity(thing: Thing) -> float:
    return thing.amount("quantity.value", 1)


def _stack(thing: Thing, size: float) -> Burden:
    return carried(thing, size, _quantity(thing), Kind.TREASURE if thing.get("treasure") else Kind.GEAR)


def _weighed(sheet: Sheet, scheme: str) -> list[Burden]:
    stacks = [thing for thing in sheet.having("item") if scheme == "complete" or thing.get("treasure")]
    burdens = [_stack(thing, thing.amount("weight") * _quantity(thing)) for thing in stacks]
    if scheme == "basic":
        return burdens
    burdens += [carried(thing, thing.amount("weight"), kind=Kind.ARMS) for thing in sheet.having("weapon", "armor")]
    burdens += [carried(thing, thing.amount("weight")) for thing in sheet.having("container")]
    if scheme != "complete":
        gear = [thing for thing in sheet.having("item") if not thing.get("treasure")]
        burdens.append(together("gear", "Adventuring gear", gear, _GEAR_COINS))
    return burdens


def _is_coin(thing: Thing) -> bool:
    if isinstance(live := thing.get("isCoinsOrGems"), bool):
        return live
    name, tags = thing.name.lower(), thing.get("tags")
    tagged = isinstance(tags, list) and any(dig(tag, "value") in _COIN_TAGS for tag in tags)
    named = name in _COIN_NAMES or name.endswith(_COIN_ENDINGS)
    return thing.type == "item" and bool(thing.get("treasure")) and (tagged or named)


def _in_slots(thing: Thing) -> Burden:
    if thing.type in ("weapon", "armor"):
        return carried(thing, thing.amount("itemslots", 1), kind=Kind.ARMS)
    each = thing.amount("itemslots", 1 if thing.type == "container" else 0)
    return _stack(thing, math.ceil(_quantity(thing) * each))


def _packed(sheet: Sheet) -> list[Burden]:
    return [
        _stack(thing, _quantity(thing) / _COINS_A_SLOT) if _is_coin(thing) else _in_slots(thing)
        for thing in sheet.having("item", "weapon", "armor", "container")
        if _is_coin(thing) or not thing.get("equipped")
    ]


def _item_pace(sheet: Sheet) -> tuple[float, float]:
    equipped = weight_of(_in_slots(thing) for thing in sheet.having("item", "weapon", "armor") if thing.get("equipped"))
    packed, strength = math.ceil(weight_of(_packed(sheet))), _strength(sheet)
    equipped_steps = bisect_left(_EQUIPPED_STEPS, equipped)
    by_equipped = 0 if equipped > _most_slots(sheet, _MOST_EQUIPPED) + strength else _PACES[equipped_steps]
    by_packed = (
        0 if packed > _most_slots(sheet, _MOST_PACKED) + strength else _PACES[bisect_left(_PACKED_STEPS, packed)]
    )
    # Strength helps to settle which track rules, and yet does not move that track's steps.
    eased_steps = bisect_left(_PACKED_STEPS, packed - strength)
    equipped_rules = equipped_steps >= eased_steps if equipped_steps or eased_steps else equipped >= packed - strength
    return by_equipped if equipped_rules else by_packed, by_equipped
