"""Hazard tables as CSV, as cells copied from a spreadsheet, and as Excel workbooks."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.engine.hazards import MAX_ENTRIES
from pursuit.library.hazard_files import grids, workbooks
from pursuit.library.hazard_files.columns import OWN, are_rolls, role_of
from pursuit.library.hazard_files.dice import FORMULA, SPANS, spans_of
from pursuit.library.hazard_files.grids import MAX_COLUMNS, Line
from pursuit.library.hazard_files.markup import CONTROLS
from pursuit.library.hazard_files.private import without_comments
from pursuit.library.hazard_files.rows import Source, check_size
from pursuit.protocol import Json

NO_HEADER = f"No row names the columns. Start with a row such as: {', '.join(OWN)}. Only name is needed."

_SEPARATORS = "\t,;|"
_HEADER_WITHIN = 20_000
"""Characters. A title and notes may come first."""
_MAX_LINES = 2 * MAX_ENTRIES

# A spreadsheet set for another country starts a new cell at a semicolon, a tab or a line break, even inside quotes.
_CELL_START = r"""((?:^|[;\t\n\r])(?:[^\S\t\n\r]|")*+)"""
_FORMULA = r"(?='*+[=+\-@\uff1d\uff0b\uff0d\uff20])"
_LIVE, _INERT = re.compile(_CELL_START + _FORMULA), re.compile(f"{_CELL_START}'{_FORMULA}")


def read(text: str) -> Source | None:
    """None if the text is not in columns."""
    found = [
        (score, separator)
        for separator in _SEPARATORS
        if (score := _find_header(list(islice(_lines(text[:_HEADER_WITHIN], separator), 200)))[0])
    ]
    if not found:
        return None
    separator = max(found, key=lambda each: each[0])[1]
    return _read_lines(_lines(text, separator), rejoin=f"{separator} " if separator in ",;" else "")


def read_workbook(content: bytes) -> Source:
    """The first sheet of an .xlsx file."""
    rows, (title, *others) = workbooks.first_sheet(content, 2 * _MAX_LINES)
    source = _read_lines(
        _filled([cell and without_comments(CONTROLS.sub("", cell))[0] for cell in row] for row in rows)
    )
    if others:
        source.notes.append(f"Only the first sheet, {quoted(title)}, was read.")
    return source


def write(entries: list[Json]) -> str:
    # The mark at the start tells Excel that this is UTF-8.
    out = io.StringIO()
    out.write("\ufeff")
    csv.writer(out).writerows([OWN, *([_inert(entry.get(name)) for name in OWN] for entry in entries)])
    return out.getvalue()


def _inert(value: object) -> object:
    """A leading quote keeps a spreadsheet from running text as a formula. Reading takes it off again."""
    if isinstance(value, bool):
        # A spreadsheet would turn `true` into its own language.
        return int(value)
    return _LIVE.sub(r"\1'", value) if isinstance(value, str) else value


def _lines(text: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        yield from _filled(reader)
    except csv.Error as error:
        problem = f"Row {reader.line_num} cannot be read ({error}). Look for a stray quote."
        raise Refusal(Code.INVALID, problem) from error


def _filled(rows: Iterable[list[str]]) -> Iterator[Line]:
    """The rows that hold anything, without their empty last cells."""
    for number, row in enumerate(rows, 1):
        if "".join(row).strip():
            cells = [_INERT.sub(r"\1", cell).strip() for cell in row[: 2 * MAX_COLUMNS]]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield number, cells


def _read_lines(rows: Iterator[Line], rejoin: str = "") -> Source:
    """`rejoin` mends unquoted text that was split, where there is only one column to which it can belong."""
    lines = list(islice(rows, _MAX_LINES))
    check_size(len(lines) - _MAX_LINES + MAX_ENTRIES + 1)
    score, first = _find_header(lines[:200])
    if not score:
        raise Refusal(Code.INVALID, NO_HEADER)
    body = lines[first:]
    above = [" ".join(cells) for _, cells in lines[:first]]
    if score > 1:
        heading = lines[first - 1]
        above.pop()
    else:
        heading = body[0][0], [""] * (2 if rejoin else max(len(cells) for _, cells in body))
    if rejoin and len(heading[1]) == 2 and are_rolls([cells[0] for _, cells in body]):
        body = [(number, [cells[0], rejoin.join(cells[1:])]) for number, cells in body]
    source = grids.read(heading, body, " ".join(above))
    source.title = above[0] if above else ""
    return source


def _find_header(lines: list[Line]) -> tuple[int, int]:
    """How sure it is, and the index of the first row under the header.

    Known headings count most. Failing those, 2 is a row over a column of rolls, 1 such a column alone, and 0 nothing.
    """
    best = 0, 0
    for index, (_, cells) in enumerate(lines):
        roles = set(map(role_of, cells)) - {None}
        under = lines[index + 1][1] if index + 1 < len(lines) else cells
        in_columns = len(under) > 1 and len(cells) > 1 and not _is_list_item(under[0], role_of(cells[0]))
        alone = "name" in roles and not FORMULA.search(cells[0])
        if roles & {"name", "subject", "text", "roll"} and (in_columns or alone) and not SPANS.match(cells[0]):
            best = max(best, (2 + len(roles), index + 1), key=lambda header: header[0])
    if best[0]:
        return best
    rolled = [len(cells) > 1 and bool(spans_of(cells[0])) and not SPANS.match(cells[1] + " ") for _, cells in lines]
    if 2 * sum(rolled) <= len(lines) or not any(rolled):
        return best
    first = next(index for index, (_, cells) in enumerate(lines) if len(cells) > 1 and spans_of(cells[0]))
    return 2 if first and len(lines[first - 1][1]) > 1 else 1, first


def _is_list_item(cell: str, role: str | None) -> bool:
    """`1. Mud, deep` under `d6, Marsh` has a comma, and is still no row of cells."""
    return role == "roll" and not spans_of(cell) and bool(re.match(r"\S{1,9} +[^\W\d]", cell))
