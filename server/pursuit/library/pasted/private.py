"""What a referee's text holds for the referee alone."""

import re

from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.language import tr

_GM = r"[gdjs]m|mj|sl|dj|(?:game|dungeon) ?masters?|spielleit\w+|(?:ma[iî]tre|meneur) d[eu] jeu|director de juego"
_PERSON = r"refs?|referees?|keepers?|judges?|wardens?|meister"
"""Some games' names for the referee, which may also be somebody who is met."""
_WHO = f"{_GM}|{_PERSON}"
_SECRET = r"secrets?|secr[eè]t[aoe]s?|geheim\w*|spoilers?"
_HEADING = re.compile(
    rf"(?<![^\W_])(?:{_WHO}|{_SECRET}|not[ae]s?|notiz(?:en)?|comments?|source|hidden|private|confidential|truth|twist"
    r"|solution|only|screen|(?:not|never|don['’]?t) (?:for|to|be|read|tell|show|share|reveal))(?![^\W_])|[🔒🤫]",
    re.IGNORECASE,
)
SECRET_CALLOUT = re.compile(rf"\[!(?:{_WHO}|{_SECRET}|hidden|private)\b", re.IGNORECASE)
_COMMENT = re.compile(
    r" ?(?:%%(.*?)%%|<!--(.*?)-->|>!((?:(?!>!|!<)[^\n])*+)!<|(?<!\S)\|\|([^|\n]++)\|\|"
    r"|(?<!~)~~(?! )([^~\n]++)~~"
    r"|<details\b[^<>]*+>((?:(?!</?details).|<details(?:(?!</?details).)*+</details>)*+)</details>"
    r"|(?P<unclosed>%%|<!--|<details\b))",
    re.DOTALL | re.IGNORECASE,
)
_WORD = r"[^\W\d]{1,20}+['’/ -]"
_HAS = rf"(?=(?:{_WORD}){{0,7}}(?:%s)\b)"
_MARKED = _HAS % rf"only|not[ae]s?|eyes|info|tip|for|(?<!up )to|nur|für|pour|para|{_SECRET}"
_LABEL = (
    rf"(?:{_HAS % f'(?:{_GM})s?'}|{_HAS % _PERSON}{_MARKED}|(?=(?:{_PERSON}|{_SECRET})(?: notes?)? ?[:)\]]))"
    rf"(?!{_HAS % 'choice|discretion'})(?:{_WORD}){{0,7}}[^\W\d]{{1,20}} ?(?:#\d)?"
)
"""A few words that name the referee. A `_PERSON` needs a word such as `note` beside it, or else to stand alone."""
_OPENS = rf"(?:(?<![^\n])(?!(?:{_PERSON}) ?:)|(?<=[.!?;:,)\"”–—-]\s)|(?<=[–—])|\b(?=notes? |(?:{_GM})\b))"
"""Where a label may begin. A row may open with somebody who is met, as in `Warden: he bars the door`."""
_TAG = rf"[(\[]{_LABEL}:?[)\]]"
_ASIDES = (
    rf"(?<=[.!?]\s)[^.!?(\[]{{1,200}}+\.? ?(?=.{_MARKED}){_TAG}(?:\.|$)",  # It is a mimic (GM only).
    rf"(?=[(\[])(?:{_OPENS}|(?=.{_MARKED})|(?={_TAG}:? ?(?-i:[A-Z]))){_TAG}.*",  # (GM only) It is a mimic.
    rf"[(\[]{_LABEL}(?:(?::|[-–—] )(?:[^()\[\]]++|\([^()]*+\))*+[)\]]?|[)\]])",  # (GM: it is a mimic)
    rf"{_OPENS}{_LABEL}(?::|[-–—] ).*",  # For the GM: it is a mimic.
    r"<\w+ class=.secret.*|>!.*?(?:!<|$)|\|\|.*?(?:\|\||$)",
)
_ASIDE = re.compile(rf" ?({'|'.join(_ASIDES)})", re.DOTALL | re.IGNORECASE)
_LINE_BREAK = "\x02"


def is_private(heading: str) -> bool:
    """Whether a column's heading, or a remark in it, says that the column is not for the players."""
    return bool(_HEADING.search(heading))


def without_comments(text: str) -> tuple[str, dict[int, str]]:
    """Cut comments, spoilers, folds and struck words out of `tidied` text. Every line keeps its number.

    Also returns what each line has lost, by its number. Raises `Refusal` if a comment is never closed.
    """
    comments: dict[int, str] = {}
    number, counted = 1, 0

    def cut(found: re.Match[str]) -> str:
        nonlocal number, counted
        if found["unclosed"]:
            words = quoted(text[found.start() :][:60].strip())
            raise Refusal(
                Code.INVALID, tr("The comment {words} is never closed. Close it, or take it out.", words=words)
            )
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
