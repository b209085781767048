"""What a table remembers of its characters, and what its forms and recaps say of them."""

import re
from datetime import date

import pytest

from pursuit.characters.roster import MAX_CHASES
from pursuit.library.shelf import PARTIES
from tests.places import DECK, route
from tests.scripts import do, runner, setup
from tests.service.tab import Tab
from tests.sheets.actors import OSE

ITEMS = [{"id": name.lower(), "name": name} for name in ("Idol", "Rope", "Lamp")]


async def form(api):
    """Ada's row in the start form, and what is said under it."""
    draft = await api.ask("draft", {})
    ada = next(one for one in draft["characters"] if one["id"] == "ada")
    return ada, [lack["text"] for lack in draft["conditions"].get("ada", {}).get("lacks", ())]


async def chase(api, ada, *steps, **options):
    await api.send(do("start", setup=setup(ada, **options)))
    for step in (*steps, do("end")):
        assert "code" not in await api.send(step)
    return await form(api)


def hurt(hp):
    return do("set", "ada", changes={"hp": hp})


def names(items):
    return [item["name"] for item in items]


async def save(api, name, *runners):
    await api.ask("party-save", {"name": name, "setup": {"runners": runners}})


async def party(api, name):
    return next(one["runners"] for one in (await api.ask("draft", {}))["parties"] if one["name"] == name)


async def test_full_hit_points_outlast_wounds_a_partial_heal_and_saving_until_they_are_typed_over(api):
    ada, said = await chase(api, runner("ada", hp=7), hurt(2))
    await save(api, "Fridays", ada)
    assert await form(api) == (ada, said) == (ada | {"hp": 2, "max_hp": 7}, ["2/7 hp"])
    assert (await chase(api, ada | {"hp": 4}))[1] == ["4/7 hp"]
    assert (await chase(api, runner("ada", hp=5)))[1] == ["5/7 hp"]
    await save(api, "Fridays", ada | {"hp": 6, "max_hp": 12})
    assert (await form(api))[1] == ["6/12 hp"]
    assert await party(api, "Fridays") == await party(api, "Fridays (before)") == [(await form(api))[0]]
    assert (await chase(api, ada, do("set", "ada", changes={"max_hp": 3})))[1] == ["2/3 hp"]


async def test_dropped_gear_stays_dropped_in_every_party_and_through_rules_that_ignore_it(api):
    await save(api, "Fridays", runner("ada", items=ITEMS))
    ada, _ = await chase(api, runner("ada", items=ITEMS), do("drop", "ada", items=["idol"]), ruleset="slots")
    ada, _ = await chase(api, {"id": "ada", "name": "Ada"}, ruleset="rolloff")
    ada, said = await chase(api, ada, do("drop", "ada", items=["lamp"]), hurt(1), ruleset="route")
    assert (names(ada["items"]), said) == (["Rope"], ["1/6 hp", "Left behind: Idol and Lamp"])
    assert await party(api, "Fridays") == [ada]
    await api.ask("character-restore", {"who": "ada", "field": "hp"})
    assert await form(api) == (ada | {"hp": 6}, ["Left behind: Idol and Lamp"])
    await api.ask("character-restore", {"who": "ada", "field": "items"})
    ada, said = await form(api)
    assert (names(ada["items"]), said) == (["Rope", "Idol", "Lamp"], [])


async def test_restoring_stands_through_a_rest_and_gives_way_to_a_chase_that_is_played_on(api):
    await chase(api, runner("ada", hp=7, stamina=1), hurt(2))
    await api.ask("character-restore", {"who": "ada", "field": "hp"})
    await api.send(do("sleep"))
    assert (await form(api))[1] == []
    for command in (do("undo"), do("undo"), hurt(1)):
        await api.send(command)
    assert (await api.ask("character-restore", {"who": "ada", "field": "hp"}))["code"] == "chase_running"
    assert (await api.ask("character-restore", {"who": "zed", "field": "hp"}))["code"] == "unknown_participant"
    await api.send(do("end"))
    assert (await form(api))[1] == ["1/7 hp"]


async def test_undoing_a_chase_takes_its_wounds_back_though_the_party_was_saved_after_it(api):
    await save(api, "Fridays", (await chase(api, runner("ada", hp=7), hurt(2)))[0])
    for _ in range(3):
        await api.send(do("undo"))
    assert [(one["hp"], one["max_hp"]) for one in await party(api, "Fridays")] == [(7, 7)]


@pytest.mark.parametrize("late", [False, True], ids=["taken out", "joined late"])
async def test_someone_who_is_in_only_part_of_a_chase_keeps_what_it_did_to_them(api, late):
    ada = runner("ada", hp=7, stamina=0, items=ITEMS)
    await api.send(do("start", setup=route("ben", *[ada] * (not late))))
    steps = [do("drop", "ada", items=["idol"]), do("take", "ada", {"run:ada": 20, "save:ada": 1}, way="crowd")]
    for step in [do("join", runner=ada), *steps] if late else [*steps, do("remove", "ada")]:
        assert "seq" in await api.send(step)
    await api.send(do("end"))
    assert (await form(api))[1] == ["6/7 hp", "Left behind: Idol"]


async def test_a_partys_member_who_sits_out_many_chases_is_as_their_last_left_them(api):
    await save(api, "Fridays", runner("ada", hp=7, items=ITEMS))
    await chase(api, runner("ada", hp=7, items=ITEMS), hurt(2), do("drop", "ada", items=["idol"]), ruleset="route")
    for _ in range(MAX_CHASES + 1):
        ada, said = await chase(api, runner("ben"))
    assert (names(ada["items"]), said) == (["Rope", "Lamp"], ["2/7 hp"])


async def test_a_party_that_release_0_2_0_saved_keeps_its_numbers_and_its_own_people(api, host):
    wren = runner("sample-ada", name="Wren", hp=9)
    await chase(api, runner("ada", hp=7, items=ITEMS), hurt(2), do("drop", "ada", items=["idol"]), ruleset="route")
    await chase(api, wren)
    for name, members in {
        "One": [runner("ada", hp=10, speed=60, items=ITEMS), wren],
        "Two": [wren | {"name": "Grog"}],
    }.items():
        host.library(api.id).put(PARTIES, {"name": name, "runners": members})
    (ada, first), (second,), (third, *_) = [await party(api, name) for name in ("One", "Two", "Sample party")]
    assert (ada["hp"], ada["max_hp"], ada["speed"], names(ada["items"])) == (2, 10, 60, ["Rope", "Lamp"])
    assert [one["name"] for one in (first, second, third)] == ["Wren", "Grog", "Ada"]
    assert (first["id"], len({first["id"], second["id"], third["id"]}), len(third["items"])) == ("sample-ada", 3, 4)


async def test_add_someone_offers_this_worlds_characters_from_their_sheets_with_the_stamina_that_they_have(api):
    async def offered(**body):
        buttons = (await api.ask("panel", {"name": "join"} | body))["buttons"]
        return {one["name"]: one for button in buttons if "name" in (one := button["command"].get("runner", {}))}

    for world, who in (("here", "ada"), ("there", "bo")):
        await api.start(runner(who, ref=f"Actor.{who}", stamina=3), f"{who}'s mule")
        await api.ask("cards", {"world": world})
        await api.send(do("end"))
    await api.start("cy")
    await api.ask("cards", {"world": "here"})
    tab = Tab(api, ada=OSE)
    ada = {
        "id": "ada",
        "actor": "ada",
        "ref": "Actor.ada",
        "name": "Ada",
        "player_owned": True,
        "sheet": tab.sheet("ada"),
    }
    in_foundry = await offered(world=tab.facts() | {"id": "here"}, party=[ada])
    assert in_foundry.keys() == (await offered()).keys() == {"Ada", "Ada'S Mule"}
    assert [in_foundry["Ada"][field] for field in ("ref", "hp", "stamina")] == ["Actor.ada", 7, 3]


async def test_an_ambush_can_be_added_moved_and_sent_after_them(api):
    def post(answer):
        return next((one["status"], one["place"]) for one in answer["view"]["chase"]["pursuers"] if one["id"] == "imp")

    async def waits_at(name, **body):
        boxes = [
            box for button in (await api.ask("panel", {"name": name} | body))["buttons"] for box in button["inputs"]
        ]
        return [[each["label"] for each in box["choices"]] for box in boxes if box["path"][-1] == "waits_at"]

    await api.send(do("start", setup=route()))
    places = ["Nowhere", "Market", "Fork", "Yard", "Cellar", "Temple"]
    assert await waits_at("join") == await waits_at("set") == [places]
    assert await waits_at("join", secrets=False) == []
    assert post(await api.send(do("join", pursuer={"id": "imp", "name": "Imp", "waits_at": "yard"}))) == (
        "waiting",
        "yard",
    )
    assert post(await api.send(do("set", "imp", changes={"waits_at": "fork"}))) == ("waiting", "fork")
    assert "Imp" not in str(await api.ask(key=api.overlay))
    assert (await api.send(do("set", "imp", changes={"waits_at": "moon"})))["code"] == "invalid"
    assert post(await api.send(do("set", "imp", changes={"waits_at": None}))) == ("chasing", "market")


@pytest.mark.parametrize(
    ("kind", "name"), [("hazards", "omens"), ("hazards", "Forest"), ("deck", "lanes"), ("deck", "city")]
)
async def test_a_deck_or_hazard_table_cannot_be_deleted_from_under_a_preset(api, kind, name):
    if kind == "deck":
        await api.ask("deck-put", {"deck": DECK | {"name": name}, "if_taken": "replace"})
    else:
        await api.ask("hazards-save", {"name": name, "entries": [{"name": "Bats"}], "replace": True})
    await api.ask(
        "preset-save", {"name": "Mine", "setup": setup(ruleset="route" if kind == "deck" else "paces", **{kind: name})}
    )
    assert "is used by these presets: Mine." in (await api.ask(f"{kind}-remove", {"name": name}))["message"]
    await api.ask("preset-remove", {"name": "Mine"})
    assert (await api.ask(f"{kind}-remove", {"name": name}))["message"].startswith("Deleted")


async def test_the_rules_last_used_are_remembered_for_tokens_too(api):
    await chase(api, runner("ada"), ruleset="slots")
    for body in ({}, {"party": [{"id": "ada", "ref": "Actor.ada", "name": "Ada"}]}):
        assert (await api.ask("draft", body))["setup"]["ruleset"] == "slots"


async def test_a_refusal_gives_the_field_at_fault_as_data(api):
    refused = await api.send(do("start", setup=setup("ada", {"id": "nameless"})))
    assert refused["field"] == {"path": ["runners", 1, "name"], "problem": "is missing"}


async def test_recaps_have_a_date_their_rules_their_own_file_names_and_damage_from_being_gassed(api):
    recaps, before = [], date.today()
    for _ in range(2):
        await chase(api, runner("ada", stamina=0), do("run", "ada", {"run:ada": 12, "save:ada": 1}), gap=4)
        recaps.append((await api.ask("recap", {}))["file"])
    assert recaps[0]["name"] != recaps[1]["name"]
    assert recaps[0]["name"].startswith((f"recap-{before}", f"recap-{date.today()}"))
    assert re.search(r"Played on \d+ \w+ \d{4} at \d\d:\d\d \(Paces", recaps[0]["text"])
    assert "Ada has no breath left, and takes 1 damage." in recaps[0]["text"]


async def test_a_pack_joins_in_one_step_and_only_against_the_players(api):
    await api.start()
    rat = {"id": "rat", "name": "Rat"}
    chase = (await api.send(do("join", pursuer=rat, count=3)))["view"]["chase"]
    assert [one["id"] for one in chase["pursuers"]] == ["it", "rat", "rat#2", "rat#3"]
    assert (await api.send(do("join", runner=rat | {"id": "pet"}, count=2)))["code"] == "invalid"
    assert (await api.send(do("join", pursuer=rat | {"id": "more"}, count=100)))["code"] == "over_limit"


@pytest.mark.parametrize("last", [do("end"), do("remove", "ada")], ids=["to the end", "taken out"])
async def test_the_rerolls_that_are_left_carry_over_through_rules_that_ignore_them(api, last):
    await api.send(do("start", setup=route("ben", runner("ada", rerolls=3))))
    for step in (do("take", "ada", 1, way="crowd"), do("reroll", "ada", 20), last):
        assert "seq" in await api.send(step)
    await api.send(do("end"))
    ada, _ = await chase(api, {"id": "ada", "name": "Ada"}, ruleset="rolloff")
    assert ada["rerolls"] == 2
