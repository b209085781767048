"""What a referee pastes, as plain lines that keep what their layout tells. The first stage of every reader of text.

    lines = pasted.lines_of(pasted.plain_text(decoding.text_of(content)))

Plain text, Markdown and HTML may be mixed in any way, and nobody has to say which it is.

- Every word that a reader would see is in exactly one `Line`, in order. Only what has no words gives none: blank lines,
  rules, a table's divider, a code fence, a script. A line that a PDF broke stays two lines, for `unwrapped` to join.
- Markup is gone. A link is its label, and one of Foundry's enrichers is words: `@Check[athletics|dc:18]{Climb}` is
  `DC 18 Athletics (Climb)`. A bullet is gone, but an item's number stays in its text, and an `<ol>` gives `1. `.
- Whatever markup hides is a `secret` line of its own, after the line that it was cut from: comments, spoilers, folds,
  Foundry's secret sections, Obsidian's secret callouts and front matter. No other line holds any of it.
- An aside in words, such as `(GM: it is a mimic)`, may run over several lines. Join them, then call `split_asides`.
- The only exception raised is `Refusal`: for a file that is not text, a comment that is never closed, and text past
  `MAX_CHARACTERS` or `MAX_MARKS`. Within those limits it can take a second or two, so keep it off the event loop.
"""

from pursuit.library.pasted.enrichers import name_in
from pursuit.library.pasted.lines import Line, unwrapped
from pursuit.library.pasted.private import is_private, split_asides, without_comments
from pursuit.library.pasted.reading import MAX_CHARACTERS, MAX_MARKS, lines_of, plain_text, tidied, within_limits

__all__ = [
    "MAX_CHARACTERS",
    "MAX_MARKS",
    "Line",
    "is_private",
    "lines_of",
    "name_in",
    "plain_text",
    "split_asides",
    "tidied",
    "unwrapped",
    "within_limits",
    "without_comments",
]
