"""Lists, chances, distances and dates, as the reader's language writes them."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache

from babel.dates import format_datetime
from babel.lists import format_list
from babel.numbers import format_percent

from pursuit.language import current, number, tr, tr_n
from pursuit.language.catalogues import ENGLISH, locale_of

METRES_A_FOOT = 0.3
"""As the games' own translations have it, so that a square of 5 feet is 1.5 metres."""


def listed(words: Sequence[str]) -> str:
    """As in `Ada, Ben and Cleo`."""
    return format_list(words, locale=locale_of(current().code)) if len(words) > 1 else "".join(words)


def either(words: Sequence[str]) -> str:
    """As in `Ada, Ben or Cleo`."""
    return format_list(words, "or", locale=locale_of(current().code))


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves alone a German noun further on."""
    return words[:1].upper() + words[1:]


def uncapitalised(label: str) -> str:
    """A label, for the middle of a sentence. Only English is lowered, since we cannot tell another language's nouns."""
    return label.lower() if current().code == ENGLISH else label


def percentage(chance: float) -> str:
    """To the nearest whole one, as in `35%`."""
    return _percentage(round(chance * 100), current().code)


@cache
def _percentage(whole: int, code: str) -> str:
    return format_percent(whole / 100, locale=locale_of(code))


def distance(feet: int, *, short: bool = False, signed: bool = False) -> str:
    """As in `30 feet` or `9 metres`, whichever the table shows. `short` gives `30 ft`, and `signed` `+30 feet`."""
    size = round(abs(feet) * METRES_A_FOOT, 1) if current().metres else abs(feet)
    length = ("−" if feet < 0 else "+" * signed) + (number(size) if current().metres else str(size))
    if short:
        return tr("{length} m", length=length) if current().metres else tr("{length} ft", length=length)
    if current().metres:
        # No length is exactly one metre, and gettext counts only in whole numbers.
        return tr("{length} metres", length=length)
    return tr_n("{length} foot", "{length} feet", feet, length=length)


def dated(moment: datetime, pattern: str) -> str:
    """`pattern` is one of Unicode's, as in `d MMMM y, HH:mm`. Translate it, since languages differ in the order."""
    return format_datetime(moment, pattern, locale=locale_of(current().code))
