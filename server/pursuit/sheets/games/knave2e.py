"""Knave, second edition."""

from pursuit.kit import sheets, tr, tr_later
from pursuit.kit.sheets import Burden, GameReader, Kind, Load, Pool, Reading, Sheet, SheetItem

_HUMAN = 40
_CHECK_TARGET = 16
_CON = "abilities.constitution.value"
_POUCHES = (
    ("coins", tr_later("Coins ×{held:,}"), "coinsPerSlot", 500, Kind.TREASURE),
    ("ammo.arrow", tr_later("Arrows ×{held:,}"), "arrowsPerSlot", 20, Kind.ARMS),
    ("ammo.bullet", tr_later("Sling bullets ×{held:,}"), "slingBulletsPerSlot", 5, Kind.ARMS),
)


def _describe(sheet: Sheet, reading: Reading) -> None:
    reading.best_speed(sheets.rates_in(sheet.get("movement")), _HUMAN, tr("That is the movement on the sheet."))
    reading.skills(
        {name: sheet.number(f"abilities.{name}.value") for name in sheets.ABILITIES.values()}, tr("Ability bonuses.")
    )
    reading.hit_points(sheet.number("hitPoints.value"), sheet.number("hitPoints.max"))
    con = sheet.number(_CON)
    if con is None:
        reading.usual("constitution", tr("This sheet has no Constitution"))
        reading.usual("save", tr("This sheet has no saves"))
    else:
        reading.assume("constitution", 10 + con, tr("Constitution is a bonus, so the score is 10 plus that."))
        why = tr("There are no saves, so it is a Constitution check against {target}.", target=_CHECK_TARGET)
        reading.assume("save", _CHECK_TARGET - con, why)
    if attacks := [attack.plus("attackBonus") for attack in sheet.having("monsterAttack")]:
        reading.give("grapple", max(attacks), tr("The best attack bonus."))
    else:
        reading.give("grapple", sheet.number("abilities.strength.value"), tr("The Strength bonus."))


def _kind(item: SheetItem) -> Kind:
    if item.type == "armor":
        return sheets.armour_kind(item, worn=item.get("equipped") and item.word("category") != "shield")
    return Kind.ARMS if item.type == "weapon" else sheets.gear_kind(item)


def _load(sheet: Sheet) -> Load:
    if sheet.type == "monster":
        return sheets.UNLADEN
    burdens = []
    for item in sheet.items:
        quantity = item.amount("quantity", 1)
        burdens.append(sheets.carried(item, item.amount("slots") * quantity, quantity, _kind(item)))
    for path, name, setting, usual, kind in _POUCHES:
        if a_slot := sheet.setting(setting, usual):
            held = sheet.amount(path)
            burdens.append(Burden(path, tr(name, held=held), held / a_slot, kind, purse=(path,), quantity=held))
    typed = sheet.number("slots.max")
    if typed is not None and (sheet.live or sheet.type != "character" or not sheet.switch("automaticSlots", True)):
        return Load(typed, tr("Item slots on the sheet, after wounds."), burdens)
    whole = 10 + sheet.plus(_CON)
    most_wounds = whole if sheet.switch("automaticWounds", True) else sheet.amount("wounds.max", whole)
    wounds = max(0, most_wounds - sheet.amount("wounds.value", most_wounds))
    source = tr("Item slots: 10 plus Constitution, less wounds.")
    return Load(whole - wounds, source, burdens, assumed=sheet.number(_CON) is None)


READER = GameReader(
    title="Knave 2e",
    creatures=("character", "recruit", "monster", "vehicle"),
    describe=_describe,
    load=_load,
    hp=Pool("hitPoints.value", "hitPoints.max"),
    # `wounds.value` counts down: it is how many more they can take.
    after_hp=(Pool("wounds.value", "wounds.max"),),
    purse=tuple(path for path, *_ in _POUCHES),
    loot="equipment",
    units=tr_later({"ammo.arrow": "arrows", "ammo.bullet": "sling bullets"}, "after a number"),
    quantity="quantity",
    actor=(*(f"abilities.{name}.value" for name in sheets.ABILITIES.values()), "movement", "slots.max"),
    item=("slots", "attackBonus", "equipped", "category"),
    settings=("automaticSlots", "automaticWounds", *(setting for _, _, setting, *_ in _POUCHES)),
    marks=(("hitPoints", "movement"),),
)
