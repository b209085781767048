"""HTML, gathered into lines.

The parser streams, so each line knows its place in the source, and no nesting can cost more than its length.
"""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from markdown_it.common.html_blocks import block_names

from pursuit.library.pasted.lines import Line

_BLOCKS = {*block_names, "br", "pre"}
_INLINE = "a abbr b big cite code del em font i img ins kbd mark o:p s small span strike strong sub sup tt u wbr"
_KNOWN = _BLOCKS | set(_INLINE.split())
_EMPTY = ("br", "col", "hr", "img", "input", "link", "meta", "wbr")
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_MAX_SPAN = 50
_TAG = re.compile(r"""<(/?)([a-z!][\w:-]*+)(?:"[^"]{0,5000}+"|'[^']{0,5000}+'|[^<>"']){0,500}+>|<|&(?=#\w{9})""", re.I)
_BULLET = re.compile(r"[-*+–—] |[•◦▪‣●·] ?")


def only_tags(text: str) -> str:
    """Escape whatever merely looks like HTML, such as `<3` or `<trapdoor>`, and put each real tag on one line."""

    def kept(found: re.Match[str]) -> str:
        tag, name = found[0], (found[2] or "").lower()
        if found[1] or name in _KNOWN or name == "!doctype" or (name[:1].isalpha() and '="' in tag):
            return tag.replace("\n", " ") + "\n" * tag.count("\n")
        return tag.replace("&", "&amp;").replace("<", "&lt;")

    return _TAG.sub(kept, text)


@dataclass
class _Draft:
    """A line that is still being written."""

    number: int
    gap: bool
    heading: int
    bullet: bool
    indent: int
    secret: bool
    parts: list[str] = field(default_factory=list)
    """Its cells, or else its one run of words."""
    row: bool = False
    header: bool = True
    lead: str = ""

    def line(self) -> Line:
        cells = tuple("\n".join(filter(None, map(_spaced, part.split("\n")))) for part in self.parts)
        text = " | ".join(filter(None, map(_spaced, cells)))
        bullet = None if self.row else _BULLET.match(text)
        return Line(
            self.number,
            text[bullet.end() :] if bullet else text,
            gap=self.gap,
            heading=self.heading,
            bullet=self.bullet or bool(bullet),
            indent=self.indent,
            lead=_spaced(self.lead),
            cells=cells if self.row else (),
            header=self.row and self.header,
            secret=self.secret,
        )


class _Flow:
    """The words for one audience. A secret has its own, so that the line round it stays whole."""

    def __init__(self, drafts: list[_Draft], *, secret: bool) -> None:
        self.drafts, self.secret = drafts, secret
        self.open: _Draft | None = None
        self.gap, self.bold, self.heading, self.marker = True, False, 0, ""
        self.number = self.indent = 0
        self.lists: list[int | None] = []
        """For each open list, the number of its next item. None if it has bullets."""
        self.spanned: dict[int, tuple[int, str]] = {}
        """By column, how many more rows a cell reaches down, and its words."""
        self.span = 1, 1

    def write(self, words: str) -> None:
        if self.open or words.strip():
            draft = self._draft()
            draft.parts = draft.parts or [""]
            if self.bold and len(draft.parts) == 1 and _BULLET.sub("", draft.parts[0].lstrip(), 1) == draft.lead:
                draft.lead += words
            draft.parts[-1] += words

    def end_line(self) -> None:
        if self.open and self.open.row:
            self.write(" ")
        else:
            self.open = None

    def edge(self, tag: str, attributes: dict[str, str] | None) -> None:
        """A tag opens, or with no `attributes` closes."""
        if tag in ("b", "strong"):
            self.bold = attributes is not None
        elif tag in ("td", "th") and attributes is not None:
            self._cell(tag, attributes)
        elif self.open and self.open.row and tag not in ("tr", "table"):
            self.write("\n" * (tag in _BLOCKS))
        elif tag in _BLOCKS:
            self._block(tag, attributes)

    def _block(self, tag: str, attributes: dict[str, str] | None) -> None:
        if self.open and self.open.row:
            self._end_cell(self.open)
        self.open, self.gap = None, self.gap or tag not in ("tr", "thead", "tbody", "tfoot")
        if tag == "table":
            self.spanned = {}
        elif tag in _HEADINGS:
            self.heading = 0 if attributes is None else _HEADINGS[tag]
        elif tag in ("ol", "ul") and attributes is not None:
            self.lists.append(_whole(attributes.get("start", "")) if tag == "ol" else None)
        elif tag in ("ol", "ul"):
            del self.lists[-1:]
        elif tag == "li":
            number = self.lists[-1] if self.lists else None
            self.marker = "" if attributes is None else "•" if number is None else f"{number}. "
            if attributes is not None and number is not None:
                self.lists[-1] = number + 1

    def _cell(self, tag: str, attributes: dict[str, str]) -> None:
        if self.open and not self.open.row:
            self.open = None
        draft = self._draft()
        self._end_cell(draft)
        draft.row, draft.header = True, draft.header and tag == "th"
        draft.parts.append("")
        self.span = min(_whole(attributes.get("colspan", "")), _MAX_SPAN), _whole(attributes.get("rowspan", ""))

    def _end_cell(self, draft: _Draft) -> None:
        """Fill in under the cells that span, so that every other stays in its own column."""
        (across, down), self.span = self.span, (1, 1)
        draft.parts += [""] * (across - 1)
        for column in range(len(draft.parts) - across, min(len(draft.parts), _MAX_SPAN)) if down > 1 else ():
            self.spanned[column] = down - 1, draft.parts[column][:2000]
        while (above := self.spanned.get(len(draft.parts))) and above[0]:
            self.spanned[len(draft.parts)] = above[0] - 1, above[1]
            draft.parts.append(above[1])

    def _draft(self) -> _Draft:
        if not self.open:
            indent = 4 * (len(self.lists) - 1) if self.lists else self.indent
            self.open = _Draft(self.number, self.gap, self.heading, self.marker == "•", indent, self.secret)
            self.open.parts = [self.marker] if self.marker.strip("•") else []
            self.gap, self.marker = False, ""
            self.drafts.append(self.open)
        return self.open


class Page(HTMLParser):
    """Takes HTML that has been through `only_tags`, a line of the source at a time."""

    def __init__(self) -> None:
        super().__init__()
        self._drafts: list[_Draft] = []
        self._shown, self._secret = _Flow(self._drafts, secret=False), _Flow(self._drafts, secret=True)
        self.in_secret_quote = False
        self._hiding: list[str] = []
        """The tag that began a secret, once for each of its name that is open. Only its own end tag ends it."""

    @property
    def in_cell(self) -> bool:
        return bool(self._flow.open and self._flow.open.row)

    @property
    def _flow(self) -> _Flow:
        return self._secret if self._hiding or self.in_secret_quote else self._shown

    def add(self, number: int, html: str, indent: int = 0) -> None:
        for flow in (self._shown, self._secret):
            flow.number, flow.indent = number, indent
        self.feed(f"{html} ")
        self._shown.end_line()
        self._secret.end_line()

    def add_secret(self, number: int, words: str) -> None:
        self._drafts.append(_Draft(number, gap=False, heading=0, bullet=False, indent=0, secret=True, parts=[words]))

    def lines(self) -> list[Line]:
        self.close()
        return [line for draft in self._drafts if (line := draft.line()).text]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if self._hiding[:1] == [tag] or (not self._hiding and tag not in _EMPTY and _hides(tag, attributes)):
            if not self._hiding and tag in _BLOCKS:
                self._shown.edge(tag if tag in ("td", "th") else "p", attributes)
            self._hiding.append(tag)
        self._flow.edge(tag, attributes)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)  # A browser ignores the slash.

    def handle_endtag(self, tag: str) -> None:
        self._flow.edge(tag, None)
        if self._hiding[:1] == [tag]:
            self._hiding.pop()
            if not self._hiding:
                self._secret.open = None

    def set_cdata_mode(self, *_: object, **__: object) -> None:
        """No tag that is left open may swallow the rest of the page."""

    def handle_data(self, data: str) -> None:
        self._flow.write(data)


def _hides(tag: str, attributes: dict[str, str]) -> bool:
    classes = attributes.get("class", "").lower().split()
    return (
        ("secret" in classes and "revealed" not in classes)
        or any(re.fullmatch(r"spoiler|[gd]m[-_]?(?:only|notes?|secrets?|info|text)?", each) for each in classes)
        or tag in ("del", "s", "strike")
        or "hidden" in attributes
        or attributes.get("data-visibility") in ("gm", "none")
        or "display:none" in attributes.get("style", "").replace(" ", "")
    )


def _whole(digits: str) -> int:
    return int(digits) if re.fullmatch(r"[1-9]\d{0,3}", digits) else 1


def _spaced(words: str) -> str:
    return " ".join(words.split())
