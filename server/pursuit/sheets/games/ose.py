"""Old-School Essentials."""

from pursuit.rules.rest import constitution_modifier
from pursuit.sheets.game import Game, Links, Pool
from pursuit.sheets.games import ose_load
from pursuit.sheets.reading import HUMAN_SPEED, Reading
from pursuit.sheets.sheet import Sheet, as_number

_UNSKILLED_THAC0 = 19


def _describe(sheet: Sheet, reading: Reading) -> None:
    if sheet.type == "character":
        _speed(sheet, reading)
        reading.give("constitution", sheet.number("scores.con.value") or None, "Constitution on the sheet.")
    else:
        reading.speed(sheet.number("movement.base"), HUMAN_SPEED, "The monster's movement rate.")
        reading.usual("constitution", "Monsters have no Constitution")
    reading.hit_points(sheet.number("hp.value"), sheet.number("hp.max"))
    save, magic = sheet.number("saves.death.value"), sheet.plus("details.magic.bonus")
    eased = f", less a bonus of {magic:g}" if magic else ""
    reading.give("save", save - magic if save else None, f"The save versus death or poison{eased}.")
    _grapple(sheet, reading)


def _speed(sheet: Sheet, reading: Reading) -> None:
    scheme = reading.scheme(sheet, ose_load.SETTING, ose_load.SCHEMES, ose_load.DEFAULT)
    base = as_number(sheet.stored("movement.base"))
    if base is None or scheme == "disabled" or sheet.get("config.movementAuto") is False:
        reading.speed(base, HUMAN_SPEED, "The movement rate on the sheet, which load does not change.")
        return
    laden, unladen = ose_load.pace(sheet, scheme)
    # The system works out the modifiers and the burdened rate in the same pass.
    live = None if sheet.fresh("scores.str.mod") is None else sheet.number("movement.base")
    if live is None:
        source = f"A movement rate of {base:g}, after {ose_load.SCHEMES[scheme]} encumbrance."
        reading.speed(base * laden, HUMAN_SPEED, source, unladen=base * unladen)
    else:
        source = "The movement rate on the sheet, after encumbrance."
        reading.speed(live, HUMAN_SPEED, source, unladen=max(live, base * unladen))


def _grapple(sheet: Sheet, reading: Reading) -> None:
    # The sheet keeps THAC0 and the attack bonus in step, but only the one that the world uses is ever typed.
    thac0, attack = sheet.number("thac0.value"), sheet.number("thac0.bba")
    if thac0 and (attack is None or not sheet.switch("ascendingAC")):
        attack = _UNSKILLED_THAC0 - thac0
    if attack is None:
        reading.usual("grapple", "The sheet has no attack bonus")
        return
    score = sheet.number("scores.str.value")
    strength = constitution_modifier(int(score)) if score else 0
    tweak = sheet.plus("thac0.mod.melee")
    parts = [
        f"Attack bonus {attack:+g}",
        *[f"Strength {strength:+}"] * bool(score),
        *[f"melee {tweak:+g}"] * bool(tweak),
    ]
    reading.give("grapple", attack + strength + tweak, f"{', '.join(parts)}.")


GAME = Game(
    describe=_describe,
    load=ose_load.load,
    hp=Pool("hp.value", "hp.max"),
    links=Links("containerId", contents="itemIds"),
    actor=(
        *("scores.con.value", "scores.str.value", "scores.str.mod", "saves.death.value", "details.magic.bonus"),
        *("thac0.value", "thac0.bba", "thac0.mod.melee", "config.movementAuto"),
    ),
    stored=("movement.base", "encumbrance.max"),
    item=("quantity.value", "weight", "itemslots", "equipped", "treasure", "type", "tags", "isCoinsOrGems"),
    settings=(ose_load.SETTING, "significantTreasure", "encumbranceItemStrengthMod", "ascendingAC"),
    marks=(("thac0", "saves.death"),),
)
