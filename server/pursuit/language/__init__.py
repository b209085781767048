"""Words in the reader's language. English is in the code, and every other language is a gettext catalogue.

The language is that of the running task or thread, which `in_language` sets. Placeholders are those of `str.format`,
and are always named. `{name:,}` groups a number's digits as the language does.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from string import Formatter
from typing import NamedTuple, TypeVar

from babel.numbers import format_decimal

from pursuit.language.catalogues import ENGLISH, catalogue, locale_of

_Words = TypeVar("_Words")


class Language(NamedTuple):
    code: str = ENGLISH
    metres: bool = False
    """Distances are shown in metres, though the rules count in feet."""


_current = ContextVar("language", default=Language())  # noqa: B039
current = _current.get


def use_language(language: Language) -> None:
    """Set the language for the rest of this task."""
    _current.set(language)


@contextmanager
def in_language(language: Language) -> Iterator[None]:
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def tr(text: str, /, **values: object) -> str:
    """Translate a whole sentence or label, and fill in its placeholders. What no catalogue has stays as it is."""
    text = catalogue(current().code).words.get(text, text)
    return _filled(text, values) if values else text


def tr_as(context: str, text: str, /, **values: object) -> str:
    """As `tr`, for English that has several meanings. `context` tells a translator which, as in `status`."""
    text = catalogue(current().code).words.get((context, text), text)
    return _filled(text, values) if values else text


def tr_n(one: str, several: str, n: int, /, **values: object) -> str:
    """As `tr`, in the form that goes with `n`, whatever its sign. `{n}` is filled in too."""
    forms, form_for = catalogue(current().code).plurals.get(one) or ((one, several), _english_form)
    return _filled(forms[form_for(abs(n))], {"n": n} | values)


def tr_later(words: _Words, context: str = "") -> _Words:
    """Mark English that is written before any reader is known. Pass it to `tr`, or to `tr_as`, when it is shown.

    `words` is a text, or a tuple, list or dict whose values are texts or more of the same. It is returned unchanged.
    """
    return words


def number(value: float) -> str:
    """As in `1,500` and `1.5`."""
    return format_decimal(value, locale=locale_of(current().code))


def _english_form(n: int) -> int:
    return int(n != 1)


class _Grouping(Formatter):
    def format_field(self, value: float, format_spec: str) -> str:
        return number(value) if format_spec == "," else format(value, format_spec)


def _filled(text: str, values: dict[str, object]) -> str:
    return _Grouping().format(text, **values) if ":,}" in text else text.format_map(values)
