"""A sheet as the readers see it: values by path, whatever has been typed into them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from pursuit.protocol import Json
from pursuit.protocol.fields import MOST_CHARACTERS

STORED = "_source."
"""Begins the path of a value as it was saved, before the game system worked on it."""

_HUGE = 1e9
_MOST_NUMBERS = 500
_DEEPEST = 8
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_NUMBER = re.compile(r"([-+]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|[-+]?\.\d+) *(?:['’]|[a-z]+\.?)?", re.IGNORECASE)


def as_number(value: object) -> float | None:
    """A number, or text that is plainly one, with or without a unit: "60", "+2", "1,600", "40'", "5 lb"."""
    if isinstance(value, str):
        match = _NUMBER.fullmatch(value.strip().replace("−", "-"))
        value = float(match[1].replace(",", "")) if match else None
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < _HUGE:
        return None
    # Specks are zero, so that dividing by what is returned cannot overflow.
    return round(value, 6)


def tidy(name: object, otherwise: str) -> str:
    """A name that a chase will accept."""
    words = " ".join(_UNPRINTABLE.sub(" ", name).split()) if isinstance(name, str) else ""
    return (words if len(words) <= MOST_CHARACTERS else f"{words[: MOST_CHARACTERS - 1]}…") or otherwise


def dig(value: Any, path: str) -> Any:
    """Foundry's `getProperty`."""
    for step in path.split("."):
        if isinstance(value, list):
            value = {str(index): entry for index, entry in enumerate(value)}
        value = value.get(step) if isinstance(value, dict) else None
    return value


@dataclass(frozen=True)
class Document:
    """An actor or an item. Only `at` takes a whole path; the rest start inside `system`, as the games' own do."""

    type: str
    values: Mapping[str, Any]

    def at(self, path: str) -> Any:
        if path in self.values:
            return self.values[path]
        sent = next((sent for sent in self.values if path.startswith(f"{sent}.")), None)
        return None if sent is None else dig(self.values[sent], path[len(sent) + 1 :])

    def get(self, path: str) -> Any:
        return self.at(f"system.{path}")

    def stored(self, path: str) -> Any:
        """An export has nothing but stored values, so it sends them under their plain paths."""
        return self.values.get(f"{STORED}system.{path}", self.get(path))

    def number(self, *paths: str) -> float | None:
        """The first of these that holds a number."""
        return next((number for path in paths if (number := as_number(self.get(path))) is not None), None)

    def plus(self, path: str) -> float:
        """A modifier, which is 0 when blank."""
        return self.number(path) or 0

    def amount(self, path: str, blank: float = 0) -> float:
        """A weight or a count, which is never negative."""
        number = self.number(path)
        return blank if number is None else max(0, number)

    def word(self, path: str) -> str:
        value = self.get(path)
        return value if isinstance(value, str) else ""


@dataclass(frozen=True)
class Thing(Document):
    id: str
    name: str


@dataclass(frozen=True)
class Sheet(Document):
    things: tuple[Thing, ...]
    settings: Mapping[str, Any]

    @classmethod
    def of(cls, sheet: Json, settings: Mapping[str, Any] | None = None) -> Self:
        things = {
            item["id"]: Thing(item["type"], item.get("values", {}), item["id"], tidy(item.get("name"), "Something"))
            for item in sheet.get("items", ())
        }
        return cls(sheet["type"], sheet.get("values", {}), tuple(things.values()), settings or {})

    @property
    def live(self) -> bool:
        """Whether the game system has worked on these values. In an export, what it works out is stale."""
        return any(path.startswith(STORED) for path in self.values)

    def fresh(self, path: str) -> float | None:
        """A number that the game system overwrites, and so is only worth having from a live actor."""
        return self.number(path) if self.live else None

    def having(self, *types: str) -> list[Thing]:
        return [thing for thing in self.things if thing.type in types]

    def setting(self, name: str, default: float) -> float:
        number = as_number(self.settings.get(name))
        return default if number is None else max(0, number)

    def switch(self, name: str, default: bool = False) -> bool:
        value = self.settings.get(name)
        return value if isinstance(value, bool) else default


def numbers_in(sheet: Json) -> dict[str, float]:
    """The numbers on a sheet by path, for the referee to choose from."""
    numbers: dict[str, float] = {}
    for sent, value in sheet.get("values", {}).items():
        for path, number in _leaves(sent, value, _DEEPEST):
            if len(numbers) == _MOST_NUMBERS:
                return numbers
            numbers[path] = number
    return numbers


def _leaves(path: str, value: object, depth: int) -> Iterator[tuple[str, float]]:
    if len(path) > MOST_CHARACTERS or not path.isprintable() or path.startswith(STORED):
        return
    if (number := as_number(value)) is not None:
        yield path, number
    elif depth and isinstance(value, dict):
        # Lists are left out, since Foundry cannot update one entry of a list by its path.
        for name, inner in value.items():
            if "." not in name:
                yield from _leaves(f"{path}.{name}", inner, depth - 1)
