"""Character sheets: reading them, following them, and writing back exactly once."""

import json
import re

from playwright.async_api import expect

from tests.browser.controls import more_tools, numbers
from tests.browser.game import click_macro, live_card, picture, press, until, warning

GOLD, ROPE = "goldgoldgoldgold", "roperoperoperope"


def knaves(game):
    """Ada carries 6 of her 10 slots. The system works out her maximum, so the stored one is stale."""
    game.foundry.system = "knave2e"
    system = {"hitPoints": {"value": 5, "max": 5}, "movement": 30, "abilities": {"constitution": {"value": 0}}}
    items = [
        {
            "_id": GOLD,
            "name": "Idol",
            "type": "equipment",
            "system": {"slots": 4, "quantity": 1, "curse": 7},
            "flags": {},
        },
        {"_id": ROPE, "name": "Rope", "type": "equipment", "system": {"slots": 2, "quantity": 1}, "flags": {}},
    ]
    game.set_scene(system=system, items=items, derived={"movement": 40})
    return game.actors[0]


def hp(actor):
    return actor["system"]["hitPoints"]["value"]


def owed(tab):
    return tab.page.locator(".pursuit-owed")


async def desk(tab, name):
    await more_tools(tab.page)
    await tab.page.locator("#pursuit-desk").get_by_role("button", name=name).first.click()


async def fall(game, rigged, tab):
    """A sprint that ends in 1 damage."""
    rigged[f"run:{game.ids[0]}"] = [1]
    await press(tab, "sprint")
    await expect(live_card(tab)).to_contain_text("falls for 1 damage")


async def slow_start(dialog):
    await dialog.get_by_label("Speed: The Woodsman").fill("120")
    await dialog.get_by_label("Starting gap").fill("3")
    await dialog.get_by_label("Hazards").select_option(label="None")


async def test_two_clicks_start_a_chase_from_live_values_and_say_what_was_assumed(game):
    knaves(game)
    referee = await game.referee()
    dialog = await game.draft(referee)
    await numbers(dialog)
    await expect(dialog.get_by_label("Speed: Ada")).to_have_value("120")
    await expect(dialog.get_by_label("Save: Ada")).to_have_attribute("data-assumed", "")
    await dialog.get_by_text("Assumed:").first.click()
    await expect(dialog.locator(".pursuit-forecast")).to_contain_text("Ada ", timeout=30_000)
    await picture(referee.page, "sheets-start")
    await dialog.get_by_role("button", name="Start the chase").click()
    await expect(live_card(referee)).to_contain_text("5 hp")
    image = game.now.state.record.chase.runners[0].image
    assert (await referee.page.request.get(f"{game.url}/{image}")).headers["content-type"] == "image/png"


async def test_damage_waits_for_the_referee_and_an_undo_gives_it_back(game, rigged):
    ada = knaves(game)
    referee, pat, _ = await game.begin(prepare=slow_start)
    await fall(game, rigged, pat)
    await expect(owed(referee)).to_contain_text("Ada takes 1 damage.")
    await picture(referee.page, "sheets-owed")
    assert hp(ada) == 5
    await desk(referee, "Apply to sheets")
    await expect(owed(referee)).to_have_count(0)
    assert (hp(ada), game.now.seq) == (4, 2)
    for undone in ("Undo Ada: sprint", "Undo the start"):
        await desk(referee, undone)
    await expect(live_card(pat)).to_have_count(0)
    await expect(owed(referee)).to_contain_text("Ada gets back 1 hp.")
    await desk(referee, "Apply to sheets")
    await expect(owed(referee)).to_have_count(0)
    assert hp(ada) == 5


async def test_damage_that_the_player_marks_by_hand_is_not_applied_again_and_they_stay_winded(game, rigged):
    ada = knaves(game)
    referee, pat, _ = await game.begin(prepare=slow_start)
    await fall(game, rigged, pat)
    await expect(owed(referee)).to_contain_text("Ada takes 1 damage.")
    await pat.page.evaluate(f"void game.actors.get('{game.ids[0]}').update({{'system.hitPoints.value': 4}})")
    await expect(owed(referee)).to_have_count(0)
    assert (hp(ada), game.now.state.record.chase.runners[0].hp, game.now.seq) == (4, 4, 2)
    await desk(referee, "End the chase")
    await expect(live_card(referee)).to_have_count(0)
    await click_macro(referee)
    await numbers(referee.page)
    await expect(referee.page.get_by_label("HP: Ada")).to_have_value("4")
    await expect(referee.page.get_by_label("Stamina: Ada")).to_have_attribute("placeholder", "8")
    await picture(referee.page, "sheets-winded")


async def test_scenario_8_two_referees_make_one_card_one_move_and_one_damage(game, rigged):
    ada = knaves(game)
    game.host.table(game.key).configure({"auto_damage": True})
    first, pat, sam = await game.begin(prepare=slow_start)
    second = await game.tabs.open(game.gwen, beside=first)
    await expect(second.page.locator("#pursuit-desk")).to_contain_text("Another tab is posting the cards")
    await fall(game, rigged, pat)
    await until(lambda: hp(ada) == 4 and game.ada["x"] < game.ben["x"])
    assert (len(game.foundry.messages), second.writes, second.moves) == (1, [], [])

    await first.page.close()
    await press(sam, "hide")
    await expect(live_card(pat)).to_contain_text("Round 2")
    await fall(game, rigged, pat)
    await until(lambda: hp(ada) == 3)
    await second.load()
    await expect(second.page.locator("#pursuit-desk")).to_contain_text("Waiting for Ben")
    await desk(second, "Undo")
    await until(lambda: hp(ada) == 4)
    assert (len(game.foundry.messages), game.now.state.record.chase.runners[0].hp) == (3, 4)


async def test_an_item_is_left_whole_across_a_reload_and_a_wound_reaches_the_chase(game, rigged):
    ada = knaves(game)
    before = list(ada["items"])
    rigged.update({f"chase:{game.slasher['_id']}": [15] * 99, f"run:{game.ids[0]}": [8]})
    referee, pat, sam = await game.begin(
        prepare=lambda dialog: dialog.get_by_label("Rules").select_option(label="Slots: flee a fight")
    )
    await press(pat, "flee")
    await live_card(pat).get_by_role("button", name="Drop Idol").click()
    await expect(owed(referee)).to_contain_text("Ada leaves Idol.")

    game.foundry.stall_after = 1
    await desk(referee, "Apply to sheets")
    await until(lambda: game.foundry.stall_after < 0)
    game.foundry.stall_after = None
    await referee.load()
    await desk(referee, "Apply to sheets")
    await expect(owed(referee)).to_have_count(0)
    (copy,) = game.foundry.documents("Item")
    assert ([item["name"] for item in ada["items"]], copy["system"]) == (["Rope"], before[0]["system"])

    await desk(referee, "Undo")
    await expect(owed(referee)).to_contain_text("Ada gets back Idol.")
    await desk(referee, "Apply to sheets")
    await until(lambda: not game.foundry.documents("Item"))
    assert {item["_id"]: item["system"] for item in ada["items"]} == {item["_id"]: item["system"] for item in before}

    ben = f"game.actors.get('{game.ids[1]}')"
    await sam.page.evaluate(f"void {ben}.deleteEmbeddedDocuments('Item', ['{GOLD}'])")
    await expect(live_card(pat)).to_contain_text("A change for Ben: 1 item.")
    await sam.page.evaluate(f"void {ben}.update({{'system.hitPoints.value': 2}})")
    await expect(live_card(pat)).to_contain_text("A change for Ben: hp 2.")
    await expect(warning(referee)).to_have_count(0)


async def test_another_system_is_mapped_once_and_typed_numbers_are_remembered(game):
    game.set_scene(system={"life": 9}, derived={"pace": "6"})
    referee = await game.referee()
    dialog = await game.draft(referee)
    await dialog.get_by_text("Show Pursuit where").click()
    await dialog.get_by_label("Hit points").select_option(label="life = 9")
    await dialog.locator("[name='paths.speed']").select_option(label="pace = 6")
    await dialog.get_by_label("An ordinary human's speed").fill("8")
    await picture(referee.page, "sheets-mapping")
    await dialog.get_by_role("button", name="Save, and read the sheets again").click()
    await expect(dialog.get_by_label("Speed: Ada")).to_have_value("90")
    await numbers(dialog)
    await dialog.get_by_label("Con: Ada").fill("17")
    await dialog.get_by_role("button", name="Start the chase").click()
    await expect(live_card(referee)).to_contain_text("9 hp")
    await desk(referee, "End the chase")
    await expect(live_card(referee)).to_have_count(0)
    await click_macro(referee)
    await numbers(dialog)
    await expect(dialog.get_by_label("Con: Ada")).to_have_value("17")
    await expect(dialog.get_by_label("Con: Ben")).to_have_value("10")
    await dialog.get_by_label("HP: Ada").fill("3")
    await expect(dialog.locator(".pursuit-sources summary").first).to_contain_text("Typed: Con, HP")


async def test_a_torch_a_failed_write_a_second_tab_and_a_copy_that_was_handed_on(game, rigged):
    game.foundry.system = "shadowdark"
    system = {"attributes": {"hp": {"value": 5, "max": 5}}, "abilities": {"con": {"value": 10}, "str": {"value": 10}}}
    lit = {"quantity": 1, "slots": {"slots_used": 1}, "light": {"active": True}}
    torch = {"_id": ROPE, "name": "Torch", "type": "Basic", "system": lit, "flags": {}}
    game.set_scene(type="Player", system=system, items=[torch])
    ada, ben = game.actors
    game.ada["light"], ben["items"] = {"dim": 30, "bright": 5}, []
    rigged[f"chase:{game.slasher['_id']}"] = [15] * 99
    first, pat, _ = await game.begin(
        prepare=lambda dialog: dialog.get_by_label("Rules").select_option(label="Slots: flee a fight")
    )
    game.send("drop", who=ada["_id"], items=[f"{ada['_id']}:{ROPE}"])

    # Another module can cancel a creation, and the item must not then be deleted.
    await first.page.evaluate("void (Item.create = async () => undefined)")
    await desk(first, "Apply to sheets")
    await expect(owed(first).get_by_role("alert")).to_contain_text("Ada's sheet could not be written")
    await expect(warning(first)).to_contain_text("cancelled the change")
    await picture(first.page, "sheets-failed")
    assert len(ada["items"]) == 1

    second = await game.tabs.open(game.gwen, beside=first)
    await desk(second, "Apply to sheets")
    await expect(owed(first)).to_have_count(0)
    assert (ada["items"], game.now.seq) == ([], 2)
    assert game.ada["light"] == ada["prototypeToken"]["light"] == {"dim": 0, "bright": 0}

    hand = "id => void game.actors.get(id).createEmbeddedDocuments('Item', [game.items.contents[0].toObject()])"
    await second.page.evaluate(hand, ben["_id"])
    await expect(live_card(pat)).to_contain_text("A change for Ben: 1 item.")
    await desk(second, "Undo Ada: drop")
    await expect(owed(second)).to_contain_text("Ada gets back Torch, from Ben.")
    await desk(second, "Apply to sheets")
    await until(lambda: not game.foundry.documents("Item"))
    await until(lambda: [len(one.items) for one in game.now.state.record.chase.runners] == [1, 0])
    assert ([(item["_id"], item["flags"]) for item in ada["items"]], ben["items"]) == ([(ROPE, {})], [])


async def test_a_groups_token_stands_for_its_members(game):
    game.foundry.system = "dnd5e"
    game.set_scene(system={"attributes": {"hp": {"value": 9}}})
    add_actor, add_token = game.foundry.add_actor, game.foundry.add_token
    goblin = add_actor("Goblin", type="npc", system={"attributes": {"movement": {"walk": 25}}})
    party = add_actor("The party", type="group", system={"members": [{"actor": who} for who in game.ids]})
    members = [{"uuid": f"Actor.{goblin['_id']}", "quantity": {"value": 2}}, {"uuid": "Actor.gone"}]
    band = add_token(game.scene, add_actor("Ambush", type="encounter", system={"members": members}), 2, 2)
    token = add_token(game.scene, party, 8, 2, linked=True, disposition=1)
    referee = await game.referee()
    await referee.page.locator("#pursuit-start [data-action=close]").click()
    await referee.select(token, game.ada, band)
    await click_macro(referee)
    await referee.page.get_by_role("button", name="Start the chase").click()
    await expect(live_card(referee)).to_be_visible()
    chase = game.now.state.record.chase
    assert [(one.id, one.hp, one.ref.rpartition(".")[2]) for one in chase.runners] == [
        (game.ids[0], 9, game.ada["_id"]),
        (game.ids[1], 9, game.ben["_id"]),
    ]
    assert [(one.name, one.speed) for one in chase.pursuers] == [("Goblin", 100)] * 2


async def test_inspiration_and_an_unlinked_foes_wounds_are_written_and_its_hit_points_stay_secret(game, rigged):
    game.foundry.system = "dnd5e"
    game.set_scene(system={"attributes": {"hp": {"value": 9, "max": 9}, "inspiration": True}})
    ghoul = game.foundry.add_actor("Ghoul", type="npc", system={"attributes": {"hp": {"value": 7341, "max": 7341}}})
    tokens = [game.foundry.add_token(game.scene, ghoul, 2, row) for row in (2, 3)]
    referee, pat = await game.referee(), await game.tabs.open(game.pat)
    await referee.page.locator("#pursuit-start [data-action=close]").click()
    await referee.select(game.ada, *tokens)
    await click_macro(referee)
    dialog = referee.page.locator("#pursuit-start")
    await numbers(dialog)
    await dialog.get_by_label("Rules").select_option(label="Route: the players flee")
    await dialog.get_by_label("Difficulty").first.fill("0")
    await expect(dialog.get_by_label("Rerolls: Ada")).to_have_value("1")
    await expect(dialog.get_by_label("HP: Ghoul")).to_have_value("7341")
    await picture(referee.page, "sheets-foes-start")
    await dialog.get_by_role("button", name="Start the chase").click()
    await expect(live_card(pat)).to_contain_text("1 reroll")

    ada, state = game.ids[0], game.now.state.record
    way = next(one for one in state.rules.place_of(state.chase.runners[0]).ways if one.dc)
    game.send("take", who=ada, way=way.id, dice={f"run:{ada}": [1]})
    rigged[f"run:{ada}"] = [20]
    await press(pat, "reroll")
    await expect(owed(referee)).to_contain_text("Ada spends 1 reroll.")
    game.send("offer", who=ada, stunt={"name": "Shoot", "dc": None, "success": {"harm": 11}})
    await press(pat, "attempt")
    await expect(owed(referee)).to_contain_text("Ghoul takes 11 damage.")
    await picture(referee.page, "sheets-foes-owed")
    await desk(referee, "Apply to sheets")
    await expect(owed(referee)).to_have_count(0)
    actors = {one["_id"]: one["system"]["attributes"] for one in game.foundry.documents("Actor") if one["system"]}
    sheets = [actors[who] for who in (tokens[0]["ownActor"], tokens[1]["ownActor"], ghoul["_id"])]
    assert ([one["hp"]["value"] for one in sheets], actors[ada]["inspiration"]) == ([7330, 7341, 7341], False)

    second = f"canvas.scene.tokens.get('{tokens[1]['_id']}').actor"
    await referee.page.evaluate(f"void {second}.update({{'system.attributes.hp.value': 0}})")
    await until(lambda: [one.status for one in game.now.state.record.chase.pursuers] == ["chasing", "gone"])
    await picture(pat.page, "sheets-foes-player")
    written = json.dumps([game.foundry.messages, game.scene, game.foundry.documents("Token")])
    assert "for 11" in written
    assert not re.search(r"\b7,?3(30|41)\b", written)
