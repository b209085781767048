"""Dolmenwood. A live adventurer's `final` values include kindred and class traits, which an export lacks."""

import math
from bisect import bisect_left

from pursuit.rules.rest import constitution_modifier
from pursuit.sheets.game import Game, Links, Pool
from pursuit.sheets.load import UNLADEN, Burden, Kind, Load, by_weight, carried, coins, count, weight_of
from pursuit.sheets.reading import Reading, scheme_of
from pursuit.sheets.sheet import Sheet, Thing, as_number, dig

_SETTING = "encumbranceMethod"
_METHODS = ("weight", "treasure", "slots", "disabled")
_HUMAN = 40
_PACES = (1, 0.75, 0.5, 0.25)
_COINS = ("coins.copper", "coins.silver", "coins.gold", "coins.pellucidium")
_COINS_A_SLOT = 100
_MOST_COINS, _WEIGHT_STEPS = 1600, (400, 600, 800)
_MOST_STOWED, _STOWED_STEPS = 16, (10, 12, 14)
_EQUIPPED_STEPS = (3, 5, 7)
_ARMOUR_STEPS = {"light": 1, "medium": 2, "heavy": 2}
_KINDS = {
    "Item": Kind.GEAR,
    "Foraged": Kind.GEAR,
    "Treasure": Kind.TREASURE,
    "Weapon": Kind.ARMS,
    "Armor": Kind.ARMS,
}
_ADJUSTED = ("abilities.constitution.score", "abilities.strength.score", "saves.doom", "attack")


def _final(sheet: Sheet, path: str) -> float | None:
    if (live := sheet.number(f"final.{path}")) is not None:
        return live
    stored = sheet.number(path)
    return None if stored is None else stored + sheet.plus(f"adjustments.{path}")


def _describe(sheet: Sheet, reading: Reading) -> None:
    if sheet.type == "Adventurer":
        _speed(sheet, reading)
        con = _final(sheet, "abilities.constitution.score")
        reading.give("constitution", con or None, "Constitution on the sheet.")
        reading.give("grapple", _melee(sheet), "The melee attack bonus, with Strength.")
        if sheet.number("final.speed") is None:
            reading.notes.append("An export leaves out what kindred and class traits add.")
    else:
        reading.speed(sheet.number("speed"), _HUMAN, "The creature's Speed.")
        reading.usual("constitution", "Creatures have no Constitution")
        attacks = sheet.get("attacks")
        bonuses = [as_number(dig(one, "attackBonus")) or 0 for one in attacks] if isinstance(attacks, list) else []
        reading.give("grapple", max(bonuses, default=None), "The best attack bonus.")
    reading.hit_points(sheet.number("hp.value"), sheet.number("final.hp.max", "hp.max"))
    reading.give("save", _final(sheet, "saves.doom") or None, "The save versus Doom.")


def _melee(sheet: Sheet) -> float | None:
    attack, strength = _final(sheet, "attack"), sheet.number("final.abilities.strength.mod")
    if attack is None:
        return None
    if strength is not None:
        return attack + strength + sheet.plus("final.attackMelee")
    modifier = constitution_modifier(int(_final(sheet, "abilities.strength.score") or 10))
    return attack + modifier + sheet.plus("adjustments.abilities.strength.mod") + sheet.plus("exhaustion")


def _speed(sheet: Sheet, reading: Reading) -> None:
    laden, unladen = _pace(sheet, reading.scheme(sheet, _SETTING, _METHODS, "weight"))
    base = sheet.amount("speed", _HUMAN)
    speed = sheet.number("final.speed")
    if speed is None and sheet.number("speed") is not None:
        speed = math.floor(base * laden) + sheet.plus("adjustments.speed")
    lost = math.floor(base * unladen) - math.floor(base * laden)
    reading.speed(speed, _HUMAN, "Speed, after encumbrance.", unladen=(speed or 0) + lost)


def _pace(sheet: Sheet, method: str) -> tuple[float, float]:
    """The share of their Speed that they keep: as they stand, and with nothing in their slots."""
    if method == "disabled":
        return 1, 1
    load = weight_of(_burdens(sheet, method))
    equipped = [thing for thing in _borne(sheet) if thing.get("equipped")]
    if method == "slots":
        worn = sum(map(_slots, equipped)) - sheet.plus("adjustments.slotCapacity.equipped")
        own = bisect_left(_EQUIPPED_STEPS, worn)
        steps = max(own, bisect_left(_STOWED_STEPS, load - sheet.plus("adjustments.slotCapacity.stowed")))
        return _PACES[steps], _PACES[own]
    most = _most_coins(sheet)
    if method == "treasure":
        own = max((_ARMOUR_STEPS.get(thing.word("bulk"), 0) for thing in equipped if thing.type == "Armor"), default=0)
        steps = own + (load >= most * (sheet.setting("significantLoad", 50) or 50) / 100)
    else:
        own, steps = 0, bisect_left(_WEIGHT_STEPS, load - (most - _MOST_COINS))
    return 0 if load > most else _PACES[steps], _PACES[own]


def _most_coins(sheet: Sheet) -> float:
    return max(1, _MOST_COINS + sheet.plus("adjustments.coinCapacity"))


def _borne(sheet: Sheet) -> list[Thing]:
    """A container that ignores encumbrance is a mule or a chest at home."""
    elsewhere = {thing.id for thing in sheet.having("Container") if thing.get("ignoreEncumbrance")}
    return [one for one in sheet.having(*_KINDS) if one.get("equipped") or one.word("containerId") not in elsewhere]


def _quantity(thing: Thing) -> float:
    return thing.amount("quantity") or 1


def _slots(thing: Thing) -> float:
    return thing.amount("weightSlots") * math.ceil(_quantity(thing) / (thing.amount("stackSize") or 1))


def _burdens(sheet: Sheet, method: str) -> list[Burden]:
    purse = count(sheet, _COINS)
    if method == "slots":
        sized = [(thing, _slots(thing)) for thing in _borne(sheet) if not thing.get("equipped")]
        purse = math.ceil(purse / _COINS_A_SLOT)
    else:
        counted = [thing for thing in _borne(sheet) if method != "treasure" or thing.type == "Treasure"]
        sized = [(thing, thing.amount("weightCoins") * _quantity(thing)) for thing in counted]
    burdens = [carried(thing, size, _quantity(thing), _KINDS[thing.type]) for thing, size in sized]
    return [*burdens, coins(sheet, _COINS, purse)]


def _load(sheet: Sheet) -> Load:
    if sheet.type != "Adventurer":
        return UNLADEN
    method = scheme_of(sheet, _SETTING, _METHODS, "weight")
    if method == "slots":
        source = "Stowed slots. What is equipped counts against the speed bonus instead."
        return Load(_MOST_STOWED + sheet.plus("adjustments.slotCapacity.stowed"), source, _burdens(sheet, method))
    why = "This world counts no load, so it goes by the items' weights." if method == "disabled" else ""
    return by_weight(_burdens(sheet, method), _most_coins(sheet), "coins of weight", why=why)


GAME = Game(
    describe=_describe,
    load=_load,
    hp=Pool("hp.value", "final.hp.max"),
    purse=_COINS,
    links=Links("containerId"),
    actor=(
        *(f"{stage}{path}" for stage in ("", "final.", "adjustments.") for path in (*_ADJUSTED, "speed")),
        *("final.abilities.strength.mod", "adjustments.abilities.strength.mod", "final.attackMelee", "exhaustion"),
        *("adjustments.coinCapacity", "adjustments.slotCapacity.equipped", "adjustments.slotCapacity.stowed"),
        *("hp.max", "attacks"),
    ),
    item=("quantity", "weightCoins", "weightSlots", "stackSize", "equipped", "bulk", "ignoreEncumbrance"),
    settings=(_SETTING, "significantLoad"),
    marks=(("saves.doom",),),
)
