"""A table as a list, the way that it comes out of a blog, a PDF or a page of notes."""

import re
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import Literal

from pursuit.engine.copying import replace
from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.language import tr
from pursuit.library.hazard_files.dice import FORMULA, Span
from pursuit.library.hazard_files.effects import stated
from pursuit.library.hazard_files.headings import LOOK_BACK, marks_secrets, role_of, titled
from pursuit.library.hazard_files.rolls import FIGURED, WORDED, column_of, spans_of
from pursuit.library.hazard_files.rows import Row, Source, check_size, guessed_heading, numbers, only_the_first
from pursuit.library.hazard_files.sentences import words_of
from pursuit.library.pasted import Line, is_private

_MARK = r"(?:(?P<mark>[.:)\]]{1,2}(?!\d)| ?[-–—=|] |[–—]|[、。:])| |$) ?(?:\| )?"
_FIGURED, _WORDED = (re.compile(rf"[(\[]?(?P<roll>{roll}){_MARK}") for roll in (FIGURED, WORDED))
_OPEN_ENDED = re.compile(rf"(?P<roll>[-+−]?\d+ [^\W\dA-Z]{{1,4}} [^\W\dA-Z]{{3,9}}){_MARK}")
_RUN_ON = re.compile(r"[;,]? (?=\d{1,3}(?:[-–]\d{1,3})?[.):] )")
_COLUMNS = re.compile(rf"(?:{FORMULA.pattern}|\broll) +(?P<first>[^\W\d]+) (?P<others>[^.]*)$", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"^\d+$|^\d{2,3} [^a-z]{12,80}$|^[^a-z]{12,80} \d{2,3}$")
_LOOK_AHEAD = 3


@dataclass
class _Item:
    """A line that opens with a number."""

    line: Line
    roll: str
    spans: list[Span]
    words: str
    marked: bool
    """Punctuation sets its number off."""
    under: list[Line] = field(default_factory=list)
    """The lines down to the next row."""

    @property
    def low(self) -> int:
        return self.spans[0][0]

    @property
    def form(self) -> str:
        return re.sub(r"[\d,]", "", self.roll.lower())

    @property
    def clear(self) -> bool:
        """It does not look like the middle of a sentence."""
        return self.marked or (bool(self.words) and not self.words[0].islower()) or self.spans[0][1] > self.low

    def leads_to(self, other: "_Item") -> bool:
        """On a d66, 21 follows 16, and on a d100, 00 follows 99."""
        high = self.spans[-1][1]
        tens, units = divmod(high, 10)
        next_ten = tens > 0 and units in (4, 6, 8) and other.low == tens * 10 + 11
        return other.low == high + 1 or next_ten or (high in (9, 99, 999) and other.low == 0)


def one_to_a_line(lines: list[Line]) -> list[Line]:
    """A list that is all on one line, as a line for each row."""
    if sum(bool(_FIGURED.match(line.text)) for line in lines) != 1:
        return lines
    splits = (_RUN_ON.split(line.text) if is_item(line.text) and not line.cells else [line.text] for line in lines)
    return [replace(line, text=text) for line, texts in zip(lines, splits, strict=True) for text in texts]


def is_item(text: str) -> bool:
    """Whether it is a roll and then words."""
    return bool((item := _item(Line(0, text), _FIGURED)) and item.words[:1].isalpha())


def read(lines: list[Line]) -> Source:
    """The first numbered list, or else every bullet or line as an equally likely row."""
    shown = [line for line in lines if not line.secret]
    found = _lists(shown)
    lists = [each for each in found if len(each) > 1] or [each for each in found if each[0].clear and len(shown) <= 2]
    source = _numbered(lists[0]) if lists else _unnumbered(shown)
    above = list(takewhile(lambda line: line is not source.rows[0].lines[0], shown))
    # Columns that are copied from a PDF run together, and a secret one cannot then be told from the rest.
    columns = _COLUMNS.search(" ".join(line.text for line in above[-LOOK_BACK:])[-200:])
    if columns and role_of(columns["first"]) and is_private(columns["others"]):
        problem = tr(
            "The heading {heading} has a column that is not for the players, but the columns have run together. "
            "Take that column out, or put tabs or bars between them.",
            heading=quoted(columns[0]),
        )
        raise Refusal(Code.INVALID, problem)
    source.notes += only_the_first(len(lists))
    titled(source, above)
    if unsure := [line for line in source.headings if not (line.heading or (lists and FORMULA.search(line.text)))]:
        source.notes.append(guessed_heading(unsure))
    return source


def _item(line: Line, pattern: re.Pattern[str]) -> _Item | None:
    found = pattern.match(line.text)
    if not found or not (spans := spans_of(found["roll"])):
        return None
    return _Item(line, found["roll"], spans, line.text[found.end() :], bool(found["mark"]))


def _items(lines: list[Line]) -> list[_Item]:
    """`4 a 5` is a range only if a row with those words shows it: the next row starts at 6, or a sentence follows."""
    pairs = [(_item(line, _WORDED), _item(line, _FIGURED)) for line in lines]
    longest = [item for pair in pairs for item in list(filter(None, pair))[:1]]
    ranges = {
        item.form
        for item, after in zip(longest, [*longest[1:], *longest[-1:]], strict=True)
        if item.marked or not item.words[:1].islower() or item.leads_to(after)
    }
    return [item for word, figure in pairs if (item := word if word and word.form in ranges else figure)]


def _lists(lines: list[Line]) -> list[list[_Item]]:
    items, at = _items(lines), 0
    lists: list[list[_Item]] = []
    for line in lines:
        place = "words"
        if at < len(items) and items[at].line is line:
            place, at = _place(items[at], lists[-1] if lists else [], items[at + 1 : at + 1 + _LOOK_AHEAD]), at + 1
        lists += [[]] * (place == "first")
        if place != "words":
            lists[-1].append(items[at - 1])
        elif lists:
            lists[-1][-1].under.append(line)
    return lists


def _place(item: _Item, rows: list[_Item], coming: list[_Item]) -> Literal["first", "next", "words"]:
    """Whether a line that opens with a number begins a list, is its next row, or is only more words.

    A PDF breaks lines anywhere, so that one may well begin with "10 feet of". The numbers round it decide.
    """
    leads_on = any(map(item.leads_to, coming[:1]))
    if not rows:
        return "first" if item.clear or leads_on or (coming and coming[0].leads_to(item)) else "words"
    last = rows[-1]
    if item.line.indent > last.line.indent + 1 and item.line.indent >= len(last.roll):
        return "words"
    before = last.under[-1] if last.under else last.line
    broken = _is_broken(before) and not (item.marked or item.line.gap or leads_on)
    rivals = any(last.leads_to(each) and each.clear for each in coming)
    counts_down = item.leads_to(last) and last.low <= rows[0].low
    if last.leads_to(item) or counts_down:
        return "words" if item.words and last.clear and not item.clear and (rivals or broken) else "next"
    if item.low < last.low and (item.low <= 1 or leads_on):
        return "first" if (item.clear and not broken) or (leads_on and not rivals) else "words"
    alike = item.clear or not (item.words or last.words)
    skips = rivals and not item.marked and item.low > last.spans[-1][1]
    return "next" if alike and not (broken or skips) else "words"


def _is_broken(line: Line) -> bool:
    """It stops in mid-sentence: it is as long as a page is wide, or ends in a comma, a tiny word or `DC`."""
    return bool(re.search(r"(?:.{40}\w|,|\b[^\W\dA-Z]{1,2}|\b[A-Z]{2})$", line.text[-50:]))


def _numbered(items: list[_Item]) -> Source:
    check_size(len(items))
    for item in (items[0], items[-1]):  # Such as `3 or less`, where the other rows open with a capital.
        found = _OPEN_ENDED.match(item.line.text)
        rest = item.line.text[found.end() :] if found else ""
        others = [each.words for each in items[1:-1] or items[:1] if len(items) > 2 or each.low == 1]
        if found and (rest or item.under) and not any(words[:1].islower() for words in (rest, *others)):
            item.roll, item.words = found["roll"], rest
    unders = [_own(item) for item in items]
    unders[-1] = _ending(items[-1], unders[-1], unders[:-1])
    column = column_of([item.roll for item in items])
    # Markdown counts for itself, so a list may number every item 1.
    counted = len({item.roll for item in items}) > 1
    source = Source([])
    for item, under, spans in zip(items, unders, column, strict=True):
        opening = replace(item.line, text=item.words)
        rolled = tuple(spans or item.spans) if counted else ()
        source.rows.append(Row(item.line.number, "", words_of([opening, *under]), rolled, lines=(item.line, *under)))
    if joined := [line.number for under in unders for line in under if _FIGURED.match(line.text)]:
        source.notes.append(
            tr("These lines open with a number, but are taken as part of a row: {lines}.", lines=numbers(joined))
        )
    return source


def _ending(last: _Item, under: list[Line], others: list[list[Line]]) -> list[Line]:
    """The last row has as many paragraphs as the others. If none of them runs on, it does so only in mid-sentence."""
    gaps = min((sum(line.gap for line in lines) for lines in others), default=0)
    for at, (before, line) in enumerate(pairwise([last.line, *under])):
        gaps -= line.gap
        runs_on = gaps >= 0 and (any(others) or line.text[0].islower() or _is_broken(before))
        if not runs_on and (at or last.words):
            return under[:at]
    return under


def _own(item: _Item) -> list[Line]:
    """The lines under a row that are its own: nothing that every page has, and nothing after a heading."""
    under = takewhile(lambda line: not (line.heading or (line.gap and marks_secrets(line.text))), item.under)
    pages = {line.number + step for line in item.under if _PAGE_NUMBER.search(line.text) for step in range(-2, 3)}
    own = [line for line in under if not (line.text.isdecimal() or (FORMULA.match(line.text) and role_of(line.text)))]
    return [line for line in own if not (line.number in pages and line.text.isupper()) or stated(line.text[:200])]


def _unnumbered(lines: list[Line]) -> Source:
    bullets = any(line.bullet for line in lines)
    start = next((at for at, line in enumerate(lines) if (line.bullet if bullets else not line.heading)), len(lines))
    lines = list(takewhile(lambda line: not line.heading, lines[start:]))
    if not bullets and len(lines) < 2:
        raise Refusal(Code.INVALID, tr("There is no table here. Give each hazard a line, such as: 1-2. Low beam"))
    set_apart = len(lines) > 2 and [line.gap for line in lines[1:]] == [True, *[False] * (len(lines) - 2)]
    if not bullets and (set_apart or lines[0].text.endswith(":") or FORMULA.match(lines[0].text.removeprefix("Roll "))):
        lines = lines[1:]
    groups: list[list[Line]] = []
    for before, line in pairwise([lines[0], *lines]):
        if not bullets or (line.bullet and line.indent <= lines[0].indent + 1):
            groups.append([line])
        elif groups[-1][-1] is before and (not line.gap or line.indent > lines[0].indent):
            groups[-1].append(line)
    rows = [Row(group[0].number, text=words_of(group), lines=tuple(group)) for group in groups]
    return Source(rows, notes=[tr("The lines have no numbers, so each is taken as one row, in order.")])
