"""Sentences, plurals, lists, numbers and dates, from a catalogue that may be incomplete or wrong."""

from datetime import datetime

import pytest

from pursuit.language import Language, catalogues, in_language, tr, tr_as, tr_n
from pursuit.language.catalogues import best_of
from pursuit.language.formats import dated, distance, either, listed, percentage

POLISH = r"""
msgid ""
msgstr ""
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);\n"
"Content-Type: text/plain; charset=utf-8\n"

msgid "{name} hits {foe}."
msgstr "{foe} obrywa, bije {name}."

msgctxt "status"
msgid "Down"
msgstr "Leży"

msgid "{n} pace"
msgid_plural "{n} paces"
msgstr[0] "jeden krok"
msgstr[1] "{n} kroki"
msgstr[2] "{n} kroków"

msgid "Blank, {name}"
msgstr ""

#, fuzzy
msgid "Unsure, {name}"
msgstr "Może, {name}"

msgid "Dropped, {name}"
msgstr "Bez imienia"

msgid "Renamed, {name}"
msgstr "Inne, {imie}"

msgid "Prying, {name}"
msgstr "{name} {name.__class__}"

msgid "Unclosed, {name}"
msgstr "Otwarte, {name"
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogues, "_folders", [tmp_path])
    with in_language(Language("pl")):
        yield tmp_path
    catalogues.catalogue.cache_clear()


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")], ids=["plain", "Notepad"])
def test_a_new_language_is_one_file_with_its_own_plurals(folder, encoding, newline):
    (folder / "pl.po").write_text(POLISH, encoding, newline=newline)
    assert tr("{name} hits {foe}.", name="{foe}", foe="Ghul") == "Ghul obrywa, bije {foe}."
    assert (tr_as("status", "Down"), tr("Down")) == ("Leży", "Down")
    assert [tr_n("{n} pace", "{n} paces", n) for n in (1, 3, 5, -22)] == [
        "jeden krok",
        "3 kroki",
        "5 kroków",
        "-22 kroki",
    ]
    assert listed(["Ada", "Ben", "Cleo"]) == "Ada, Ben i Cleo"


@pytest.mark.parametrize("fault", ["Missing", "Blank", "Unsure", "Dropped", "Renamed", "Prying", "Unclosed"])
def test_a_translation_that_cannot_be_used_falls_back_to_english(folder, fault):
    (folder / "pl.po").write_text(POLISH, "utf-8")
    assert tr(fault + ", {name}", name="Ada") == f"{fault}, Ada"
    assert tr_n("{n} rope", "{n} ropes", 2) == "2 ropes"


def test_so_does_a_file_that_cannot_be_read(folder, caplog):
    (folder / "pl.po").write_bytes(b"msgid \xff nonsense\nmore")
    assert tr_as("status", "Down") == "Down"
    assert "pl.po could not be read" in caplog.text


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", ["a, b and c", "a or b", "35%", "12,500", "3 May 2027"]),
        ("de", ["a, b und c", "a oder b", "35 %", "12.500", "3 Mai 2027"]),
        ("fr", ["a, b et c", "a ou b", "35 %", "12 500", "3 mai 2027"]),
        ("es", ["a, b y c", "a o b", "35 %", "12.500", "3 mayo 2027"]),
    ],
)
def test_lists_numbers_and_dates(code, words):
    with in_language(Language(code)):
        found = [
            listed("abc"),
            either("ab"),
            percentage(0.349),
            tr("{n:,}", n=12500),
            dated(datetime(2027, 5, 3), "d MMMM y"),
        ]
    assert [" ".join(each.split()) for each in found] == words


def test_a_square_is_a_metre_and_a_half():
    assert [distance(1), distance(30), distance(5, short=True), distance(10, signed=True)] == [
        *("1 foot", "30 feet", "5 ft", "+10 feet")
    ]
    with in_language(Language(metres=True)):
        assert [distance(30), distance(5, short=True), distance(-10)] == ["9 metres", "1.5 m", "−3 metres"]
    with in_language(Language("de", metres=True)):
        assert distance(5, short=True).split() == ["1,5", "m"]


@pytest.mark.parametrize(
    ("tags", "code"),
    [
        (["de-AT"], "de"),
        (["FR"], "fr"),
        (["nl", " es-419", "de"], "es"),
        (["en-US", "de"], "en"),
        (["cn", "*", ""], "en"),
    ],
)
def test_a_browsers_first_language_that_we_have_is_chosen(tags, code):
    assert best_of(tags) == code
