"""The words round a chase's checks: its labels, which sentences are rules, the points, and what a failure costs."""

import re
from collections.abc import Iterator
from contextlib import suppress

from marshmallow import ValidationError

from pursuit.kit.hazards import read_damage
from pursuit.library.printed.skills import CAPITAL

DC = r"(?:[Dd][Cc]|SG|DD|CD)"
AC = r"(?:AC|RK|CA)"
POINTS = (
    r"(?:(?i:chase points?|\w{0,20}punkte?|points? de (?:course-)?poursuite|puntos? de persecución|points?)|CP|VP)\b"
)
OVERCOME = r"(?i:overcome|ways|skills|checks|überwinden|franchir|surmonter|superar)"
READ_OUT = r"(?i:description|read[- ](?:aloud|out)|boxed text|flavou?r(?: text)?|beschreibung|descripción)"
_FAILS = r"(?:fail(?:s|ed|ing|ures?)?|fehlschl\w+|misserfolg\w*|échecs?|échoue\w*|fall[oa]s?)"
_CRITICAL = r"(?:crit(?:ical(?:ly)?|ique|s)?|kritisch\w*|crític\w+|fumbles?)"
_SUCCEEDS = r"(?:success\w*|succeed\w*|erfolg\w*|succès|réussite|éxito)"
OUTCOME = rf"(?i:(?:{_CRITICAL} )?(?:{_FAILS}|{_SUCCEEDS})(?: {_CRITICAL})?|special|options|notes?|development)\b"
"""A label for what the referee alone should read."""
_PARTS = "Creatures?|Hazards?|Rewards?|Secrets?|Tactics|Traps?|Treasure"
_ASIDE = rf"(?i:{_PARTS}|hidden|spoilers?|[gd]m)(?: ?[:–—]| - )"
ASIDE = re.compile(
    rf"{_ASIDE}|(?:{_PARTS}) (?!\w+:){CAPITAL}"
    rf"|(?!{OVERCOME}|{READ_OUT}){CAPITAL}[a-z]+ (?:The|An?|If|When|Each|Any\w*|One|Two|Three|He|She|It|They) [a-z]"
)
"""A label that runs into the referee's words. Not even a check after it is for the players."""
OBSTACLE = r"(?i:obstacle|hindernis|obstáculo)"
LEVEL = r"\((?i:(?:level|lvl|lv|stufe|niveau|nivel)\.? ?)?[-–−]?\d{1,2}(?:st|nd|rd|th|er|e|\.?º|\.)?(?:[- ][Ll]evel)?\)"

LABEL = re.compile(rf"(?:{OUTCOME}|{OVERCOME}|{READ_OUT}|{POINTS})\W*+")
NUMBER = re.compile(rf"{OBSTACLE} ?#?\d{{1,3}}\b[ .:)—–-]*+|\(?[A-Z#]?\d{{1,3}}[.):] ")
"""What comes before a title."""
MARK = re.compile(
    rf"(?:^|[ (\[—–-]++)(?={CAPITAL}){OBSTACLE} [-–−]?\d{{1,2}}\b[)\]]?(?=$| {POINTS})| ?{LEVEL}(?! [a-z])"
)
"""What comes after an obstacle's title."""
ENDED = re.compile(r"[.!?…][\"”’)]?$")

_DICE = r"\d{1,3} ?[dDW]\d{1,4}(?: ?[+-] ?\d{1,4})?"
_HARM = r"(?:damage|dmg|\w*schaden|dégâts|daño)"
_RULES = re.compile(
    rf"\b(?:{DC}s?|{AC} ?\d+|{_DICE}|\d+ {POINTS}|HP|XP|N?PCs?|[GD]M)\b|(?<![\w-])[+−–-]\d|^(?:If|Unless|{OUTCOME})\b"
    rf"|(?:^|[(\[]|[,;–—-] ){_ASIDE}"
    rf"|(?i:\b(?:{_FAILS}|{_SUCCEEDS}|{_CRITICAL}|\d+ (?:\w+ ){{0,2}}{_HARM}|chase points?|bonus|penalty|obstacles?"
    r"|(?:the|this|a|each|their|next) (?:\w+ )?checks?|saving throws?|players|characters?|secretly)\b)"
)
_RANGE = r"(?:[-–/]| to | or )\d\d?\b"
_PROVISO = r" \((?:or )?\d[^()]{0,80}\)"
_NEEDED = re.compile(
    rf"(?:^|(?<=[.;,|(—–-]) ?)(?i:needs |requires )?"
    rf"(?:(?:{POINTS}|^cp)(?i: needed| required)?[ :=(—–-]*+([1-9]\d?)\b({_RANGE}|{_PROVISO})?\)?"
    # On a line of its own, `3 cp` is no price.
    rf"|([1-9]\d?)({_RANGE})? (?:{POINTS}|(?<=^\d )cp$)(?i: needed| required)?({_PROVISO})?"
    rf"(?= ?(?:[.;,|)]|$|{CAPITAL})))[.;,)]?"
)
_SENTENCE_END = re.compile(
    rf"(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St|vs))(?<!\bMrs)[.!?…]++[\"”’]?(?= [\"“(¿¡]?{CAPITAL}|{DC}\b)"
)
_DAMAGE = re.compile(rf"\b({_DICE})\b\)?(?= (?:[\w’']+ ){{0,3}}{_HARM})|\b(\d{{1,3}}) (?:\w+ ){{0,2}}{_HARM}")
_PERSON = r"(?:PC|character|creature|player|runner|hero|party|group|victim|target|who|that)e?s?(?![\w’'])"
_THING = rf"(?:the|their|its|your|an?)(?: (?!{_PERSON})[\w’'-]++)"
_NOT_THEIRS = re.compile(
    rf"(?:^|(?<=[,:;] )|(?<= and )|(?<=Failure ))(?i:{_THING}{{1,3}}) (?:takes?|suffers?) (?:{_DICE}|\d+)"
    rf"|{_HARM} to {_THING}{{1,2}}+(?! {_PERSON})"
)
"""Damage to something other than the one who rolled, such as the cart."""
_OUTCOMES = re.compile(
    rf"\b(?:(?P<any>{_FAILS},? (?:or|and) (?:a )?{_CRITICAL} {_FAILS})|{_CRITICAL}\.? {_FAILS}"
    rf"|{_FAILS} (?:{_CRITICAL}|by|to|again|twice)|(?P<plain>{_FAILS})|{_CRITICAL}|{_SUCCEEDS})\b",
    re.IGNORECASE,
)


def is_rules(words: str) -> bool:
    """Whether they speak of the game, and so are not to be read out. In doubt they do, which tells no secret."""
    return bool(_RULES.search(words))


def sentences(paragraph: str) -> Iterator[str]:
    """A bracket stays in one piece."""
    start = counted = depth = 0
    for end in (found.end() for found in _SENTENCE_END.finditer(paragraph)):
        depth, counted = depth + depth_of(paragraph[counted:end]), end
        if depth <= 0:
            yield paragraph[start:end].strip()
            start, depth = end, 0
    yield paragraph[start:].strip()


def depth_of(words: str) -> int:
    """How many brackets they leave open."""
    return words.count("(") - words.count(")")


def split_points(words: str) -> tuple[int | None, str]:
    """Return the number in a clause such as `Chase Points 3`, and the other words."""
    if not (found := _NEEDED.search(words)):
        return None, words
    before, after = words[: found.start()].rstrip(" ;,|(—–-"), words[found.end() :].lstrip(" |—–-")
    return int(found[1] or found[3]), f"{before} {after}".strip()


def varying_points(words: str) -> list[str]:
    """Return the clause that `split_points` takes, if it has more than one number, as `Chase Points 2-3` has."""
    found = _NEEDED.search(words)
    return [found[0].strip(" ;,")] if found and any(found.group(2, 4, 5)) else []


def failure_damage(remark: str) -> str | int | None:
    """Return the damage that any failure costs. What only a critical failure costs is not that."""
    carried = False
    for sentence in sentences(_NOT_THEIRS.sub("", remark)):
        outcomes = list(_OUTCOMES.finditer(sentence))
        for found in _DAMAGE.finditer(sentence):
            before = [each for each in outcomes if each.start() < found.start()]
            after = outcomes[len(before) :][:1]
            # A stat block puts the outcome first. A sentence may put it last, as in "1d6 damage on a failure".
            if after and (
                not before or re.fullmatch(r"[a-z ]* (?:on|if) [a-z ]*", sentence[found.end() : after[0].start()])
            ):
                before = after
            damage = found[1].replace(" ", "").lower().replace("w", "d") if found[1] else int(found[2])
            if _any_failure(before) if before else carried:
                with suppress(ValidationError):
                    read_damage(damage)
                    return damage
        carried = _any_failure(outcomes) if outcomes else carried
    return None


def _any_failure(outcomes: list[re.Match[str]]) -> bool:
    """In "Critical Failure As failure, but worse", only the label counts."""
    labels = [each for each in outcomes if each[0][0].isupper()]
    last = (labels or outcomes)[-1]
    return bool((last["any"] or last["plain"]) and (outcomes[-1]["any"] or outcomes[-1]["plain"]))
