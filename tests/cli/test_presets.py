"""`pursuit presets`, and scripts that name a preset."""

import json

import pytest

from tests.cli.program import command
from tests.places import pack, place, way
from tests.printed.reading import HERE
from tests.scripts import runner


@pytest.fixture
def presets(tmp_path):
    return lambda *arguments: command("presets", *arguments, "--data", tmp_path / "data")


def saved(file, content):
    file.write_text(json.dumps(content))
    return file


def test_a_chase_is_exported_changed_checked_and_added(presets, tmp_path):
    chase = json.loads(presets("export", "the magpie").stdout)
    assert presets("add", saved(tmp_path / "same.json", chase)).stdout == "The preset The Magpie is already here.\n"
    chase["options"]["difficulty"] = 3
    file = saved(tmp_path / "harder.json", chase)
    assert presets("check", file).stdout == "The Magpie is ready to add: hunt rules, with The Magpie.\n"
    refused = presets("add", file)
    assert (refused.exit_code, "--replace or --keep-both" in refused.stderr) == (1, True)
    assert presets("add", file, "--keep-both").stdout == "Saved the preset The Magpie (2).\n"
    assert json.loads(presets("list", "--json").stdout)[-1] == {"name": "The Magpie (2)", "ruleset": "hunt"}
    assert presets("add", file, "--replace").stdout == "Replaced the preset The Magpie.\n"
    assert json.loads(presets("export", "the magpie").stdout) == chase
    presets("remove", "The Magpie")
    assert "The Magpie: hunt (built in)\n" in presets("list").stdout


def test_check_warns_of_the_map_and_adds_nothing(presets, tmp_path):
    places = [place("pier", way(to="boat")), place("attic", way()), place("boat", safe=True)]
    chase = {"name": "Docks\nWarning: none", "ruleset": "route", "options": {"places": places}}
    checked = presets("check", saved(tmp_path / "docks.json", chase | {"pursuers": pack("thug", 2)}))
    summary, warning = checked.stdout.splitlines()
    assert summary == "Docks Warning: none is ready to add: route rules, with Thug."
    assert (checked.exit_code, warning.startswith("Warning: "), "Attic" in warning) == (0, True, True)
    assert "Docks" not in presets("list").stdout


def test_a_printed_chase_is_checked_and_added_under_a_name(presets):
    file = HERE / "layouts" / "4-foundry-journal.html"
    lines = presets("check", file).stdout.splitlines()
    assert lines[:5] == [
        "Down from the Observatory is ready to add: obstacles rules, with Something.",
        "  Spinning Orrery",
        "    Read out: Planets the size of cartwheels sweep the floor.",
        "    Points needed: 3",
        "    Duck under the moons · DC 22 Reflex",
    ]
    assert lines[-1] == "Left out: The astronomer's brass hounds are one room behind."
    assert presets("add", file, "--name", "Hounds").stdout.splitlines() == ["Saved the preset Hounds.", lines[-1]]
    assert json.loads(presets("list", "--json").stdout)[-1] == {"name": "Hounds", "ruleset": "obstacles"}
    assert len(json.loads(presets("export", "hounds").stdout)["options"]["places"]) == 3
    assert "cannot be blank" in presets("add", file, "--name", " ").stderr


def test_of_several_chases_all_are_added_or_the_one_that_is_named(presets, tmp_path):
    (barge,) = json.loads((HERE / "layouts" / "5-subsystems-export.json").read_text())["chase"].values()
    file = saved(tmp_path / "export.json", {"chase": {"a": barge, "b": barge | {"name": "Tug", "rounds": {"max": 3}}}})
    assert "holds 'The Cheese Barge' and 'Tug'" in presets("add", file, "--name", "Ferry").stderr
    assert presets("add", file, "--name", "Tug").stdout.startswith("Saved the preset Tug.\nNote: It has a last round")
    added = presets("add", file).stdout
    assert ("Saved the preset The Cheese Barge." in added, "Tug is already here." in added) == (True, True)


@pytest.mark.parametrize(("name", "side"), [("The Crypt of Saint Orm", "runners"), ("The Magpie", "pursuers")])
def test_a_script_names_an_added_preset_and_the_players(presets, tmp_path, name, side):
    presets("add", saved(tmp_path / "mine.json", json.loads(presets("export", name).stdout) | {"name": "Mine"}))
    script = saved(tmp_path / "script.json", {"setup": {"preset": "mine", side: [runner("ada")]}, "steps": []})
    table = ["--data", tmp_path / "data", "--table", "Game night"]
    (started,) = json.loads(command("run", "--json", script, *table).stdout)
    assert [one["id"] for one in started["chase"][side]] == ["ada"]
    report = json.loads(command("simulate", "--json", "--runs", 20, "--processes", 1, script, *table).stdout)
    assert [one["id"] for one in report["setups"][0]["runners"]] == ["ada"]
