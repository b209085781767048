"""The numbers and ticks on a sheet of an unknown system, for the referee to map."""

from collections.abc import Callable, Iterator
from itertools import islice

from pursuit.kit.fields import MAX_CHARACTERS
from pursuit.kit.sheets.documents import STORED, as_number
from pursuit.protocol import Json

_MAX_NUMBERS = 500
_MAX_DEPTH = 8


def numbers_in(sheet: Json) -> dict[str, float]:
    """Return the first 500 numbers on a sheet, by whole path."""
    return _first(sheet, as_number)


def ticks_in(sheet: Json) -> dict[str, float]:
    """Return the first 500 tick boxes on a sheet, by whole path, each as 1 or 0."""
    return _first(sheet, lambda value: int(value) if isinstance(value, bool) else None)


def _first(sheet: Json, read: Callable[[object], float | None]) -> dict[str, float]:
    leaves = (leaf for sent, value in sheet.get("values", {}).items() for leaf in _leaves(sent, value, _MAX_DEPTH))
    return dict(islice(((path, number) for path, value in leaves if (number := read(value)) is not None), _MAX_NUMBERS))


def _leaves(path: str, value: object, depth: int) -> Iterator[tuple[str, object]]:
    if len(path) > MAX_CHARACTERS or not path.isprintable() or path.startswith(STORED):
        return
    if not isinstance(value, dict):
        yield path, value
    elif depth:
        # Lists are left out, since Foundry cannot update one entry of a list by its path.
        for name, inner in value.items():
            if "." not in name:
                yield from _leaves(f"{path}.{name}", inner, depth - 1)
