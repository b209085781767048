"""Hazard tables as CSV."""

import csv
import io
import re
from collections.abc import Iterator

from bs4 import UnicodeDammit

from pursuit.protocol import Json
from pursuit.protocol.fields import load
from pursuit.protocol.hazards import HazardSchema
from pursuit.rules.errors import Code, Refusal, quoted
from pursuit.rules.hazards import MOST_ENTRIES

_COLUMNS = ("name", "text", "weight", "dc", "paces", "stamina", "damage")
_ALIASES = {"hazard": "name", "description": "text", "difficulty": "dc", "pace": "paces", "range": "roll"}
_HEADER_WITHIN = 20_000
"""Characters. A title and notes may come first."""
_FORMULA = re.compile(r"'*[=+\-@\t]")
_DASHES = str.maketrans("−–—", "---")


def read(content: bytes) -> tuple[Json, list[str]]:
    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    separator, header_row, header = _find_header(text[:_HEADER_WITHIN])
    columns = [_column(cell) for cell in header]
    if repeated := [name for name in columns if name and columns.count(name) > 1]:
        raise Refusal(Code.INVALID, f"Row {header_row} has two {repeated[0]} columns. Keep one.")
    entries: list[Json] = []
    for number, cells in _rows(text, separator):
        if number > header_row and cells != header:
            if len(entries) == MOST_ENTRIES:
                raise Refusal(Code.OVER_LIMIT, f"Row {number} is past the limit of {MOST_ENTRIES:,} entries.")
            entries.append(_entry(number, columns, cells))
    if not entries:
        raise Refusal(Code.INVALID, f"There are no hazards under the header in row {header_row}. Add one to a row.")
    unknown = [quoted(cell) for cell, name in zip(header, columns, strict=True) if cell and not name]
    notes = [f"Left out {', '.join(unknown)}: the columns are {', '.join(_COLUMNS)}."] if unknown else []
    return {"entries": entries}, notes


def write(entries: list[Json]) -> str:
    # The mark at the start tells Excel that this is UTF-8.
    out = io.StringIO()
    out.write("\ufeff")
    csv.writer(out).writerows([_COLUMNS, *([_inert(entry.get(name)) for name in _COLUMNS] for entry in entries)])
    return out.getvalue()


def _inert(value: object) -> object:
    """A leading quote keeps a spreadsheet from running text as a formula."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        for number, cells in enumerate(reader, 1):
            if any(cells := [cell.strip() for cell in cells]):
                yield number, cells
    except csv.Error as error:
        raise Refusal(Code.INVALID, f"Row {number + 1} cannot be read ({error}). Look for a stray quote.") from error


def _column(cell: str) -> str | None:
    word = re.sub(r"\(.*\)|\W", "", cell.casefold())
    word = "roll" if re.fullmatch(r"1?d\d+", word) else _ALIASES.get(word, word)
    return word if word in (*_COLUMNS, "roll") else None


def _find_header(text: str) -> tuple[str, int, list[str]]:
    """The row with a name column and the most others, under whichever separator gives the most."""
    found = [
        (separator, number, cells)
        for separator in ",;\t|"
        for number, cells in _rows(text, separator)
        if "name" in map(_column, cells)
    ]
    if not found:
        raise Refusal(
            Code.INVALID,
            f"No row names the columns. Start with a row such as: {', '.join(_COLUMNS)}. Only name is needed.",
        )
    return max(found, key=lambda header: len(set(map(_column, header[2])) - {None}))


def _entry(number: int, columns: list[str | None], cells: list[str]) -> Json:
    if any(cells[len(columns) :]):
        advice = "Put quotes round text that holds the separator, or give the column a heading."
        raise Refusal(Code.INVALID, f"Row {number} has more cells than the header. {advice}")
    entry: Json = {}
    for name, cell in zip(columns, cells, strict=False):
        if name in ("name", "text") and cell:
            words = cell.removeprefix("'") if _FORMULA.match(cell) else cell
            entry[name] = words.replace("\r\n", "\n")
        elif name and name not in ("name", "text") and (figure := cell.translate(_DASHES)) not in ("", "-"):
            whole = re.fullmatch(r"'?([-+]?) ?(\d{1,9})([.,]0{1,2})?", figure)
            entry[name] = int(whole[1] + whole[2]) if whole else figure
    if "roll" in entry:
        entry.setdefault("weight", _faces(number, str(entry.pop("roll"))))
    try:
        load(HazardSchema(), entry, f"hazard in row {number}")
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{refusal.message} The row reads: {quoted(', '.join(cells))}.") from refusal
    return entry


def _faces(number: int, roll: str) -> int:
    """How many faces a cell such as `3-5` covers. On a d100, `00` is 100."""
    if span := re.fullmatch(r"(\d{1,4})(?: ?- ?(\d{1,4}))?", roll):
        low, high = int(span[1]) or 100, int(span[2] or span[1]) or 100
        if high >= low:
            return high - low + 1
    advice = "If your spreadsheet made a date of it, use a weight column instead."
    raise Refusal(Code.INVALID, f"In row {number}, the roll {quoted(roll)} must be like 4 or 3-5. {advice}")
