import json

import pytest
from click.testing import CliRunner

from pursuit import sheets
from pursuit.cli.sheet import sheet
from pursuit.rules.errors import Refusal
from tests.sheets.actors import CAIRN, KNOWN, MAPPED, OSE, game_of


@pytest.mark.parametrize("actor", KNOWN, ids=game_of)
def test_a_system_is_told_by_its_shape(actor):
    assert sheets.from_export(actor.export(_stats={"systemId": None})).world["system"] == actor.game


def test_a_system_that_is_named_comes_before_the_shape():
    data = OSE.export(_stats={"systemId": "cairn", "exportSource": {"uuid": "Actor.abc"}}, img="zoe.webp")
    export = sheets.from_export(data)
    assert (export.world["system"], export.id, export.name, export.image) == ("cairn", "abc", "Zoë", "zoe.webp")
    assert sheets.from_export(data, "ose").world["system"] == "ose"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"{", "not valid JSON"),
        (b"[]", "not an actor"),
        (b'{"name": "Sword", "type": "weapon", "system": {}}', "not an actor"),
        (MAPPED.export(), "looks like none of"),
        (OSE.but({"saves.doom": 12}).export(), "could be ose or dolmenwood"),
        (OSE.export(items=[7]), "items > number 1 must be a JSON object"),
    ],
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        sheets.from_export(data)


@pytest.fixture
def run(tmp_path):
    def run(data, *options):
        (tmp_path / "actor.json").write_bytes(data)
        return CliRunner().invoke(sheet, [*options, str(tmp_path / "actor.json")], catch_exceptions=False)

    return run


def test_json_is_a_participant_with_notes(run):
    participant = json.loads(run(CAIRN.export(_id="abc"), "--json", "--setting", "max-equip-slots=12").stdout)
    assert "Constitution is assumed. Cairn has no Constitution, so Strength stands in." in participant.pop("notes")
    assert participant == {
        **{"id": "abc", "name": "Zoë", "speed": 120, "constitution": 12, "hp": 3, "save": 9, "grapple": 0},
        **{"slots": 12, "bonus": 0},
        "items": [
            {"id": "abc:halberd", "name": "Halberd", "slots": 2},
            {"id": "abc:ration", "name": "Ration ×3", "slots": 3},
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
    assert sheets.from_export(OSE.export(name=typed)).name == name
