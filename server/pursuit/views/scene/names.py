"""Short names and initials that tell everyone in a party apart."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, groupby
from typing import NamedTuple

from pursuit.engine.chase import numbered

_PREFIX = 3
"""A first word as short as this, such as Al or Abd, is seldom a name by itself."""
_BETWEEN_WORDS = re.compile(r"[\s,・･]+|(?<=[一-鿿])·")
"""Japanese and Chinese put a dot between the words of a foreign name."""
_TITLE = re.compile(
    r"(an?|the|of|von|van|der?|brother|sister|father|mother|sir|dame|lord|lady|king|queen|prince|princess|captain"
    r"|doctor|dr|mr|mrs|ms|miss|master|mistress|saint|st|old"
    r"|die|das|eine?|herr|frau|bruder|schwester|les?|la|une?|du|frère|sœur|sire|el|los|las|una|don|doña|fray|sor)\.?",
    re.IGNORECASE,
)


class Names(NamedTuple):
    name: str
    short: str
    initials: str


@lru_cache(maxsize=256)
def tell_apart(names: tuple[str, ...]) -> list[Names]:
    """Give each name a whole form, a short form and initials, none of which another name has."""
    whole = numbered(names)
    shorts = numbered([_short(name, whole) for name in whole])
    taken: list[str] = []
    for short in shorts:
        taken.append(next(each for each in _initials(short) if each not in taken))
    return [Names(*forms) for forms in zip(whole, shorts, taken, strict=True)]


def _short(name: str, party: Sequence[str]) -> str:
    """The first word that is no title, and with it a word that namesakes lack. No word is cut."""
    first, *rest = _words(name)
    namesakes = [words for other in party if other != name and (words := _words(other))[0] == first]
    own = next((word for word in rest if not any(word in words for words in namesakes)), None)
    if own is None or not (namesakes or len(first) <= _PREFIX):
        return first
    return f"{first} {own}"


def _words(name: str) -> list[str]:
    words = [word for word in _BETWEEN_WORDS.split(name) if word]
    return [word for word in words if not _TITLE.fullmatch(word)] or words or [name]


def _initials(short: str) -> Iterator[str]:
    """Everything that could stand for the name, best first. It never runs out."""
    runs = groupby(_letters(short), lambda letter: letter[0].isalnum())
    words = [list(letters) for is_word, letters in runs if is_word] or [_letters(short)[:1] or ["?"]]
    first = words[0][0].upper()
    if unicodedata.east_asian_width(first[0]) == "W":
        # One of these is as wide as two letters.
        yield from (letter for word in words for letter in word)
    if len(words) > 1:
        last = "".join(words[-1])
        yield first + (last[:2] if last.isdigit() else words[-1][0].upper())
    yield from (first + letter for letter in words[0][1:] or [""])
    yield from (f"{first}{number}" for number in count(2))


def _letters(text: str) -> list[str]:
    letters: list[str] = []
    for character in text:
        if letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
        else:
            letters.append(character)
    return letters
