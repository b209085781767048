"""Old-School Essentials."""

from pursuit.kit import sheets, tr, tr_later
from pursuit.kit.sheets import GameReader, Pool, Reading, Sheet
from pursuit.sheets.games import ose_load
from pursuit.sheets.games.old_school import old_school_modifier, trained_skills

_UNSKILLED_THAC0 = 19
_LADEN = tr_later(
    {
        "basic": "A movement rate of {rate:,}, after basic encumbrance.",
        "detailed": "A movement rate of {rate:,}, after detailed encumbrance.",
        "complete": "A movement rate of {rate:,}, after complete encumbrance.",
        "itembased": "A movement rate of {rate:,}, after item-based encumbrance.",
    }
)


def _describe(sheet: Sheet, reading: Reading) -> None:
    if sheet.type == "character":
        _speed(sheet, reading)
        reading.give("constitution", sheet.number("scores.con.value") or None, tr("Constitution on the sheet."))
    else:
        _monster_speed(sheet, reading)
        reading.usual("constitution", tr("Monsters have no Constitution"))
    reading.hit_points(sheet.number("hp.value"), sheet.number("hp.max"))
    save, magic = sheet.number("saves.death.value"), sheet.plus("details.magic.bonus")
    source = tr(
        "The save versus death or poison, less a bonus of {bonus:,}." if magic else "The save versus death or poison.",
        bonus=magic,
    )
    reading.give("save", save - magic if save else None, source)
    _grapple(sheet, reading)
    _skills(sheet, reading)


def _speed(sheet: Sheet, reading: Reading) -> None:
    scheme = reading.scheme(sheet, ose_load.SETTING, ose_load.SCHEMES, ose_load.DEFAULT)
    base = sheets.rates_in(sheet.stored("movement.base")).get("walk")
    if base is None or scheme == "disabled" or sheet.get("config.movementAuto") is False:
        reading.speed(base, sheets.HUMAN_SPEED, tr("The movement rate on the sheet, which load does not change."))
        return
    laden, unladen = ose_load.pace(sheet, scheme)
    # The system works out the modifiers and the burdened rate in the same pass.
    live = None if sheet.fresh("scores.str.mod") is None else sheet.number("movement.base")
    if live is None:
        source = tr(_LADEN[scheme], rate=base)
        reading.speed(base * laden, sheets.HUMAN_SPEED, source, unladen=base * unladen)
    else:
        source = tr("The movement rate on the sheet, after encumbrance.")
        reading.speed(live, sheets.HUMAN_SPEED, source, unladen=max(live, base * unladen))


def _monster_speed(sheet: Sheet, reading: Reading) -> None:
    """The rate is one number, which may be for any of the modes that its details list."""
    rates = sheets.rates_in(sheet.get("details.movement") or sheet.get("movement.value"))
    typed = sheets.rates_in(sheet.get("movement.base"))
    if (base := typed.get("walk")) and base not in rates.values():
        if "walk" in rates:
            reading.note(
                tr("Its movement rate is {rate:,}, though its details give {other:,}.", rate=base, other=rates["walk"])
            )
        rates["walk"] = base
    reading.best_speed(
        typed | rates if len(typed) > 1 else rates or typed, sheets.HUMAN_SPEED, tr("That is its movement rate.")
    )


def _skills(sheet: Sheet, reading: Reading) -> None:
    abilities = {
        name: old_school_modifier(sheet.number(f"scores.{key}.value")) for key, name in sheets.ABILITIES.items()
    }
    chances = []
    for talent in sheet.having("ability"):
        sides = sheets.evaluate(sheets.replace_dice(talent.word("roll"), lambda _, sides: sides))
        target = talent.amount("rollTarget")
        if sides and target and talent.word("rollType") in ("above", "below"):
            chances.append(
                (talent.name, (target if talent.word("rollType") == "below" else sides + 1 - target) / sides)
            )
        elif sides and trained_skills([(talent.name, 1)], {}):
            reading.note(tr("{skill} has no target on the sheet, so it is not counted.", skill=talent.name))
    source = tr("Ability modifiers. A class skill adds a point for each started 20%.")
    reading.skills(abilities | trained_skills(chances, abilities), source)


def _grapple(sheet: Sheet, reading: Reading) -> None:
    # The sheet keeps THAC0 and the attack bonus in step, but only the one that the world uses is ever typed.
    thac0, attack = sheet.number("thac0.value"), sheet.number("thac0.bba")
    if thac0 and (attack is None or not sheet.switch("ascendingAC")):
        attack = _UNSKILLED_THAC0 - thac0
    if attack is None:
        reading.usual("grapple", tr("The sheet has no attack bonus"))
        return
    score = sheet.number("scores.str.value")
    strength = old_school_modifier(score) or 0
    tweak = sheet.plus("thac0.mod.melee")
    parts = [
        tr("Attack bonus {bonus:+g}", bonus=attack),
        *[tr("Strength {bonus:+g}", bonus=strength)] * bool(score),
        *[tr("melee {bonus:+g}", bonus=tweak)] * bool(tweak),
    ]
    reading.give("grapple", attack + strength + tweak, f"{', '.join(parts)}.")


READER = GameReader(
    title="Old-School Essentials",
    creatures=("character", "monster"),
    describe=_describe,
    load=ose_load.load,
    hp=Pool("hp.value", "hp.max"),
    links=sheets.ContainerLinks("containerId", contents="itemIds"),
    quantity="quantity.value",
    actor=(
        *(f"scores.{ability}.value" for ability in sheets.ABILITIES),
        *("scores.str.mod", "saves.death.value", "details.magic.bonus"),
        *("thac0.value", "thac0.bba", "thac0.mod.melee", "config.movementAuto", "details.movement", "movement.value"),
    ),
    stored=("movement.base", "encumbrance.max"),
    item=(
        *("weight", "itemslots", "equipped", "treasure", "type", "tags", "isCoinsOrGems"),
        *("roll", "rollType", "rollTarget"),
    ),
    settings=(ose_load.SETTING, "significantTreasure", "encumbranceItemStrengthMod", "ascendingAC"),
    aliases=("ose-dev",),
    marks=(("thac0", "saves.death"),),
)
