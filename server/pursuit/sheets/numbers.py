"""The numbers on a sheet of an unknown system, for the referee to map."""

from collections.abc import Iterator

from pursuit.kit.fields import MAX_CHARACTERS
from pursuit.kit.sheets.documents import STORED, as_number
from pursuit.protocol import Json

_MAX_NUMBERS = 500
_MAX_DEPTH = 8


def numbers_in(sheet: Json) -> dict[str, float]:
    """Return the first 500 numbers on a sheet, by whole path."""
    numbers: dict[str, float] = {}
    for sent, value in sheet.get("values", {}).items():
        for path, number in _leaves(sent, value, _MAX_DEPTH):
            if len(numbers) == _MAX_NUMBERS:
                return numbers
            numbers[path] = number
    return numbers


def _leaves(path: str, value: object, depth: int) -> Iterator[tuple[str, float]]:
    if len(path) > MAX_CHARACTERS or not path.isprintable() or path.startswith(STORED):
        return
    if (number := as_number(value)) is not None:
        yield path, number
    elif depth and isinstance(value, dict):
        # Lists are left out, since Foundry cannot update one entry of a list by its path.
        for name, inner in value.items():
            if "." not in name:
                yield from _leaves(f"{path}.{name}", inner, depth - 1)
