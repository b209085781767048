"""A table in rows and columns, from a spreadsheet, Markdown or HTML."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pursuit.engine.copying import replace
from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.kit.fields import load
from pursuit.kit.hazards import HazardSchema
from pursuit.language import tr, tr_later
from pursuit.library.hazard_files.dice import FORMULA, Span
from pursuit.library.hazard_files.effects import in_figures, skills_in, stated
from pursuit.library.hazard_files.headings import FIGURES, OWN, marks_secrets, role_of, roles_of, titled
from pursuit.library.hazard_files.rolls import column_of, spans_of
from pursuit.library.hazard_files.rows import Row, Source, check_size, guessed_heading, numbers, only_the_first, some
from pursuit.library.hazard_files.sentences import MAX_TEXT, joined
from pursuit.library.pasted import Line, is_private
from pursuit.protocol import Json

MAX_COLUMNS = 50
HEADER_WITHIN = 200
"""Rows. A title and notes may come first."""

_Cells = list[tuple[Line, list[str]]]
_DASHES = str.maketrans("−–—", "---")
_LOSSES = tr_later("The feet in these rows have no sign, and are taken as lost: {rows}. For a gain, write a plus sign.")
_BLANKS = ("", "-", "--")
_TICKS = dict.fromkeys(("true", "yes", "x", "1"), True) | dict.fromkeys(("false", "no", "0"), False)
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?:?|sum(?:me)?:?", re.IGNORECASE)
_DATE = re.compile(r"\d{1,2}[-.] ?[^\W\d]{3,4}\.?$|[^\W\d]{3}[-.]\d|\d+[-/.]\d+[-/.]\d{2}|4\d{4}$")
_WITH_WORDS = {
    "weight": re.compile(r"(\d{1,4}) ?%"),
    "dc": re.compile(r"[^\d-]{0,60}(\d{1,2})\D{0,60}"),
    "feet": re.compile(r"([-+]? ?\d{1,4}) ft\.?"),
    "damage": re.compile(r"(\d{0,2}d\d{1,3}(?: ?[-+] ?\d{1,3})?|\d{1,3})(?: \D{1,40})?"),
}


class Shape(NamedTuple):
    """Where a table lies among rows of cells."""

    rolls: int | None
    """The column that its cells show to hold rolls."""
    known: int
    """How many kinds of heading its header has."""
    header: int
    """-1 if there is none."""
    body: int


def shape_of(lines: Sequence[Line]) -> Shape | None:
    """A column of rolls shows where the rows begin. Without one, the header has to be known or marked."""
    rows = [[cell for cell in line.cells if cell] for line in lines[:HEADER_WITHIN]]
    roles = [set(map(role_of, cells)) - {None} for cells in rows]
    wide = [at for at, cells in enumerate(rows) if len(cells) > 1]
    for column in range(max((len(lines[at].cells) for at in wide), default=0)):
        if (body := _first_roll([lines[at] for at in wide], column)) is not None:
            known, header = max(((len(roles[at]), at) for at in wide[:body]), default=(0, -1))
            named = role_of("".join(lines[header].cells[column : column + 1])) if header >= 0 else None
            if named in (None, "subject", "roll") and 3 * len(wide[body:]) > sum(map(bool, rows[wide[body] :])):
                return Shape(column, known, header, wide[body])
    headers = [
        at
        for at, cells in enumerate(rows)
        if (cells and lines[at].header)
        or "".join(cells).lower() == "name"
        or (at == 0 and any(map(marks_secrets, cells[1:])))
        or (at in wide and roles[at] & {"name", "subject", "text", "roll"} and (len(roles[at]) > 1 or at == wide[0]))
    ]
    header = max(headers, key=lambda at: len(roles[at]), default=-1)
    return Shape(None, len(roles[header]), header, header + 1) if headers else None


def _first_roll(lines: list[Line], column: int) -> int | None:
    """Where a column's rolls begin, if most of its cells are. Unless it is the first, it must count up in ranges."""
    cells = ["".join(line.cells[column : column + 1]) for line in lines]
    rolls = {at: spans[0] for at, spans in enumerate(column_of(cells)) if spans}
    first = next((at for at, cell in enumerate(cells) if at in rolls or _DATE.match(cell)), 0)
    leftmost = not any(any(lines[at].cells[:column]) for at in rolls)
    ranged = _count_up(list(rolls.values())) and any(low < high for low, high in rolls.values())
    return first if 2 * len(rolls) > len(cells) - first and (leftmost or ranged) else None


def _count_up(spans: list[Span]) -> bool:
    return len(spans) > 1 and all(high + 1 == low for (_, high), (low, _) in pairwise(spans))


def read(lines: list[Line]) -> Source | None:
    """The first table that has rolls, or else the first. None if there is no table in columns."""
    shown = [line for line in lines if not line.secret]
    found = [(shape, table) for table in _tables(shown) if (shape := shape_of(table))]
    # With no header, a few lines that hold a tab or a bar are more likely to be part of a list.
    found = [(shape, table) for shape, table in found if shape.header >= 0 or 2 * len(table) > len(shown)]
    if not (found := [each for each in found if each[0].rolls is not None] or found):
        return None
    shape, table = found[0]
    top = table[shape.body if shape.header < 0 else shape.header]
    header = _header(table, shape)
    body = [(line, _fitted(line, len(header))) for line in table[shape.body :] if line.cells != tuple(header)]
    source = _source(top.number, *_with_ranges(*_unfolded(header, body)), shape.rolls)
    if shape.header >= 0:
        source.headings.append(top)
        source.notes += [guessed_heading([top])] * (not shape.known)
    source.notes += only_the_first(len(found))
    return titled(source, shown[: next(at for at, line in enumerate(shown) if line is top)])


def _tables(lines: list[Line]) -> list[list[Line]]:
    """A table goes on after a break only where its numbers do."""
    tables: list[list[Line]] = []
    for before, line in pairwise([Line(0, ""), *lines]):
        if line.cells:
            broken = not before.cells or (line.gap if line.header == before.header else line.header)
            if not tables or (broken and not any(low > 1 for low, _ in spans_of(line.cells[0]))):
                tables.append([])
            tables[-1].append(line)
    return tables


def _header(table: list[Line], shape: Shape) -> list[str]:
    """A row just over or under the headings may mark a column as secret."""
    cells = list(table[shape.header].cells) if shape.header >= 0 else [""] * max(len(line.cells) for line in table)
    if len(cells) > MAX_COLUMNS:
        raise Refusal(Code.OVER_LIMIT, tr("This table is past the limit of {most} columns.", most=MAX_COLUMNS))
    for line in table[max(shape.header - 1, 0) : shape.body]:
        for at, cell in enumerate(line.cells[: len(cells)]):
            if at and is_private(cell) and not is_private(cells[at]):
                cells[at] = f"{cells[at]} {cell}".strip()
    return cells


def _fitted(line: Line, width: int) -> list[str]:
    if any(line.cells[width:]):
        advice = tr("Put quotes round text that holds the separator, or give the column a heading.")
        problem = tr("Row {row} has more cells than the header.", row=line.number)
        raise Refusal(Code.INVALID, f"{problem} {advice}")
    return [*line.cells, *[""] * width][:width]


def _unfolded(header: list[str], body: _Cells) -> tuple[list[str], _Cells]:
    """A long table printed in halves, side by side, as one."""
    width = header.index(header[0], 1) if header[0] and header[0] in header[1:] else len(header)
    starts, part = range(0, len(header), width), header[: width - (not header[width - 1])]
    if len(part) < 2 or len(starts) < 2 or any(header[start : start + len(part)] != part for start in starts):
        return header, body
    return part, [(line, cells[start : start + len(part)]) for start in starts for line, cells in body]


def _with_ranges(header: list[str], body: _Cells) -> tuple[list[str], _Cells]:
    """Neighbouring columns whose numbers count up from row to row are a range's two ends, and become one."""
    for at in range(len(header) - 1):
        rolls = ["-".join(filter(None, cells[at : at + 2])) for _, cells in body]
        ends = [spans[0] for roll in rolls if (spans := spans_of(roll))]
        unknown = {role_of(header[at]), role_of(header[at + 1])} <= {None, "roll"}
        if unknown and _count_up(ends) and any(all(map(spans_of, cells[at : at + 2])) for _, cells in body):
            body = [(line, [*row[:at], roll, *row[at + 2 :]]) for (line, row), roll in zip(body, rolls, strict=True)]
            return [*header[:at], "roll", *header[at + 2 :]], body
    return header, body


def _source(number: int, header: list[str], body: _Cells, rolled: int | None) -> Source:
    check_size(len(body) // 2)
    body = [(line, cells) for line, cells in body if not _TOTAL.fullmatch(next(filter(None, cells), "total"))]
    roles = roles_of(header, [cells for _, cells in body], rolled)
    for role in ("name", "roll", *FIGURES):
        if roles.count(role) > 1:
            raise Refusal(Code.INVALID, tr("Row {row} has two {heading} columns. Keep one.", row=number, heading=role))
    if {"name", "subject", "text"}.isdisjoint(roles):
        problem = tr("No column under row {row} holds the hazards' words.", row=number)
        advice = tr("Head one with: {name}. A column of notes or secrets is never read out.", name="name")
        raise Refusal(Code.INVALID, f"{problem} {advice}")
    source = Source([], columns=frozenset(FIGURES).intersection(roles))
    unread = [at for at, role in enumerate(roles) if not role and (header[at] or any(row[at] for _, row in body))]
    if names := some([quoted(header[at]) if header[at] else tr("column {number}", number=at + 1) for at in unread]):
        source.notes.append(
            tr(
                "Left out {names}, which players will not hear. The columns are {headings}.",
                names=names,
                headings=", ".join(OWN),
            )
        )
    rolls = [cells[roles.index("roll")] if "roll" in roles else "" for _, cells in body]
    if any(rolls) and (named := FORMULA.search(header[roles.index("roll")])):
        source.formula = named[0]
    column = column_of(rolls)
    last = max((at for at, spans in enumerate(column) if spans), default=len(body))
    losses: list[int] = []
    for at, ((line, cells), roll, spans) in enumerate(zip(body, rolls, column, strict=True)):
        if spans or not any(rolls):
            row = _row(line, cells, header, roles, losses)
            source.rows += [replace(row, spans=tuple(spans))] * bool(spans or row.name or row.text)
        elif roll[:1].isdigit() or _DATE.match(roll) or (at < last and sum(map(bool, cells)) > 1):
            date = tr("If your spreadsheet made a date of it, format the column as text and type it again.")
            problem = tr("In row {row}, the roll {roll} must be like 4 or 3-5.", row=line.number, roll=quoted(roll))
            raise Refusal(Code.INVALID, f"{problem} {date}" if _DATE.match(roll) else problem)
    if not source.rows:
        raise Refusal(
            Code.INVALID, tr("There are no hazards under the header in row {row}. Add one to a row.", row=number)
        )
    source.notes += [tr(_LOSSES, rows=numbers(losses))] * bool(losses)
    return source


def _row(line: Line, cells: list[str], header: list[str], roles: list[str | None], losses: list[int]) -> Row:
    filled = [each for each in zip(roles, header, cells, strict=True) if each[2].translate(_DASHES) not in _BLANKS]
    figures: Json = {}
    for role, _, cell in filled:
        if role in FIGURES and cell.lower() not in ("none", "n/a"):
            figures[role] = _figure(role, cell)
            if role == "dc" and "skills" not in roles and (skills := skills_in(cell)):
                figures["skills"] = skills
    naming = "name" if "name" in roles else "subject"
    words = [(role, f"{head}: {cell}" if role == "detail" else cell) for role, head, cell in filled]
    first = next((at for at, (role, _) in enumerate(words) if role == naming), None)
    name = "" if first is None else words.pop(first)[1]
    texts = [cell for role, cell in words if role in ("subject", "text", "detail")]
    text = texts[0] if len(texts) == 1 else joined(texts)
    if naming == "subject" and "text" not in roles:
        name, text = "", joined([*name.split("\n"), text])
    unnamed = figures and not name and (naming == "name" or not text)
    try:
        load(HazardSchema(), figures if unnamed else figures | {"name": "Hazard"}, "hazard")
    except Refusal as refusal:
        message = tr(
            "Row {row}: {problem} The row reads: {words}.",
            row=line.number,
            problem=refusal.message,
            words=quoted(", ".join(cells)),
        )
        raise Refusal(refusal.code, message) from refusal
    if figures.get("feet", 0) > 0 and "+" not in cells[at := roles.index("feet")]:
        # Passing a check avoids every effect, so feet with no sign are what failing it costs.
        lost = "dc" in figures or "lost" in header[at].lower() or "dc" in stated(f"{name} {text}"[:MAX_TEXT])
        figures["feet"] *= -1 if lost else 1
        losses += [line.number] * lost
    return Row(line.number, name, text, figures=figures, lines=(line,))


def _figure(role: str, cell: str) -> object:
    """A tick, skills or a whole number, however a spreadsheet wrote it. Anything else is for the schema to judge."""
    if role == "clear":
        return _TICKS.get(re.sub(r"[.,]0+$", "", cell.lower()), cell)
    if role == "skills":
        names = filter(None, map(str.strip, re.split("[,;]", cell)))
        return [skill for name in names for skill in skills_in(name, whole=True) or [name.lower()]]
    figure = cell.translate(_DASHES)
    if role in _WITH_WORDS and (found := _WITH_WORDS[role].fullmatch(in_figures(figure[:200]))):
        figure = found[1]
    whole = re.fullmatch(r"'?([-+]?) ?(\d{1,9})([.,]0{1,2})?", figure)
    return int(whole[1] + whole[2]) if whole else figure
