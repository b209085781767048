"""CSV, cells copied from a spreadsheet, and Excel workbooks, as lines. Their text is never taken for markup."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from pursuit.engine.copying import replace
from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.engine.hazards import MAX_ENTRIES
from pursuit.language import tr
from pursuit.library import pasted
from pursuit.library.hazard_files import workbooks
from pursuit.library.hazard_files.grids import HEADER_WITHIN, MAX_COLUMNS, Shape, shape_of
from pursuit.library.hazard_files.headings import OWN
from pursuit.library.hazard_files.lists import is_item
from pursuit.library.hazard_files.rows import check_size
from pursuit.library.pasted import Line
from pursuit.protocol import Json

_SAMPLE = 20_000
"""Characters that are tried with each separator."""
_MAX_LINES = 4 * MAX_ENTRIES
_MARKUP = re.compile(r"^[ >]*+\|?[ :]*+-++[ :]*+\||<t[dh]\b", re.MULTILINE | re.IGNORECASE)
_NO_CELLS = re.compile(r'^(?:(?:```|~~~)[\w-]*+ *+|"?sep=[^\w\n]++)$', re.MULTILINE)

# A spreadsheet set for another country starts a new cell at a semicolon, a tab or a line break, even inside quotes.
_CELL_START = r"""((?:^|[;\t\n\r])(?:[^\S\t\n\r]|")*+)"""
_FORMULA = r"(?='*+[=+\-@\uff1d\uff0b\uff0d\uff20])"
_LIVE, _INERT = re.compile(_CELL_START + _FORMULA), re.compile(f"{_CELL_START}'{_FORMULA}")


def from_text(text: str, *, is_csv: bool) -> list[Line]:
    """With the separator that makes the surest table of it. Empty if none makes one, or if it is a page or a list."""
    if not is_csv and _MARKUP.search(text):
        return []
    text, comments = pasted.without_comments(_NO_CELLS.sub("", text))
    shapes = {}
    for separator in "\t,;|" if is_csv else "\t,;":
        sample = list(islice(_lines(_cells(text[:_SAMPLE], separator)), HEADER_WITHIN))
        if (shape := shape_of(sample)) and (is_csv or not _is_list(sample, shape)):
            shapes[separator] = shape
    if not shapes:
        return []
    separator = max(
        shapes, key=lambda each: (shapes[each].known, shapes[each].rolls is not None, shapes[each].header >= 0)
    )
    lines, shape = list(_lines(_cells(text, separator))), shapes[separator]
    if shape.rolls == 0 and separator in ",;" and (shape.header < 0 or len(lines[shape.header].cells) == 2):
        # There is only one column to which the rest of a row can belong, so it needs no quotes.
        for at, line in enumerate(lines[shape.body :], shape.body):
            lines[at] = replace(line, cells=(line.cells[0], f"{separator} ".join(line.cells[1:])))
    return [*lines, *(Line(number, words, secret=True) for number, words in comments.items() if words)]


def from_workbook(content: bytes) -> tuple[list[Line], list[str]]:
    """The first sheet of an .xlsx file, and notes on what lies beyond it."""
    rows, (title, *others) = workbooks.first_sheet(content, _MAX_LINES, MAX_COLUMNS + 1)
    secrets = []
    for number, row in enumerate(rows, 1):
        for at in filter(row.__getitem__, range(len(row))):
            row[at], comments = pasted.without_comments(pasted.tidied(row[at]))
            secrets += [Line(number, words, secret=True) for words in comments.values() if words]
    notes = [tr("Only the first sheet, {title}, was read.", title=quoted(title))] * bool(others)
    notes += [tr("Only the first {most:,} rows were read.", most=_MAX_LINES)] * (len(rows) == _MAX_LINES)
    return [*_lines(rows), *secrets], notes


def write(entries: list[Json]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows([OWN, *([_inert(name, entry.get(name)) for name in OWN] for entry in entries)])
    return "\ufeff" + out.getvalue()  # The mark tells Excel that this is UTF-8.


def _inert(column: str, value: object) -> object:
    """A leading quote keeps a spreadsheet from running text as a formula. Reading takes it off again."""
    if isinstance(value, int):  # A spreadsheet would turn `true` into its own language. Bare feet may read as a loss.
        return f"'+{value}" if column == "feet" and value > 0 else int(value)
    value = ", ".join(value).lower() if isinstance(value, list) else value
    return _LIVE.sub(r"\1'", value) if isinstance(value, str) else value


def _cells(text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error as error:
        problem = tr("Row {row} cannot be read ({error}). Look for a stray quote.", row=reader.line_num, error=error)
        raise Refusal(Code.INVALID, problem) from error


def _lines(rows: Iterable[list[str]]) -> Iterator[Line]:
    """The rows that hold anything, without their empty last cells."""
    filled = ((number, row) for number, row in enumerate(rows, 1) if "".join(row).strip())
    for count, (number, row) in enumerate(filled):
        check_size(count // 2)
        cells = [_INERT.sub(r"\1", cell).strip() for cell in [*row[:MAX_COLUMNS], "".join(row[MAX_COLUMNS:])]]
        while not cells[-1]:
            cells.pop()
        yield Line(number, " | ".join(filter(None, cells)), cells=tuple(cells))


def _is_list(lines: list[Line], shape: Shape) -> bool:
    """`1. Mud, deep` and `1, 2 Mud` have commas, and are still no rows of cells."""
    if shape.rolls is None:
        return any(is_item(line.cells[0]) and line.cells[0][0] == "1" for line in lines[: shape.body + 1])
    seconds = ["".join(line.cells[1:2]) for line in lines[shape.body :]]
    return shape.header < 0 and 2 * sum(cell[:1].isdigit() or not cell for cell in seconds) >= len(seconds)
