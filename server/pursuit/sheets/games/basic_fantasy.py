"""Basic Fantasy RPG."""

from bisect import bisect_right

from pursuit.rules.rest import constitution_modifier
from pursuit.sheets.game import Game, Pool
from pursuit.sheets.load import UNLADEN, Kind, Load, by_weight, carried, coins, count
from pursuit.sheets.reading import Reading
from pursuit.sheets.sheet import Sheet, as_number

_HUMAN = 40
_COINS = tuple(f"money.{coin}.value" for coin in ("pp", "gp", "ep", "sp", "cp"))
_COINS_A_POUND = 20
_HEAVY_LOAD = 150
_KINDS = {"item": Kind.GEAR, "weapon": Kind.ARMS, "armor": Kind.ARMS}
_ATTACK_STEPS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28, 32)
"""The hit dice at which a monster's attack bonus rises."""


def _describe(sheet: Sheet, reading: Reading) -> None:
    move = sheet.number("move.value")
    hp, most = sheet.number("hitPoints.value"), sheet.number("hitPoints.max")
    reading.hit_points(hp, most)
    reading.give("save", sheet.number("saves.death.value") or None, "The save versus Death Ray or Poison.")
    if sheet.type == "character":
        # Players lower their move by hand for armour and load, which slots count already.
        reading.speed(move, _HUMAN, "Movement on the sheet.", unladen=max(move or 0, _HUMAN))
        reading.give("constitution", sheet.number("abilities.con.value") or None, "Constitution on the sheet.")
        attack, score = sheet.number("attackBonus.value"), sheet.amount("abilities.str.value")
        strength = constitution_modifier(int(score)) if 3 <= score <= 18 else 0
        reading.give("grapple", None if attack is None else attack + strength, "The attack bonus, with Strength.")
        return
    reading.speed(move, _HUMAN, "Movement on the sheet.")
    reading.usual("constitution", "Monsters have no Constitution")
    dice = sheet.number("hitDice.number")
    reading.give(
        "grapple", None if dice is None else bisect_right(_ATTACK_STEPS, dice), "The attack bonus for its hit dice."
    )
    sides = as_number(sheet.word("hitDice.size").removeprefix("d"))
    if not hp and not most and dice and sides:
        average = max(1, dice * (sides + 1) / 2 + sheet.plus("hitDice.mod"))
        reading.assume("hp", average, "Hit points have not been rolled, so these are the average for its hit dice.")


def _load(sheet: Sheet) -> Load:
    if sheet.type != "character":
        return UNLADEN
    burdens = []
    for thing in sheet.having(*_KINDS):
        quantity = thing.amount("quantity.value", 1)
        burdens.append(carried(thing, thing.amount("weight.value") * quantity, quantity, _KINDS[thing.type]))
    burdens.append(coins(sheet, _COINS, count(sheet, _COINS) // _COINS_A_POUND))
    return by_weight(burdens, _HEAVY_LOAD, "lb", why="The sheet sets no limit, so it is an ordinary human's.")


GAME = Game(
    describe=_describe,
    load=_load,
    hp=Pool("hitPoints.value", "hitPoints.max"),
    purse=_COINS,
    actor=(
        *("abilities.con.value", "abilities.str.value", "saves.death.value", "move.value", "attackBonus.value"),
        *("hitDice.number", "hitDice.size", "hitDice.mod"),
    ),
    item=("weight.value", "quantity.value"),
    marks=(("hitPoints", "saves.death"),),
)
