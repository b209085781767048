"""The values that formulas refer to, and the fields that version 6 of the system moved.

The reader goes by the older paths. An export from version 6 has its values copied to them, and its effects renamed.
"""

import re
from collections.abc import Iterable

from pursuit.kit import tr
from pursuit.kit.sheets import ABILITIES, MODES, Reading, Sheet, SheetItem, as_number, dig, evaluate, replace_dice

SKILLS = {
    "acr": ("acrobatics", "dex"),
    "ani": ("animal handling", "wis"),
    "arc": ("arcana", "int"),
    "ath": ("athletics", "str"),
    "dec": ("deception", "cha"),
    "his": ("history", "int"),
    "ins": ("insight", "wis"),
    "itm": ("intimidation", "cha"),
    "inv": ("investigation", "int"),
    "med": ("medicine", "wis"),
    "nat": ("nature", "int"),
    "prc": ("perception", "wis"),
    "prf": ("performance", "cha"),
    "per": ("persuasion", "cha"),
    "rel": ("religion", "int"),
    "slt": ("sleight of hand", "dex"),
    "ste": ("stealth", "dex"),
    "sur": ("survival", "wis"),
}

_MOVED = {
    **{f"attributes.movement.speeds.{mode}": f"attributes.movement.{mode}" for mode in MODES},
    **{f"skills.{skill}.roll.bonus": f"skills.{skill}.bonuses.check" for skill in SKILLS},
    **{f"rolls.ability.{roll}.bonus": f"bonuses.abilities.{roll}" for roll in ("check", "save", "skill")},
    **{
        f"abilities.{ability}.{roll}.roll.bonus": f"abilities.{ability}.bonuses.{roll}"
        for ability in ABILITIES
        for roll in ("check", "save")
    },
}
_RENAMED = {f"system.{new}": f"system.{old}" for new, old in _MOVED.items()} | {
    "system.attributes.movement.speed": "system.attributes.movement.walk"
}
BONUSES = {old: new for new, old in _MOVED.items() if "bonuses." in old}
"""The path of each formula that is added to a roll, with its path in version 6."""
_BONUS_DASHES = ("cunning-action", "deathless-agility", "monks-focus", "monk-s-focus")
_CUNNING_FROM_LEVEL = 2
_MULTIPLIERS = ("movement.multiplier", "encumbrance.multipliers.maximum", "encumbrance.multipliers.overall")


def before_version_6(key: str) -> str:
    return _RENAMED.get(key, key)


def base(sheet: Sheet) -> dict[str, object]:
    """Return what the system sets before effects apply, apart from speeds."""
    values: dict[str, object] = {old: sheet.get(new) for new, old in _MOVED.items() if sheet.get(new)}
    values |= {f"attributes.{path}": 1 for path in _MULTIPLIERS if sheet.get(f"attributes.{path}") in (None, "")}
    values |= {"details.level": _level(sheet), "attributes.prof": proficiency(sheet)}
    levels = {_identifier(item): item.amount("levels") for item in sheet.having("class")}
    values |= {f"classes.{name}.levels": level for name, level in levels.items()}
    for item in sheet.having("class", "subclass", "race"):
        level = levels.get(item.word("classIdentifier") or _identifier(item), sum(levels.values()))
        for advancement in item.entries("advancement"):
            name = dig(advancement, "configuration.identifier") or _slug(str(dig(advancement, "title")))
            if (value := _scale_at(dig(advancement, "configuration.scale"), level)) is not None:
                values[f"scale.{_identifier(item)}.{name}"] = value
    return values


def proficiency(sheet: Sheet) -> float:
    return (max(1, _level(sheet) or sheet.amount("details.cr")) + 7) // 4


def modifier(sheet: Sheet, ability: str) -> float | None:
    score = sheet.number(f"abilities.{ability}.value")
    return (score - 10) // 2 if score else None


def variable(sheet: Sheet, name: str) -> float | None:
    """Return the value of `@name` in a formula."""
    if ability := re.fullmatch(r"abilities\.(\w+)\.mod", name):
        return modifier(sheet, ability[1])
    path = "attributes.prof" if name == "prof" else name.removesuffix(".value") if name.startswith("scale.") else name
    return as_number(sheet.at(before_version_6(f"system.{path}")))


def bonus(sheet: Sheet, path: str, reading: Reading) -> float:
    """Return the fixed part of the formula at `path`, with a note if that is not all of it."""
    formula = sheet.get(path)
    if formula in (None, ""):
        return 0
    fixed = replace_dice(formula, lambda *_: 0) if isinstance(formula, str) else formula
    value = evaluate(fixed, lambda name: variable(sheet, name))
    if value is None:
        reading.note(tr("The bonus “{formula}” is not counted. It is at system.{path}.", formula=formula, path=path))
    elif fixed != formula:
        reading.note(
            tr("The dice in the bonus “{formula}” are not counted. It is at system.{path}.", formula=formula, path=path)
        )
    return value or 0


def rolled_bonus(sheet: Sheet, paths: Iterable[str], reading: Reading) -> float:
    """Return the fixed parts of those formulas that hold dice, which a live actor's totals leave out whole."""
    found = (BONUSES[path] if sheet.word(BONUSES.get(path, "")) else path for path in paths)
    with_dice = (path for path in found if replace_dice(sheet.word(path), lambda *_: 0) != sheet.word(path))
    return sum(bonus(sheet, path, reading) for path in with_dice)


def is_2014(sheet: Sheet) -> bool:
    """With no setting, as in an export, their class says which rules are played."""
    if version := sheet.settings.get("rulesVersion"):
        return bool(version == "legacy")
    return not any(item.word("source.rules") == "2024" for item in sheet.having("class"))


def exhaustion(sheet: Sheet) -> float:
    return 0 if "exhaustion" in sheet.entries("traits.ci.value") else sheet.amount("attributes.exhaustion")


def bonus_dash(sheet: Sheet) -> SheetItem | None:
    """Return the feature or class that lets them Dash as a bonus action every turn, at no cost."""
    for item in sheet.having("feat"):
        names = (item.word("identifier"), str(item.at("flags.babele.originalName")), item.name)
        if any(_slug(name).startswith(_BONUS_DASHES) for name in names):
            return item
    # Before version 4 only a class had an identifier, so a translated feature cannot be told.
    rogues = (item for item in sheet.having("class") if _identifier(item) == "rogue")
    return next((item for item in rogues if item.amount("levels") >= _CUNNING_FROM_LEVEL), None)


def _level(sheet: Sheet) -> float:
    return sum(item.amount("levels") for item in sheet.having("class"))


def _slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))


def _identifier(item: SheetItem) -> str:
    return item.word("identifier") or _slug(item.name)


def _scale_at(scale: object, level: float) -> float | None:
    steps = {as_number(step): dig(entry, "value") for step, entry in scale.items()} if isinstance(scale, dict) else {}
    reached = [step for step in steps if step is not None and step <= level]
    return as_number(steps[max(reached)]) if reached else None
