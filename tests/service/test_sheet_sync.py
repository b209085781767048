"""Chases and sheets together, through the operations that the Foundry module calls."""

import pytest

from pursuit.library.shelf import ACCOUNTS
from pursuit.tables.worlds import claim
from tests.scripts import do
from tests.service.tab import Tab
from tests.sheets.actors import DND5E, KNAVE2E, OSE, SHADOWDARK, Actor, item

FALL = do("sprint", "ada", 1)


def drop(*keys):
    return do("drop", "ada", items=[f"ada:{key}" for key in keys])


async def test_new_loot_is_kept_and_can_be_dropped_in_its_turn(api):
    tab = Tab(api, ada=DND5E.but({"currency.gp": 2}, items=[item("Dagger", "weapon", {"weight.value": 1})]))
    await tab.start("slots")
    assert await tab.play(drop("light-treasure", "dagger")) == ["Ada leaves Dagger and 2 gp."]
    sword = item("Sword", "weapon", {"weight.value": 3})
    assert await tab.edit({"currency.gp": 302}, [sword]) == ["Ada leaves Dagger and 2 gp."]
    assert {"Coins ×300", "Sword"} < {one["name"] for one in (await tab.runner())["items"]}
    assert await tab.sync(apply=True) == []
    assert (tab.first["currency.gp"], "sword" in tab.first.items, "dagger" in tab.first.items) == (300, True, False)
    assert await tab.play(drop("light-treasure")) == ["Ada leaves 300 gp."]
    assert await tab.play(do("undo"), do("undo")) == ["Ada gets back 2 gp and Dagger."]
    assert {"Coins ×302", "Sword", "Dagger"} < {one["name"] for one in (await tab.runner())["items"]}


async def test_only_what_was_typed_is_remembered_until_the_guess_is_typed_back(api):
    async def save_after(typed=None):
        draft = await tab.draft()
        draft["setup"]["runners"][0] |= typed or {}
        await tab.start(draft=draft)
        await tab.play(do("end"))
        await tab.edit({"abilities.con.value": 18})
        draft = await tab.draft()
        return draft["setup"]["runners"][0]["save"], draft["sources"]["ada"]["save"]["assumed"]

    tab = Tab(api, ada=DND5E)
    assert await save_after() == (8, True)
    assert await save_after({"save": 12}) == (12, False)
    assert await save_after() == (12, False)
    assert await save_after({"save": 8}) == (8, True)


async def test_a_sheet_that_changes_while_the_dialog_is_open_reaches_the_chase(api):
    tab = Tab(api, ada=OSE)
    draft = await tab.draft()
    draft["setup"]["runners"][0]["speed"] = 90
    await tab.edit({"hp.value": 3, "scores.con.value": 9})
    await tab.start(draft=draft)
    ada = await tab.runner()
    assert (ada["hp"], ada["constitution"], ada["speed"]) == (3, 9, 90)


async def test_an_earlier_chase_stays_owed_in_any_scene_and_the_next_allows_for_it(api):
    tab = Tab(api, ada=SHADOWDARK)
    await tab.start()
    await tab.play(FALL, do("end"))
    await tab.start("slots")
    await tab.play(drop("plate"), do("end"))
    tab.scene = "two"
    draft = await tab.draft()
    assert "have not been applied" in draft["notes"][-1]
    assert "Plate" not in [one["name"] for one in draft["setup"]["runners"][0]["items"]]
    await tab.start(draft=draft)
    assert await tab.play(FALL) == ["Ada takes 1 damage.", "Ada leaves Plate.", "Ada takes 1 damage."]
    assert [each["dismissible"] for each in (await tab.ask())["chases"]] == [True, True, False]
    seq = await tab.seq()
    assert await tab.sync(apply=True) == []
    assert (tab.first["attributes.hp.value"], (await tab.runner())["hp"], await tab.seq()) == (3, 3, seq)
    assert len((await api.ask("sheet-wants", {"system": "shadowdark"}))["cast"]) == 1


async def test_a_dismissed_chase_is_never_written_and_the_next_gets_its_hit_points_back(api):
    tab = Tab(api, ada=SHADOWDARK)
    await tab.start()
    await tab.play(FALL, do("end"))
    await tab.start()
    assert (await tab.runner())["hp"] == 4
    assert await tab.sync(dismiss=(await tab.ask())["chases"][0]["id"]) == []
    assert await tab.sync(apply=True) == []
    assert (tab.first["attributes.hp.value"], (await tab.runner())["hp"]) == (5, 5)


async def test_a_dismissed_chase_is_owed_again_if_it_is_played_on(api):
    tab = Tab(api, ada=SHADOWDARK)
    await tab.start()
    await tab.play(FALL, do("end"))
    await tab.sync(dismiss=(await tab.ask())["chases"][0]["id"])
    assert await tab.sync() == []
    assert await tab.play(do("undo")) == ["Ada takes 1 damage."]


@pytest.mark.parametrize("actor", [OSE, KNAVE2E, DND5E], ids=["ose", "knave2e", "dnd5e"])
async def test_the_leading_tab_takes_no_step_of_another_tabs_writes_for_a_change(api, actor):
    tab = Tab(api, ada=actor)
    await tab.start("slots")
    everything = do("drop", "ada", items=[one["id"] for one in (await tab.runner())["items"]])
    for command in (everything, do("undo")):
        await tab.play(command)
        seq = await tab.seq()
        for _ in tab.moves("ada", [write["steps"] for write in (await tab.ask(lead=False, apply=True))["writes"]]):
            await tab.ask()
        assert (await tab.sync(), await tab.seq()) == ([], seq)


@pytest.mark.parametrize("applied", [False, True])
async def test_a_wound_from_the_sheet_outlasts_a_correction_and_an_undo(api, applied):
    async def hit_points():
        await tab.sync(apply=True)
        return (await tab.runner())["hp"], tab.first["hp.value"]

    tab = Tab(api, ada=OSE.but({"movement.base": 240}), ben=OSE)
    await tab.start()
    await tab.play(FALL)
    await tab.sync(apply=applied)
    await tab.edit({"hp.value": tab.first["hp.value"] - 2})
    assert (await tab.runner())["hp"] == 4
    undo = (await api.ask())["view"]["desk"]["buttons"][-1]
    assert undo["note"] == "Ada: sprint"
    await tab.play(do("amend", dice={"run:ada": 15}, step=2))
    assert await hit_points() == (5, 5)
    await tab.play(do("undo"))
    assert await hit_points() == (4, 4)
    await tab.play(do("undo"))
    assert await hit_points() == (5, 5)
    await tab.play(do("undo"))
    assert (await api.ask())["view"]["chase"] is None


async def test_a_slip_on_a_sheet_that_ends_the_chase_is_undone_alone(api):
    tab = Tab(api, ada=OSE)
    await tab.start()
    await tab.play(do("run", "ada", 15))
    await tab.edit({"hp.value": 0})
    assert (await tab.runner())["status"] == "down"
    await tab.play(do("undo"))
    await tab.edit({"hp.value": 7})
    chase = (await api.ask())["view"]["chase"]
    assert (chase["round"], chase["runners"][0]["hp"]) == (2, 7)


async def test_an_undone_chase_is_given_back_only_in_its_own_world(api, host):
    tab = Tab(api, ada=OSE.but({"hp.value": 5}))
    tab.ledgers["ada"] = '{"version":1,"chases":{"gone":{"hits":[["hp.value",2,7]]}}}'
    account = {"chase": "gone", "started": 1, "id": "ada", "ref": "Actor.ada", "name": "Ada"}
    host.library(api.id).put(ACCOUNTS, {"name": "sheets", "written": [account]})
    claim(host.library(api.id), "gone", "world")
    assert (await tab.ask(world=tab.facts() | {"id": "copy"}))["owed"] == []
    assert await tab.sync() == ["Ada gets back 2 hp."]
    assert (await tab.sync(apply=True), tab.first["hp.value"]) == ([], 7)


@pytest.mark.parametrize("ruleset", ["route", "hunt"])
async def test_damage_drops_and_stunts_on_a_route_or_a_hunt_reach_the_players_sheets(api, ruleset):
    tab = Tab(api, ada=SHADOWDARK)
    await tab.start(ruleset)
    stunt = {"name": "Pin its cloak", "dc": None, "success": {}, "item": "ada:arrows"}
    owed = await tab.play(
        do("take", "ada", 18, way="leap"),
        drop("gems"),
        do("accept", "ada"),
        do("offer", "ada", stunt=stunt),
        do("attempt", "ada"),
    )
    assert owed == ["Ada takes 2 damage.", "Ada uses up Arrows.", "Ada leaves Ruby and Opal."]
    assert await tab.sync(apply=True) == []
    assert (tab.first["attributes.hp.value"], tab.first.items["arrows"]["system"]["quantity"]) == (3, 24)
    assert sorted(one["name"] for one in tab.items.values()) == ["Opal", "Ruby"]
    await tab.edit({"attributes.hp.value": 2})
    (ada,) = (await api.ask())["view"]["chase"]["pursuers" if ruleset == "hunt" else "runners"]
    assert (ada["hp"], "Arrows ×24" in [one["name"] for one in ada["items"]]) == (2, True)


@pytest.mark.parametrize("ruleset", ["slots", "route"])
async def test_a_dragged_friends_things_are_marked_and_come_off_their_sheet_and_armour_stays_on(api, ruleset):
    plate = item("Plate", "Armor", {"slots.slots_used": 3}, equipped=True)
    idol = item("Idol", "Basic", {"slots.slots_used": 4})
    bare = Actor("shadowdark", "Player", {"attributes.hp.value": 5, "abilities.con.value": 10})
    tab = Tab(api, ada=bare.but(items=[plate]), ben=bare.but({"attributes.hp.value": 0}, items=[idol]))
    draft = await tab.draft()
    draft["setup"]["runners"][1]["incapacitated"] = True
    draft["setup"]["dice"] = {"chase:it": [20]} if ruleset == "slots" else {}
    await tab.start(ruleset, draft)
    roll = do("flee", "ada", 14) if ruleset == "slots" else do("take", "ada", 20, way="leap")
    await tab.play(do("drag", "ada", target="ben"), roll)
    buttons = (await api.ask())["view"]["cards"][-1]["rows"][0]["buttons"]
    suggested = next(button for button in buttons if button["label"].startswith("Drop "))
    assert suggested["label"] == "Drop Idol (Ben's)"
    reply = await api.send(suggested["command"])
    assert "Ada lets go of Idol (Ben's)." in [event.get("text") for event in reply["events"]]
    assert await tab.sync() == ["Ben leaves Idol."]


@pytest.mark.parametrize("ruleset", ["slots", "route"])
async def test_worn_armour_is_not_suggested_even_when_nothing_else_would_do(api, ruleset):
    plate = item("Plate", "Armor", {"slots.slots_used": 3}, equipped=True)
    tab = Tab(api, ada=Actor("shadowdark", "Player", {"attributes.hp.value": 5}, [plate]))
    draft = await tab.draft()
    draft["setup"]["dice"] = {"chase:it": [20]} if ruleset == "slots" else {}
    await tab.start(ruleset, draft)
    await tab.play(do("flee", "ada", 11) if ruleset == "slots" else do("take", "ada", 18, way="leap"))
    (row,) = (await api.ask())["view"]["cards"][-1]["rows"]
    assert "Plate" not in row["prompt"]
    assert [button["label"] for button in row["buttons"] if "drop" in button["label"].lower()] == [
        "Choose what to drop"
    ]


async def test_a_speed_that_the_game_works_out_afresh_from_an_applied_drop_is_no_change(api):
    tab = Tab(api, ada=DND5E.but(derived={"attributes.movement.walk": 15}))
    await tab.start("route")
    await tab.play(drop("ingot"))
    list(tab.moves("ada", [write["steps"] for write in (await tab.ask(apply=True))["writes"]]))
    tab.first.derived["attributes.movement.walk"] = 25
    assert (await tab.sync(), await tab.seq()) == ([], 2)
    tab.first.derived["attributes.movement.walk"] = 50
    await tab.sync()
    assert (await tab.runner())["speed"] == 200
