"""Any other system, read from the paths that the referee chose."""

from collections.abc import Mapping

from pursuit.sheets.game import Game, Pool
from pursuit.sheets.load import Load
from pursuit.sheets.reading import HUMAN_SPEED, Reading
from pursuit.sheets.sheet import Sheet, as_number, tidy

MAPPABLE = ("speed", "constitution", "hp", "save", "grapple", "slots")

_SUSPECT_SPEED = 60


def mapped_paths(mapping: Mapping[str, str] | None) -> dict[str, str]:
    return {name: path for name, path in (mapping or {}).items() if name in MAPPABLE and path}


def mapped_game(mapping: Mapping[str, str] | None) -> Game:
    paths = mapped_paths(mapping)

    def find(sheet: Sheet, name: str) -> tuple[float | None, str]:
        """A field's number and its source, or why it has none."""
        if name not in paths:
            return None, "No field is mapped to this"
        number, place = as_number(sheet.at(paths[name])), tidy(paths[name], "that path")
        return number, f"The sheet has no number at {place}" if number is None else f"Mapped to {place}."

    def describe(sheet: Sheet, reading: Reading) -> None:
        rate, source = find(sheet, "speed")
        if rate is None:
            reading.usual("speed", source)
            reading.bonus_from(reading.fields["speed"])
        else:
            reading.speed(rate, as_number((mapping or {}).get("human")) or HUMAN_SPEED, source)
        for name in ("constitution", "hp", "save", "grapple"):
            number, source = find(sheet, name)
            if number is None:
                reading.usual(name, source)
            else:
                reading.give(name, number, source)
        speed = reading.fields["speed"]
        if 0 < speed < _SUSPECT_SPEED:
            reading.notes.append(
                f"A speed of {speed} is slow beside a human's {HUMAN_SPEED}. Check the mapping's scale."
            )

    def load(sheet: Sheet) -> Load:
        number, source = find(sheet, "slots")
        if number is None:
            return Load(0, f"{source}, so they flee on speed alone.", assumed=True)
        return Load(number, f"{source} Items are not read, so all of them count as empty.")

    # Only the system's own data is ever written to.
    root, _, hp = paths.get("hp", "").partition(".")
    return Game(describe=describe, load=load, hp=Pool(hp) if root == "system" and hp else None)
