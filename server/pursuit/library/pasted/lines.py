"""A line of pasted text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

_HYPHENATED = re.compile(r"(?<=[^\W\dA-Z])-\n(?=[^\W\dA-Z])")


@dataclass(frozen=True)
class Line:
    number: int
    """Its line in the source, from 1. HTML can put many on one."""
    text: str
    """All of its words, with single spaces. Never blank. A row's filled cells are joined by ` | `."""
    gap: bool = False
    """A blank line, a rule or the edge of a block comes before it, so it is not the rest of a broken line."""
    heading: int = 0
    """The level, 1 to 6, of a Markdown or HTML heading."""
    bullet: bool = False
    indent: int = 0
    """In spaces. Each HTML list within another counts as four."""
    lead: str = ""
    """The bold words that `text` opens with."""
    cells: tuple[str, ...] = ()
    """Those of a row in HTML, or between bars or tabs. A cell may be blank, or hold paragraphs on separate lines."""
    header: bool = False
    """A row of `<th>`, or the one over a Markdown table's divider."""
    secret: bool = False
    """For the referee alone."""
    front_matter: bool = False
    """A setting at the top of a Markdown page, such as `title: Opera`. It is also `secret`."""


def unwrapped(texts: Iterable[str]) -> str:
    """Lines that a page broke, as one, with any word that was hyphenated whole again."""
    return " ".join(re.sub(r"(?<=\w)-\n", "-", _HYPHENATED.sub("", "\n".join(texts))).split())
