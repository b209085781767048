"""Basic Fantasy RPG."""

from bisect import bisect_right

from pursuit.kit import sheets, tr, tr_as, tr_later
from pursuit.kit.sheets import GameReader, Kind, Load, Pool, Reading, Sheet, SheetItem
from pursuit.sheets.games.old_school import old_school_modifier, trained_skills

_HUMAN = 40
_MOVE = tr_later("That is the movement on the sheet.")
_COINS = tuple(f"money.{coin}.value" for coin in ("pp", "gp", "ep", "sp", "cp"))
_COINS_A_POUND = 20
_HEAVY_LOAD = 150
_CARRIED = ("item", "weapon", "armor")
_ATTACK_STEPS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28, 32)
"""The hit dice at which a monster's attack bonus rises."""


def _describe(sheet: Sheet, reading: Reading) -> None:
    rates = sheets.rates_in(sheet.get("move.value"))
    hp, most = sheet.number("hitPoints.value"), sheet.number("hitPoints.max")
    reading.hit_points(hp, most)
    reading.give("save", sheet.number("saves.death.value") or None, tr("The save versus Death Ray or Poison."))
    abilities = {name: _bonus(sheet.number(f"abilities.{key}.value")) for key, name in sheets.ABILITIES.items()}
    talents = trained_skills(map(_chance, sheet.having("feature")), abilities)
    reading.skills(
        abilities | talents, tr("Ability bonuses. A feature such as Hide adds a point for each started 20%.")
    )
    if sheet.type == "character":
        # Players lower their move by hand for armour and load, which slots count already.
        reading.best_speed(rates, _HUMAN, tr(_MOVE), lost=max(0, _HUMAN - max(rates.values(), default=0)))
        reading.give("constitution", sheet.number("abilities.con.value") or None, tr("Constitution on the sheet."))
        attack, strength = sheet.number("attackBonus.value"), abilities["strength"] or 0
        reading.give("grapple", None if attack is None else attack + strength, tr("The attack bonus, with Strength."))
        return
    reading.best_speed(rates, _HUMAN, tr(_MOVE))
    reading.usual("constitution", tr("Monsters have no Constitution"))
    dice = sheet.number("hitDice.number")
    reading.give(
        "grapple", None if dice is None else bisect_right(_ATTACK_STEPS, dice), tr("The attack bonus for its hit dice.")
    )
    sides = sheets.as_number(sheet.word("hitDice.size").removeprefix("d"))
    if not hp and not most and dice and sides:
        average = max(1, dice * (sides + 1) / 2 + sheet.plus("hitDice.mod"))
        reading.assume("hp", average, tr("Hit points have not been rolled, so these are the average for its hit dice."))


def _bonus(score: float | None) -> float | None:
    """The system gives no bonus for a score outside 3 to 18."""
    return old_school_modifier(score) if not score or 3 <= score <= 18 else 0


def _chance(feature: SheetItem) -> tuple[str, float]:
    sides = sheets.evaluate(sheets.replace_dice(feature.word("formula.value"), lambda _, sides: sides))
    target = feature.amount("targetNumber.value")
    if not sides or not target:
        return feature.name, 0
    return feature.name, (sides + 1 - target if feature.get("rollUnder.value") is False else target) / sides


def _kind(item: SheetItem) -> Kind:
    # The sheet does not say what is equipped.
    if item.type == "armor":
        return sheets.armour_kind(item, worn=True)
    return Kind.ARMS if item.type == "weapon" else sheets.gear_kind(item)


def _load(sheet: Sheet) -> Load:
    if sheet.type != "character":
        return sheets.UNLADEN
    burdens = []
    for item in sheet.having(*_CARRIED):
        quantity = item.amount("quantity.value", 1)
        burdens.append(sheets.carried(item, item.amount("weight.value") * quantity, quantity, _kind(item)))
    burdens.append(sheets.coins(sheet, _COINS, sheet.total(_COINS) // _COINS_A_POUND))
    return sheets.by_weight(
        burdens,
        _HEAVY_LOAD,
        tr_as("after a number", "lb"),
        why=tr("The sheet sets no limit, so it is an ordinary human's."),
    )


READER = GameReader(
    title="Basic Fantasy",
    creatures=("character", "monster", "vehicle"),
    describe=_describe,
    load=_load,
    hp=Pool("hitPoints.value", "hitPoints.max"),
    purse=_COINS,
    units={path: path.split(".")[1] for path in _COINS},
    quantity="quantity.value",
    actor=(
        *(f"abilities.{ability}.value" for ability in sheets.ABILITIES),
        *("saves.death.value", "move.value", "attackBonus.value"),
        *("hitDice.number", "hitDice.size", "hitDice.mod"),
    ),
    item=("weight.value", "formula.value", "targetNumber.value", "rollUnder.value"),
    marks=(("hitPoints", "saves.death"),),
)
