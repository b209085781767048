"""Call of Cthulhu, seventh edition. Percentages become d20 numbers with the same odds."""

import re
from collections.abc import Sequence

from pursuit.kit import sheets, tr, tr_as, tr_later
from pursuit.kit.sheets import GameReader, Kind, Load, Pool, Reading, Sheet, SheetItem

_HUMAN = 8
_PERCENT_A_POINT = 5
_AGEING_FROM = 40
_MAX_SKILLS = 200
_SKILL_ID = "CoC7.cocidFlag.id"
_ABILITIES = {
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "wisdom": "pow",
    "charisma": "app",
}
_ABBREVIATIONS = tr_later(("STR", "DEX", "CON", "INT", "POW", "APP", "SIZ", "EDU"), "Call of Cthulhu")
_CHARACTERISTICS = tuple(name.lower() for name in _ABBREVIATIONS)
_MAJOR_WOUND, _UNCONSCIOUS, _DYING, _DEAD = (
    f"conditions.{name}.value" for name in ("criticalWounds", "unconscious", "dying", "dead")
)
_STAND_INS = {
    "athletics": ("climb", "jump", "swim"),
    "acrobatics": ("dodge", "jump"),
    "perception": ("spot-hidden", "listen"),
    "stealth": ("stealth",),
    "sleight of hand": ("sleight-of-hand",),
    "survival": ("track", "natural-world"),
    "animal handling": ("ride", "animal-handling"),
    "persuasion": ("persuade", "charm"),
    "deception": ("fast-talk",),
    "intimidation": ("intimidate",),
    "insight": ("psychology",),
    "thievery": ("locksmith",),
}
"""The skills that places ask for, and the ids of those whose best stands for each."""


def _describe(sheet: Sheet, reading: Reading) -> None:
    _speed(sheet, reading)
    unrolled = [
        key for key in _CHARACTERISTICS if _score(sheet, key) and not sheet.number(f"characteristics.{key}.value")
    ]
    if unrolled:
        names = ", ".join(tr_as("Call of Cthulhu", key.upper()) for key in unrolled)
        reading.note(tr("Averages stand in for what has not been rolled: {names}.", names=names))
    con, size = _score(sheet, "con"), _score(sheet, "siz")
    points = None if con is None else con // _PERCENT_A_POINT
    reading.give("constitution", points, tr("A fifth of CON {score:,}.", score=con or 0), assumed="con" in unrolled)
    reading.assume("save", None if points is None else 21 - points, tr("There is no Poison save, so it is a CON roll."))
    hp, maximum = sheet.number("attribs.hp.value", "stats.hp"), sheet.number("attribs.hp.max")
    if not hp and not maximum and con and size:
        reading.assume("hp", (con + size) // 10, tr("Hit points are blank, so they are a tenth of CON and SIZ."))
    else:
        reading.hit_points(hp, maximum)
    _skills(sheet, reading)


def _score(sheet: Sheet, key: str) -> float | None:
    """Return a characteristic, or the average of its formula if it has yet to be rolled."""
    formula = sheets.replace_dice(
        sheet.word(f"characteristics.{key}.formula"), lambda count, sides: count * (sides + 1) / 2
    )
    return sheet.number(f"characteristics.{key}.value") or sheets.evaluate(formula) or None


def _move(sheet: Sheet) -> float | None:
    """Return MOV before effects. The system works it out, unless the Keeper has turned that off."""
    strength, dexterity, size = (_score(sheet, key) for key in ("str", "dex", "siz"))
    if sheet.get("attribs.mov.auto") is False or not (strength and dexterity and size):
        return sheet.number("attribs.mov.value")
    move = 9 if min(strength, dexterity) > size else 8 if max(strength, dexterity) >= size else 7
    age = 0 if sheet.type == "creature" or sheet.switch("pulpRuleIgnoreAgePenalties") else sheet.amount("infos.age")
    return max(0, move - max(0, (age - _AGEING_FROM) // 10 + 1))


def _speed(sheet: Sheet, reading: Reading) -> None:
    rolled = sheet.number("characteristics.siz.value")
    move = sheet.number("attribs.mov.value", "stats.mov") if rolled or not sheet.live else _move(sheet)
    ways = [(sheet.word("attribs.mov.type") or "walk", sheet.number("stats.mov") if move is None else move)]
    ways += [
        (sheets.dig(way, "type"), sheets.as_number(sheets.dig(way, "value")))
        for way in sheet.entries("special.movement")
    ]
    rates = {mode if mode in sheets.MODES else "walk": rate for mode, rate in reversed(ways) if rate is not None}
    reading.best_speed(rates, _HUMAN, tr("That is its MOV."))


def _skill_id(skill: SheetItem) -> str:
    """Return an id such as `spot-hidden`, which is the same in every language if the skill came from the system."""
    flag = skill.at(f"flags.{_SKILL_ID}")
    return (
        flag.removeprefix("i.skill.")
        if isinstance(flag, str) and flag
        else "-".join(re.findall(r"\w+", skill.name.lower()))
    )


def _stored_percent(sheet: Sheet, skill: SheetItem) -> float:
    gains = sum(sheets.as_number(gain) or 0 for gain in skill.entries("adjustments"))
    if skill.get("adjustments.base") is not None:
        return gains
    # Before version 8, a skill held either its total or a formula for its base, such as 1/2*@DEX.
    if (total := skill.number("value")) is not None and total >= 0:
        return total
    return gains + (sheets.evaluate(skill.get("base"), lambda name: _score(sheet, name.lower())) or 0) // 1


def _effect_paths(skill: SheetItem) -> list[str]:
    """An effect names a skill by its name or by its id."""
    return [f"skills.{name}.system.value" for name in (skill.name, f"i.skill.{_skill_id(skill)}")]


def _percent(sheet: Sheet, skill: SheetItem) -> float:
    stored = _stored_percent(sheet, skill)
    if sheet.live:
        return skill.amount("value") or stored
    return stored + sum(sheet.plus(path) - stored for path in _effect_paths(skill))


def _base(sheet: Sheet) -> dict[str, object]:
    skills = {
        path: _stored_percent(sheet, skill)
        for skill in sheet.having("skill")[:_MAX_SKILLS]
        for path in _effect_paths(skill)
    }
    return {"attribs.mov.value": _move(sheet), **skills}


def _skills(sheet: Sheet, reading: Reading) -> None:
    skills = [(skill, _percent(sheet, skill)) for skill in sheet.having("skill")[:_MAX_SKILLS]]
    by_id = {_skill_id(skill): percent for skill, percent in skills}
    percents = {name: _score(sheet, key) for name, key in _ABILITIES.items()}
    for name, stand_ins in _STAND_INS.items():
        percents[name] = max((by_id[skill] for skill in stand_ins if skill in by_id), default=None)
    percents = {name: percent for name, percent in percents.items() if percent is not None}
    percents |= {skill.name.lower(): percent for skill, percent in skills if skill.name.lower() not in percents}
    bonuses = {name: sheets.percentile_bonus(percent) for name, percent in percents.items() if percent}
    reading.skills(bonuses, tr("A point for each 5% over or under 50. POW stands for wisdom, and APP for charisma."))
    fighting = [percent for skill, percent in skills if _skill_id(skill).partition("-")[0] == "fighting"]
    if fighting:
        source = tr("Fighting at {percent:,}%: a point for each 5% over or under 50.", percent=max(fighting))
        reading.give("grapple", sheets.percentile_bonus(max(fighting)), source)
    else:
        reading.assume("grapple", bonuses.get("strength"), tr("The sheet has no Fighting, so Strength stands in."))


def _injuries(sheet: Sheet, blows: Sequence[int], left: float) -> list[str]:
    """As the system deals damage: a blow of half their full hit points is a Major Wound, and one of all kills."""
    if not (full := sheet.amount("attribs.hp.max")):
        return []
    if max(blows) >= full:
        return [_DEAD]
    if sheet.switch("pulpRuleIgnoreMajorWounds"):
        return [] if left else [_DYING if blows[-1] * 2 >= full else _UNCONSCIOUS]
    heavy = max(blows) * 2 >= full
    dying = heavy or bool(sheet.get(_MAJOR_WOUND))
    return [_MAJOR_WOUND] * heavy + ([] if left else [_UNCONSCIOUS] + [_DYING] * dying)


def _load(sheet: Sheet) -> Load:
    burdens = [
        sheets.carried(item, 0, item.amount("quantity", 1), sheets.gear_kind(item)) for item in sheet.having("item")
    ]
    burdens += [sheets.carried(weapon, 0, kind=Kind.ARMS) for weapon in sheet.having("weapon")]
    burdens += [sheets.carried(armour, 0, kind=Kind.ARMOUR) for armour in sheet.having("armor")]
    return Load(0, tr("Call of Cthulhu counts no load, so they flee on speed alone."), burdens, assumed=True)


READER = GameReader(
    title="Call of Cthulhu 7",
    creatures=("character", "npc", "creature", "vehicle"),
    describe=_describe,
    load=_load,
    effects=sheets.EffectRules(
        base=_base,
        rename=lambda key: key.replace(">>", "."),
        keys=("system.skills.*.system.value",),
        uncounted=("system.skills.*.bonusDice", "system.characteristics.*.bonusDice", "system.skills.*.adjustments.*"),
    ),
    hp=Pool("attribs.hp.value", "attribs.hp.max"),
    conditions=tr_later(
        {
            _MAJOR_WOUND: "Major Wound (which calls for a CON roll)",
            _UNCONSCIOUS: "Unconscious",
            _DYING: "Dying",
            _DEAD: "Dead",
        }
    ),
    injuries=_injuries,
    quantity="quantity",
    actor=(
        *(f"characteristics.{key}.{part}" for key in _CHARACTERISTICS for part in ("value", "formula")),
        *("attribs.mov.value", "attribs.mov.auto", "attribs.mov.type", "special.movement", "infos.age"),
        *("stats.mov", "stats.hp"),
    ),
    item=("value", "base", "adjustments"),
    flags=(_SKILL_ID,),
    settings=("pulpRuleIgnoreAgePenalties", "pulpRuleIgnoreMajorWounds"),
    marks=(("characteristics.con", "attribs"),),
)
