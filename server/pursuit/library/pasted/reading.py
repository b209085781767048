"""From text to lines. Each line's Markdown becomes HTML, so that one parser reads both."""

import re
from collections.abc import Callable, Iterator
from unicodedata import normalize

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit

from pursuit.engine.copying import replace
from pursuit.engine.errors import Code, Refusal
from pursuit.language import tr
from pursuit.library.pasted.enrichers import enriched, name_in
from pursuit.library.pasted.lines import Line
from pursuit.library.pasted.page import Page, only_tags
from pursuit.library.pasted.private import SECRET_CALLOUT, without_comments

MAX_CHARACTERS = 200_000
MAX_MARKS = 30_000
"""Lines, cells, tags and brackets. The time goes by these."""

_NOT_TEXT = re.compile(r"\s*(?:%PDF|\{\\rtf)|PK\x03\x04|[^\x00]*+\x00")
_LINE_END = re.compile(r"\r\n?|[\f\v\u2028\u2029]")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\ufeff]")
_TYPESET = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\xad": "", "\xa0": " "})
_FRONT_MATTER = re.compile(r"---\n(?:[a-z][\w-]*+:.*+\n(?:[ -]++[^-\n].*+\n)*+)++---$", re.MULTILINE)
_SCRIPT = re.compile(r"<(script|style)\b(?:(?!</?\1).)*+</\1>", re.DOTALL | re.IGNORECASE)
_QUOTE = re.compile(r"(?: {0,3}>(?![=\d!]) ?)*+")
_CALLOUT = re.compile(r"^\[![\w-]++\][-+]?")
_DIVIDER = re.compile(r"(?=.*\|)[:|+ \t]*+-[-:|+ \t]*+")
_DECORATION = re.compile(r"[-=_.*~ \t]*+|(?:```|~~~)[\w-]*+|\^[\w-]++|\{\{[\w,]*+|\}\}")
_HEADING = re.compile(r"(#{1,6}) (.*)")
_MARKUP = re.compile(r"[*_`\[\\]")
_MARKDOWN = MarkdownIt("commonmark", {"maxNesting": 5})
_MAX_MARKDOWN = 10_000
"""Characters of a line. Tangled Markdown costs more than its length, and nobody writes so long a line of it."""


def plain_text(text: str) -> str:
    """A decoded file, `tidied`. Raises `Refusal` for a PDF, a picture or the like."""
    if _NOT_TEXT.match(text):
        raise Refusal(Code.INVALID, tr("That file is not plain text. Open it, copy what you need, and paste that."))
    return tidied(text)


def tidied(text: str) -> str:
    """With accents joined to their letters, one kind of line ending, and no control characters but that and tabs."""
    return _CONTROLS.sub("", _LINE_END.sub("\n", normalize("NFC", text.encode(errors="replace").decode())))


def within_limits(text: str) -> str:
    """Return it `tidied`, and without a typesetter's marks. Raises `Refusal` if it is too long to read."""
    if len(text) > MAX_CHARACTERS:
        raise _too_long(tr("This text is past the limit of {most:,} characters.", most=MAX_CHARACTERS))
    text = tidied(text).replace("\xad\n", "-\n").translate(_TYPESET)
    if sum(map(text.count, "\n\t|<[")) > MAX_MARKS:
        raise _too_long(tr("This text is past the limit of {most:,} lines, cells and tags.", most=MAX_MARKS))
    return text


def lines_of(text: str, *, markdown: bool = True, name_of: Callable[[str], str] = name_in) -> list[Line]:
    """Without `markdown`, it is HTML alone. `name_of` gives the words for a Foundry link with no label, by its UUID."""
    text = within_limits(text)
    front = found[0].split("\n") if markdown and (found := _FRONT_MATTER.match(text)) else []
    text = _SCRIPT.sub(lambda script: "\n" * script[0].count("\n"), text)
    text, comments = without_comments(enriched(text, name_of))
    sources = [line.rstrip() for line in only_tags(text).split("\n")]
    page = Page()
    for number, source in enumerate(sources, 1):
        if number > len(front) and (source or number not in comments):
            page.add(number, *(_as_html(sources, number - 1, page) if markdown else (source, 0)))
        for words in _plain(comments.get(number, "")):
            page.add_secret(number, words)
    settings = [Line(number, each.strip(), secret=True) for number, each in enumerate(front[1:-1], 2)]
    return [*(replace(line, front_matter=True) for line in settings), *page.lines()]


def _as_html(sources: list[str], at: int, page: Page) -> tuple[str, int]:
    """One line's HTML and its indent."""
    source = _unquoted(sources[at])
    words = source.strip()
    if page.in_cell or (words.startswith("<") and words.endswith(">")):
        html = _inline(words)
    elif _DIVIDER.fullmatch(words):
        html = ""
    elif _DECORATION.fullmatch(words):
        html = "<hr>"
    elif heading := _HEADING.match(words):
        html = f"<h{len(heading[1])}>{_inline(heading[2].rstrip('# '))}</h{len(heading[1])}>"
    elif cells := _cells(source):
        tag = "th" if _DIVIDER.fullmatch(_unquoted("".join(sources[at + 1 : at + 2]))) else "td"
        html = "".join(["<tr>", *(f"<{tag}>{_inline(cell.strip())}" for cell in cells), "</tr>"])
    else:
        html = _inline(_CALLOUT.sub("", words))
    page.in_secret_quote = source != sources[at] and (page.in_secret_quote or bool(SECRET_CALLOUT.match(words)))
    return html, 0 if words.startswith("<") else len(source.expandtabs(4)) - len(source.expandtabs(4).lstrip())


def _unquoted(source: str) -> str:
    return _QUOTE.sub("", source, 1)


def _cells(source: str) -> list[str]:
    """Two bars together are an empty cell only in a row that opens with one. Elsewhere they are a spoiler."""
    words = source.strip()
    if words.startswith("|") or ("|" in words and "||" not in words and "</" not in words):
        cells = escapedSplit(words)
        return cells[not cells[0] : len(cells) - (not cells[-1])]
    return source.split("\t") if "\t" in words.lstrip("-*+•◦▪‣●·\t") else []


def _inline(markdown: str) -> str:
    return _MARKDOWN.renderInline(markdown) if _MARKUP.search(markdown) and len(markdown) <= _MAX_MARKDOWN else markdown


def _plain(comment: str) -> Iterator[str]:
    if comment:
        page = Page()
        page.add(1, _inline(only_tags(comment)))
        yield from (line.text for line in page.lines())


def _too_long(problem: str) -> Refusal:
    return Refusal(Code.OVER_LIMIT, problem + " " + tr("Copy out only the part that you need."))
