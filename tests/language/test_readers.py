"""Sheets, hazard files and printed chases give the same numbers in any language, and notes in that language."""

import pytest

from pursuit.language import Language, in_language
from tests.hazards import reading as hazards
from tests.language.pseudo import CODE, accented, strays
from tests.printed.reading import HERE, chase_of
from tests.sheets.actors import KNOWN, SHADOWDARK, carried, game_of, kinds, numbers
from tests.sheets.test_writing import Zoe

pytestmark = pytest.mark.usefixtures("pseudo_language")
abroad = Language(CODE)


@pytest.mark.parametrize("actor", KNOWN, ids=game_of)
def test_a_sheet_gives_the_same_numbers_with_translated_sources(actor):
    english = actor.read_export()
    with in_language(abroad):
        other = actor.read_export()
    assert (numbers(other), carried(other)) == (numbers(english), carried(english))
    assert list(kinds(other).values()) == list(kinds(english).values())
    assert other.fields["skills"] == english.fields["skills"]
    assert not strays(other.sources.values())
    assert len(other.notes) == len(english.notes)
    assert set(other.notes).isdisjoint(english.notes)


def test_a_drop_written_in_one_language_is_found_and_undone_in_another():
    with in_language(abroad):
        zoe = Zoe(SHADOWDARK)
        assert not strays(zoe.lines(0, ["coins"]), allowed=["Zoe"])
        poor = zoe.settled(0, ["coins"])
    assert poor.left() == ["230 gp, 20 sp"]
    assert poor.plan(0, [Zoe(SHADOWDARK).offered["coins"]]).writes == []
    assert poor.settled().state() == Zoe(SHADOWDARK).state()


def test_a_hazard_files_notes_and_missing_names_are_translated():
    content = hazards.rolltable("DC 12 Dexterity or lose 1 pace.", "", "@UUID[Actor.abcdefghijklmnop]", formula="2d2-1")
    english, english_notes = hazards.read(content)
    with in_language(abroad):
        table, notes = hazards.read(content)
    assert len(notes) == len(english_notes) == 5
    assert not strays(notes)
    first, *unnamed = english["entries"]
    assert table["entries"] == [first, *(entry | {"name": accented(entry["name"])} for entry in unnamed)]


@pytest.mark.parametrize("file", sorted((HERE / "layouts").glob("[1-9]*")), ids=lambda file: file.stem)
def test_a_printed_chase_has_the_same_checks_with_translated_notes(file):
    def checks(chase):
        return [[way | {"name": ""} for way in place["ways"]] for place in chase["preset"]["options"]["places"]]

    english = chase_of(file)
    with in_language(abroad):
        other = chase_of(file)
    assert checks(other) == checks(english)
    assert len(other["notes"]) == len(english["notes"])
    assert set(other["notes"]).isdisjoint(english["notes"])
