"""Chat stays true, and players always have their buttons."""

import json
import re

from playwright.async_api import expect

from tests.browser.game import click_macro, live_card, picture, press, round_window, until
from tests.standin import Role


def cards(tab):
    return tab.page.locator("#chat .pursuit-card")


def hold(game, *runners):
    """Play a round, in which each runner holds their lead."""
    return [game.send("run", who=who, dice={f"run:{who}": [11]}).snapshot.seq for who in runners]


async def test_every_card_follows_corrections_undoing_and_play_without_the_tab(game, rigged):
    rigged["surprise"] = [6]
    game.set_scene()
    ada, ben = game.ids
    referee, pat, _ = await game.begin(gap=5)
    hold(game, ada, ben, ada, ben)
    [_, step, _, _] = hold(game, ben, ada, ben, ada)
    await expect(live_card(pat)).to_contain_text("Round 5")

    game.send("undo")
    await expect(live_card(pat)).to_contain_text("Round 4")
    game.send("amend", step=step, dice={f"run:{ada}": [20]})
    await expect(cards(pat).nth(2)).to_contain_text("Ada has escaped!")
    await expect(pat.page.locator("#chat .pursuit-notice p")).to_contain_text(["takes", "20, not 11"])
    third = next(message for message in game.foundry.messages if "Round 3" in message["content"])
    assert [json.loads(roll)["total"] for roll in third["rolls"]] == [14, 23]
    await picture(pat.page, "corrected")

    # With the tab away, this chase runs on and ends, and another begins.
    await referee.page.goto("about:blank")
    hold(game, ben, ben, ben)
    game.send("end")
    game.send("start", setup={"runners": [{"id": ada, "name": "Ada"}], "pursuers": [{"id": "p", "name": "Bear"}]})
    await referee.load()
    titles = [*(f"Round {number}" for number in range(1, 8)), "Round 8: the end", "Round 1"]
    await expect(cards(pat).locator("header strong")).to_have_text(titles)
    await expect(live_card(pat)).to_have_count(1)
    await expect(cards(pat).nth(7)).to_contain_text("The referee calls off the chase.")

    live = game.foundry.messages[-1]
    for message in game.foundry.messages:
        game.foundry.delete("ChatMessage", message)
    await until(lambda: [message["_id"] for message in game.foundry.messages] == [live["_id"]])

    await referee.page.goto("about:blank")
    game.send("undo")
    await referee.load()
    await expect(cards(pat)).to_have_count(0)


async def test_a_player_has_buttons_wherever_the_log_is(game, rigged):
    game.foundry.sidebar_expanded = False
    game.set_scene()
    rigged.update({f"run:{who}": [11, 11, 11] for who in game.ids})
    referee, pat, sam = await game.begin()
    window = round_window(pat)
    await expect(round_window(referee)).to_have_count(0)
    await press(sam, "run")
    await expect(window).to_contain_text("Waiting for Ada")
    await window.locator("[data-command=run]").press("Space")
    await expect(window).to_contain_text("Round 2")
    await expect(window).to_contain_text("Ada holds their lead")
    await expect(pat.page.locator("body[data-paused]")).to_have_count(0)
    await picture(pat.page, "collapsed")

    for wanted, count in [
        ({"expanded": True}, 0),
        ({"tab": "actors"}, 1),
        ({"popout": True}, 0),
        ({"popout": False}, 1),
    ]:
        await pat.arrange_sidebar(**wanted)
        await expect(window).to_have_count(count)

    # Closed, it stays closed until the player has something new to do.
    await window.locator("[data-action=close]").click()
    await press(sam, "run", 2)
    await expect(live_card(pat)).to_contain_text("Waiting for Ada")
    await expect(window).to_have_count(0)
    game.send("advance")
    await expect(window).to_contain_text("Round 3")
    await pat.load()
    await expect(window).to_contain_text("Round 3")

    await sam.arrange_sidebar(popout=True)
    await press(pat, "run", 3)
    await expect(sam.page.locator("#chat-popout")).to_contain_text("Waiting for Ben")
    await expect(sam.page.locator("#chat-popout [data-command=stay]")).to_be_in_viewport(ratio=1)

    game.send("end")
    await expect(window).to_contain_text("The chase is over.")
    await referee.page.locator("#pursuit-desk [data-action=close]").click()
    await click_macro(referee)
    await referee.page.get_by_role("button", name="The last chase").click()
    await expect(referee.page.locator("#pursuit-desk").get_by_role("button", name="Recap")).to_be_visible()


async def test_a_redraw_never_loses_a_press_of_the_space_bar(game, rigged):
    game.foundry.sidebar_expanded = False
    game.set_scene()
    rigged.update({f"run:{who}": [11, 11] for who in game.ids})
    _, pat, sam = await game.begin()
    window = round_window(pat)
    run = await window.locator("[data-command=run]").element_handle()
    await run.focus()
    await press(sam, "run")
    await expect(window).to_contain_text("Waiting for Ada")
    assert await run.evaluate("run => run === document.activeElement")
    await pat.page.keyboard.press("Space")
    await expect(window).to_contain_text("Round 2")

    # In the log, Foundry replaces the whole card, so the key may come up on nothing.
    await pat.arrange_sidebar(expanded=True)
    run = live_card(pat).locator("[data-command=run]")
    await expect(run).to_be_enabled()
    await run.dispatch_event("keydown", {"key": " "})
    await expect(live_card(pat)).to_contain_text("Waiting for Ben")


async def test_a_chase_stays_in_its_world_and_an_old_pairing_goes_on_working(game):
    game.set_scene()
    referee = await game.referee()
    await referee.page.get_by_role("button", name="Start the chase").click()
    await expect(live_card(referee)).to_be_visible()
    home, desk = game.foundry.world_id, referee.page.locator("#pursuit-desk")

    async def launch(world, user):
        await referee.page.goto("about:blank")
        game.foundry.launch(world)
        referee.login = game.foundry.log_in(user or game.foundry.add_user("Gwen", Role.GM))
        await referee.load()

    await launch("another", None)
    await click_macro(referee)
    await expect(referee.page.locator("#pursuit-pair")).to_be_visible()

    # The first release kept one pairing for all worlds.
    old = {"address": game.url, "table": game.table, "name": "Home", "key": game.key.secret}
    keep = "old => { localStorage.clear(); localStorage['pursuit-relay.pairing'] = JSON.stringify(old); }"
    await referee.page.evaluate(keep, json.dumps(old))
    await referee.load()
    await expect(desk).to_contain_text("This chase began in another world")
    hold(game, *game.ids)
    await expect(desk).to_contain_text("Round 2")
    await picture(referee.page, "other-world")
    assert not game.foundry.messages

    await launch(home, game.gwen)
    await expect(live_card(referee)).to_contain_text("Round 2")

    # A chase with no tokens belongs to the world that first showed it.
    game.send("end")
    game.send("start", setup={"runners": [{"id": "a", "name": "Ada"}], "pursuers": [{"id": "p", "name": "Bear"}]})
    await expect(live_card(referee)).to_contain_text("Bear")
    await launch("another", None)
    await expect(desk).to_contain_text("another world")
    assert not game.foundry.messages

    # Ended here and followed by this world's own, it is closed in its world, which gets nothing of the new one.
    game.send("end")
    game.send("start", setup={"runners": [{"id": "a", "name": "Ada"}], "pursuers": [{"id": "p", "name": "Wolf"}]})
    await expect(live_card(referee)).to_contain_text("Wolf")
    await launch(home, game.gwen)
    await expect(cards(referee).last).to_contain_text(re.compile("Bear.*calls off the chase", re.DOTALL))
    await expect(live_card(referee)).to_have_count(0)
