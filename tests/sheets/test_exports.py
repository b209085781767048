import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from pursuit import sheets
from pursuit.cli.data import library_of
from pursuit.cli.sheet import sheet
from pursuit.engine.errors import Refusal
from pursuit.library.shelf import MAPPINGS
from pursuit.sheets.exports import from_export
from tests.sheets.actors import CAIRN, KNOWN, MAPPED, OSE, Actor, effect, game_of


@pytest.mark.parametrize("actor", KNOWN, ids=game_of)
def test_a_system_is_told_by_its_shape(actor):
    assert from_export(actor.export(_stats={"systemId": None})).world["system"] == actor.game


def test_a_system_that_is_named_comes_before_the_shape():
    data = OSE.export(_stats={"systemId": "cairn", "exportSource": {"uuid": "Actor.abc"}}, img="zoe.webp")
    export = from_export(data)
    assert (export.world["system"], export.id, export.name, export.image) == ("cairn", "abc", "Zoë", "zoe.webp")
    assert from_export(data, "ose").world["system"] == "ose"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"{", "not valid JSON"),
        (b"[]", "not an actor"),
        (b'{"name": "Sword", "type": "weapon", "system": {}}', "not an actor"),
        (MAPPED.export(), "looks like none of"),
        (OSE.but({"saves.doom": 12}).export(), "could be Dolmenwood or Old-School Essentials"),
        (OSE.export(items=[7]), "items > number 1 must be a JSON object"),
    ],
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        from_export(data)


@pytest.fixture
def run(tmp_path):
    def run(data, *options):
        (tmp_path / "actor.json").write_bytes(data)
        return CliRunner().invoke(
            sheet, [*options, "--data", str(tmp_path / "data"), str(tmp_path / "actor.json")], catch_exceptions=False
        )

    return run


def test_json_is_a_participant_with_notes(run):
    participant = json.loads(run(CAIRN.export(_id="abc"), "--json", "--setting", "max-equip-slots=12").stdout)
    assert "Constitution is assumed. Cairn has no Constitution, so Strength stands in." in participant.pop("notes")
    assert participant == {
        **{"id": "abc", "name": "Zoë", "speed": 120, "constitution": 12, "hp": 3, "save": 9, "grapple": 0},
        **{"slots": 12, "bonus": 0},
        "skills": {"strength": 2, "constitution": 2, "intelligence": -1, "wisdom": -1, "charisma": -1},
        "items": [
            {"id": "abc:halberd", "name": "Halberd", "slots": 2},
            {"id": "abc:ration", "name": "Ration ×3", "slots": 3, "kind": "food"},
        ],
    }


def test_text_shows_each_number_with_its_source(run):
    told = run(OSE.export(), "--setting", "encumbranceOption=basic", "--setting", "encumberance=true").stdout
    assert "  Speed          60  A movement rate of 120, after basic encumbrance.\n" in told
    assert "  Grapple         5  Attack bonus +2, Strength +2, melee +1.\n" in told
    assert "  2  GP ×250\n" in told
    assert "Note: The setting 'encumberance' is not used." in told


def test_a_bad_setting_or_system_is_refused(run):
    assert "must be NAME=VALUE" in run(OSE.export(), "--setting", "basic").stderr
    with pytest.raises(Refusal, match="no reader for the system 'gurps'"):
        run(OSE.export(), "--system", "gurps")


@pytest.mark.parametrize(
    ("typed", "name"), [("Zoë\n\x07the Swift", "Zoë the Swift"), ("👩\u200d🔬", "👩\u200d🔬"), (None, "Unnamed")]
)
def test_a_name_is_tidied(typed, name):
    assert from_export(OSE.export(name=typed)).name == name


def given_file(name):
    return (Path(__file__).parent / "exports" / f"{name}.json").read_bytes()


@pytest.mark.parametrize(
    ("name", "expected", "note"),
    [
        ("dnd5e-flyer", {"speed": 240}, "It flies"),
        ("ose-flyer", {"speed": 180}, "It flies"),
        ("dnd5e-effects", {"speed": 160, "save": 13, "grapple": 2}, ""),
        ("basicfantasy-move-text", {"speed": 180}, ""),
        ("coc7-character", {"constitution": 11, "hp": 11, "speed": 120}, ""),
    ],
)
def test_files_as_people_have_them(run, name, expected, note):
    participant = json.loads(run(given_file(name), "--json").stdout)
    assert participant.items() >= expected.items()
    assert note in " ".join(participant["notes"])


@pytest.mark.parametrize(
    ("group", "members"),
    [
        (Actor("dnd5e", "group", {"members": [{"actor": "ada"}, {"actor": None}, "ben"]}), ["ada", "ben"]),
        (Actor("dnd5e", "encounter", {"members": [{"uuid": "Actor.x", "quantity": {"value": 2}}]}), ["Actor.x"] * 2),
        (Actor("pf2e", "party", {"details.members": [{"uuid": "Actor.ada"}]}), ["Actor.ada"]),
        (Actor("pf2e", "party", {}), []),
    ],
)
def test_a_group_stands_for_its_members_and_its_file_is_refused(group, members):
    assert sheets.members(*group.sent()) == members
    with pytest.raises(Refusal, match="'Zoë' is a group"):
        from_export(group.export(), group.game)


def test_only_a_group_has_members_and_an_object_is_pointed_out():
    assert sheets.members(*OSE.sent()) is None
    with pytest.raises(Refusal, match="is a group"):
        from_export(given_file("dnd5e-group"))
    assert "not a creature" in Actor("cairn", "container", {}).read().notes[0]


def test_a_system_is_named_in_any_letter_case(run):
    assert json.loads(run(given_file("coc7-character"), "--json", "--system", "coc7").stdout)["constitution"] == 11


def test_a_saved_mapping_serves_an_export(run, tmp_path):
    fields = {"constitution": "system.grit", "hp": "system.life.now", "scale": "percent"}
    with library_of(tmp_path / "data", None) as library:
        library.put(MAPPINGS, {"name": "homebrew", "fields": fields})
    data = MAPPED.but({"grit": 55}).export(_stats={"systemId": "homebrew"}, effects=[effect("system.grit", "10")])
    participant = json.loads(run(data, "--json").stdout)
    assert (participant["constitution"], participant["hp"]) == (13, 9)
