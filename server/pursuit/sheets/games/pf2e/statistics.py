"""Speeds, skills, Perception and the Fortitude save."""

from pursuit.kit.sheets import MODES, as_number, dig
from pursuit.sheets.games.pf2e.build import Build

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

_ATTRIBUTES = SKILLS | {"perception": "wis", "fortitude": "con"}
_PATHS = {"perception": "perception", "fortitude": "saves.fortitude"}
_ADJUSTMENTS = {"elite": 2, "weak": -2}
_MOVEMENT_TYPES = {mode: "land" if mode == "walk" else mode for mode in MODES}
_LEAST_FEET = 5


class Statistics:
    """An actor's totals: a live one's own, or else worked out from its build."""

    def __init__(self, build: Build) -> None:
        self._build, self._sheet, self._rules = build, build.sheet, build.rules
        armour = build.rules.armour if build.sheet.type == "character" else None
        needed = armour.number("strength") if armour else None
        self._armour = armour
        self._strong_enough = needed is not None and (build.attributes["str"] or 0) >= needed

    def total(self, statistic: str) -> float | None:
        """Return what is added to a d20 for a skill, `perception` or `fortitude`, or None if the sheet cannot say."""
        sheet, key = self._sheet, _ATTRIBUTES[statistic]
        path = _PATHS.get(statistic, f"skills.{statistic}")
        if (live := sheet.fresh(f"{path}.totalModifier")) is not None:
            return live
        selectors = {statistic, "all", "check", f"{key}-based"}
        selectors |= {"skill-check", f"{key}-skill-check"} if statistic in SKILLS else set()
        selectors |= {"saving-throw"} if statistic == "fortitude" else set()
        attribute = self._build.attributes[key]
        if sheet.type != "character":
            base = self._printed(statistic, path)
            base = attribute if base is None else base
            adjustment = _ADJUSTMENTS.get(sheet.word("attributes.adjustment"), 0)
            return None if base is None else base + adjustment + self._rules.modifier(selectors)
        if attribute is None:
            return None
        rank = self._build.rank(statistic)
        proficiency = ("proficiency", self._build.level + 2 * rank if rank else 0)
        return attribute + self._rules.modifier(selectors, proficiency, self._from_armour(statistic))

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
        if statistic == "fortitude":
            return "item", self._armour.amount("runes.resilient") if self._armour.get("equipped.invested") else 0
        traits = self._armour.entries("traits.value")
        excused = self._strong_enough or ("flexible" in traits and statistic in ("acrobatics", "athletics"))
        hindered = _ATTRIBUTES[statistic] in ("str", "dex") and not excused
        noisy = statistic == "stealth" and "noisy" in traits
        return "untyped", self._armour.plus("checkPenalty") if hindered or noisy else 0

    def _slowed_by(self) -> float:
        """Return the feet that armour and a held shield cost, as a negative number."""
        held = [shield for shield in self._sheet.having("shield") if shield.word("equipped.carryType") == "held"]
        shield = held[0].plus("speedPenalty") if held and self._sheet.type == "character" else 0
        if not self._armour or "feat:unburdened-iron" in self._rules.options:
            return shield
        return shield + min(0, self._armour.plus("speedPenalty") + _LEAST_FEET * self._strong_enough)
