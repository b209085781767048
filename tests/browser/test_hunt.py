"""Four players hunt a thief through a city, each from their own card."""

import asyncio
import re

from playwright.async_api import expect

from tests.browser.controls import numbers
from tests.browser.game import badge, click_macro, last_card, live_card, picture, round_window, strip, until


def sheet(**abilities):
    """A fifth-edition character, proficient in Acrobatics."""
    scores = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10) | abilities
    return {
        "abilities": {name: {"value": score} for name, score in scores.items()},
        "skills": {"acr": {"value": 1, "ability": "dex"}},
        "attributes": {"hp": {"value": 14}, "movement": {"walk": 30}},
    }


def way(card, name):
    return card.get_by_role("button", name=name)


async def needs(button):
    return int(re.search(r"you need (\d+)", await button.inner_text(), re.IGNORECASE)[1])


async def test_four_players_hunt_a_thief_through_a_city(game, rigged):
    foundry = game.foundry
    foundry.system, foundry.system_settings = "dnd5e", {"encumbrance": "none"}
    scene = foundry.add_scene(2600, 1400)
    users = [game.pat, game.sam, foundry.add_user("Kit"), foundry.add_user("Lee")]
    sheets = {"Ada": sheet(dex=18), "Ben": sheet(str=16), "Cleo": sheet(int=18), "Dov": sheet(con=14)}
    actors = [
        foundry.add_actor(name, character_of=user, system=system)
        for (name, system), user in zip(sheets.items(), users, strict=True)
    ]
    tokens = [foundry.add_token(scene, actor, 12, 4 + row, linked=True) for row, actor in enumerate(actors)]
    thief = foundry.add_token(scene, foundry.add_actor("Quick Nell", type="npc", system=sheet(dex=16)), 23, 5)
    ada, ben, cleo, dov = (actor["_id"] for actor in actors)
    referee, pat, sam, kit, lee = await asyncio.gather(
        game.referee(),
        game.tabs.open(users[0], viewport=(1280, 440)),
        *(game.tabs.open(user) for user in users[1:3]),
        game.tabs.open(users[3], canvas=False, viewport=(360, 740)),
    )
    await sam.arrange_sidebar(expanded=False)

    dialog = referee.page.locator("#pursuit-start")
    await dialog.locator("[data-action=close]").click()
    await referee.select(*tokens, thief)
    await click_macro(referee)
    await expect(dialog.get_by_role("button", name="Players flee")).to_have_attribute("aria-pressed", "true")
    await dialog.get_by_role("button", name="Players give chase").click()
    await numbers(dialog)
    await dialog.get_by_label("Where").select_option(label="City")
    await dialog.locator("[name=tricks]").fill("0")
    await dialog.get_by_label("Speed: Ben").fill("180")  # On horseback.
    await expect(dialog.get_by_role("button", name="Start the chase")).to_be_in_viewport()
    await picture(referee.page, "hunt-1-dialog")
    rigged["draw"] = [1, 2]
    await dialog.get_by_role("button", name="Start the chase").click()

    cards = {ada: live_card(pat), ben: round_window(sam), cleo: live_card(kit), dov: live_card(lee)}
    for card in cards.values():
        await expect(card).to_contain_text("The Fish Market")
        await expect(card.get_by_role("button", name="Stunt")).to_have_count(0)
    await expect(strip(pat)).to_contain_text("The Fish Market")
    await expect(way(cards[ada], "Shove through")).to_be_in_viewport(ratio=1)
    await until(lambda: len({token["x"] for token in tokens}) == 1 and len(referee.moves) >= 4)
    start = tokens[0]["x"]
    assert start < thief["x"]
    for name, tab in {"player": pat, "collapsed": sam, "phone": lee, "referee": referee}.items():
        await picture(tab.page, f"hunt-2-{name}")

    # Ada's sheet and Ben's horse each make the awnings easier than they are for Dov.
    awnings = {who: await needs(way(card, "Take the awnings")) for who, card in cards.items()}
    assert (awnings[dov] - awnings[ada], awnings[dov] - awnings[ben]) == (4, 6)
    rigged[f"run:{ada}"] = [awnings[ada]]
    await way(cards[ada], "Take the awnings").click()
    await expect(badge(kit, tokens[0])).to_contain_text("2 paces")
    await until(lambda: start < tokens[0]["x"] < thief["x"])
    rigged[f"run:{ben}"] = [await needs(way(cards[ben], "Shove through"))]
    await way(cards[ben], "Shove through").click()

    rigged[f"run:{dov}"] = [await needs(way(cards[dov], "Shove through")) - 3]
    await way(cards[dov], "Shove through").click()
    await expect(cards[dov]).to_contain_text("3 short")
    await picture(lee.page, "hunt-3-bargain")
    for button in await cards[dov].locator("button:visible").all():
        box = await button.bounding_box()
        assert 0 <= box["x"] <= box["x"] + box["width"] <= 360
    await way(cards[dov], "Push").click()

    await expect(cards[cleo]).to_contain_text("Waiting for Cleo")
    await cards[cleo].get_by_text("I have a better idea").click()
    await cards[cleo].get_by_label("Your idea").fill("I cast Web across the alley")
    await picture(kit.page, "hunt-4-idea")
    await cards[cleo].get_by_label("Your idea").press("Enter")
    await expect(referee.page.locator("#pursuit-desk")).to_contain_text("I cast Web across the alley")
    await expect(live_card(referee).get_by_role("button", name="Stunt")).to_have_count(1)
    await live_card(referee).get_by_role("button", name="Stunt").click()
    tool = referee.page.locator("#pursuit-tool")
    await tool.get_by_label("Skill").select_option(label="Intelligence +4")
    await picture(referee.page, "hunt-5-stunt")
    await tool.get_by_role("button", name="Hold them up").click()
    web = way(cards[cleo], "I cast Web across the alley")
    await expect(web).to_contain_text("Intelligence")
    await picture(kit.page, "hunt-6-offer")
    # The web brings Ada within reach, and Nell twists away.
    rigged.update({f"run:{cleo}": [await needs(web)], f"grapple:{ada}": [2], f"grapple:{thief['_id']}": [17, 3]})
    await web.click()
    await expect(pat.page.locator("#chat")).to_contain_text("Quick Nell twists away")
    await expect(cards[ben]).to_contain_text("I cast Web across the alley")
    await expect(cards[ben]).to_contain_text("The Funeral")
    await picture(sam.page, "hunt-7-round-two")

    rigged.update({f"run:{who}": [20] for who in cards} | {f"grapple:{ben}": [18]})
    await way(cards[ben], "Go over the hearse").click()
    for who in (ada, cleo, dov):
        await way(cards[who], "Wail your way").click()
    for place in (last_card(pat), last_card(lee), round_window(sam)):
        await expect(place).to_contain_text("The hunt is over. Caught: Quick Nell.")
    await picture(pat.page, "hunt-8-caught")
    assert not re.search("grapple against|grapple:" + thief["_id"], "".join(foundry.frames(game.pat)))
    assert not any(tab.writes or tab.moves for tab in (pat, sam, kit, lee))

    await picture(referee.page, "hunt-9-combat")
    await referee.page.get_by_role("button", name="Start a combat").click()
    await until(lambda: foundry.documents("Combat") and foundry.documents("Combat")[0]["combatants"])
    fighting = [one["tokenId"] for one in foundry.documents("Combat")[0]["combatants"]]
    assert fighting == [token["_id"] for token in (*tokens, thief)]

    # The next dialog opens on the same rules, and takes Foundry's numbered copies for a pack.
    guard = foundry.add_actor("Guard", type="npc", system=sheet())
    guards = [foundry.add_token(scene, guard, 2, row, name=f"Guard ({row})") for row in (1, 2, 3)]
    await expect(referee.page.locator("#board .token")).to_have_count(8)
    await referee.select(*tokens, *guards)
    await click_macro(referee)
    await expect(dialog.get_by_role("button", name="Players give chase")).to_have_attribute("aria-pressed", "true")
    await dialog.get_by_role("button", name="Players flee").click()
    await numbers(dialog)
    await expect(dialog.locator("[data-side=pursuers] [name=name]")).to_have_value("Guard ×3")
    await picture(referee.page, "hunt-10-pack")
    await dialog.get_by_role("button", name="Start the chase").click()
    await expect(live_card(pat)).to_be_visible()
    assert [one.ref.rpartition(".")[2] for one in game.now.state.record.chase.pursuers] == [
        one["_id"] for one in guards
    ]
