"""Lines, gathered into paragraphs under their titles. The layout tells which is which."""

import re
from dataclasses import dataclass, field

from pursuit.engine.copying import replace
from pursuit.engine.errors import Code, Refusal
from pursuit.kit.fields import MAX_CHARACTERS
from pursuit.language import tr
from pursuit.library.pasted import Line, split_asides
from pursuit.library.printed.furniture import without_furniture
from pursuit.library.printed.prose import (
    DC,
    ENDED,
    LABEL,
    MARK,
    NUMBER,
    OBSTACLE,
    OUTCOME,
    split_points,
    varying_points,
)
from pursuit.library.printed.tables import ROW, without_rows
from pursuit.library.printed.ways import before_check, has_check, offer_in
from pursuit.library.printed.wraps import paragraphs_in

SET_OFF, PLAIN = 7, 8
"""The depths of a title that is numbered, bold or marked, and of one that only looks short. Headings have 1 to 6."""

_MAX_DCS = 2000
_MAX_WORDS = 10
_SEPARATOR = re.compile(r": | [—–-] |—")
_EDGES = " .:|—–-"


@dataclass
class Section:
    title: Line | None = None
    name: str = ""
    depth: int = PLAIN
    marked: bool = False
    """Its title says that it is an obstacle, or gives a level or points as only an obstacle's does."""
    points: int | None = None
    paragraphs: list[Line] = field(default_factory=list)
    run_in: bool = False
    """Its first paragraph is on its title's line."""

    @property
    def words(self) -> list[str]:
        return [line.text for line in (self.title, *self.paragraphs[self.run_in :]) if line]


def paragraphs_of(lines: list[Line]) -> tuple[list[Line], list[str], list[str]]:
    """Return the paragraphs, the lines that are in none, such as column headings, and notes on leaving those out."""
    if sum(len(re.findall(rf"\b{DC}\b", line.text)) for line in lines) > _MAX_DCS:
        raise Refusal(
            Code.OVER_LIMIT, tr("This text is past the limit of {most:,} DCs. Copy out only the chase.", most=_MAX_DCS)
        )
    flat, headers = without_rows(lines)
    flat, furniture, notes = without_furniture(flat)
    return paragraphs_in(flat), headers + furniture, notes


def sections_of(paragraphs: list[Line]) -> list[Section]:
    """The first has no title."""
    sections, hushed = [Section()], False
    for line in paragraphs:
        last, section = sections[-1], _titled(line, sections[-1])
        if line.heading or (section and section.depth < PLAIN):
            hushed = bool(re.fullmatch(f"{OUTCOME}:?", line.text))
        if last.title and not last.paragraphs and MARK.fullmatch(line.text) and not line.text.istitle():
            last.marked, last.depth = True, min(last.depth, SET_OFF)
        elif hushed or not section:
            last.paragraphs.append(replace(line, secret=line.secret or hushed))
        elif section.depth == ROW == last.depth and section.name == last.name:
            last.paragraphs += section.paragraphs
        else:
            sections.append(section)
    return sections


def _titled(line: Line, last: Section) -> Section | None:
    """Return the section that a line opens, with the rest of that line as its first paragraph."""
    public, aside = split_asides(line.text)
    line = replace(line, text=public)
    number = NUMBER.match(line.text)
    name, rest, marked = _parts(line.text[number.end() :] if number else line.text, line)
    remarks = [*varying_points(name), aside]
    points, name = split_points(name)
    called_obstacle = bool(number and re.match(OBSTACLE, number[0]))
    name = name.strip(_EDGES) or (number[0].strip(_EDGES) if number and called_obstacle else "")
    opens_with_points = points and not line.text.startswith(name[:5], number.end() if number else 0)
    if line.secret or opens_with_points or not name or len(name) > MAX_CHARACTERS or LABEL.fullmatch(name):
        return None
    marked = marked or bool(points) or called_obstacle
    if not (line.heading or _is_title(line, name, rest, last, marked=marked, numbered=bool(number))):
        return None
    depth = line.heading or (SET_OFF if marked or number or line.lead else PLAIN)
    paragraphs = [replace(line, text=each, heading=0, bullet=False) for each in (rest, *remarks) if each]
    return Section(line, name, depth, marked, points, paragraphs, run_in=bool(rest))


def _parts(words: str, line: Line) -> tuple[str, str, bool]:
    """Return what may be a name, the words after it, and whether a mark such as `(3rd)` came between."""
    head = (before_check(words) or "") if has_check(words) else words
    if mark := MARK.search(head[:MAX_CHARACTERS]):
        return words[: mark.start()], words[mark.end() :].lstrip(_EDGES), True
    bold = line.lead[number.end() :] if (number := NUMBER.match(line.lead)) else line.lead
    if not line.heading:
        head = bold if bold and head.startswith(bold) else _SEPARATOR.split(head, 1)[0]
    return head, words[len(head) :].lstrip(_EDGES), False


def _is_title(line: Line, name: str, rest: str, last: Section, *, marked: bool, numbered: bool) -> bool:
    words = name.split()
    capitalised = not any(word[0].islower() for at, word in enumerate(words) if len(word) > 4 or not at)
    if len(words) > _MAX_WORDS * (1 + marked) or (not numbered and re.search(r"[.!?;] \w+ [a-z]|^[a-z]+ ", name)):
        return False
    if marked:
        return True
    if not rest:
        ended = line.text.endswith((".", ",")) or (ENDED.search(name) and not numbered)
        if numbered or line.lead:
            return capitalised or not ended
        return not (ended or line.bullet) and (capitalised or (line.gap and len(words) < 5))
    if split_points(rest)[0] and (capitalised or numbered):
        return True
    if not (ways := offer_in(rest).ways):
        return capitalised and (numbered or line.lead.endswith("."))
    # A name with all of its ways on one line looks much like one way with its label.
    like_the_last = (not last.title or last.run_in) and not line.bullet
    has_labels = ways[0].name and not ways[-1].name
    return before_check(rest) == "" and not has_labels and ((capitalised and len(ways) > 1) or like_the_last)
