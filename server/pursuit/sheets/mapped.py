"""A system with no reader, read from the paths that the referee chose.

A mapping holds a whole path for any of `MAPPABLE`; `human`, an ordinary human's speed; and `scale`, one of `SCALES`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pursuit.kit import sheets
from pursuit.kit.sheets import GameReader, Load, Pool, Reading, Rerolls, Sheet
from pursuit.kit.sheets.documents import tidy
from pursuit.kit.sheets.reading import LABELS
from pursuit.language import tr, tr_later
from pursuit.language.formats import capitalised
from pursuit.language.skills import skill_name

_NUMBERS = ("speed", "constitution", "hp", "save", "grapple", "rerolls", "slots")
MAPPABLE = tuple(dict.fromkeys((*_NUMBERS, *sheets.ABILITIES.values())))
"""The numbers that can be mapped."""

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
    "score": Scale(tr_later("Scores, about 3 to 18"), "", lambda score: (score - 10) // 2, {}),
    "percent": Scale(
        tr_later("Percentages"),
        tr_later("That is a percentage, so each 5 is a point on a d20."),
        sheets.percentile_bonus,
        {
            "constitution": lambda percent: percent // 5,
            "save": lambda percent: 21 - percent // 5,
            "grapple": sheets.percentile_bonus,
        },
    ),
    "bonus": Scale(
        tr_later("Bonuses, about −3 to +5"),
        tr_later("That is a bonus on a d20."),
        lambda bonus: bonus,
        {"constitution": lambda bonus: 10 + 2 * bonus, "save": lambda bonus: 12 - bonus},
    ),
}


def label_of(name: str) -> str:
    return tr(LABELS[name]) if name in LABELS else capitalised(skill_name(name))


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
                reading.give(name, convert(number), f"{self.source(name)} {tr(self._scale.source)}")
            else:
                reading.give(name, number, self.source(name))
        if (constitution := reading.fields["constitution"]) > _SUSPECT_CONSTITUTION:
            reading.note(
                tr(
                    "A Constitution of {score} is huge. If it is a percentage, say so in the mapping.",
                    score=constitution,
                )
            )
        scores = {name: self._number(sheet, name) for name in sheets.ABILITIES.values()}
        bonuses = {name: self._scale.bonus(score) for name, score in scores.items() if score is not None}
        reading.skills(bonuses, tr("The abilities that are mapped, as bonuses on a d20."))

    def load(self, sheet: Sheet) -> Load:
        slots = self._number(sheet, "slots")
        if slots is None:
            return Load(
                0, tr("{sentence}, so they flee on speed alone.", sentence=self._missing("slots")), assumed=True
            )
        return Load(slots, self.source("slots") + " " + tr("Items are not read, so all of them count as empty."))

    def _speed(self, sheet: Sheet, reading: Reading) -> None:
        if rates := sheets.rates_in(sheet.at(self.paths.get("speed", ""))):
            reading.best_speed(rates, self._human, self.source("speed"))
        else:
            reading.usual("speed", self._missing("speed"))
            reading.bonus_from(reading.fields["speed"])
        if 0 < (speed := reading.fields["speed"]) < _SUSPECT_SPEED:
            reading.note(
                tr(
                    "A speed of {speed} is slow beside a human's {human}. Check the mapping's scale.",
                    speed=speed,
                    human=sheets.HUMAN_SPEED,
                )
            )

    def _number(self, sheet: Sheet, name: str) -> float | None:
        return sheets.as_number(sheet.at(self.paths.get(name, "")))

    def source(self, name: str) -> str:
        return tr("Mapped to {path}.", path=tidy(self.paths[name], "?"))

    def _missing(self, name: str) -> str:
        if name not in self.paths:
            return tr("No field is mapped to this")
        return tr("The sheet has no number at {path}", path=tidy(self.paths[name], "?"))
