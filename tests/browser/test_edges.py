"""Boosts, rerolls, attacks and the ending, on a phone, the console and the overlay."""

from playwright.async_api import expect

from tests.browser.controls import tool
from tests.browser.game import picture
from tests.browser.pages import click, inspect
from tests.places import hunt, item, pack, route
from tests.scripts import runner

LUCKY = runner("ada", rerolls=1, items=[item("gold", 2)])


async def test_a_player_boosts_and_rerolls_with_real_dice_and_the_referee_can_stop_boosts(pages, rigged):
    table = pages.host.table(pages.key)
    table.configure({"typed_dice": True})
    pages.send("start", setup=route(LUCKY, "ben"))
    console, ada = await pages.console(), await pages.phone("ada")
    die, boosts = ada.get_by_label("Rolled a real d20"), ada.locator(".pursuit-group > summary")
    await expect(ada.get_by_role("button", name="+1d4")).to_be_hidden()
    await inspect(ada, "boost-shut")

    await die.fill("2")
    await boosts.click()
    await inspect(ada, "boost-open")
    await click(ada, "+2")
    await expect(boosts).to_have_text("Boost: +2")
    await expect(ada.get_by_role("button", name="+1d4")).to_be_hidden()
    await expect(console.locator(".story-log")).to_contain_text("Ada takes a boost: +2.")
    await click(ada, "Crowd You need 10")
    await expect(ada.locator(".pursuit-prompt")).to_contain_text("8 short")
    await expect(die).to_have_value("")
    await inspect(ada, "boost-bargain")

    await die.fill("7")
    await click(ada, "Reroll")
    await expect(ada.locator(".pursuit-prompt")).to_contain_text("3 short")
    await boosts.click()
    await ada.get_by_text("Your own").click()
    await ada.get_by_label("Bonus").fill("+1d8")
    await ada.get_by_label("From what").fill("Bardic Inspiration")
    await inspect(ada, "boost-own")
    rigged["boost:ada"] = [3]
    await click(ada, "Boost")
    await expect(ada.locator(".story-log")).to_contain_text("It is enough, and Ada makes it")

    ben = await pages.phone("ben")
    await tool(console, "Table")
    await click(console, "Stop players' boosts")
    await expect(ben.locator(".pursuit-group")).to_have_attribute("inert", "")
    await console.locator(".pursuit-row .pursuit-group > summary").click()
    await inspect(console, "boost-referee")
    await click(console, "Advantage")
    await expect(ben.get_by_role("button", name="Crowd")).to_contain_text("with advantage")


async def test_an_idea_fills_the_open_dialog_and_everyone_is_offered_a_free_attack(pages, rigged):
    pages.send("start", setup=hunt("ada", "ben", quarry=[runner("thief", hp=7)]))
    console, ben = await pages.console(), await pages.phone("ben")
    await click(console, "Stunt")
    words = console.get_by_label("In their words")
    await expect(words).to_have_value("")
    pages.send("ask", who="ben", text="I whistle")
    pages.send("ask", who="ada", text="We all shoot")
    await expect(words).to_have_value("We all shoot")
    await words.fill("A volley")
    pages.send("ask", who="ada", text="Or not")
    await expect(console.locator(".pursuit-secrets")).to_contain_text("Or not")
    await console.get_by_role("checkbox", name="Free").check()
    await console.get_by_role("checkbox", name="Everyone").check()
    await console.get_by_label("Damage").fill("2d6")
    await inspect(console, "stunt-attack")
    await click(console, "Attack")

    rigged.update({"run:ben": [15], "harm:ben": [3, 4]})
    await click(ben, "A volley You need 10. A hit for 2d6, or −1 pace. You keep your turn.")
    await expect(ben.get_by_role("button", name="A volley")).to_have_count(0)
    await click(ben, "Fountain")
    pages.send("stay", who="ada")
    await expect(ben.locator(".story-log")).to_contain_text("Ben hits Thief for 7. Thief goes down!")
    await inspect(ben, "hunt-ending-phone")


async def test_a_phone_shows_the_climax_and_the_ending_sums_up(pages, rigged):
    party = [LUCKY, "ben", "cleo", "dov", "eli"]
    pages.send("start", setup=route(*party, pursuers=[runner("it"), *pack("troll", 2, waits_at="fork")], rounds=2))
    ada, console, overlay = await pages.phone("ada"), await pages.console(), await pages.overlay()
    rigged.update({f"run:{who}": [20, 20] for who in ("ada", "ben", "cleo", "dov", "eli")})
    pages.send("set", who="ada", changes={"gap": 7})
    await expect(ada.locator(".pursuit-prompt")).to_contain_text("now go to Ben")
    await inspect(ada, "out-in-front")
    pages.send("advance")
    await expect(ada.locator(".story-log").get_by_text("Ambush! Ada, Ben")).to_be_in_viewport(ratio=1)
    await inspect(ada, "climax")

    pages.send("drop", who="ada", items=["gold"])
    pages.send("advance")
    await expect(ada.locator(".pursuit-summary")).to_be_in_viewport(ratio=1)
    await inspect(ada, "ending-phone")
    await inspect(console, "ending-console")
    await expect(overlay.locator(".banner")).to_contain_text("Everyone got out", timeout=20_000)
    await expect(overlay.locator(".banner")).to_contain_text("Left on the way: Gold.")
    await picture(overlay, "ending-overlay")
