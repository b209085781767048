"""Cleans stored HTML against Foundry's allow-list, less its media, frame and custom elements."""

import re
from html import escape
from html.parser import HTMLParser

PLAIN_TAGS = """
    abbr address article aside b br caption cite code datalist dd del dfn div dl dt em figcaption figure footer
    h1 h2 h3 h4 h5 h6 header hr i ins kbd legend main mark menu nav p pre q rp rt ruby s samp section small span
    strong sub summary sup tbody tfoot thead tr u ul var
"""
TAG_ATTRIBUTES = {
    "a": "href name rel target",
    "blockquote": "cite",
    "button": "disabled name type value",
    "col": "span",
    "colgroup": "span",
    "details": "open",
    "fieldset": "disabled",
    "form": "name",
    "img": "alt height sizes src srcset usemap width",
    "input": "alt checked disabled height list max min name placeholder readonly required size src step type value "
    "width",
    "label": "for",
    "li": "value",
    "meter": "high low max min optimum value",
    "ol": "reversed start type",
    "optgroup": "disabled label",
    "option": "disabled label selected value",
    "output": "for form name",
    "progress": "max value",
    "select": "disabled multiple name required size",
    "table": "border",
    "td": "colspan headers rowspan",
    "textarea": "cols disabled name readonly required rows wrap",
    "th": "abbr colspan headers rowspan scope sorted",
    "time": "datetime",
}
SHARED_ATTRIBUTES = """
    autocapitalize autocorrect autofocus class contenteditable dir draggable hidden id inert is lang popover role
    spellcheck style tabindex title translate
"""
ALLOWED = {
    tag: {*own.split(), *SHARED_ATTRIBUTES.split()}
    for tag, own in (dict.fromkeys(PLAIN_TAGS.split(), "") | TAG_ATTRIBUTES).items()
}
URL_ATTRIBUTES = {"cite", "href", "src"}
URL_SCHEMES = {"data", "http", "https", "mailto", "obsidian", "syrinscape-online"}
VOID_TAGS = {"br", "col", "hr", "img", "input"}
CODE_TAGS = {"script", "style"}


def clean(html: str) -> str:
    cleaner = _Cleaner()
    cleaner.feed(html)
    cleaner.close()
    return "".join(cleaner.parts)


def _allowed(tag: str, name: str, value: str) -> bool:
    scheme = re.match(r"([a-z][a-z0-9+.-]*):", re.sub(r"\s", "", value).lower())
    if name in URL_ATTRIBUTES and scheme and scheme[1] not in URL_SCHEMES:
        return False
    return name in ALLOWED[tag] or re.fullmatch(r"(data|aria)-[\w-]+", name) is not None


class _Cleaner(HTMLParser):
    """Drops unlisted tags but keeps their text, unless that text is code."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._in_code = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._in_code = tag in CODE_TAGS
        if tag in ALLOWED:
            kept = "".join(
                f' {name}="{escape(value)}"' if value else f" {name}"
                for name, value in attrs
                if _allowed(tag, name, value or "")
            )
            self.parts.append(f"<{tag}{kept} />" if tag in VOID_TAGS else f"<{tag}{kept}>")

    def handle_endtag(self, tag: str) -> None:
        self._in_code = False
        if tag in ALLOWED and tag not in VOID_TAGS:
            self.parts.append(f"</{tag}>")

    def handle_data(self, data: str) -> None:
        if not self._in_code:
            self.parts.append(escape(data, quote=False))
