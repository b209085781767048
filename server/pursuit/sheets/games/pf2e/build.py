"""Attributes and proficiency ranks. A character's export holds only the choices that they are made from."""

from pursuit.kit.sheets import ABILITIES, Sheet, SheetItem, dig
from pursuit.sheets.games.pf2e.rules import Rules

SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}

_BOOST_LEVELS = (1, 5, 10, 15, 20)
_HALF_BOOSTS_FROM = 4


def path_of(statistic: str) -> str:
    """Return where an actor keeps a skill, a save or `perception`."""
    return statistic if statistic == "perception" else f"{'saves' if statistic in SAVES else 'skills'}.{statistic}"


class Build:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.level = sheet.plus("details.level.value")
        self.rules = Rules(sheet, self.level)
        self.attributes = {key: sheet.number(f"abilities.{key}.mod") for key in ABILITIES}
        """Modifiers by abbreviation. They are all None for a sheet that has none."""
        if all(modifier is None for modifier in self.attributes.values()) and sheet.having("ancestry", "class"):
            self.attributes.update(self._boosted())
        for key, modifier in self.attributes.items():
            if modifier is not None:
                self.attributes[key] = int(
                    self.rules.adjusted(f"abilities.{key}.mod", modifier + self._apex(key, modifier))
                )

    def rank(self, statistic: str) -> float:
        """Return a character's rank, from 0 for untrained to 4, in a skill, a save or `perception`."""
        ranks = [self.sheet.amount(f"skills.{statistic}.rank")]
        for item in self.sheet.having("class", "background", "feat"):
            ranks += [
                statistic in item.entries("trainedSkills.value"),
                item.amount("perception" if statistic == "perception" else f"savingThrows.{statistic}"),
                item.amount(f"subfeatures.proficiencies.{statistic}.rank"),
            ]
        return self.rules.adjusted(f"{path_of(statistic)}.rank", max(ranks))

    def _boosted(self) -> dict[str, float]:
        boosts: list[object] = []
        flaws: list[object] = []
        for ancestry in self.sheet.having("ancestry")[:1]:
            alternate = ancestry.entries("alternateAncestryBoosts")
            boosts += [*(alternate or _selected(ancestry, "boosts")), ancestry.get("voluntary.boost")]
            flaws += [*([] if alternate else _selected(ancestry, "flaws")), *ancestry.entries("voluntary.flaws")]
        modifiers = {key: float(boosts.count(key) - flaws.count(key)) for key in ABILITIES}
        later = [key for background in self.sheet.having("background")[:1] for key in _selected(background, "boosts")]
        later += [_choice(item.get("keyAbility")) for item in self.sheet.having("class")[:1]]
        for level in (level for level in _BOOST_LEVELS if level <= max(1, self.level)):
            later += self.sheet.entries(f"build.attributes.boosts.{level}")[:4]
        for key in later:
            if isinstance(key, str) and key in modifiers:
                modifiers[key] += 0.5 if modifiers[key] >= _HALF_BOOSTS_FROM else 1
        return modifiers

    def _apex(self, key: str, modifier: float) -> float:
        """Return what an invested apex item adds: 1, or enough to reach +4."""
        for item in self.sheet.having("equipment", "armor", "weapon"):
            if item.get("apex.attribute") == key and item.get("apex.selected") and item.get("equipped.invested"):
                return max(1, _HALF_BOOSTS_FROM - modifier)
        return 0


def _choice(slot: object) -> object:
    """A choice with only one option is not stored."""
    options = dig(slot, "value")
    return dig(slot, "selected") or (options[0] if isinstance(options, list) and len(options) == 1 else None)


def _selected(item: SheetItem, path: str) -> list[object]:
    return [_choice(slot) for slot in item.entries(path)]
