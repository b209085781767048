"""A row's lines as sentences, and a hazard's name among them."""

import re
from collections.abc import Iterable

from pursuit.language.formats import capitalised
from pursuit.library.pasted import Line, split_asides, unwrapped

MAX_TEXT = 2000
_MAX_NAME = 80
_MAX_LABEL_WORDS = 6
_OPENING_WORDS = 7

_ABBREVIATION = re.compile(r"[a-z]|approx|capt|dr|etc|ft|lbs?|lt|max|min|mrs?|ms|mt|pg|pp|prof|sgt|sq|st|vs|yds?")
_BREAK = re.compile(r"(?P<stop>[.!?]) (?=[\"“\u2018'(]?(?P<next>\w))|(?P<label>: | [-–—] (?=[A-Z])|—(?=[A-Z]))")


def name_and_text(words: str) -> tuple[str, str]:
    """A label or a short first sentence is the name, and the rest is the text.

    Failing that, the name is the opening words and an ellipsis, and the text is whole.
    """
    words = capitalised(words)
    for mark in _BREAK.finditer(words, 0, _MAX_NAME + 4):
        lead = words[: mark.start()]
        if _ends_name(lead, mark):
            return lead + (mark["stop"] or "").strip("."), words[mark.end() :]
    if len(words) <= _MAX_NAME:
        return words, ""
    opening = words[:_MAX_NAME].rsplit(" ", 1)[0].split()[:_OPENING_WORDS]
    while len(opening) > 2 and len(opening[-1]) <= 3:
        opening.pop()
    return " ".join(opening).rstrip(",;:") + "…", words


def _ends_name(lead: str, mark: re.Match[str]) -> bool:
    inside = lead.count("(") > lead.count(")") or lead.count("“") > lead.count("”") or lead.count('"') % 2
    if inside or not re.search(r"[^\W\d]", lead):
        return False
    if mark["label"]:
        return len(lead.split()) <= _MAX_LABEL_WORDS and not lead.endswith("DC")
    last = re.split(r"[\W\d]", lead)[-1].lower()
    shortened = lead.endswith(".") or (_ABBREVIATION.fullmatch(last) and not lead.endswith(("'s", "’s")))
    return not mark["next"].islower() and not (mark["stop"] == "." and shortened)


def words_of(lines: Iterable[Line]) -> str:
    """Lines that a page broke run on. Any other begins a sentence."""
    paragraphs: list[list[str]] = [[]]
    for line in lines:
        if line.gap or line.bullet or line.cells or not split_asides(line.text)[0]:
            paragraphs.append([])
        paragraphs[-1].append(joined(line.text.split(" | ")) if line.cells else line.text)
        if line.heading or (line.lead and line.lead.endswith(line.text)):
            paragraphs.append([])
    return joined(map(unwrapped, paragraphs))


def joined(parts: Iterable[str]) -> str:
    """Paragraphs or cells as one line, with a full stop wherever one ends without it and another begins."""
    line: list[str] = []
    for part in filter(None, (" ".join(each.split()) for each in parts)):
        if line and not line[-1].rstrip("\"'”’)").endswith(tuple(".!?:;,…")) and not part[0].islower():
            line[-1] += "."
        line.append(part)
    return " ".join(line)


def cut(words: str, most: int) -> str:
    return words if len(words) <= most else words[: most - 1].rstrip() + "…"
