"""Knave, first edition. Monsters use the characters' sheet."""

import re

from pursuit.sheets.game import Game, Pool
from pursuit.sheets.load import Load, carried
from pursuit.sheets.reading import HUMAN_SPEED, Reading
from pursuit.sheets.sheet import Sheet

_SAVE_TARGET = 16
_ROUND_SPEED = 40
_LEAST_TURN_SPEED = 90


def _describe(sheet: Sheet, reading: Reading) -> None:
    _speed(sheet, reading)
    con = sheet.number("abilities.con.value")
    reading.assume("constitution", None if con is None else 10 + con, "The Constitution defense: 10 plus the bonus.")
    reading.hit_points(sheet.number("health.value"), sheet.number("health.max"))
    why = "There is no Poison save, so it is a Constitution save: over 15 with the bonus."
    reading.assume("save", None if con is None else _SAVE_TARGET - con, why)
    reading.give("grapple", sheet.number("abilities.str.value"), "The Strength bonus.")


def _speed(sheet: Sheet, reading: Reading) -> None:
    """Movement is free text, and people give it by the turn, by the round, or both: 120' (40')."""
    rates = re.findall(r"\d{1,4}", str(sheet.get("movement")))
    if not rates:
        reading.assume_speed(HUMAN_SPEED, "The sheet gives no number for movement, so it is a human's.")
        return
    rate = int(rates[0])
    if rate >= _LEAST_TURN_SPEED or (len(rates) > 1 and rate == 3 * int(rates[1])):
        reading.assume_speed(rate, f"Movement is free text. Its {rate} is taken as feet a turn.")
    else:
        why = f"Movement is free text. Its {rate} is taken as feet a round, where a human has {_ROUND_SPEED}."
        reading.assume_speed(rate * HUMAN_SPEED / _ROUND_SPEED, why)


def _load(sheet: Sheet) -> Load:
    burdens = [carried(thing, thing.amount("slots"), thing.amount("quantity", 1)) for thing in sheet.things]
    con = sheet.number("abilities.con.value")
    return Load(10 + (con or 0), "Item slots: 10 plus the Constitution bonus.", burdens, assumed=con is None)


GAME = Game(
    describe=_describe,
    load=_load,
    hp=Pool("health.value", "health.max"),
    actor=("abilities.con.value", "abilities.str.value", "movement"),
    item=("slots", "quantity"),
    marks=(("health", "inventorySlots"),),
)
