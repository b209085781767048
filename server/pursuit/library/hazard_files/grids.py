"""A table in rows and columns, from a spreadsheet or from Markdown."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pursuit.engine.copying import replace
from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.kit.fields import load
from pursuit.kit.hazards import HazardSchema
from pursuit.library.hazard_files.columns import FIGURES, OWN, roles_of
from pursuit.library.hazard_files.dice import FORMULA, spans_of
from pursuit.library.hazard_files.rows import Row, Source, check_size, some
from pursuit.library.hazard_files.sentences import joined

MAX_COLUMNS = 50

Line = tuple[int, list[str]]
"""A row's number in the file, and its cells."""

_DASHES = str.maketrans("−–—", "---")
_NONE = ("", "-", "--", "none", "n/a")
_TICKS = dict.fromkeys(("true", "yes", "x", "1"), True) | dict.fromkeys(("false", "no", "0"), False)
_ENDS = re.compile(r"(?:roll )?(?:min|from|low)\w*(?: roll)?/(?:roll )?(?:max|to|high)\w*(?: roll)?", re.IGNORECASE)
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?:?|sum:?", re.IGNORECASE)
_DATE = re.compile(r"\d{1,2}[-. ]+[a-z]{3}|[a-z]{3}[-. ]+\d|\d+[-/.]\d+[-/.]\d|4\d{4}$", re.IGNORECASE)
_WITH_WORDS = {
    "weight": re.compile(r"(\d{1,4}) ?%"),
    "dc": re.compile(r"[a-z (]{0,40}(\d{1,2})[a-z ()]{0,40}", re.IGNORECASE),
    "damage": re.compile(r"(\d{0,2}d\d{1,3}(?: ?[-+] ?\d{1,3})?|\d{1,3}) [a-z ]{1,40}", re.IGNORECASE),
}


def read(heading: Line, lines: Sequence[Line], above: str = "") -> Source:
    """`above` is whatever stood over the header, which may name the dice."""
    number, header = heading
    if len(header) > MAX_COLUMNS:
        raise Refusal(Code.OVER_LIMIT, f"Row {number} is past the limit of {MAX_COLUMNS} columns.")
    header, lines = _unfolded(header, [_fitted(line, len(header)) for line in lines if line[1] != header])
    header, lines = _with_ranges(header, lines)
    lines = [line for line in lines if not _TOTAL.fullmatch(next(filter(None, line[1]), "total"))]
    if not lines:
        raise Refusal(Code.INVALID, f"There are no hazards under the header in row {number}. Add one to a row.")
    roles = roles_of(header, [cells for _, cells in lines])
    for role in ("name", "roll", *FIGURES):
        if roles.count(role) > 1:
            raise Refusal(Code.INVALID, f"Row {number} has two {role} columns. Keep one.")
    if {"name", "subject", "text"}.isdisjoint(roles):
        advice = "Head one with: name. A column of notes or secrets is never read out."
        raise Refusal(Code.INVALID, f"No column under row {number} holds the hazards' words. {advice}")
    source = Source([], columns=frozenset(FIGURES).intersection(roles))
    if unknown := [quoted(cell) for cell, role in zip(header, roles, strict=True) if cell and not role]:
        source.notes.append(f"Left out {some(unknown)}, which players will not hear. The columns are {', '.join(OWN)}.")
    if "roll" not in roles:
        rows = (_row(line, header, roles) for line in lines)
        source.rows = [row for row in rows if row.name or row.text]
    else:
        column = roles.index("roll")
        named = FORMULA.search(header[column]) or FORMULA.search(above)
        source.formula = named[0] if named else ""
        _add_rolled(source, lines, header, roles)
    check_size(len(source.rows))
    return source


def _fitted(line: Line, width: int) -> Line:
    number, cells = line
    if any(cells[width:]):
        advice = "Put quotes round text that holds the separator, or give the column a heading."
        raise Refusal(Code.INVALID, f"Row {number} has more cells than the header. {advice}")
    return number, (cells + [""] * width)[:width]


def _unfolded(header: list[str], lines: list[Line]) -> tuple[list[str], list[Line]]:
    """A long table printed in halves, side by side, as one."""
    width = header.index(header[0], 1) if header[0] in header[1:] else 0
    starts = range(0, len(header), width or len(header))
    part = header[: width - 1 if width and not header[width - 1] else width]
    if len(part) < 2 or any(header[start : start + len(part)] != part for start in starts):
        return header, lines
    return part, [(number, cells[start : start + len(part)]) for start in starts for number, cells in lines]


def _with_ranges(header: list[str], lines: list[Line]) -> tuple[list[str], list[Line]]:
    """Neighbouring columns for a range's two ends, as one."""
    for at, pair in enumerate(pairwise(header)):
        if _ENDS.fullmatch("/".join(pair)):
            ranges = ["-".join(filter(None, cells[at : at + 2])) for _, cells in lines]
            return [*header[:at], "roll", *header[at + 2 :]], [
                (number, [*cells[:at], roll, *cells[at + 2 :]])
                for (number, cells), roll in zip(lines, ranges, strict=True)
            ]
    return header, lines


def _add_rolled(source: Source, lines: Sequence[Line], header: list[str], roles: list[str | None]) -> None:
    column, stray = roles.index("roll"), []
    for number, cells in lines:
        roll = cells[column]
        if spans := spans_of(re.sub(r"(?<=\d)[.,]0{1,2}$", "", roll) if "." in roll else roll):
            source.rows.append(replace(_row((number, cells), header, roles), spans=tuple(spans)))
        elif sum(map(bool, cells)) == 1 and not any(map(str.isdigit, roll[:1])):
            stray.append(f"row {number} ({quoted(''.join(cells))})")
        elif not roll and "weight" in roles and not any(each[column] for _, each in lines):
            source.rows.append(_row((number, cells), header, roles))
        else:
            date = " If your spreadsheet made a date of it, format the column as text and type it again."
            problem = f"In row {number}, the roll {quoted(roll)} must be like 4 or 3-5."
            raise Refusal(Code.INVALID, problem + date * bool(_DATE.match(roll)))
    if stray:
        source.notes.append(f"Left out for having no roll: {some(stray)}.")


def _row(line: Line, header: list[str], roles: list[str | None]) -> Row:
    number, cells = line
    filled = [each for each in zip(roles, header, cells, strict=True) if each[2].translate(_DASHES) not in _NONE[:3]]
    figures = {role: _figure(role, cell) for role, _, cell in filled if role in FIGURES and cell.lower() not in _NONE}
    naming = "name" if "name" in roles else "subject"
    words = [(role, f"{head}: {cell}" if role == "detail" else cell) for role, head, cell in filled]
    first = next((index for index, (role, _) in enumerate(words) if role == naming), None)
    name = "" if first is None else words.pop(first)[1]
    texts = [cell for role, cell in words if role in ("subject", "text", "detail")]
    text = texts[0] if len(texts) == 1 else joined(texts)
    if naming == "subject" and "text" not in roles:
        name, text = "", joined([name, text])
    unnamed = figures and not name and (naming == "name" or not text)
    try:
        load(HazardSchema(), figures if unnamed else figures | {"name": "Hazard"}, f"hazard in row {number}")
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{refusal.message} The row reads: {quoted(', '.join(cells))}.") from refusal
    return Row(number, name, text, figures=figures)


def _figure(role: str, cell: str) -> int | str:
    """A tick or a whole number, however a spreadsheet wrote it. Anything else is left for the schema to judge."""
    if role == "clear":
        return _TICKS.get(cell.lower(), cell)
    figure = cell.translate(_DASHES)
    if role in _WITH_WORDS and (found := _WITH_WORDS[role].fullmatch(figure)):
        figure = found[1]
    whole = re.fullmatch(r"'?([-+]?) ?(\d{1,9})([.,]0{1,2})?", figure)
    return int(whole[1] + whole[2]) if whole else figure
