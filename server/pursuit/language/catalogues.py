"""Finding and reading the catalogues: one `.po` file for each language, named by its code."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from gettext import c2py
from pathlib import Path
from string import Formatter

from babel import Locale, negotiate_locale
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po

ENGLISH = "en"
FOLDER = Path(__file__).parents[1] / "locales"
CODES = (ENGLISH, *sorted(file.stem for file in FOLDER.glob("*.po")))
"""The languages that a table can play in."""

_folders = [FOLDER]
_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Catalogue:
    """One language's translations. It can key a cache of translated things."""

    words: dict[str | tuple[str, str], str] = field(default_factory=dict)
    """By the English, or by its context and the English."""
    plurals: dict[str, tuple[tuple[str, ...], Callable[[int], int]]] = field(default_factory=dict)
    """By the English singular: the forms, and which of them goes with a number."""


def add_folder(folder: Path) -> None:
    """Use another package's catalogues too, for whatever Pursuit's own do not hold."""
    _folders.append(folder)
    catalogue.cache_clear()


@cache
def catalogue(code: str) -> Catalogue:
    """A language's sound translations. Whatever is left out is shown in English."""
    found = Catalogue()
    for file in (folder / f"{code}.po" for folder in reversed(_folders)):
        try:
            messages = read(file) if file.is_file() else Catalog()
            form_for = c2py(messages.plural_expr)
        except Exception:
            _log.exception("%s could not be read. Pursuit goes on without it.", file)
            continue
        for message in (each for each in messages if each.id and not fault_in(each, messages.num_plurals)):
            english, translated = forms(message.id), forms(message.string)
            if message.pluralizable:
                found.plurals[english[0]] = translated, form_for
            else:
                found.words[(message.context, english[0]) if message.context else english[0]] = translated[0]
    return found


def read(file: Path) -> Catalog:
    with file.open(encoding="utf-8-sig") as source:
        return read_po(source, locale=file.stem, ignore_obsolete=True, abort_invalid=True)


def forms(text: str | Iterable[str] | None) -> tuple[str, ...]:
    """A message's English or its translation, which is one text or a plural's several."""
    return (text,) if isinstance(text, str) else tuple(text or [""])


def fault_in(message: Message, plural_forms: int) -> str:
    """Why a translation cannot be used, or nothing if it can. A plural's form may spell out its `{n}`."""
    english, translated = forms(message.id), forms(message.string)
    if message.fuzzy or not all(translated) or len(translated) != (plural_forms if message.pluralizable else 1):
        return "not translated"
    try:
        given = [placeholders(each) for each in translated]
    except ValueError:
        return "a brace is not matched"
    wanted = [placeholders(each) for each in english]
    allowed, needed = set().union(*wanted), set.intersection(*wanted)
    if message.pluralizable:
        allowed, needed = allowed | {"{n}"}, needed - {"{n}"}
    return "" if all(needed <= each <= allowed for each in given) else f"the placeholders must be {sorted(allowed)}"


def placeholders(text: str) -> set[str]:
    """Each as it is written, as in `{name}`. Raises `ValueError` for a stray brace."""
    return {
        f"{{{name}{f'!{conversion}' if conversion else ''}{spec and f':{spec}'}}}"
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }


@cache
def locale_of(code: str) -> Locale:
    """Our English is British: a list has no comma before its `and`."""
    return Locale.parse("en_GB" if code == ENGLISH else code)


def name_of(code: str) -> str:
    """What a language's own speakers call it."""
    name = Locale.parse(code).display_name or code
    return name[0].upper() + name[1:]


def best_of(wanted: Iterable[str]) -> str:
    """The first that we have of a browser's or Foundry's languages, such as `de-AT`, or else English."""
    found = negotiate_locale([tag.strip().replace("-", "_") for tag in wanted], CODES, aliases={}) or ENGLISH
    return next(code for code in CODES if code.lower() == found.lower())
