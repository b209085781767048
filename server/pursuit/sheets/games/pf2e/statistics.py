"""Speeds, skills, Lores, Perception and saves."""

import re

from pursuit.kit.sheets import MODES, Sheet, SheetItem, as_number, dig
from pursuit.sheets.games.pf2e.build import SAVES, Build, path_of

SKILLS = {
    "acrobatics": "dex",
    "arcana": "int",
    "athletics": "str",
    "crafting": "int",
    "deception": "cha",
    "diplomacy": "cha",
    "intimidation": "cha",
    "medicine": "wis",
    "nature": "wis",
    "occultism": "int",
    "performance": "cha",
    "religion": "wis",
    "society": "int",
    "stealth": "dex",
    "survival": "wis",
    "thievery": "dex",
}

STATISTICS = SKILLS | {"perception": "wis"} | SAVES
"""All that everyone can roll, each with its attribute."""
LIKE_LORE = tuple(skill for skill, key in SKILLS.items() if key == "int")
LIVE_LORES = ("skills.*.label", "skills.*.totalModifier")
"""A live actor's Lores are among its skills, each labelled with its item's name."""

_ANY_LORE = {"skill-check", "int-skill-check", "lore-skill-check"}
_WORD_LORE = re.compile(r"^lore\b\W*|[ :,-]*\blore$")
_ADJUSTMENTS = {"elite": 2, "weak": -2}
_MOVEMENT_TYPES = {mode: "land" if mode == "walk" else mode for mode in MODES}
_LEAST_FEET = 5


def lore_items(sheet: Sheet) -> list[SheetItem]:
    """Before version 6, a stat block's ordinary skills were items of this type too."""
    return [item for item in sheet.having("lore") if sheet.type == "character" or item.name.lower() not in SKILLS]


def lore_name(item: SheetItem) -> str:
    """Return `farming lore` for Farming, Farming Lore, Lore: Farming or Lore (Farming)."""
    subject = _WORD_LORE.sub("", item.name.lower())
    return f"{subject if '(' in subject else subject.removesuffix(')')} lore".lstrip()


class Statistics:
    """An actor's totals: a live one's own, or else worked out from its build."""

    def __init__(self, build: Build) -> None:
        self._build, self._sheet, self._rules = build, build.sheet, build.rules
        armour = build.rules.armour if build.sheet.type == "character" else None
        needed = armour.number("strength") if armour else None
        self._armour = armour
        self._strong_enough = needed is not None and (build.attributes["str"] or 0) >= needed

    def total(self, statistic: str) -> float | None:
        """Return what is added to a d20 for one of `STATISTICS`, or None if the sheet cannot say."""
        sheet, key, path = self._sheet, STATISTICS[statistic], path_of(statistic)
        if (live := sheet.fresh(f"{path}.totalModifier")) is not None:
            return live
        selectors = {statistic, "skill-check", f"{key}-skill-check"} if statistic in SKILLS else {statistic}
        selectors |= {"saving-throw"} if statistic in SAVES else set()
        if sheet.type != "character":
            return self._from_stat_block(key, selectors, self._printed(statistic, path))
        return self._from_rank(key, selectors, self._build.rank(statistic), self._from_armour(statistic))

    def lore(self, item: SheetItem) -> float | None:
        """Return what is added to a d20 for the Lore that an item stands for."""
        labels, totals = (self._sheet.get(path) for path in LIVE_LORES)
        for slug, label in labels.items() if self._sheet.live and isinstance(labels, dict) else ():
            if label == item.name and slug not in SKILLS and (live := as_number(dig(totals, slug))) is not None:
                return live
        selectors = _ANY_LORE | {lore_name(item).replace(" ", "-")}
        if self._sheet.type != "character":
            return self._from_stat_block("int", selectors, item.number("mod.value"))
        return self._from_rank("int", selectors, item.amount("proficient.value"))

    def untrained_lore(self) -> float | None:
        """Return what is added to a d20 for a Lore that they lack, for which the system keeps no total."""
        if self._sheet.type == "familiar":
            return min((total for skill in LIKE_LORE if (total := self.total(skill)) is not None), default=None)
        if self._sheet.type != "character":
            return self._from_stat_block("int", _ANY_LORE, None, *self._on_every_lore())
        return self._from_rank("int", _ANY_LORE, 0, *self._on_every_lore())

    def speeds(self, less: float) -> dict[str, float]:
        """Return the feet of a Stride, by mode. `less` is a penalty that a live actor's speeds already have."""
        sheet = self._sheet
        live = {mode: sheet.fresh(f"movement.speeds.{name}.value") for mode, name in _MOVEMENT_TYPES.items()}
        if sheet.live and live["walk"] is None:
            # Before version 7.5.
            live = self._listed("total")
        if any(rate is not None for rate in live.values()):
            return {mode: rate for mode, rate in live.items() if rate is not None}
        bases = self._listed("value")
        for ancestry in sheet.having("ancestry")[:1]:
            bases["walk"] = ancestry.number("speed")
        for rule in self._rules.find("BattleForm"):
            self._rules.skip(rule)
        speeds = {}
        for mode, name in _MOVEMENT_TYPES.items():
            granted = [rate for _, rate in self._rules.values("BaseSpeed", (name, f"{name}-speed"))]
            if rates := [rate for rate in (bases.get(mode), *granted) if rate is not None]:
                change = self._rules.modifier(("speed", "all-speeds", f"{name}-speed"), ("untyped", self._slowed_by()))
                speeds[mode] = max(rates) and max(_LEAST_FEET, max(rates) + change - less)
        return speeds

    def _from_rank(self, key: str, selectors: set[str], rank: float, *given: tuple[str, float]) -> float | None:
        attribute, proficiency = self._build.attributes[key], self._build.level + 2 * rank if rank else 0
        if attribute is None:
            return None
        return attribute + self._modifier(key, selectors, ("proficiency", proficiency), *given)

    def _from_stat_block(
        self, key: str, selectors: set[str], printed: float | None, *given: tuple[str, float]
    ) -> float | None:
        base = self._build.attributes[key] if printed is None else printed
        adjustment = _ADJUSTMENTS.get(self._sheet.word("attributes.adjustment"), 0)
        return None if base is None else base + adjustment + self._modifier(key, selectors, *given)

    def _modifier(self, key: str, selectors: set[str], *given: tuple[str, float]) -> float:
        return self._rules.modifier(selectors | {"all", "check", f"{key}-based"}, *given)

    def _on_every_lore(self) -> list[tuple[str, float]]:
        """Return a live actor's modifiers, such as a condition's, that every skill of Intelligence has.

        Those that a better one of their type has switched off are kept, since it may be a rank that did so.
        """
        lists = [self._sheet.entries(f"skills.{skill}.modifiers") for skill in LIKE_LORE]
        applying = [
            {
                (str(dig(one, "slug")), str(dig(one, "type")), as_number(dig(one, "modifier")) or 0)
                for one in modifiers
                if not dig(one, "ignored")
            }
            for modifiers in lists
        ]
        shared = sorted(set.intersection(*applying)) if self._sheet.live else []
        return [(kind, by) for slug, kind, by in shared if kind != "ability" and slug not in ("proficiency", "base")]

    def _listed(self, part: str) -> dict[str, float | None]:
        others = self._sheet.entries("attributes.speed.otherSpeeds")
        speeds = {str(dig(other, "type")): as_number(dig(other, part)) for other in others}
        return {mode: speeds.get(mode) for mode in MODES} | {"walk": self._sheet.number(f"attributes.speed.{part}")}

    def _printed(self, statistic: str, path: str) -> float | None:
        """Return a stat block's own number. Before version 6, its skills were items."""
        printed = self._sheet.number(f"{path}.base", f"{path}.mod", f"{path}.value", f"attributes.{path}.value")
        items = [item.number("mod.value") for item in self._sheet.having("lore") if item.name.lower() == statistic]
        return items[0] if printed is None and items else printed

    def _from_armour(self, statistic: str) -> tuple[str, float]:
        if not self._armour:
            return "untyped", 0
        if statistic in SAVES:
            return "item", self._armour.amount("runes.resilient") if self._armour.get("equipped.invested") else 0
        traits = self._armour.entries("traits.value")
        excused = self._strong_enough or ("flexible" in traits and statistic in ("acrobatics", "athletics"))
        hindered = STATISTICS[statistic] in ("str", "dex") and not excused
        noisy = statistic == "stealth" and "noisy" in traits
        return "untyped", self._armour.plus("checkPenalty") if hindered or noisy else 0

    def _slowed_by(self) -> float:
        """Return the feet that armour and a held shield cost, as a negative number."""
        held = [shield for shield in self._sheet.having("shield") if shield.word("equipped.carryType") == "held"]
        shield = held[0].plus("speedPenalty") if held and self._sheet.type == "character" else 0
        if not self._armour or "feat:unburdened-iron" in self._rules.options:
            return shield
        return shield + min(0, self._armour.plus("speedPenalty") + _LEAST_FEET * self._strong_enough)
