"""A route in Foundry: a split party's tokens, the strip over the canvas, and the combat that ends it."""

import asyncio
import math

from playwright.async_api import expect

from tests.browser.game import badge, live_card, picture, strip, until

PLACES = [
    {
        "id": "fork",
        "name": "The junction",
        "text": "The passage forks.",
        "ways": [
            {"id": "left", "name": "Go left", "dc": None, "to": "crypt"},
            {"id": "right", "name": "Go right", "dc": None, "to": "stair"},
        ],
    },
    {"id": "crypt", "name": "The sealed crypt", "text": "Bare walls, and no door."},
    {
        "id": "stair",
        "name": "The long stair",
        "text": "It climbs.",
        "ways": [{"id": "up", "name": "Climb", "dc": None}],
    },
    {"id": "hall", "name": "The bone hall", "ways": [{"id": "on", "name": "Run on", "dc": None, "to": "hall"}]},
]


def figure(token, who=None, **fields):
    ref = f"Scene.{token['sceneId']}.Token.{token['_id']}"
    return {"id": who or token["_id"], "name": token["name"], "ref": ref, "image": "/portraits/x.png", **fields}


async def test_a_split_party_shows_on_the_map_and_the_strip_and_a_catch_starts_a_combat(game):
    game.set_scene(slasher="Ghoul")
    foundry, (ada, ben) = game.foundry, game.ids
    ghoul = foundry.store["Actor"][game.slasher["actorId"]]
    ghouls = [game.slasher, *(foundry.add_token(game.scene, ghoul, 1, row) for row in (7, 8, 9))]
    skeleton = foundry.add_token(game.scene, foundry.add_actor("Skeleton"), 20, 1, hidden=True)
    lair = skeleton["x"], skeleton["y"]
    referee, pat = await asyncio.gather(game.referee(), game.tabs.open(game.pat))
    await referee.page.locator("#pursuit-start [data-action=close]").click()
    await referee.page.locator("#settings button").click()
    await expect(strip(pat)).to_have_count(0)
    requests = []
    pat.page.on("request", lambda request: requests.append(request.url))

    runners = [figure(game.ada, ada), figure(game.ben, ben)]
    pursuers = [*map(figure, ghouls), figure(skeleton, waits_at="hall")]
    options = {"places": PLACES, "deck": "dungeon", "gap": 2, "rounds": 9}
    game.send("start", setup={"ruleset": "route", "options": options, "runners": runners, "pursuers": pursuers})
    for tab in (referee, pat):
        await expect(strip(tab)).to_contain_text("The junction")
    await picture(pat.page, "route-start")

    game.send("take", who=ben, way="right")
    await expect(live_card(pat)).to_contain_text("Waiting for Ada")
    await live_card(pat).get_by_role("button", name="Go left").click()
    for place in ("The sealed crypt", "The long stair"):
        await expect(strip(pat)).to_contain_text(place)
    first, second = ghouls[::2], ghouls[1::2]
    await until(
        lambda: max(one["y"] for one in (game.ada, *first)) + 100 < min(one["y"] for one in (game.ben, *second))
    )
    await picture(pat.page, "route-split")
    assert (skeleton["x"], skeleton["y"]) == lair
    assert "Skeleton" not in str(foundry.messages) + str(game.scene["flags"])
    assert requests
    assert all(url.startswith(foundry.origin) and "/portraits/" not in url for url in requests)

    await pat.page.get_by_role("button", name="Hide the chase strip", exact=True).click()
    await pat.load()
    await expect(live_card(pat)).to_be_visible()
    await expect(strip(pat)).to_have_count(0)
    await expect(strip(referee)).to_be_visible()
    await pat.page.get_by_role("button", name="Show or hide the chase strip").click()
    await expect(strip(pat)).to_be_visible()

    fight = referee.page.get_by_role("button", name="Start a combat")
    await expect(fight).to_have_count(0)
    game.send("set", who=ada, changes={"gap": 1})
    game.send("set", who=ghouls[3]["_id"], changes={"status": "gone"})
    await expect(badge(pat, ghouls[3])).to_have_text("Gave up")
    game.send("stay", who=ada)
    game.send("stay", who=ben, dice={f"grapple:{ben}": [20]})
    await expect(fight).to_contain_text("Ada and Ghoul ×2")
    await picture(referee.page, "route-caught")
    await fight.click()
    await expect(referee.page.locator("#chat")).to_be_hidden()
    await referee.page.get_by_role("button", name="Show the combat").click()
    await until(lambda: sum(write["kind"] == "Combat" for write in referee.writes) == 3)
    [combat] = foundry.documents("Combat")
    assert [one["tokenId"] for one in combat["combatants"]] == [token["_id"] for token in (game.ada, *first)]


async def test_a_catch_stands_by_the_captor_joins_the_encounter_that_is_open_and_is_then_left_alone(game):
    def at(token):
        return token["x"], token["y"]

    game.set_scene(slasher="Ghoul")
    foundry, (ada, ben) = game.foundry, game.ids
    captor = foundry.add_token(game.scene, foundry.store["Actor"][game.slasher["actorId"]], 1, 7)
    encounter = foundry.insert("Combat", {"scene": None, "active": True, "combatants": []})
    referee = await game.referee()
    await referee.page.locator("#pursuit-start [data-action=close]").click()
    await referee.page.locator("#settings button").click()
    foes = [figure(game.slasher), figure(captor)]
    runners = [figure(game.ben, ben), figure(game.ada, ada)]
    roads = [{"id": f"road{number}", "name": "Road", "ways": [{"id": "on", "name": "On"}]} for number in range(5)]
    game.send("start", setup={"ruleset": "route", "options": {"places": roads}, "runners": runners, "pursuers": foes})
    game.send("set", who=ada, changes={"status": "held"})
    game.send("struggle", who=ada, dice={f"initiative:{foes[0]['id']}": [6], f"initiative:{ada}": [1]})
    game.send("take", who=ben, way="on", dice={f"run:{ben}": [20]})
    await expect(badge(referee, game.ada)).to_have_text("Caught")
    await until(lambda: math.dist(at(game.ada), at(game.slasher)) == 100)
    await picture(referee.page, "route-captor")

    await referee.page.get_by_role("button", name="Start a combat").click()
    await until(lambda: "fighters" in game.scene["flags"]["pursuit-relay"])
    assert (foundry.documents("Combat"), len(encounter["combatants"])) == ([encounter], 3)
    step = "([id, x]) => canvas.scene.tokens.get(id).move({x, y: 500}, {constrainOptions: {ignoreWalls: true}})"
    for number, token in enumerate((game.ada, game.slasher)):
        await referee.page.evaluate(step, [token["_id"], 900 + 100 * number])
    before = game.ben["x"]
    game.send("take", who=ben, way="on", dice={f"run:{ben}": [20]})
    await until(lambda: game.ben["x"] != before)
    assert (at(game.ada), at(game.slasher)) == ((900, 500), (1000, 500))
