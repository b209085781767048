"""HTML and Markdown, as the words that a reader sees."""

import re

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from pursuit.library.hazard_files.sentences import joined

MAX_MARKUP = 10_000
"""Characters of a row that are read. It bounds the cost of a row, however tangled."""

CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\ufeff]")

_MARKDOWN = re.compile(r"[<&*_`\[\\]")
_UNSEEN = ".secret:not(.revealed), .spoiler, [data-visibility=gm], [hidden], details, script, style"
_BLOCKS = "p, br, hr, div, li, td, th, h1, h2, h3, h4, h5, h6"
_PARAGRAPH = "\u2029"
_INLINE = MarkdownIt("commonmark", {"maxNesting": 5})


def html_words(html: str) -> str:
    """Whatever Foundry shows only to the referee is left out, since a hazard's text goes to every player."""
    page = LexborHTMLParser(f"<body>{html[:MAX_MARKUP]}")
    for unseen in page.css(_UNSEEN):
        unseen.decompose(recursive=False)
    for block in page.css(_BLOCKS):
        block.insert_before(_PARAGRAPH)
        block.insert_after(_PARAGRAPH)
    return joined(CONTROLS.sub("", page.body.text()).split(_PARAGRAPH)) if page.body else ""


def markdown_words(markdown: str) -> str:
    if not _MARKDOWN.search(markdown):
        return joined([markdown[:MAX_MARKUP]])
    return html_words(_INLINE.renderInline(markdown[:MAX_MARKUP]))
