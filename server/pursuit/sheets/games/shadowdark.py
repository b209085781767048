"""Shadowdark, versions 3 and 4 of its system."""

import math

from pursuit.sheets.game import Game, Pool
from pursuit.sheets.load import UNLADEN, Kind, Load, carried, coins, count, together
from pursuit.sheets.reading import HUMAN_SPEED, Reading
from pursuit.sheets.sheet import Sheet

_COINS = ("coins.gp", "coins.sp", "coins.cp")
_COINS_A_SLOT = 100
_GEMS_A_SLOT = 10
_LEAST_SLOTS = 10
_NORMAL_DC = 12
_GEAR = ("Armor", "Basic", "Potion", "Scroll", "Wand", "Weapon")
_MOVES = {
    "none": ("none", 0),
    "close": ("close", 20),
    "near": ("near", 120),
    "doubleNear": ("double near", 240),
    "tripleNear": ("triple near", 360),
}
_FAR = 480


def _score(sheet: Sheet, ability: str) -> float | None:
    """Version 3 splits a score in two."""
    base = sheet.number(f"abilities.{ability}.base")
    return (
        sheet.number(f"abilities.{ability}.value") or (base and base + sheet.plus(f"abilities.{ability}.bonus")) or None
    )


def _modifier(sheet: Sheet, ability: str) -> float | None:
    score = _score(sheet, ability)
    return min(max((score - 10) // 2, -4), 4) if score else sheet.number(f"abilities.{ability}.mod")


def _describe(sheet: Sheet, reading: Reading) -> None:
    con = _modifier(sheet, "con")
    if sheet.type == "Player":
        reading.assume_speed(HUMAN_SPEED, "Every character moves near, whatever they carry.")
        reading.give("constitution", _score(sheet, "con"), "Constitution on the sheet.")
        _melee(sheet, reading)
        if not sheet.live:
            reading.notes.append("An export leaves out what talents add to scores, attacks and slots.")
    else:
        _move(sheet, reading)
        reading.assume(
            "constitution", None if con is None else 10 + 2 * con, "10 plus twice the Constitution modifier."
        )
        attacks = [attack.plus("bonuses.attackBonus") for attack in sheet.having("NPC Attack")]
        reading.give("grapple", max(attacks, default=_modifier(sheet, "str")), "The best attack, or else Strength.")
    reading.hit_points(sheet.number("attributes.hp.value"), sheet.number("attributes.hp.max"))
    why = f"There are no saves, so it is a Constitution check at DC {_NORMAL_DC}."
    reading.assume("save", None if con is None else _NORMAL_DC - con, why)


def _melee(sheet: Sheet, reading: Reading) -> None:
    strength = _modifier(sheet, "str")
    talents = sheet.number("roll.melee.bonus.all", "bonuses.meleeAttackBonus") or 0
    source = f"The Strength modifier, and {talents:+g} from talents." if talents else "The Strength modifier."
    reading.give("grapple", None if strength is None else strength + talents, source)


def _move(sheet: Sheet, reading: Reading) -> None:
    move = sheet.word("move")
    if move in _MOVES:
        words, speed = _MOVES[move]
        reading.speed(speed, HUMAN_SPEED, f"Its move is {words}, where near is {HUMAN_SPEED}.")
    elif move == "far":
        reading.assume_speed(_FAR, "Far is no set distance, so it is four times near.")
    else:
        reading.assume_speed(HUMAN_SPEED, "Its move is not a distance, so it is near.")


def _load(sheet: Sheet) -> Load:
    if sheet.type != "Player":
        return UNLADEN
    burdens = []
    named = set()
    for thing in sheet.having(*_GEAR):
        if thing.get("stashed"):
            continue
        quantity = thing.amount("quantity", 1)
        free = 0 if thing.name in named else thing.amount("slots.free_carry")
        named.add(thing.name)
        stacks = math.ceil(quantity / (thing.amount("slots.per_slot") or 1))
        burdens.append(carried(thing, max(0, stacks - free) * thing.amount("slots.slots_used", 1), quantity))
    gems = [gem for gem in sheet.having("Gem") if not gem.get("stashed")]
    burdens.append(together("gems", "Gems", gems, math.ceil(len(gems) / _GEMS_A_SLOT), Kind.TREASURE))
    burdens.append(coins(sheet, _COINS, max(0, math.ceil(count(sheet, _COINS) / _COINS_A_SLOT) - 1)))
    return Load(_capacity(sheet), "Gear slots: Strength or 10, and talents such as Hauler.", burdens)


def _capacity(sheet: Sheet) -> float:
    # Only version 4 works its slots out in place. It is the one with no `base` to its scores.
    if sheet.number("abilities.str.base") is None and (live := sheet.fresh("slots")):
        return live
    hauler = sheet.get("bonuses.hauler") or any(talent.name == "Hauler" for talent in sheet.having("Talent"))
    hauled = max(0, _modifier(sheet, "con") or 0) if hauler else 0
    return max(_LEAST_SLOTS, _score(sheet, "str") or 0) + hauled + sheet.plus("bonuses.gearSlots")


GAME = Game(
    describe=_describe,
    load=_load,
    hp=Pool("attributes.hp.value", "attributes.hp.max"),
    purse=_COINS,
    actor=(
        *(f"abilities.{ability}.{part}" for ability in ("con", "str") for part in ("value", "base", "bonus", "mod")),
        *("move", "slots", "roll.melee.bonus.all", "bonuses.meleeAttackBonus", "bonuses.hauler", "bonuses.gearSlots"),
    ),
    item=("quantity", "stashed", "slots.per_slot", "slots.slots_used", "slots.free_carry", "bonuses.attackBonus"),
    marks=(("attributes.hp", "luck"), ("attributes.hp", "move"), ("attributes.hp", "coins")),
)
