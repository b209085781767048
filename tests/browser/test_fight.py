"""Turn and fight, and Run again: in Foundry, and in the console."""

import math

from playwright.async_api import expect

from tests.browser.controls import more_tools
from tests.browser.game import badge, picture, until
from tests.browser.pages import ADA, BEN, click, inspect
from tests.browser.test_route_on_the_map import figure
from tests.browser.test_sheets import knaves
from tests.rules.test_fighting import ROAD


def at(token):
    return token["x"], token["y"]


def fighting(foundry):
    return [[one["tokenId"] for one in combat["combatants"]] for combat in foundry.documents("Combat")]


async def begin(game):
    """Ada and Ben, and three foes that have 4 hit points on their sheets."""
    knaves(game)
    foundry, sheet = game.foundry, {"type": "monster", "system": {"hitPoints": {"value": 4, "max": 4}}}
    ghoul = foundry.add_actor("Ghoul", **sheet)
    ghouls = [foundry.add_token(game.scene, ghoul, 1, row) for row in (7, 8, 9)]
    referee = await game.referee()
    await referee.page.locator("#pursuit-start [data-action=close]").click()
    await referee.page.locator("#settings button").click()
    runners = [figure(token, who, hp=5) for token, who in zip((game.ada, game.ben), game.ids, strict=True)]
    foes = [figure(token, hp=4, speed=70) for token in ghouls]
    game.send("start", setup={"ruleset": "route", "options": {"places": ROAD}, "runners": runners, "pursuers": foes})
    await expect(badge(referee, game.ada)).to_contain_text("3 paces")
    return referee, referee.page.locator("#pursuit-desk"), ghouls


async def test_one_turns_and_is_in_a_combat_at_once_and_stays_put_until_that_is_undone(game):
    referee, desk, ghouls = await begin(game)
    await more_tools(desk)
    await desk.get_by_text("Turn and fight").first.click()
    await desk.get_by_text("Only some").click()
    for name in ("Ada", "Ghoul 2"):
        await desk.get_by_label(name).check()
    await picture(referee.page, "fight-choosing")
    await click(desk, "Turn and fight")
    await expect(desk.get_by_role("button", name="Show the combat")).to_be_visible()
    assert fighting(game.foundry) == [[game.ada["_id"], ghouls[1]["_id"]]]
    assert math.dist(at(game.ada), at(ghouls[1])) == 100
    await picture(referee.page, "fight-one")

    await click(desk, "Undo")
    await until(lambda: not fighting(game.foundry) and math.dist(at(game.ada), at(ghouls[1])) > 200)

    earlier = {"tokenId": game.slasher["_id"]}
    combat = game.foundry.insert("Combat", {"scene": None, "active": True, "combatants": [earlier]})
    game.send("engage", fighters=[game.ids[0]])
    await until(lambda: len(combat["combatants"]) == 3)
    game.send("undo")
    await until(lambda: combat["combatants"] == [earlier])

    game.send("engage", fighters=[game.ids[0]])
    await expect(desk.get_by_role("button", name="Show the combat")).to_be_visible()
    game.foundry.delete("Combat", combat)
    stood, ben = (at(game.ada), at(ghouls[0])), at(game.ben)
    game.send("set", who=game.ids[1], changes={"gap": 6})
    await until(lambda: at(game.ben) != ben)
    await expect(badge(referee, game.ben)).to_contain_text("6 paces")
    assert ((at(game.ada), at(ghouls[0])), fighting(game.foundry)) == (stood, [])


async def test_everyone_fights_and_runs_again_as_the_sheets_and_the_tracker_now_stand(game):
    referee, desk, ghouls = await begin(game)
    foundry = game.foundry
    game.send("advance")
    await more_tools(desk)
    await desk.get_by_text("Turn and fight").first.click()
    await click(desk, "Everyone")
    await expect(desk.get_by_role("button", name="Show the combat")).to_be_visible()
    assert max(math.dist(at(game.ada), at(token)) for token in (game.ben, *ghouls)) <= 200
    await picture(referee.page, "fight-everyone")

    [combat] = foundry.documents("Combat")
    marked = [one | {"defeated": one["tokenId"] == ghouls[0]["_id"]} for one in combat["combatants"]]
    foundry.update("Combat", combat, {"combatants": marked})
    foundry.delete("Token", ghouls[1])
    for actor, hp in [(game.actors[0], 2), (foundry.store["Actor"][ghouls[2]["ownActor"]], 1)]:
        foundry.update("Actor", actor, {"system": actor["system"] | {"hitPoints": {"value": hp, "max": 5}}})
    await referee.page.wait_for_function("id => game.actors.get(id).system.hitPoints.value === 2", arg=game.ids[0])
    await click(desk, "Run again")
    dialog = referee.page.locator("#pursuit-start")
    await expect(dialog).to_contain_text("Defeated, and so left out: Ghoul ×2.")
    await picture(referee.page, "fight-again")
    await click(dialog, "Start the chase")
    await expect(badge(referee, game.ada)).to_contain_text("3 paces")
    chase = game.now.state.record.chase
    assert [(one.hp, one.place, one.constitution - one.stamina) for one in chase.runners] == [
        (2, "p2", 1),
        (5, "p2", 1),
    ]
    assert [(one.id, one.hp, one.speed) for one in chase.pursuers] == [(ghouls[2]["_id"], 1, 70)]
    await until(lambda: math.dist(at(game.ada), at(ghouls[2])) > 200)


async def test_the_console_fights_and_runs_again_with_no_foundry(pages):
    runners = [{"id": ADA, "name": "Ada"}, {"id": BEN, "name": "Ben"}]
    foes = [{"id": f"wolf{number}", "name": "Wolf", "hp": 9} for number in (1, 2)]
    pages.send("start", setup={"ruleset": "route", "options": {"places": ROAD}, "runners": runners, "pursuers": foes})
    pages.send("advance")
    console = await pages.console()
    await more_tools(console)
    await console.locator("summary", has_text="Turn and fight").click()
    await click(console, "Everyone")
    await click(console, "Run again")
    form = console.locator(".starter")
    await expect(form).to_contain_text("P2 → P3")
    await expect(form).not_to_contain_text("P1 → P2")
    await inspect(console, "fight-console-again")
    for step in ("Back to the chases", "The last chase", "New chase"):
        await click(console, step)
    await expect(form).to_contain_text("P1 → P2")
    for step in ("The last chase", "Run again"):
        await click(console, step)
    await expect(form).to_contain_text("Running again")
    pages.send("set", who="wolf1", changes={"hp": 0})
    await expect(form).to_contain_text("Defeated, and so left out: Wolf.")
    await click(console, "Start the chase")
    await expect(console.locator(".pursuit-card[data-live]")).to_be_visible()
    assert [(one.place, one.constitution - one.stamina) for one in pages.chase.runners] == [("p2", 1)] * 2
    assert [one.id for one in pages.chase.pursuers] == ["wolf2"]
