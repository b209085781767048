"""Ability checks, skills and the Constitution save. A live actor has their totals, and an export only their parts."""

import math

from pursuit.kit.sheets import ABILITIES, Reading, Sheet
from pursuit.sheets.games.dnd5e.values import SKILLS, bonus, modifier, proficiency


def constitution_save(sheet: Sheet, reading: Reading) -> float | None:
    if (live := sheet.fresh("abilities.con.save.value", "abilities.con.save")) is not None:
        return live
    if (constitution := modifier(sheet, "con")) is None:
        return None
    training = 1 if sheet.at("flags.dnd5e.diamondSoul") else sheet.amount("abilities.con.proficient")
    training = max(training, sheet.amount("rolls.ability.save.proficiency"))
    bonuses = bonus(sheet, "abilities.con.bonuses.save", reading) + bonus(sheet, "bonuses.abilities.save", reading)
    return constitution + math.floor(_proficiency(sheet) * training) + bonuses


def skills(sheet: Sheet, reading: Reading) -> dict[str, float | None]:
    """Return the bonus for each ability and skill by name, or None where the ability is blank."""
    checks = {ability: _check(sheet, ability, reading) for ability in ABILITIES}
    found = {ABILITIES[ability]: check for ability, check in checks.items()}
    for skill, (name, usual) in SKILLS.items():
        ability = sheet.word(f"skills.{skill}.ability") or usual
        total, check = sheet.fresh(f"skills.{skill}.total"), checks.get(ability)
        if total is None and check is not None:
            total = check + _training(sheet, skill, ability) + bonus(sheet, f"skills.{skill}.bonuses.check", reading)
            total += bonus(sheet, "bonuses.abilities.skill", reading)
        found[name] = total
    return found


def _check(sheet: Sheet, ability: str, reading: Reading) -> float | None:
    extra = sheet.fresh(f"abilities.{ability}.checkBonus")
    if extra is None:
        extra = bonus(sheet, f"abilities.{ability}.bonuses.check", reading)
        extra += bonus(sheet, "bonuses.abilities.check", reading)
    plain = modifier(sheet, ability)
    return None if plain is None else plain + extra


def _proficiency(sheet: Sheet) -> float:
    return sheet.number("attributes.prof") or proficiency(sheet)


def _training(sheet: Sheet, skill: str, ability: str) -> float:
    least = max(sheet.amount(f"rolls.ability.{roll}.proficiency") for roll in ("check", "skill"))
    multiplier = max(least, sheet.amount(f"skills.{skill}.value"))
    if multiplier < 1:
        if sheet.at("flags.dnd5e.remarkableAthlete") and ability in ("str", "dex", "con") and _is_2014(sheet):
            return math.ceil(_proficiency(sheet) / 2)
        if sheet.at("flags.dnd5e.jackOfAllTrades"):
            multiplier = 0.5
    return math.floor(_proficiency(sheet) * multiplier)


def _is_2014(sheet: Sheet) -> bool:
    if version := sheet.settings.get("rulesVersion"):
        return bool(version == "legacy")
    return not any(item.word("source.rules") == "2024" for item in sheet.having("class"))
