"""Cairn."""

from pursuit.sheets.game import Game, Pool
from pursuit.sheets.load import Burden, Kind, Load, carried, weight_of
from pursuit.sheets.reading import HUMAN_SPEED, Reading
from pursuit.sheets.sheet import Sheet

_HP = Pool("hp.value", "hp.max", masked=True)
_STRENGTH = Pool("abilities.STR.value", "abilities.STR.max")


def _describe(sheet: Sheet, reading: Reading) -> None:
    reading.assume_speed(HUMAN_SPEED, "Cairn has no speeds, so it is a human's.")
    strength = _STRENGTH.level(sheet)
    if not strength and not _STRENGTH.ceiling(sheet):
        strength = None
    reading.assume("constitution", strength, "Cairn has no Constitution, so Strength stands in.")
    why = "There is no Poison save, so it has the odds of a Strength save."
    reading.assume("save", None if strength is None else 21 - strength, why)
    reading.usual("grapple", "Cairn has no attack rolls")
    hp, load = _HP.level(sheet), _load(sheet)
    reading.hit_points(hp, _HP.ceiling(sheet))
    full = sheet.type == "character" and weight_of(load.burdens) >= load.capacity
    if hp and (full or sheet.number(_HP.path) == 0):
        # At 0 hit points a runner starts down, and Cairn means only that they cannot defend themselves.
        reading.assume("hp", hp, "Cairn shows 0 HP under a full load or in a panic. These are the HP underneath.")


def _load(sheet: Sheet) -> Load:
    burdens = []
    fatigue = 0.0
    for thing in sheet.things:
        quantity = thing.amount("quantity", 1)
        size = quantity * (2 if thing.get("bulky") else 0 if thing.get("weightless") else 1)
        if thing.name == "Fatigue":
            fatigue += size
        else:
            burdens.append(carried(thing, size, quantity))
    if a_slot := sheet.setting("use-gold-threshold", 0):
        gold = sheet.amount("gold")
        burdens.append(Burden("gold", f"Gold ×{gold:,.10g}", gold // a_slot, Kind.TREASURE, purse=("gold",)))
    source = "Inventory slots, less Fatigue, which cannot be dropped." if fatigue else "Inventory slots."
    return Load(_capacity(sheet) - fatigue, source, burdens)


def _capacity(sheet: Sheet) -> float:
    if sheet.type == "character":
        own = sheet.amount("slots") if sheet.switch("character-inventory-limit") else 0
    else:
        own = sheet.amount("slots.value")
    return sheet.fresh("slotsMax") or own or sheet.setting("max-equip-slots", 10)


GAME = Game(
    describe=_describe,
    load=_load,
    hp=_HP,
    after_hp=(_STRENGTH,),
    purse=("gold",),
    actor=("slots", "slotsMax"),
    item=("quantity", "bulky", "weightless"),
    settings=("max-equip-slots", "character-inventory-limit", "use-gold-threshold"),
    marks=(("abilities.WIL",),),
)
