"""A sheet as the readers see it: values by path, whatever has been typed into them."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from pursuit.kit.fields import MAX_CHARACTERS
from pursuit.language import tr

STORED = "_source."
"""Begins the path of a value as it was saved, before the game system worked on it."""

_HUGE = 1e9
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_NUMBER = re.compile(r"([-+]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|[-+]?\.\d+) *(?:['’]|[a-z]+\.?)?", re.IGNORECASE)


def as_number(value: object) -> float | None:
    """Return a number, or text that is plainly one ("+2", "1,600", "40'", "5 lb") as a number, or else None."""
    if isinstance(value, str):
        match = _NUMBER.fullmatch(value.strip().replace("−", "-"))
        value = float(match[1].replace(",", "")) if match else None
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < _HUGE:
        return None
    # Specks are zero, so that dividing by what is returned cannot overflow.
    return round(value, 6)


def tidy(name: object, otherwise: str) -> str:
    """Return the name as one short printable line, or `otherwise` if nothing is left of it."""
    words = " ".join(_UNPRINTABLE.sub(" ", name).split()) if isinstance(name, str) else ""
    return (words if len(words) <= MAX_CHARACTERS else f"{words[: MAX_CHARACTERS - 1]}…") or otherwise


def dig(value: Any, path: str) -> Any:
    """Return what is at a dotted path inside JSON, or None. A step of `*` gives what is under each key, by key."""
    steps = path.split(".")
    for done, step in enumerate(steps, 1):
        if isinstance(value, list):
            value = {str(index): entry for index, entry in enumerate(value)}
        if step == "*" and isinstance(value, dict) and (rest := ".".join(steps[done:])):
            return {key: dig(entry, rest) for key, entry in value.items()}
        value = value.get(step) if isinstance(value, dict) else None
    return value


def entries_of(value: object) -> list[Any]:
    """Return a list's entries or an object's values, and nothing for any other value."""
    return list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []


@dataclass(frozen=True)
class Document:
    """An actor or an item. Only `at` takes a whole path; the rest start inside `system`, as the games' own do."""

    type: str
    values: Mapping[str, Any]

    def at(self, path: str) -> Any:
        """Return the value at a whole path, such as `flags.dnd5e.powerfulBuild`, or None."""
        sent = path
        while sent and sent not in self.values:
            sent = sent.rpartition(".")[0]
        if not sent:
            return None
        return self.values[sent] if sent == path else dig(self.values[sent], path[len(sent) + 1 :])

    def get(self, path: str) -> Any:
        """Return the value, which may be any JSON, or None."""
        return self.at(f"system.{path}")

    def stored(self, path: str) -> Any:
        """Return the value as it was saved. An export has no other, and so this includes its effects."""
        return self.values.get(f"{STORED}system.{path}", self.get(path))

    def number(self, *paths: str) -> float | None:
        """Return the number at the first of these paths that holds one, or None."""
        return next((number for path in paths if (number := as_number(self.get(path))) is not None), None)

    def plus(self, path: str) -> float:
        """Return a modifier, which is 0 when blank."""
        return self.number(path) or 0

    def amount(self, path: str, blank: float = 0) -> float:
        """Return a weight or a count, which is never negative."""
        number = self.number(path)
        return blank if number is None else max(0, number)

    def total(self, paths: Iterable[str]) -> float:
        """Return the sum of the amounts at these paths."""
        return sum(self.amount(path) for path in paths)

    def word(self, path: str) -> str:
        """Return text, which is empty for any other value."""
        value = self.get(path)
        return value if isinstance(value, str) else ""

    def entries(self, path: str) -> list[Any]:
        """Return a list's entries or an object's values, and nothing for any other value."""
        return entries_of(self.get(path))


@dataclass(frozen=True)
class SheetItem(Document):
    """One of an actor's items, which may be a spell or a talent as well as gear."""

    id: str
    name: str


@dataclass(frozen=True)
class Sheet(Document):
    """An actor, with its items and its world's settings."""

    items: tuple[SheetItem, ...]
    settings: Mapping[str, Any]

    @classmethod
    def of(cls, sheet: Mapping[str, Any], settings: Mapping[str, Any] | None = None) -> Self:
        """Return the sheet for JSON that has passed `SheetValuesSchema`."""
        unnamed = tr("Something")
        items = {
            item["id"]: SheetItem(item["type"], item.get("values", {}), item["id"], tidy(item.get("name"), unnamed))
            for item in sheet.get("items", ())
        }
        return cls(sheet["type"], sheet.get("values", {}), tuple(items.values()), settings or {})

    @cached_property
    def live(self) -> bool:
        """Whether the game system has worked on these values. In an export, what it works out is stale."""
        return any(path.startswith(STORED) for path in self.values)

    def fresh(self, *paths: str) -> float | None:
        """Return a number that the game system works out. An export's is stale, so it gives None."""
        return self.number(*paths) if self.live else None

    def having(self, *types: str) -> list[SheetItem]:
        """Return the items of these types."""
        return [item for item in self.items if item.type in types]

    def setting(self, name: str, default: float) -> float:
        """Return a world setting that is an amount."""
        number = as_number(self.settings.get(name))
        return default if number is None else max(0, number)

    def option(self, name: str, options: Collection[str], default: str) -> str:
        """Return a world setting that is one of `options`, such as its way of counting load."""
        value = self.settings.get(name)
        return value if isinstance(value, str) and value in options else default

    def switch(self, name: str, default: bool = False) -> bool:
        """Return a world setting that is on or off."""
        value = self.settings.get(name)
        return value if isinstance(value, bool) else default
