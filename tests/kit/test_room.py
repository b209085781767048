"""What the kit gives a ruleset that is unlike the built-in ones."""

from dataclasses import dataclass

import pytest

from pursuit import kit
from pursuit.kit.checks import Check, Degree
from pursuit.registry import RULESETS
from tests.conformance import test_conformance as conformance
from tests.kit import wagon
from tests.scripts import do, play, refusal
from tests.service.tab import Tab
from tests.sheets.actors import DND5E, OSE, Actor

WOLF = {"id": "wolf", "name": "Wolf", "build": 3}


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    monkeypatch.setitem(RULESETS, "wagon", wagon.SPEC)


def setup(ruleset="wagon", places=None, **ada):
    runners = [{"id": "ada", "name": "Ada", **ada}, {"id": "ben", "name": "Ben"}]
    return {"ruleset": ruleset, "options": {"places": places} if places else {}, "runners": runners, "pursuers": [WOLF]}


def obstacle(name):
    return {"id": name, "name": name, "points": 1, "ways": [{"id": "go", "name": "Go", "skills": ["drive"]}]}


def standings(played):
    return [row["standing"] for row in played.card["rows"]]


def test_it_keeps_the_promises_that_every_ruleset_does():
    conformance.test_the_sample_plays_to_its_end(wagon.SPEC)
    conformance.test_whatever_is_offered_is_accepted_and_all_else_is_refused_before_any_roll(wagon.SPEC)
    conformance.test_a_restart_and_an_undo_restore_everything(wagon.SPEC, 0)


def test_its_own_numbers_are_given_changed_joined_with_and_kept_through_a_correction():
    cleo = {"id": "cleo", "name": "Cleo", "build": -1}
    steps = [do("drive", "ada", 2), do("set", "ben", changes={"build": 4}), do("join", runner=cleo)]
    played = play(setup(build=7), *steps, do("amend", step=2, dice={"run:ada": 5}))
    assert standings(played) == ["Build 7", "Build 4", "Build -1"]
    assert "A change for Ben: build 4." in played.story
    assert played.card["track"]["meter"] == {"label": "Points", "value": 1, "max": 4}


def test_its_own_ranges_hold_under_its_own_rules_alone():
    skilled = setup(places=[obstacle("Ford")], skills={"Drive": 110})
    assert play(skilled, do("drive", "ada", 2)).events[-4]["rolls"][0]["total"] == 112
    for bad, problem in [
        (setup(build=21), "runners > number 1 ('Ada') > build must be a whole number from -2 to 20"),
        (setup(biuld=1), "biuld is not a known field"),
        (setup("paces", skills={"drive": 110}), "skills must be a whole number from -100 to 100"),
    ]:
        assert problem in refusal(setup(), do("end"), do("start", setup=bad)).for_author


async def test_a_character_takes_its_numbers_to_other_rules_and_into_a_party(api):
    assert "seq" in await api.send(do("start", setup=setup("paces", build=7)))
    await api.send(do("end"))
    saved = await api.ask("party-save", {"name": "Crew", "setup": setup(build=7, skills={"drive": 110})})
    assert saved["message"] == "Saved the party Crew."
    assert "Ada: Build must be" in (await api.ask("party-save", {"name": "Bad", "setup": setup(build=99)}))["message"]
    draft = await api.ask("draft", {})
    assert draft["parties"][-1]["runners"][0]["build"] == 7
    (form,) = [each for each in draft["rulesets"] if each["name"] == "wagon"]
    assert [(box["label"], box["value"]) for box in form["runners"][1:3]] == [("Build", 0), ("Feet", 30)]


def test_a_spec_that_would_lose_its_numbers_in_a_restart_is_not_loaded():
    @dataclass(frozen=True, kw_only=True)
    class Forgetful(wagon.Wagon):
        chase_type = kit.TurnChase

    class Misspelt(kit.Schema):
        biuld = kit.whole(0, 1)

    with pytest.raises(TypeError, match=r"must declare `pursuers: tuple\[Rider"):
        kit.replace(wagon.SPEC, rules=Forgetful)
    with pytest.raises(TypeError, match="has no field biuld"):
        kit.replace(wagon.SPEC, participant=Misspelt)


@pytest.mark.parametrize(
    ("face", "bonus", "degree"),
    [
        (15, 10, 2),
        (14, 10, 1),
        (15, 0, 1),
        (14, 0, 0),
        (6, 0, 0),
        (5, 0, -1),
        (20, -6, 1),
        (20, 5, 2),
        (1, 14, 0),
        (1, 0, -1),
    ],
)
def test_a_check_has_four_degrees_and_a_natural_moves_it_one(face, bonus, degree):
    roll = Check(name="Leap", dc=15).make("ada", bonus, kit.Play(kit.Dice({"run:ada": [face]})))
    assert roll.degree() is Degree(degree)
    assert (roll.degree(naturals=False) >= Degree.SUCCESS) == (not roll.shortfall)


def test_where_order_matters_each_turn_meets_what_the_last_one_left():
    places = [obstacle("Ford"), obstacle("Gate"), obstacle("Hill")]
    played = play(setup(places=places), do("advance", dice={"run:ada": 15, "run:ben": 15}))
    assert played.story == ["Ada gains 1 at Ford.", "Ben gains 1 at Gate."]
    rules = wagon.Wagon()
    chase, _ = rules.start([wagon.Rider(id=who, name=who) for who in "ab"], [wagon.Rider(**WOLF)], kit.Dice())
    assert kit.Solver(rules).alone(chase, chase.runners[0])[1] == chase


@pytest.mark.parametrize("read", [Actor.read, Actor.read_export])
def test_a_reader_gives_the_games_own_values_beside_the_converted_ones(read, monkeypatch):
    fields = read(DND5E.but({"abilities.wis.value": 14, "skills.prc.bonuses.passive": "3"})).fields
    assert (fields["speed"], fields["walk"]) == (100, 25)
    if read is Actor.read_export:
        assert fields["passive_perception"] == 15
    else:
        assert read(DND5E.but(derived={"skills.prc.passive": 17})).fields["passive_perception"] == 17
        wild = read(DND5E.but(derived={"skills.prc.passive": 70}))
        assert "passive_perception" not in wild.fields
        assert "The sheet gives 70 for passive_perception" in wild.notes[-1]
    monkeypatch.delitem(RULESETS, "wagon")
    assert "passive_perception" not in read(DND5E.but({"abilities.wis.value": 14})).fields


async def test_what_the_other_side_loses_reaches_its_sheet_and_an_undo_gives_it_back(api):
    tab = Tab(api, ada=OSE, wolf=OSE)
    ada, wolf = (await tab.draft())["setup"]["runners"]
    assert "seq" in await api.send(do("start", setup={"ruleset": "wagon", "runners": [ada], "pursuers": [wolf]}))
    assert await tab.play(do("shoot", "ada", {"damage:ada": 3})) == ["Wolf takes 3 damage."]
    assert await tab.sync(apply=True) == []
    assert [one["hp.value"] for one in tab.actors.values()] == [ada["hp"], wolf["hp"] - 3]
    assert [one["id"] for one in (await api.ask("draft", {}))["characters"]] == ["ada"]
    assert await tab.play(do("undo")) == ["Wolf gets back 3 hp."]


async def test_the_editor_asks_the_ruleset_about_its_ways(api):
    forms = (await api.ask("prepare", {}))["places"]
    assert list(forms) == ["route", "hunt", "obstacles", "wagon"]
    assert "paces" not in str(forms["wagon"]).lower()
    entry = {"name": "Run", "ruleset": "wagon", "options": {"places": [obstacle("Ford")]}, "pursuers": [WOLF]}
    checked = await api.ask("prepare-check", {"kind": "presets", "entry": entry, "ways": [{"points": 2}]})
    assert (checked["problem"], checked["stakes"]) == ("", ["Worth 2."])
