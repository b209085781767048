"""A row's words: what Foundry shows, where the name ends, and the check and price that they state."""

import pytest

from pursuit.engine.errors import Refusal
from pursuit.kit import replace
from pursuit.kit.hazards import announced, load_hazards
from pursuit.library.hazard_files import export
from pursuit.library.hazard_files.effects import stated
from tests.hazards.reading import read, rolltable


def only(words, **more):
    return load_hazards(read(rolltable(words, formula="1", **more))[0]).entries[0]


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        (
            "Make a [[/save ability=dex dc=12 format=long]] or fall &amp;Reference[prone].",
            "Make a DC 12 Dexterity saving throw or fall prone.",
        ),
        ("A [[/check skill=acr dc=15 format=long]]", "A DC 15 Dexterity (Acrobatics) check"),
        ("[[/save con 15]], [[check 12 wis]]", "DC 15 Constitution saving throw, DC 12 Wisdom"),
        ("[[/skill strength intimidation]]", "Strength (Intimidation)"),
        ("Take [[/damage 1d6 type=fire]] damage from [[/r 1d4#Sparks]] sparks", "Take 1d6 fire damage from 1d4 sparks"),
        ("[[1d6+2]], [[/r 2d4[cold]]], [[/r 1d4]]{some}", "1d6+2, 2d4, some"),
        ("@Check[reflex|dc:15] or take @Damage[2d6[bludgeoning]].", "DC 15 Reflex or take 2d6 bludgeoning."),
        (
            "@Check[type:fortitude|dc:20|basic:true] in a @Template[burst|distance:10]",
            "DC 20 basic Fortitude in a 10-foot burst",
        ),
        ("@UUID[Compendium.pf2e.conditionitems.Item.Prone] by @Actor[Wolf]", "Prone by Wolf"),
        ("Drop @UUID[Compendium.world.gear.Item.aaaabbbbccccdddd]", "Drop a linked item"),
        ("Drop the @UUID[Item.eeeebbbbccccdddd]", "Drop the Lantern"),
        ("<h3>Mud</h3><ul><li>It is <b>de</b>ep</li></ul><script>x</script>", "Mud. It is deep"),
        ('Seen<section class="secret"><section class="secret">a</section><p>b</p></section>', "Seen"),
    ],
)
def test_markup_reads_as_foundry_shows_it(markup, shown):
    assert (
        only({"name": "It", "description": markup}, linked={"Item.eeeebbbbccccdddd": {"name": "Lantern"}}).text == shown
    )


@pytest.mark.parametrize(
    ("words", "name", "said"),
    [
        ("A 10 ft. ditch crosses the lane.", "A 10 ft. ditch crosses the lane.", "A 10 ft. ditch crosses the lane!"),
        ("Monks leave St. Orla's. Duck.", "Monks leave St. Orla's", "Monks leave St. Orla's! Duck."),
        ("Low beam - Mind your head", "Low beam", "Low beam! Mind your head"),
        ("Who goes there? A guard.", "Who goes there?", "Who goes there? A guard."),
        ("Pit (deep. Very) ahead", "Pit (deep. Very) ahead", "Pit (deep. Very) ahead!"),
        (
            long := "A porter backs out of a doorway with a stack of crates so tall that he cannot see anyone. Duck.",
            "A porter backs out of a doorway…",
            long,
        ),
    ],
)
def test_a_name_comes_from_the_rows_own_words_and_sentences_stay_whole(words, name, said):
    hazard = replace(only(words), clear=False)
    assert (hazard.name, announced(hazard, "")) == (name, said)


@pytest.mark.parametrize(
    ("words", "figures"),
    [
        ("DC 12 Dexterity or take 1d6 damage", {"dc": 12, "damage": "1d6"}),
        (
            "Dex save DC13. On a failure, take 7 (2d6 + 1) piercing damage and fall prone.",
            {"dc": 13, "damage": "2d6+1", "paces": -1},
        ),
        ("Make a DC 15 check, or it counts as 10 feet of difficult terrain.", {"dc": 15, "paces": -1, "feet": -10}),
        ("DC 15 Reflex or take 2d6 bludgeoning.", {"dc": 15, "damage": "2d6"}),
        ("Agility DR14 or lose 2 HP", {"dc": 14, "damage": 2}),
        ("Save vs. breath or lose two paces", {"dc": 12, "paces": -2}),
        ("DC 10 Constitution or gain a level of exhaustion", {"dc": 10, "stamina": -1}),
        ("Thorns. Take 1 damage and lose 2 stamina.", {"damage": 1, "stamina": -2}),
        ("A short cut: gain a pace", {"paces": 1}),
        ("DC 12 Athletics to gain 2 paces", {"dc": 12}),
        ("DC 20 or take 99d6 damage and lose 9 paces", {"dc": 20}),
        ("A spring. Regain 1d4 hit points.", {}),
        ("A spring. DC 10 Wisdom to regain 1d4 hit points.", {"dc": 10}),
        ("DC 12 Medicine heals 2 hp. Fail, and take 1d6 damage.", {"dc": 12, "damage": "1d6"}),
        ("DC 13 Stealth to pass an ogre with 30 hp.", {"dc": 13}),
        ("The detour takes 1d4 rounds.", {}),
        ("An ogre with 30 hp lies prone, and 2d6 rats dodge 10 feet away.", {}),
    ],
)
def test_a_check_and_its_price_are_read_from_the_words(words, figures):
    assert {name: value for name, value in stated(words).items() if name != "skills"} == figures


def test_figures_are_filled_in_only_when_asked_and_never_over_a_column():
    words = "Pit,DC 12 or take 1d6 damage"
    table, notes = read(f"name,text\n{words}", fill_in=False)
    assert (set(table["entries"][0]), "only narrated: 'Pit'" in notes[0]) == ({"name", "text"}, True)
    assert read(f"name,text,dc\n{words},")[0]["entries"][0].keys() == {"name", "text", "damage"}


def open_ground(table):
    return [entry.name for entry in load_hazards(table).entries if entry.clear]


@pytest.mark.parametrize(
    ("text", "clear"),
    [
        ("1. Tonneau: il roule.\n2. Aucun obstacle\n3. Aucun obstacle", ["Aucun obstacle"] * 2),
        ("1. Fence\n2. Ditch\n3. Nothing happens", []),
        ("1. Nothing happens. Then take 1d6 damage.\n2. Ditch: it is deep.", []),
        ("name,text,Open ground\nZaun,,\nNichts,Freie Bahn,x\nGraben,,no", ["Nichts"]),
        ("name,dc,clear\nZaun,,0\nGraben,12,", []),
    ],
)
def test_a_row_says_that_it_is_open_ground_or_is_the_only_one_with_just_a_name(text, clear):
    table, _ = read(text)
    assert open_ground(table) == clear
    for format_ in ("csv", "json"):
        assert open_ground(read(export(table, format_)["text"])[0]) == clear


def test_open_ground_with_a_check_or_a_price_is_refused():
    for figure in ({"dc": 0}, {"damage": "1d4"}):
        with pytest.raises(Refusal, match="is open ground, and so can have no check or price"):
            load_hazards({"name": "Road", "entries": [{"name": "Pit", "clear": True} | figure]})
