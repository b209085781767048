"""Knave, first edition. Monsters use the characters' sheet."""

import re

from pursuit.kit import sheets, tr
from pursuit.kit.sheets import GameReader, Kind, Load, Pool, Reading, Sheet, SheetItem

_SAVE_TARGET = 16
_ROUND_SPEED = 40
_LEAST_TURN_SPEED = 90
_BOTH_RATES = re.compile(r"(\d+)\D+(\d+)")


def _describe(sheet: Sheet, reading: Reading) -> None:
    _speed(sheet, reading)
    con = sheet.number("abilities.con.value")
    reading.assume(
        "constitution", None if con is None else 10 + con, tr("The Constitution defense: 10 plus the bonus.")
    )
    reading.hit_points(sheet.number("health.value"), sheet.number("health.max"))
    why = tr("There is no Poison save, so it is a Constitution save: over 15 with the bonus.")
    reading.assume("save", None if con is None else _SAVE_TARGET - con, why)
    reading.give("grapple", sheet.number("abilities.str.value"), tr("The Strength bonus."))
    reading.skills(
        {name: sheet.number(f"abilities.{key}.value") for key, name in sheets.ABILITIES.items()}, tr("Ability bonuses.")
    )


def _speed(sheet: Sheet, reading: Reading) -> None:
    """Movement is free text, and people give it by the turn, by the round, or both: 120' (40')."""
    rates = sheets.rates_in(sheet.get("movement"))
    if not rates:
        reading.assume_speed(sheets.HUMAN_SPEED, tr("The sheet gives no number for movement, so it is a human's."))
        return
    both = _BOTH_RATES.search(sheet.word("movement")[:200])
    if next(iter(rates.values())) >= _LEAST_TURN_SPEED or (both and int(both[1]) == 3 * int(both[2])):
        reading.best_speed(rates, sheets.HUMAN_SPEED, tr("Movement is free text, and that is taken as feet a turn."))
    else:
        reading.best_speed(rates, _ROUND_SPEED, tr("Movement is free text, and that is taken as feet a round."))
    reading.assumed |= {"speed", "bonus"}


def _kind(item: SheetItem) -> Kind:
    # The sheet does not say what is equipped.
    if item.type == "armor":
        return sheets.armour_kind(item, worn=True)
    return Kind.ARMS if item.type.startswith("weapon") else sheets.gear_kind(item)


def _load(sheet: Sheet) -> Load:
    burdens = [
        sheets.carried(item, item.amount("slots"), item.amount("quantity", 1), _kind(item)) for item in sheet.items
    ]
    con = sheet.number("abilities.con.value")
    return Load(10 + (con or 0), tr("Item slots: 10 plus the Constitution bonus."), burdens, assumed=con is None)


READER = GameReader(
    title="Knave 1e",
    creatures=("character",),
    describe=_describe,
    load=_load,
    hp=Pool("health.value", "health.max"),
    quantity="quantity",
    actor=(*(f"abilities.{ability}.value" for ability in sheets.ABILITIES), "movement"),
    item=("slots",),
    marks=(("health", "inventorySlots"),),
)
