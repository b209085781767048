"""What a referee's table holds for the referee alone. The rest of a hazard's words go to every player."""

import re

from pursuit.engine.errors import Code, Refusal, quoted

_WHO = r"[gdjs]m|mj|sl|dj|refs?|referees?|keepers?|judges?|wardens?|(?:game|dungeon) ?masters?|spielleit\w+|meister"
_SECRET = r"secrets?|secr[eè]t[aoe]s?|geheim\w*|spoilers?"
_HEADING = re.compile(
    rf"(?<![^\W_])(?:{_WHO}|{_SECRET}|not[ae]s?|notiz(?:en)?|comments?|source|hidden|private|confidential|truth|twist"
    r"|solution|only|screen|(?:not|never|don['’]?t) (?:for|to|be|read|tell|show|share|reveal))(?![^\W_])|[🔒🤫]",
    re.IGNORECASE,
)
_COMMENT = re.compile(
    r" ?(?:%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)|<details\b.*?(?:</details>|\Z))", re.DOTALL | re.IGNORECASE
)
_CLOSED = re.compile(r"%%.*%%|<!--.*-->|<details.*</details>", re.DOTALL | re.IGNORECASE)
_LABEL = rf"(?:(?:{_WHO})(?:['’]s)?(?: (?:only|notes?|eyes only|{_SECRET}))?|{_SECRET}) ?:"
_ASIDE = re.compile(
    rf" ?(?:[(\[]{_LABEL}(?:[^()\[\]]++|\([^()]*+\))*+[)\]]?|(?<=[.!?;] ){_LABEL}.*"
    r"|>!.*?(?:!<|$)|\|\|.*?(?:\|\||$)|%%.*?(?:%%|$))",
    re.DOTALL | re.IGNORECASE,
)
_CUT, _LINE_BREAK = "\x01", "\x02"


def is_private(heading: str) -> bool:
    """Whether a column's heading, or a remark in it, says that the column is not for the players."""
    return bool(_HEADING.search(heading))


def without_comments(text: str) -> tuple[str, set[int]]:
    """Cut Obsidian's and HTML's comments, and HTML's folds, out of a text that has no control characters.

    Every line keeps its number. Also returns the numbers of those that are now blank because of it.
    """

    def cut(comment: re.Match[str]) -> str:
        if not _CLOSED.fullmatch(comment[0].lstrip()):
            problem = f"The comment {quoted(comment[0][:60].strip())} is never closed."
            raise Refusal(Code.INVALID, f"{problem} Close it, or take it out.")
        return _CUT + _LINE_BREAK * comment[0].count("\n")

    lines: list[str | None] = []
    for line in _COMMENT.sub(cut, text).split("\n"):
        kept = line.replace(_CUT, "").replace(_LINE_BREAK, "")
        lines += [kept if kept == line or kept.strip() else None, *[None] * line.count(_LINE_BREAK)]
    return "\n".join(line or "" for line in lines), {number for number, line in enumerate(lines, 1) if line is None}


def without_asides(words: str) -> str:
    """Cut out remarks such as `(GM: it is a mimic)`, and a forum's spoilers."""
    return _ASIDE.sub("", words).strip()
