"""Checks, skills and saves, before exhaustion. A live actor has their totals, and an export only their parts."""

import math

from pursuit.kit.sheets import ABILITIES, Reading, Sheet
from pursuit.sheets.games.dnd5e.values import SKILLS, bonus, exhaustion, is_2014, modifier, proficiency, rolled_bonus

_PENALTY_A_LEVEL = 2
_PASSIVE = 10
_OBSERVANT = 5


def saves(sheet: Sheet, reading: Reading) -> dict[str, float | None]:
    """Return the bonus for each save, named like `dexterity save`, or None where the ability is blank."""
    return {f"{name} save": _save(sheet, ability, reading) for ability, name in ABILITIES.items()}


def skills(sheet: Sheet, reading: Reading) -> dict[str, float | None]:
    """Return the bonus for each ability and skill by name, or None where the ability is blank."""
    checks = {ability: _check(sheet, ability, reading) for ability in ABILITIES}
    found = {ABILITIES[key]: None if check is None else check + _untrained(sheet, key) for key, check in checks.items()}
    for skill, (name, usual) in SKILLS.items():
        ability = sheet.word(f"skills.{skill}.ability") or usual
        own = (f"skills.{skill}.bonuses.check", "bonuses.abilities.skill")
        if (total := sheet.fresh(f"skills.{skill}.total")) is not None:
            total += rolled_bonus(sheet, (*own, *_check_bonuses(ability)), reading)
        elif (check := checks.get(ability)) is not None:
            total = check + _training(sheet, skill, ability) + sum(bonus(sheet, path, reading) for path in own)
        found[name] = total
    return found


def passive_perception(sheet: Sheet, bonuses: dict[str, float | None]) -> float | None:
    """`bonuses` are from `skills`."""
    if (live := sheet.fresh("skills.prc.passive")) is not None or bonuses["perception"] is None:
        return live
    observant = _OBSERVANT * bool(sheet.at("flags.dnd5e.observantFeat"))
    return _PASSIVE + bonuses["perception"] + bonus(sheet, "skills.prc.bonuses.passive", Reading()) + observant


def exhaustion_penalty(sheet: Sheet) -> float:
    """Return what comes off every d20. The system takes it off only as it rolls, so no total has it."""
    return 0 if is_2014(sheet) else exhaustion(sheet) * _PENALTY_A_LEVEL


def _save(sheet: Sheet, ability: str, reading: Reading) -> float | None:
    bonuses = (f"abilities.{ability}.bonuses.save", "bonuses.abilities.save")
    if (live := sheet.fresh(f"abilities.{ability}.save.value", f"abilities.{ability}.save")) is not None:
        return live + rolled_bonus(sheet, bonuses, reading)
    if (plain := modifier(sheet, ability)) is None:
        return None
    training = 1 if sheet.at("flags.dnd5e.diamondSoul") else sheet.amount(f"abilities.{ability}.proficient")
    training = max(training, sheet.amount("rolls.ability.save.proficiency"))
    return plain + math.floor(_proficiency(sheet) * training) + sum(bonus(sheet, path, reading) for path in bonuses)


def _check_bonuses(ability: str) -> tuple[str, ...]:
    return f"abilities.{ability}.bonuses.check", "bonuses.abilities.check"


def _check(sheet: Sheet, ability: str, reading: Reading) -> float | None:
    if (extra := sheet.fresh(f"abilities.{ability}.checkBonus")) is None:
        extra = sum(bonus(sheet, path, reading) for path in _check_bonuses(ability))
    else:
        extra += rolled_bonus(sheet, _check_bonuses(ability), reading)
    plain = modifier(sheet, ability)
    return None if plain is None else plain + extra


def _untrained(sheet: Sheet, ability: str) -> float:
    """Return what a feature such as Jack of All Trades adds to a plain ability check."""
    if (live := sheet.fresh(f"abilities.{ability}.checkProf.flat")) is not None:
        return live
    return _training(sheet, "", ability) if is_2014(sheet) else 0


def _proficiency(sheet: Sheet) -> float:
    return sheet.number("attributes.prof") or proficiency(sheet)


def _training(sheet: Sheet, skill: str, ability: str) -> float:
    least = max(sheet.amount(f"rolls.ability.{roll}.proficiency") for roll in ("check", "skill"))
    multiplier = max(least, sheet.amount(f"skills.{skill}.value"))
    if multiplier < 1:
        if sheet.at("flags.dnd5e.remarkableAthlete") and ability in ("str", "dex", "con") and is_2014(sheet):
            return math.ceil(_proficiency(sheet) / 2)
        if sheet.at("flags.dnd5e.jackOfAllTrades"):
            multiplier = 0.5
    return math.floor(_proficiency(sheet) * multiplier)
