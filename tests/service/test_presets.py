"""Keeping presets and decks whole."""

import pytest

from pursuit.archives.exports import export_table, import_table
from pursuit.library.shelf import DECKS, PRESETS, built_in
from tests.places import DECK, TOWN, hunt, pack, place, route, way
from tests.scripts import do, runner

OLD_TOWN = DECK | {"name": "Old Town"}
ALLEYS = {"name": "Alleys", "ruleset": "route", "options": {"places": TOWN}, "pursuers": pack("ghoul", 2)}


async def presets_of(api):
    return {preset["name"]: preset for preset in (await api.ask("draft", {}))["presets"]}


async def test_a_hunt_is_saved_with_its_quarry_and_starts_with_other_hunters(api):
    setup = hunt("ada")
    await api.ask("preset-save", {"name": "Thief", "setup": setup})
    saved = (await presets_of(api))["Thief"]
    assert (saved["runners"], "pursuers" in saved) == (setup["runners"], False)
    started = await api.send(do("start", setup={"preset": "thief", "pursuers": [runner("ben")]}))
    assert [one["id"] for one in started["view"]["chase"]["pursuers"]] == ["ben"]


async def test_a_preset_is_never_overwritten_unasked(api):
    other = ALLEYS | {"name": "ALLEYS", "pursuers": pack("wolf", 1)}
    sent = [(ALLEYS, "refuse"), (ALLEYS, "refuse"), (other, "refuse"), (other, "keep_both"), (other, "keep_both")]
    replies = [await api.ask("preset-put", {"preset": preset, "if_taken": then}) for preset, then in sent]
    assert [reply.get("code") or reply["message"] for reply in replies] == [
        "Saved the preset Alleys.",
        "The preset Alleys is already here.",
        "name_taken",
        "Saved the preset ALLEYS (2).",
        "The preset ALLEYS (2) is already here.",
    ]
    assert (await presets_of(api))["Alleys"] == ALLEYS
    await api.ask("preset-put", {"preset": other, "if_taken": "replace"})
    assert (await presets_of(api))["ALLEYS"] == other


async def test_a_built_in_one_is_not_hidden_unasked(api):
    preset = await api.ask("preset-put", {"preset": ALLEYS | {"name": "the magpie"}})
    deck = await api.ask("deck-put", {"deck": DECK | {"name": "Forest"}})
    assert preset["message"] == "There is a built-in preset named 'The Magpie'. Replace it, or keep both."
    assert deck["code"] == "name_taken"


@pytest.mark.parametrize("preset", built_in(PRESETS).values(), ids=built_in(PRESETS))
async def test_a_copy_of_a_ready_made_one_can_be_kept(api, preset):
    await api.ask("preset-put", {"preset": preset | {"name": "Mine"}})
    assert (await presets_of(api))["Mine"] == preset | {"name": "Mine"}


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"options": {"places": [place("a", way(to="b"))]}}, "the way 'On' leads off the route"),
        ({"options": {"deck": "moon"}}, "There is no deck named 'moon'"),
        ({"pursuers": pack("ghoul", 1, waits_at="yard")}, "Every pursuer waits ahead"),
        ({"runners": [runner("ada")]}, "runners is the players' side"),
        ({"ruleset": "hunt"}, "runners is missing"),
    ],
)
async def test_a_preset_that_would_not_start_is_refused(api, change, said):
    assert said in (await api.ask("preset-put", {"preset": ALLEYS | change}))["message"]
    assert "Alleys" not in await presets_of(api)


async def test_a_deck_is_offered_and_stays_while_a_preset_needs_it(api):
    async def offered():
        where = (await api.ask("draft", {}))["rulesets"][0]["options"][0]
        return "Old Town" in [choice["value"] for choice in where["choices"]]

    assert (await api.ask("deck-put", {"deck": OLD_TOWN | {"places": []}}))["field"]["path"] == ["places"]
    await api.ask("deck-put", {"deck": OLD_TOWN})
    assert await offered()
    await api.ask("preset-save", {"name": "Lanes", "setup": route(deck="old town")})
    assert "is used by these presets: Lanes." in (await api.ask("deck-remove", {"name": "Old Town"}))["message"]
    await api.ask("preset-remove", {"name": "Lanes"})
    await api.ask("deck-remove", {"name": "Old Town"})
    assert not await offered()


def test_a_deck_moves_with_its_table(host, tmp_path):
    table_id = host.home_table()
    host.library(table_id).put(DECKS, OLD_TOWN)
    export_table(host, table_id, tmp_path / "table.pursuit")
    assert host.library(import_table(host, tmp_path / "table.pursuit")).get(DECKS, "old town") == OLD_TOWN
