"""The console's start form: who a runner is, and that it sends what it shows."""

import pytest
from playwright.async_api import expect

from pursuit.library.shelf import PRESETS, built_in
from tests.browser.controls import choose, chosen, face, gallery, numbers, tool
from tests.browser.pages import ADA, BEN, click, inspect, start


def row(console, name):
    return console.locator("tbody").filter(has=console.locator(f"input[aria-label$=': {name}']"))


def selected(console, name):
    return console.locator(f"[name={name}] option:checked")


async def save(console, kind, name):
    await console.get_by_label("A name, to use it again").fill(name)
    await click(console, f"Save {kind}")
    await expect(selected(console, kind) if kind == "party" else chosen(console)).to_have_text(name)


async def test_a_character_stays_the_same_person_from_chase_to_chase(pages, rigged):
    console, ada = await pages.console(), await pages.phone(ADA)
    await expect(ada.locator("main")).to_contain_text("This link is for Ada.")
    await numbers(console)
    await console.get_by_label("Stamina: Ada").fill("0")
    await console.get_by_label("Stamina: Ben").fill("9")
    await click(console, "Add a runner")
    await console.keyboard.type("Eli")
    await start(console, "Paces: a slasher chase", gap=4, hazards="None")
    eli = await pages.phone(pages.chase.runners[3].id)
    rigged.update({f"save:{ADA}": [1], f"run:{ADA}": [12]})
    await click(ada, "Run")
    await expect(console.locator("main")).to_contain_text("Ada is gassed")
    await tool(console, "End the chase")

    await numbers(console)
    await expect(console.get_by_label("Rules")).to_be_in_viewport()
    await expect(face(console, "Ada")).to_contain_text("Stamina 0/11 4/5 hp")
    await inspect(console, "console-rematch")
    await console.get_by_label("Name: Ada").press("End")
    await console.keyboard.type("x")
    await console.keyboard.press("Backspace")
    await console.get_by_label("Name: Ben").fill("Grog")
    await expect(face(console, "Grog")).not_to_contain_text("Stamina")
    await row(console, "Eli").get_by_label("Leave out").click()
    await expect(console.get_by_role("button", name="Add Eli")).to_be_visible()
    rigged["surprise"] = [6]
    await start(console)
    assert [(one.id in (ADA, BEN), one.name, one.stamina, one.hp) for one in pages.chase.runners[:2]] == [
        (True, "Ada", 0, 4),
        (False, "Grog", 14, 8),
    ]
    await expect(ada.get_by_role("button", name="Sprint")).to_be_visible()
    await expect(eli.locator("main")).to_contain_text("You are sitting this chase out.")

    await click(console, "Players")
    await expect(console.locator(".rows").first.locator("span")).to_have_text(["Ada", "Grog", "Cleo", "Ben", "Eli"])
    await click(console, "Chase")
    await tool(console, "Add someone")
    await expect(console.locator("dialog summary").nth(1)).to_have_text("Eli, as a runner")
    stranger = console.locator("dialog details").filter(has_text="A new runner")
    await stranger.locator("summary").click()
    await stranger.get_by_label("Name").fill("eli")
    await click(stranger, "Add")
    await expect(eli.get_by_role("button", name="Sprint")).to_be_visible()

    await tool(console, "End the chase")
    await expect(face(console, "Ada")).to_contain_text("4/5 hp")
    await numbers(console)
    await console.get_by_label("Stamina: Cleo").fill("3")
    await expect(console.locator(".pursuit-forecast[aria-busy=false]")).to_contain_text("Ada", timeout=30_000)
    tired = await console.locator(".pursuit-forecast").text_content()
    await click(console, "Sleep")
    await expect(face(console, "Ada")).not_to_contain_text("Stamina")
    await expect(console.get_by_label("Stamina: Cleo")).to_have_value("")
    await expect(console.locator(".pursuit-forecast[aria-busy=false]")).not_to_have_text(tired, timeout=30_000)
    await click(console, "Restore hit points: Ada")
    await expect(console.get_by_label("HP: Ada")).to_have_value("5")
    await expect(face(console, "Ada")).not_to_contain_text("hp")

    await console.get_by_label("Name: The Automaton").locator("xpath=ancestor::tr").get_by_label("Leave out").click()
    await row(console, "Ada").get_by_label("Make a pursuer").click()
    await start(console)
    await expect(ada.locator("main")).to_contain_text("You are giving chase.")


async def test_the_form_sends_what_it_shows(pages, rigged):
    console = await pages.console()
    await expect(selected(console, "party")).to_have_text("Sample party")
    await choose(console, "Tireless automaton")
    await console.get_by_label("Name: Ada").fill("Wren")
    await console.get_by_label("Name: Ada").press("Enter")
    await expect(selected(console, "party")).to_have_text("—")
    await save(console, "party", "Fridays")
    await expect(selected(console, "party")).to_have_text("Fridays")
    await console.get_by_label("Speed: The Automaton").fill("70")
    await expect(console.locator(".pursuit-chosen")).to_contain_text("With your changes")
    for name in ("Zed", "Alf"):
        await save(console, "preset", name)
        await expect(chosen(console)).to_have_text(name)
    pages.host.library(pages.table).remove(PRESETS, "Alf")
    await click(console, "Chase")
    await expect(chosen(console)).to_have_text("Zed")
    assert pages.now.seq == 0

    await console.get_by_label("Name: The Automaton").fill("Ghoul x3")
    await click(console, "Add a pursuer")
    await click(console, "Start the chase")
    fault = console.locator("[data-side=pursuers] tbody").last.locator(".pursuit-fault")
    await expect(fault).to_have_text("Name is missing.")
    await expect(console.locator("[aria-invalid]")).to_be_focused()
    await inspect(console, "console-refusal")
    await console.keyboard.type("Ghast")
    await numbers(console)
    await console.get_by_label("HP: Ben").fill("8o")
    await click(console, "Start the chase")
    await expect(console.locator(".pursuit-fault")).to_have_text("HP must be a whole number from 0 to 10,000.")

    await numbers(console)
    await console.get_by_label("Rules").select_option(label="Slots: flee a fight")
    await expect(row(console, "Wren")).to_contain_text("Items: 0")
    await console.get_by_label("Down: Cleo").check()
    await console.get_by_label("Rules").select_option(label="Gauntlet: five obstacles")
    await expect(row(console, "Cleo")).to_contain_text("These rules ignore Down.")
    await expect(console.get_by_label("HP: Ben")).to_have_value("8o")
    rigged.update({f"run:{BEN}": [1]})
    await start(console, "Slots: flee a fight")
    assert [one.name for one in pages.chase.pursuers] == ["Ghoul"] * 3 + ["Ghast"]
    assert [(one.status, len(one.items)) for one in pages.chase.runners] == [
        ("running", 0),
        ("running", 5),
        ("down", 5),
    ]

    pages.send("drop", who=BEN, items=["sample-ben-1"])
    await tool(console, "End the chase")
    await console.reload()
    await expect(selected(console, "ruleset")).to_have_text("Slots: flee a fight")
    await numbers(console)
    await expect(console.get_by_label("Name: Ghoul ×3")).to_be_visible()
    await expect(face(console, "Ben")).to_contain_text("Left behind: Sack of gold")
    await click(console, "Restore gear: Ben")
    await expect(row(console, "Ben")).to_contain_text("Items: 5")

    await console.set_viewport_size({"width": 390, "height": 800})
    await choose(console, "Tireless automaton")
    await inspect(console, "console-narrow")
    for tab in ("Foundry", "Players", "Stream", "Table", "Help", "Recaps"):
        await click(console.locator("nav"), tab)
        await expect(console.locator("main")).to_have_attribute("data-tab", tab.lower())
        await inspect(console, f"console-narrow-{tab}")
    await expect(console.locator("main")).to_contain_text("(Slots: flee a fight)")


@pytest.mark.usefixtures("as_installed")
async def test_rules_and_presets_can_be_tried_and_taken_back_and_an_edited_one_is_followed(pages):
    async def shown():
        boxes = console.locator(".pursuit-setup :is([data-side=pursuers], .pursuit-options) :is(input, select)")
        return await boxes.evaluate_all("boxes => boxes.map((box) => box.value)")

    library, crypt = pages.host.library(pages.table), built_in(PRESETS)["the crypt of saint orm"] | {"name": "Mine"}
    library.put(PRESETS, crypt)
    console = await pages.console()
    await numbers(console)
    await console.get_by_label("Speed: The Automaton").fill("75")
    at_first = await shown()
    await choose(console, "Mine")
    await gallery(console)
    await click(console, "Players flee")
    assert await shown() == at_first

    await choose(console, "Mine")
    await console.get_by_label("Starting gap").fill("5")
    await console.get_by_label("Difficulty").fill("2")
    tuned = await shown()
    for rules in ("Hunt: the players give chase", "Slots: flee a fight", "Route: the players flee"):
        await console.get_by_label("Rules").select_option(label=rules)
    assert await shown() == tuned
    await start(console)
    rules = pages.now.state.record.rules
    assert (rules.gap, rules.difficulty, len(rules.places)) == (5, 2, len(crypt["options"]["places"]))
    assert "waiting" in [one.status for one in pages.chase.pursuers]
    await tool(console, "End the chase")

    for gap, come_back in ((1, console.reload), (2, lambda: click(console.locator("nav"), "Chase"))):
        library.put(PRESETS, crypt | {"options": crypt["options"] | {"gap": gap}})
        await come_back()
        await numbers(console)
        await expect(console.get_by_label("Starting gap")).to_have_value(str(gap))
        await expect(chosen(console)).to_have_text("Mine")

    await console.get_by_label("− Your route").click()
    await start(console)
    assert len(pages.chase.pursuers) == sum("waits_at" not in one for one in crypt["pursuers"])


@pytest.mark.usefixtures("as_installed")
async def test_a_foe_has_hit_points_only_if_they_were_given(pages):
    console = await pages.console()
    await console.set_viewport_size({"width": 1366, "height": 768})
    await numbers(console)
    await console.get_by_label("Rerolls: Ada").fill("2")
    await click(console, "More")
    await console.get_by_label("Shoots").fill("1d6")
    await expect(console.get_by_role("button", name="Shoots")).to_be_visible()
    await inspect(console, "console-foe")
    await console.get_by_label("HP: The Automaton").fill("")
    for name, hp in (("Ben", "6"), ("Cleo", "15")):
        await console.get_by_label(f"HP: {name}").fill(hp)
        await row(console, name).get_by_label("Make a pursuer").click()
    await expect(console.get_by_label("HP: Ben")).to_have_value("")
    await console.get_by_label("Difficulty").fill("0")
    await start(console)
    assert [(one.max_hp, one.shoots) for one in pages.chase.pursuers] == [(None, "1d6"), (None, None), (15, None)]
    assert pages.chase.runners[0].rerolls == 2

    pages.send("end")
    await console.reload()
    await choose(console, "The Magpie")
    await console.locator("[name=tricks]").fill("2")
    await console.get_by_label("Its tricks").fill("She ducks.\nShe dives.")
    await console.get_by_label("Way known").check()
    await inspect(console, "console-hunt")
    await start(console)
    rules = pages.now.state.record.rules
    assert (rules.tricks, rules.trick_words, rules.known) == (2, "She ducks.\nShe dives.", True)
