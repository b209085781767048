"""The editor's operations."""

import pytest

from pursuit.kit.places.fields import WaySchema
from tests.scripts import do

KINDS = ["presets", "decks", "hazards"]


async def save(api, kind, entry, revision=None, **more):
    return await api.ask("prepare-save", {"kind": kind, "entry": entry, "revision": revision} | more)


async def own(api, kind):
    return [each["name"] for each in (await api.ask("prepare", {}))["listed"][kind] if each["own"]]


@pytest.fixture
async def blanks(api):
    return (await api.ask("prepare", {}))["blanks"]


@pytest.mark.parametrize("kind", KINDS)
async def test_saving_replaces_only_the_revision_that_was_opened(api, blanks, kind):
    blank = blanks[kind]
    first = (await save(api, kind, blank))["revision"]
    assert await api.ask("prepare-open", {"kind": kind, "name": blank["name"]}) == {"entry": blank, "revision": first}

    second = (await save(api, kind, blank | {"name": blank["name"].upper()}, first))["revision"]
    assert await own(api, kind) == [blank["name"].upper()]
    listed = "entries" if kind == "hazards" else "places" if kind == "decks" else "pursuers"
    mine = blank | {listed: [blank[listed][0] | {"name": "Mine"}]}
    late = await save(api, kind, mine, first)
    assert late["revision"] is None
    assert "changed somewhere else" in late["message"]
    assert "already has a different" in (await save(api, kind, mine))["message"]

    await save(api, kind, mine, first, if_taken="keep_both")
    await save(api, kind, blank | {"name": "Renamed"}, second)
    assert await own(api, kind) == [f"{blank['name']} (2)", "Renamed"]


async def test_a_renamed_deck_stays_for_the_chases_that_name_it(api, blanks):
    deck, chase = blanks["decks"], blanks["presets"]
    revision = (await save(api, "decks", deck))["revision"]
    chase["options"]["deck"] = deck["name"]
    assert (await save(api, "presets", chase))["revision"]
    saved = await save(api, "decks", deck | {"name": "Sewers"}, revision)
    assert saved["message"] == "Saved as Sewers. New deck stays too, for New chase."
    assert await own(api, "decks") == ["New deck", "Sewers"]


async def test_a_half_finished_chase_is_told_where_and_keeps_the_stakes_that_can_be_read(api, blanks):
    ways = blanks["presets"]["options"]["places"][0]["ways"]
    ways[0]["dc"], ways[1]["failure"]["damage"] = "12o", "lots"
    checked = await api.ask("prepare-check", {"kind": "presets", "entry": blanks["presets"], "ways": ways})
    assert checked["field"]["path"] == ["options", "places", 0, "ways", 0, "dc"]
    assert checked["stakes"] == ["+1 pace, or −2.", "", "No roll. −1 pace."]
    assert (await save(api, "presets", blanks["presets"]))["field"] == checked["field"]
    assert await own(api, "presets") == []


async def test_the_first_stakes_are_those_of_a_way_that_names_none(api):
    way, stakes = {"id": "on", "name": "On"}, (await api.ask("prepare", {}))["places"]["route"]["stakes"]
    loaded = [WaySchema().load(way | each["check"]) for each in stakes]
    assert loaded[0] == WaySchema().load(way)
    assert len(set(loaded)) == len(stakes)


@pytest.mark.parametrize("junk", [None, 7, "x", [7], [{}], {"damage": []}])
async def test_a_half_typed_obstacle_is_still_outlined(api, junk):
    ways = [{"name": "Climb", "dc": "1o", "skills": junk, "failure": junk}, junk]
    places = [{"name": "Gate", "ways": ways}, {"ways": junk, "points": junk}, junk]
    entry = {"ruleset": "obstacles", "options": {"places": places}}
    checked = await api.ask("prepare-check", {"kind": "presets", "entry": entry})
    assert checked["outlines"][0][1].startswith("Climb · DC 1o")
    assert (len(checked["outlines"]), bool(checked["problem"])) == (3, True)


async def test_odds_are_offered_for_the_last_party_rested_and_unhurt(api):
    (sample,) = (await api.ask("prepare", {}))["parties"]
    assert "Save your own party" in sample["note"]
    await api.ask("party-save", {"name": "Fridays", "setup": {"runners": [{"id": "cy", "name": "Cy"}]}})
    await api.start({"id": "ada", "name": "Ada", "hp": 9, "constitution": 14})
    await api.send(do("set", "ada", changes={"hp": 2, "stamina": 1}))
    await api.send(do("end"))
    parties = (await api.ask("prepare", {}))["parties"]
    assert [each["label"] for each in parties] == ["Your last party", "Fridays", "Sample party"]
    assert [(one["hp"], one["stamina"]) for one in parties[0]["members"]] == [(9, 14)]
