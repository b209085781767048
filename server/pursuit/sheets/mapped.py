"""A system with no reader, read from the paths that the referee chose.

A mapping holds a whole path for any of `MAPPABLE`; `human`, an ordinary human's speed; and `scale`, one of `SCALES`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pursuit.kit import sheets
from pursuit.kit.sheets import GameReader, Load, Pool, Reading, Rerolls, Sheet
from pursuit.kit.sheets.documents import tidy
from pursuit.kit.sheets.reading import LABELS

_NUMBERS = ("speed", "constitution", "hp", "save", "grapple", "rerolls", "slots")
MAPPABLE = {name: LABELS[name] for name in _NUMBERS} | {name: name.title() for name in sheets.ABILITIES.values()}
"""The label of each number that can be mapped."""

_SUSPECT_SPEED = 60
_SUSPECT_CONSTITUTION = 30


@dataclass(frozen=True)
class Scale:
    """How a game's numbers become a chase's."""

    label: str
    source: str
    bonus: Callable[[float], float]
    """An ability as a bonus on a d20."""
    fields: Mapping[str, Callable[[float], float]]
    """The conversions of those fields that are not used as they stand."""


SCALES = {
    "score": Scale("Scores, about 3 to 18", "", lambda score: (score - 10) // 2, {}),
    "percent": Scale(
        "Percentages",
        " That is a percentage, so each 5 is a point on a d20.",
        sheets.percentile_bonus,
        {
            "constitution": lambda percent: percent // 5,
            "save": lambda percent: 21 - percent // 5,
            "grapple": sheets.percentile_bonus,
        },
    ),
    "bonus": Scale(
        "Bonuses, about −3 to +5",
        " That is a bonus on a d20.",
        lambda bonus: bonus,
        {"constitution": lambda bonus: 10 + 2 * bonus, "save": lambda bonus: 12 - bonus},
    ),
}


def mapped_paths(mapping: Mapping[str, str] | None) -> dict[str, str]:
    """Return the whole path of each number that is mapped."""
    return {name: path for name, path in (mapping or {}).items() if name in MAPPABLE and path}


def mapped_game(mapping: Mapping[str, str] | None) -> GameReader:
    """Return a reader that follows the mapping. With none, it assumes every number."""
    reader = _MappedReader(mapping or {})
    # Only the system's own data is ever written to.
    own = {name: path.removeprefix("system.") for name, path in reader.paths.items() if path.startswith("system.")}
    hp = Pool(own["hp"]) if own.get("hp") else None
    rerolls = (Rerolls(own["rerolls"], source=reader.source("rerolls")),) if own.get("rerolls") else ()
    return GameReader(describe=reader.describe, load=reader.load, hp=hp, rerolls=rerolls, actor=tuple(own.values()))


class _MappedReader:
    def __init__(self, mapping: Mapping[str, str]) -> None:
        self.paths = mapped_paths(mapping)
        self._human = sheets.as_number(mapping.get("human")) or sheets.HUMAN_SPEED
        self._scale = SCALES.get(mapping.get("scale", ""), SCALES["score"])

    def describe(self, sheet: Sheet, reading: Reading) -> None:
        self._speed(sheet, reading)
        for name in ("constitution", "hp", "save", "grapple"):
            number = self._number(sheet, name)
            if number is None:
                reading.usual(name, self._missing(name))
            elif convert := self._scale.fields.get(name):
                reading.give(name, convert(number), self.source(name) + self._scale.source)
            else:
                reading.give(name, number, self.source(name))
        if (constitution := reading.fields["constitution"]) > _SUSPECT_CONSTITUTION:
            reading.note(f"A Constitution of {constitution} is huge. If it is a percentage, say so in the mapping.")
        scores = {name: self._number(sheet, name) for name in sheets.ABILITIES.values()}
        bonuses = {name: self._scale.bonus(score) for name, score in scores.items() if score is not None}
        reading.skills(bonuses, "The abilities that are mapped, as bonuses on a d20.")

    def load(self, sheet: Sheet) -> Load:
        slots = self._number(sheet, "slots")
        if slots is None:
            return Load(0, f"{self._missing('slots')}, so they flee on speed alone.", assumed=True)
        return Load(slots, f"{self.source('slots')} Items are not read, so all of them count as empty.")

    def _speed(self, sheet: Sheet, reading: Reading) -> None:
        if rates := sheets.rates_in(sheet.at(self.paths.get("speed", ""))):
            reading.best_speed(rates, self._human, self.source("speed"))
        else:
            reading.usual("speed", self._missing("speed"))
            reading.bonus_from(reading.fields["speed"])
        if 0 < (speed := reading.fields["speed"]) < _SUSPECT_SPEED:
            reading.note(
                f"A speed of {speed} is slow beside a human's {sheets.HUMAN_SPEED}. Check the mapping's scale."
            )

    def _number(self, sheet: Sheet, name: str) -> float | None:
        return sheets.as_number(sheet.at(self.paths.get(name, "")))

    def source(self, name: str) -> str:
        return f"Mapped to {tidy(self.paths[name], 'that path')}."

    def _missing(self, name: str) -> str:
        if name not in self.paths:
            return "No field is mapped to this"
        return f"The sheet has no number at {tidy(self.paths[name], 'that path')}"
