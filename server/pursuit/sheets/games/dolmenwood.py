"""Dolmenwood. A live adventurer's `final` values include kindred and class traits, which an export lacks."""

import math
from bisect import bisect_left

from pursuit.kit import sheets, tr, tr_as
from pursuit.kit.sheets import Burden, GameReader, Kind, Load, Pool, Reading, Sheet, SheetItem
from pursuit.sheets.games.old_school import old_school_modifier, trained_skills

_SETTING = "encumbranceMethod"
_METHODS = ("weight", "treasure", "slots", "disabled")
_HUMAN = 40
_PACES = (1, 0.75, 0.5, 0.25)
_COINS = ("coins.copper", "coins.silver", "coins.gold", "coins.pellucidium")
_COINS_A_SLOT = 100
_MAX_COINS, _WEIGHT_STEPS = 1600, (400, 600, 800)
_MAX_STOWED, _STOWED_STEPS = 16, (10, 12, 14)
_EQUIPPED_STEPS = (3, 5, 7)
_ARMOUR_STEPS = {"light": 1, "medium": 2, "heavy": 2}
_CARRIED = ("Item", "Foraged", "Treasure", "Weapon", "Armor")
_BASIC_SKILLS = ("listen", "search", "survival")
_UNSKILLED_TARGET = 6
_ADJUSTED = (
    *(f"abilities.{name}.{part}" for name in sheets.ABILITIES.values() for part in ("score", "mod")),
    *(f"skills.{skill}" for skill in _BASIC_SKILLS),
    *("saves.doom", "attack", "speed"),
)


def _final(sheet: Sheet, path: str) -> float | None:
    if (live := sheet.fresh(f"final.{path}")) is not None:
        return live
    stored = sheet.number(path)
    return None if stored is None else stored + sheet.plus(f"adjustments.{path}")


def _describe(sheet: Sheet, reading: Reading) -> None:
    if sheet.type == "Adventurer":
        _speed(sheet, reading)
        con = _final(sheet, "abilities.constitution.score")
        reading.give("constitution", con or None, tr("Constitution on the sheet."))
        reading.give("grapple", _melee(sheet), tr("The melee attack bonus, with Strength."))
        if sheet.fresh("final.speed") is None:
            reading.notes.append(tr("An export leaves out what kindred and class traits add."))
    else:
        others = {mode: rate for mode in sheets.MODES if (rate := sheet.amount(f"movement.{mode}"))}
        reading.best_speed(others | sheets.rates_in(sheet.get("speed")), _HUMAN, tr("That is the creature's Speed."))
        reading.usual("constitution", tr("Creatures have no Constitution"))
        bonuses = [sheets.as_number(sheets.dig(attack, "attackBonus")) or 0 for attack in sheet.entries("attacks")]
        reading.give("grapple", max(bonuses, default=None), tr("The best attack bonus."))
    _skills(sheet, reading)
    reading.hit_points(sheet.number("hp.value"), sheet.number("final.hp.max", "hp.max"))
    reading.give("save", _final(sheet, "saves.doom") or None, tr("The save versus Doom."))


def _modifier(sheet: Sheet, ability: str) -> float | None:
    if (live := sheet.fresh(f"final.abilities.{ability}.mod")) is not None:
        return live
    modifier = old_school_modifier(_final(sheet, f"abilities.{ability}.score"))
    return None if modifier is None else modifier + sheet.plus(f"adjustments.abilities.{ability}.mod")


def _melee(sheet: Sheet) -> float | None:
    if (attack := _final(sheet, "attack")) is None:
        return None
    extra = sheet.fresh("final.attackMelee")
    return attack + (_modifier(sheet, "strength") or 0) + (sheet.plus("exhaustion") if extra is None else extra)


def _skills(sheet: Sheet, reading: Reading) -> None:
    abilities = {name: _modifier(sheet, name) for name in sheets.ABILITIES.values()}
    basic = {skill: _final(sheet, f"skills.{skill}") for skill in _BASIC_SKILLS}
    targets = {skill: target for skill, target in basic.items() if target and target < _UNSKILLED_TARGET}
    for skill in sheet.entries("extraSkills"):
        targets[str(sheets.dig(skill, "id"))] = sheets.as_number(sheets.dig(skill, "target")) or _UNSKILLED_TARGET
    talents = trained_skills([(skill, (7 - target) / 6) for skill, target in targets.items()], abilities)
    reading.skills(abilities | talents, tr("Ability modifiers. A trained skill adds a point for each chance in 6."))


def _speed(sheet: Sheet, reading: Reading) -> None:
    laden, unladen = _pace(sheet, reading.scheme(sheet, _SETTING, _METHODS, "weight"))
    base = sheet.amount("speed", _HUMAN)
    speed = sheet.fresh("final.speed")
    if speed is None and sheet.number("speed") is not None:
        speed = math.floor(base * laden) + sheet.plus("adjustments.speed")
    lost = math.floor(base * unladen) - math.floor(base * laden)
    reading.speed(speed, _HUMAN, tr("Speed, after encumbrance."), unladen=(speed or 0) + lost)


def _pace(sheet: Sheet, method: str) -> tuple[float, float]:
    """The share of their Speed that they keep: as they stand, and with nothing in their slots."""
    if method == "disabled":
        return 1, 1
    load = sheets.weight_of(_burdens(sheet, method))
    equipped = [item for item in _borne(sheet) if item.get("equipped")]
    if method == "slots":
        worn = sum(map(_slots, equipped)) - sheet.plus("adjustments.slotCapacity.equipped")
        own = bisect_left(_EQUIPPED_STEPS, worn)
        steps = max(own, bisect_left(_STOWED_STEPS, load - sheet.plus("adjustments.slotCapacity.stowed")))
        return _PACES[steps], _PACES[own]
    most = _most_coins(sheet)
    if method == "treasure":
        own = max((_ARMOUR_STEPS.get(item.word("bulk"), 0) for item in equipped if item.type == "Armor"), default=0)
        steps = own + (load >= most * (sheet.setting("significantLoad", 50) or 50) / 100)
    else:
        own, steps = 0, bisect_left(_WEIGHT_STEPS, load - (most - _MAX_COINS))
    return 0 if load > most else _PACES[steps], _PACES[own]


def _most_coins(sheet: Sheet) -> float:
    return max(1, _MAX_COINS + sheet.plus("adjustments.coinCapacity"))


def _borne(sheet: Sheet) -> list[SheetItem]:
    """A container that ignores encumbrance is a mule or a chest at home."""
    elsewhere = {item.id for item in sheet.having("Container") if item.get("ignoreEncumbrance")}
    return [one for one in sheet.having(*_CARRIED) if one.get("equipped") or one.word("containerId") not in elsewhere]


def _kind(item: SheetItem) -> Kind:
    if item.type == "Armor":
        return sheets.armour_kind(item, worn=item.get("equipped") and item.word("armorType") != "shield")
    return {"Treasure": Kind.TREASURE, "Weapon": Kind.ARMS}.get(item.type) or sheets.gear_kind(item)


def _quantity(item: SheetItem) -> float:
    return item.amount("quantity") or 1


def _slots(item: SheetItem) -> float:
    return item.amount("weightSlots") * math.ceil(_quantity(item) / (item.amount("stackSize") or 1))


def _burdens(sheet: Sheet, method: str) -> list[Burden]:
    purse = sheet.total(_COINS)
    if method == "slots":
        sized = [(item, _slots(item)) for item in _borne(sheet) if not item.get("equipped")]
        purse = math.ceil(purse / _COINS_A_SLOT)
    else:
        counted = ("Treasure",) if method == "treasure" else _CARRIED
        sized = [
            (item, item.amount("weightCoins") * _quantity(item) if item.type in counted else 0)
            for item in _borne(sheet)
            if item.type in counted or _kind(item) is Kind.FOOD
        ]
    burdens = [sheets.carried(item, size, _quantity(item), _kind(item)) for item, size in sized]
    return [*burdens, sheets.coins(sheet, _COINS, purse)]


def _load(sheet: Sheet) -> Load:
    if sheet.type != "Adventurer":
        return sheets.UNLADEN
    method = sheet.option(_SETTING, _METHODS, "weight")
    if method == "slots":
        source = tr("Stowed slots. What is equipped counts against the speed bonus instead.")
        return Load(_MAX_STOWED + sheet.plus("adjustments.slotCapacity.stowed"), source, _burdens(sheet, method))
    why = tr("This world counts no load, so it goes by the items' weights.") if method == "disabled" else ""
    return sheets.by_weight(
        _burdens(sheet, method), _most_coins(sheet), tr_as("after a number", "coins of weight"), why=why
    )


READER = GameReader(
    title="Dolmenwood",
    creatures=("Adventurer", "Creature"),
    describe=_describe,
    load=_load,
    hp=Pool("hp.value", "final.hp.max"),
    purse=_COINS,
    links=sheets.ContainerLinks("containerId"),
    loot="Treasure",
    quantity="quantity",
    actor=(
        *(f"{stage}{path}" for stage in ("", "final.", "adjustments.") for path in _ADJUSTED),
        *(f"movement.{mode}" for mode in sheets.MODES),
        *("final.attackMelee", "exhaustion", "extraSkills"),
        *("adjustments.coinCapacity", "adjustments.slotCapacity.equipped", "adjustments.slotCapacity.stowed"),
        *("hp.max", "attacks"),
    ),
    item=("armorType", "weightCoins", "weightSlots", "stackSize", "equipped", "bulk", "ignoreEncumbrance"),
    settings=(_SETTING, "significantLoad"),
    marks=(("saves.doom",),),
)
