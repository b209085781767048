"""A table as a list, the way that it comes out of a blog, a PDF or a page of notes."""

import re
from collections import deque
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Literal

from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.library.hazard_files.columns import role_of
from pursuit.library.hazard_files.dice import FORMULA, SPANS, Span, spans_of
from pursuit.library.hazard_files.markup import markdown_words
from pursuit.library.hazard_files.private import is_private
from pursuit.library.hazard_files.rows import Row, Source, check_size

_BULLET = re.compile(r" *(?:[-*+] |[•◦▪‣●·] ?)")
_NUMBERED = re.compile(
    rf"(?:{_BULLET.pattern}| *#{{1,6}} )? *[*_]{{0,2}}[(\[]?(?P<roll>{SPANS.pattern})[*_]{{0,2}}"
    r"(?:(?P<mark>[.:)\]]{1,2}(?!\d)| ?[-–—=|])[*_]{0,2}(?= )|(?P<tight>[.:)\]](?!\d)|[–—\t])| |$)"
    r"(?P<words>.*)",
    re.IGNORECASE,
)
_MEASURE = re.compile(
    r"(?:ft|feet|foot|yards?|met(?:er|re)s?|rounds?|minutes?|points?|hp|\w* ?damage|d\d+ \w* ?damage)\b"
)
_RUN_ON = re.compile(r"[;,]? (?=\d{1,3}(?:[-–]\d{1,3})?[.):] )")
_HEADING = re.compile(rf"#{{1,6}} |[*_]{{0,2}}(?:roll )?{FORMULA.pattern}[^.]{{0,60}}$", re.IGNORECASE)
_HYPHENATED = re.compile(r"(?<=[a-z])-\n(?=[a-z])")
_UNFINISHED = re.compile(r"(?:,|\b(?:an?|and|or|the|of|to|in|on|for|with|take|DC))$")
_COLUMNS = re.compile(rf"(?:{FORMULA.pattern}|\broll) +(?P<first>[^\W\d]+) (?P<others>[^.]*)$", re.IGNORECASE)
_CREDIT = re.compile(r"(?:source|by)\b", re.IGNORECASE)
_LOOK_BACK = 6
_LOOK_AHEAD = 2


@dataclass
class _Item:
    number: int
    indent: int
    marked: bool
    """Punctuation sets its number off."""
    spans: list[Span]
    lines: list[str]
    """Its own words, then each line down to the next item."""

    @property
    def low(self) -> int:
        return self.spans[0][0]

    @property
    def high(self) -> int:
        return self.spans[-1][1]

    @property
    def followers(self) -> set[int]:
        """The numbers that could come straight after: on a d66, 21 follows 16, and on a d100, 00 follows 99."""
        tens, units = divmod(self.high, 10)
        return {self.high + 1, *[tens * 10 + 11] * (units in (4, 6, 8)), *[0] * (self.high in (9, 99, 999))}


@dataclass
class _List:
    above: list[str]
    items: list[_Item] = field(default_factory=list)


def read(lines: list[str]) -> Source:
    """The first numbered list, or else every bullet or line as an equally likely row."""
    found = _numbered_lists(lines)
    if sum(len(each.items) for each in found) == 1:
        found = _numbered_lists([part for line in lines for part in _RUN_ON.split(line)])
    lists = [each for each in found if len(each.items) > 1]
    if not lists and found and sum(map(bool, lines)) <= 2:
        lists = found
    if not lists:
        return _unnumbered(lines)
    _check_heading(lists[0].above)
    items = lists[0].items
    check_size(len(items))
    wraps = any(len(_paragraph(item.lines)) > 1 for item in items[:-1])
    last = items[-1].lines
    kept = _paragraph(last)
    if not wraps:
        runs_on = [line[0].islower() or bool(_UNFINISHED.search(before)) for before, line in pairwise(kept)]
        kept = kept[: [*runs_on, False].index(False) + 1]
    after, items[-1].lines = [line for line in last if line][len(kept) :], kept
    # Markdown counts for itself, so a list may number every item 1.
    counted = len({tuple(item.spans) for item in items}) > 1
    rows = [Row(item.number, text=_words(item.lines), spans=tuple(item.spans) if counted else ()) for item in items]
    source = titled(Source(rows), lists[0].above)
    if len(lists) > 1:
        source.notes.append(several(len(lists)))
    elif after:
        source.notes.append(f"Left out what follows the last row: {quoted(after[0])}.")
    return source


def _check_heading(above: list[str]) -> None:
    """Columns that are copied from a PDF run together, and a secret one cannot then be told from the rest."""
    heading = " ".join([line for line in above if line.strip()][-_LOOK_BACK:])[-200:]
    columns = _COLUMNS.search(heading)
    if columns and role_of(columns["first"]) and is_private(columns["others"]):
        problem = f"The heading {quoted(columns[0])} has a column that is not for the players, but the columns have run"
        raise Refusal(Code.INVALID, f"{problem} together. Take that column out, or put tabs or bars between them.")


def titled(source: Source, above: list[str]) -> Source:
    """Gives a table the title and the dice in the lines above it, the nearest first, up to a Markdown heading."""
    for line in reversed([line for line in above if line.strip() and not _BULLET.match(line)][-_LOOK_BACK:]):
        words = markdown_words(line.lstrip("# "))
        named = FORMULA.search(words)
        heading = line.startswith("#") or (len(words) <= 60 and not words.endswith("."))
        if named and not source.formula and (heading or re.search(r"\broll (?:an? )?$", words[: named.start()], re.I)):
            source.formula = named[0]
        title = re.sub(r"(?i)^roll\b|\broll\W*$|\(\W*(?:roll)? *\)", "", FORMULA.sub("", words)).strip(" ,:-–—|")
        if heading and not source.title and title[:1].isupper() and not role_of(title) and not _CREDIT.match(title):
            source.title = title
        if line.startswith("#"):
            break
    return source


def several(count: int) -> str:
    return f"There are {count} tables here, and only the first was read. To add another, paste it alone."


def _item(number: int, line: str) -> _Item | None:
    found = _NUMBERED.match(line)
    if not found or not (spans := spans_of(found["roll"])):
        return None
    indent, marked = len(line) - len(line.lstrip()), bool(found["mark"] or found["tight"])
    return _Item(number, indent, marked, spans, [found["words"].strip()])


def _numbered_lists(lines: list[str]) -> list[_List]:
    items = [_item(number, line) for number, line in enumerate(lines, 1)]
    coming = deque(item.low for item in items if item)
    lists: list[_List] = []
    for line, item in zip(lines, items, strict=True):
        last = lists[-1].items[-1] if lists else None
        if item:
            coming.popleft()
            place = _place(item, last, set(islice(coming, _LOOK_AHEAD)))
            if place == "first":
                lists.append(_List(last.lines[1:] if last else lines[: item.number - 1]))
            if place != "words":
                lists[-1].items.append(item)
                continue
        if last and not line.strip().isdecimal():  # A number alone is a page's.
            last.lines.append(line.strip())
    return lists


def _place(item: _Item, last: _Item | None, coming: set[int]) -> Literal["first", "next", "words"]:
    """Whether a line that opens with a number begins a list, is its next item, or is only more words.

    A PDF breaks lines anywhere, so that one may well begin with "10 feet of". `coming` are the next few lines' numbers.
    """
    words = item.lines[0]
    if not item.marked and (_MEASURE.match(words) or (last and last.lines[-1].endswith(" DC"))):
        return "words"
    clear = item.marked or words[:1].isupper() or (item.high > item.low and not words[:1].islower())
    if last is None:
        return "first" if clear or item.low in (1, 2, 3, 11) else "words"
    if item.indent > last.indent + 1 and item.indent >= len(str(last.high)):
        return "words"
    if item.low in last.followers:
        return "next"
    skips = item.low > last.high and not item.marked and not coming.isdisjoint(last.followers)
    if item.low >= last.low and clear and not skips:
        return "next"
    return "first" if item.low < last.low and (item.low <= 1 or (clear and item.low in (2, 3, 11))) else "words"


def _paragraph(lines: list[str]) -> list[str]:
    """From the first words to the first blank line or heading."""
    kept: list[str] = []
    for line in lines:
        if kept and (not line or _HEADING.match(line)):
            break
        kept += [line] if line else []
    return kept


def _words(lines: list[str]) -> str:
    first, *others = [line for line in lines if line] or [""]
    text = "\n".join([first, *(line for line in others if not _HEADING.match(line))])
    return markdown_words(_HYPHENATED.sub("", text).replace("\t", "<br>"))


def _unnumbered(lines: list[str]) -> Source:
    filled = [index for index, line in enumerate(lines) if line.strip() and not line.startswith("#")]
    starts = [index for index in filled if _BULLET.match(lines[index])]
    if not starts and len(filled) > 1:
        top = lines[filled[0]]
        set_apart = filled[1] > filled[0] + 1 and filled[-1] - filled[1] == len(filled) - 2 > 0
        starts = filled[1:] if set_apart or top.endswith(":") or _HEADING.match(top) else filled
    if not starts:
        raise Refusal(Code.INVALID, "There is no table here. Give each hazard a line, such as: 1-2. Low beam")
    check_size(len(starts))
    rows = []
    for start, stop in zip(starts, [*starts[1:], len(lines)], strict=True):
        first, *others = (line.strip() for line in lines[start:stop])
        words = _words(_paragraph([first[bullet.end() :] if (bullet := _BULLET.match(first)) else first, *others]))
        rows.append(Row(start + 1, text=words))
    source = titled(Source(rows), lines[: starts[0]])
    source.notes.append("The lines have no numbers, so each is taken as one row, in order.")
    return source
