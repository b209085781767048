"""A table's rows, as the lines that they would be without it. A row is an obstacle, or else one way past it."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from pursuit.engine.copying import replace
from pursuit.library.pasted import Line, is_private
from pursuit.library.printed.prose import DC, OBSTACLE, OUTCOME, OVERCOME, POINTS, READ_OUT
from pursuit.library.printed.ways import before_check, has_check

ROW = 6
"""The depth of the heading that a row's name becomes."""

_NUMBER = re.compile(r"\d{1,3}(?:st|nd|rd|th|[.)])?")
_LABEL = re.compile(rf"(?:{OUTCOME}|{OVERCOME}|{READ_OUT}|{POINTS})[\W\d]*(?:$|{OVERCOME}|{DC})")


def without_rows(lines: list[Line]) -> tuple[list[Line], list[str]]:
    """Also returns the rows of column headings."""
    flat: list[Line] = []
    strays: list[str] = []
    header: tuple[str, ...] = ()
    for line, following in zip_longest(lines, lines[1:]):
        first = bool(line.cells) and line.gap and following and following.cells and not re.search(r"\d", line.text)
        if not line.cells or line.secret:
            flat.append(line)
            header = header if line.secret else ()
        elif (line.header or first) and not has_check(line.text) and not re.search(rf"{OBSTACLE} \d", line.text):
            header = line.cells
            strays.append(line.text)
        else:
            flat += _lines(line, header)
    return flat, strays


def _lines(row: Line, header: tuple[str, ...]) -> Iterator[Line]:
    cells = [(heading, cell) for heading, cell in zip_longest(header, row.cells, fillvalue="") if cell]
    if len(cells) > 1 and _NUMBER.fullmatch(cells[0][1]) and not re.fullmatch(rf"{DC}|{POINTS}", cells[0][0]):
        del cells[0]
    public: list[str] = []
    private: list[str] = []
    for heading, cell in cells:
        if re.fullmatch(DC, heading) and public and cell.isdecimal():
            public[-1] += f" {heading} {cell}"
        elif re.match(rf"{DC}$|{POINTS}", heading) and cell.isdecimal():
            public.append(f"{heading} {cell}")
        elif public and (is_private(heading) or re.match(OUTCOME, heading) or _NUMBER.fullmatch(cell)):
            private.append(f"{heading}: {cell}" if heading else cell)
        else:
            public.append(cell)
    plain = replace(row, cells=(), lead="", gap=True)
    has_dcs = any(re.fullmatch(DC, each) for each in header) and not re.search(OBSTACLE, " ".join(header))
    if has_dcs or before_check(public[0]) == "" or _LABEL.match(public[0]):
        yield replace(plain, text=" ".join(" ".join(public).split()), bullet=True)
    else:
        name, *parts = "\n".join(public).split("\n")
        yield replace(plain, text=name, heading=ROW)
        yield from (replace(plain, text=part) for part in parts)
    yield from (replace(plain, text=" ".join(each.split()), secret=True) for each in private)
