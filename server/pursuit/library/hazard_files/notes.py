"""Text from a referee's notes, a blog or a PDF: a Markdown table, cells in columns, or a list."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt

from pursuit.engine.errors import Code, Refusal
from pursuit.library.hazard_files import grids, lists, spreadsheets
from pursuit.library.hazard_files.columns import are_rolls, role_of
from pursuit.library.hazard_files.dice import spans_of
from pursuit.library.hazard_files.grids import Line
from pursuit.library.hazard_files.markup import markdown_words
from pursuit.library.hazard_files.rows import Source

MAX_CHARACTERS = 200_000
MAX_CELLS = 20_000

_TABLES = MarkdownIt("zero").enable("table").disable("inline")
_DIVIDER = re.compile(r"^[ >]*+(?=[-:| ]*\|)[:| ]*+-[-:| ]*+$", re.MULTILINE)
_FRONT_MATTER = re.compile(r"---\n.{0,2000}?\n---\n", re.DOTALL)
_DECORATION = re.compile(r"\^[\w-]+|[-=_.*~ ]+|\{\{[\w,]*|\}\}")
_WIKILINK = re.compile(r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]|\n]{0,200})\]\]")
_DICE_ROLLER = re.compile(r"`dice: ?([^`|\\\n]{0,40})[^`\n]{0,200}`(?: \(`[^`\n]{0,40}`\))?")
_TYPESET = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\xad": "", "\xa0": " "})


def read(text: str, commented: set[int]) -> Source:
    """`commented` numbers the blank lines that were comments, and so do not end a table."""
    if len(text) <= MAX_CHARACTERS and _DIVIDER.search(text) and (source := _markdown(_lines(text), commented)):
        return source
    if source := spreadsheets.read(text):
        return source
    if len(text) > MAX_CHARACTERS:
        problem = f"This text is past the limit of {MAX_CHARACTERS:,} characters. Copy out the table alone."
        raise Refusal(Code.OVER_LIMIT, problem)
    return lists.read(_lines(text))


def _lines(text: str) -> list[str]:
    """The lines, with those that only decorate left blank so that the others keep their numbers."""
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    # Obsidian's links and dice hold a bar, which would otherwise end a cell.
    text = _DICE_ROLLER.sub(r"\1", _WIKILINK.sub(r"\1", text.translate(_TYPESET)))
    lines = (re.sub(r"^(?:> ?)+(?!=|\d{1,4} )", "", line).rstrip() for line in text.split("\n"))
    return ["" if _DECORATION.fullmatch(line) else line for line in lines]


def _markdown(lines: list[str], commented: set[int]) -> Source | None:
    """The first table that has rolls, or else the first."""
    if sum(line.count("|") for line in lines) > MAX_CELLS:
        raise Refusal(Code.OVER_LIMIT, f"This text is past the limit of {MAX_CELLS:,} cells. Copy out the table alone.")
    tables: list[list[Line]] = []
    numbers = [number for number in range(1, len(lines) + 1) if number not in commented]
    for before, token in pairwise([None, *_TABLES.parse("\n".join(lines[number - 1].strip() for number in numbers))]):
        if token and token.type == "table_open":
            tables.append([])
        elif token and token.type == "tr_open" and token.map:
            tables[-1].append((numbers[token.map[0]], []))
        elif token and before and before.type in ("th_open", "td_open"):
            tables[-1][-1][1].append(token.content and markdown_words(token.content))
    if not tables:
        return None
    rolled = [table for table in tables if role_of(table[0][1][0]) == "roll" or are_rolls([row[0] for _, row in table])]
    heading, *body = (rolled or tables)[0]
    if body and not any(heading[1]) and any(map(role_of, body[0][1])) and not spans_of(body[0][1][0]):
        heading, *body = body
    above = lists.titled(Source([]), lines[: heading[0] - 1])
    if spans_of(heading[1][0]):
        heading, body = (heading[0], [""] * len(heading[1])), [heading, *body]
    source = grids.read(heading, body, above.formula)
    source.title = above.title
    if len(rolled or tables) > 1:
        source.notes.append(lists.several(len(rolled or tables)))
    return source
