"""What a referee's text holds for the referee alone."""

import re

from pursuit.engine.errors import Code, Refusal, quoted

_WHO = r"[gdjs]m|mj|sl|dj|refs?|referees?|keepers?|judges?|wardens?|(?:game|dungeon) ?masters?|spielleit\w+|meister"
_SECRET = r"secrets?|secr[eè]t[aoe]s?|geheim\w*|spoilers?"
_HEADING = re.compile(
    rf"(?<![^\W_])(?:{_WHO}|{_SECRET}|not[ae]s?|notiz(?:en)?|comments?|source|hidden|private|confidential|truth|twist"
    r"|solution|only|screen|(?:not|never|don['’]?t) (?:for|to|be|read|tell|show|share|reveal))(?![^\W_])|[🔒🤫]",
    re.IGNORECASE,
)
SECRET_CALLOUT = re.compile(rf"\[!(?:{_WHO}|{_SECRET}|hidden|private)\b", re.IGNORECASE)
_COMMENT = re.compile(
    r" ?(?:%%(.*?)%%|<!--(.*?)-->|>!((?:(?!>!|!<)[^\n])*+)!<|(?<!\S)\|\|([^|\n]++)\|\|"
    r"|<details\b[^<>]*+>((?:(?!</?details).|<details(?:(?!</?details).)*+</details>)*+)</details>"
    r"|(?P<unclosed>%%|<!--|<details\b))",
    re.DOTALL | re.IGNORECASE,
)
_LABEL = rf"(?:(?:{_WHO})(?:['’]s)?(?: (?:only|notes?|eyes only|{_SECRET}))?|{_SECRET}) ?:"
_NO_PERSON = r"(?!(?:keeper|judge|warden|meister|ref|referee)s? ?:)"
"""A row may open with somebody who is met, as in `Warden: he bars the door`."""
_ASIDE = re.compile(
    rf" ?((?:[(\[]{_LABEL}(?:[^()\[\]]++|\([^()]*+\))*+[)\]]?"
    rf"|(?:(?<![^\n]){_NO_PERSON}|(?<=[.!?;]\s)){_LABEL}.*|<\w+ class=.secret.*|>!.*?(?:!<|$)|\|\|.*?(?:\|\||$)))",
    re.DOTALL | re.IGNORECASE,
)
_LINE_BREAK = "\x02"


def is_private(heading: str) -> bool:
    """Whether a column's heading, or a remark in it, says that the column is not for the players."""
    return bool(_HEADING.search(heading))


def without_comments(text: str) -> tuple[str, dict[int, str]]:
    """Cut comments, spoilers and folds out of `tidied` text. Every line keeps its number.

    Also returns what each line has lost, by its number. Raises `Refusal` if a comment is never closed.
    """
    comments: dict[int, str] = {}
    number, counted = 1, 0

    def cut(found: re.Match[str]) -> str:
        nonlocal number, counted
        if found["unclosed"]:
            problem = f"The comment {quoted(text[found.start() :][:60].strip())} is never closed."
            raise Refusal(Code.INVALID, f"{problem} Close it, or take it out.")
        number, counted = number + text.count("\n", counted, found.start()), found.start()
        for at, words in enumerate("".join(filter(None, found.groups())).split("\n"), number):
            comments[at] = f"{comments.get(at, '')[:2000]} {words}".strip()
        return _LINE_BREAK * found[0].count("\n")

    # What follows a comment stays with what came before it, as on the page.
    lines = _COMMENT.sub(cut, text).split("\n")
    return "\n".join(line.replace(_LINE_BREAK, "") + "\n" * line.count(_LINE_BREAK) for line in lines), comments


def split_asides(words: str) -> tuple[str, str]:
    """The words for the players, and the remarks such as `(GM: it is a mimic)` that were cut out of them."""
    return _ASIDE.sub("", words).strip(), " ".join(_ASIDE.findall(words))
