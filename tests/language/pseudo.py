"""A language with none of our letters, made from the source, in which any word that was missed stands out."""

import re
from functools import cache
from pathlib import Path

from babel.messages import Catalog

from pursuit import module
from pursuit.language import catalogues
from pursuit.language.catalogues import forms
from pursuit.language.extraction import template
from pursuit.language.story import STORY_FIELDS
from pursuit.language.updating import as_po, updated
from pursuit.views.scene import lanes
from pursuit.web import samples

CODE = "de"
"""It stands in for this one, whose words for lists, months and weekdays it therefore has."""

_LETTERS = "áƀçðéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýž"
_ACCENTS = str.maketrans("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", _LETTERS + _LETTERS.upper())
_LOCALE = catalogues.locale_of(CODE)
_MONTHS = [name.rstrip(".") for width in ("wide", "abbreviated") for name in _LOCALE.months["format"][width].values()]
_IN_ANY_LANGUAGE = {
    "und",
    "oder",
    "Pursuit",
    "Foundry",
    "CSV",
    "JSON",
    *_MONTHS,
    *map(catalogues.name_of, catalogues.CODES),
}


def accented(text):
    return "".join(part if part[:1] == "{" else part.translate(_ACCENTS) for part in re.split(r"(\{[^}]*})", text))


def accented_story(data, key=""):
    """A setup whose names and places are not English either."""
    if isinstance(data, dict):
        return {name: accented_story(value, name) for name, value in data.items()}
    if isinstance(data, list):
        return [accented_story(each) for each in data]
    return accented(data) if key in STORY_FIELDS and isinstance(data, str) else data


@cache
def catalog():
    made = updated(Catalog(CODE), template(catalogues.FOLDER.parent, module.FOLDER))
    for message in (each for each in made if each.id):
        # A date's pattern is made of letters that Babel reads.
        texts = tuple(map(str if message.context == "date" else accented, forms(message.id)))
        message.string = texts if message.pluralizable else texts[0]
    return made


def install(folder: Path, monkeypatch):
    (folder / f"{CODE}.po").write_bytes(as_po(catalog()))
    monkeypatch.setattr(catalogues, "_folders", [folder])
    forget_words()


def forget_words():
    """The product keeps these by language, and expects a language's catalogue never to change."""
    for cached in (catalogues.catalogue, lanes._distance_marks, samples.updates):
        cached.cache_clear()


def strays(texts, allowed=()):
    """Each text that holds a word in plain letters, with those words."""
    found = {text: set(re.findall(r"\b[A-Za-z]{2,}\b", text)) - _IN_ANY_LANGUAGE - set(allowed) for text in texts}
    return {text: words for text, words in found.items() if words}
