"""The referee's tools, in Foundry."""

from playwright.async_api import expect

from tests.browser.controls import numbers, tool
from tests.browser.game import badge, click_macro, live_card, picture, press, until, warning


async def use(tab, name):
    await tool(tab.page.locator("#pursuit-desk"), name)
    return tab.page.locator("#pursuit-tool")


async def test_scenario_10_the_referee_acts_for_a_player_who_dropped_out(game):
    game.set_scene()
    referee, pat, sam = await game.begin()
    await sam.page.close()
    await press(pat, "run")
    await expect(live_card(pat)).to_contain_text("Waiting for Ben")
    await live_card(referee).get_by_text("Act for Ben").click()
    await press(referee, "hide")
    await expect(live_card(pat)).to_contain_text("Round 2")
    back = await game.tabs.open(game.sam)
    await press(back, "stay", 2)
    await expect(live_card(pat)).to_contain_text("Ben keeps very still.")


async def test_scenario_12_typed_dice(game):
    game.set_scene()
    referee, pat, sam = await game.begin()
    await expect(live_card(pat).get_by_label("Rolled a real d20?")).to_have_count(0)
    await (await use(referee, "Table")).get_by_role("button", name="Let players type real dice").click()
    await live_card(sam).get_by_label("Rolled a real d20?").press_sequentially("2")
    await live_card(pat).get_by_label("Rolled a real d20?").fill("14")
    await press(pat, "run")
    await expect(live_card(sam)).to_contain_text("(Typed) 14 + 3 = 17. Ada holds their lead")

    die = live_card(sam).get_by_label("Rolled a real d20?")
    await expect(die).to_be_focused()
    await sam.page.keyboard.type("1")
    await expect(die).to_have_value("21")
    for typed, words in [
        ("21", "A d20 has no 21."),
        ("0", "A d20 has no 0."),
        ("x", "Type the number that the die shows"),
    ]:
        await die.fill(typed)
        await press(sam, "run")
        await expect(warning(sam).filter(has_text=words)).to_be_visible()
    await picture(sam.page, "typed")
    assert game.now.seq == 2


async def test_scenario_13_undoing_a_sprint_that_hit_a_hazard(game, rigged):
    game.set_scene()
    ada, ben = game.ids
    rigged.update({f"countdown:{ada}": [1, 5], f"run:{ada}": [9], f"hazard:{ada}": [18]})
    rigged.update({f"run:{ben}": [2], f"hazard:{ben}": [3], f"dodge:{ben}": [1]})
    referee, pat, sam = await game.begin(hazards="Forest")
    await press(pat, "run")
    await expect(live_card(sam)).to_contain_text("Waiting for Ben")
    await until(lambda: game.ada["x"] == game.ben["x"] != game.slasher["x"] and referee.moves)
    desk = referee.page.locator(".pursuit-secrets")

    async def everything():
        return game.now.state, game.ben["x"], await live_card(sam).inner_text(), await desk.inner_text()

    before = await everything()
    await press(sam, "sprint")
    await expect(live_card(sam)).to_contain_text("5 hp")
    await until(lambda: game.ben["x"] < before[1])
    await use(referee, "Undo")
    await expect(live_card(sam)).to_contain_text("Round 1")
    await until(lambda: game.ben["x"] == before[1])
    await expect(badge(pat, game.ben)).to_have_text("3 paces Stamina 10")
    assert (await everything(), len(game.foundry.messages)) == (before, 2)

    for undone in ("Undo Ada: run", "Undo the start"):
        await use(referee, undone)
    await expect(pat.page.locator("#chat .pursuit-card")).to_have_count(0)


async def test_scenario_19_correcting_a_roll_changing_a_runner_and_adding_a_token(game, rigged):
    game.set_scene()
    late = game.foundry.add_token(game.scene, game.foundry.add_actor("Cleo", [game.pat]), 3, 12, linked=True)
    rigged[f"run:{game.ids[0]}"] = [7]
    referee, pat, _ = await game.begin()
    await press(pat, "run")
    await expect(badge(pat, game.ada)).to_contain_text("2 paces")
    tool = await use(referee, "Correct a roll")
    await tool.get_by_label("Ada's run").fill("17")
    await picture(referee.page, "amend")
    await tool.get_by_label("Ada's run").press("Enter")
    await expect(live_card(pat)).to_contain_text("17 + 3 = 20. Ada gains 2 paces")

    await referee.select(late)
    await (await use(referee, "Add someone")).get_by_text("Cleo, as a runner").click()
    await tool.get_by_role("button", name="Add", exact=True).click()
    await expect(badge(pat, late)).to_contain_text("3 paces")

    await (await use(referee, "Change someone")).get_by_text("Cleo", exact=True).click()
    await tool.locator("details[open]").get_by_label("HP").fill("2")
    await picture(referee.page, "change")
    await tool.get_by_role("button", name="Change", exact=True).click()
    await expect(live_card(pat)).to_contain_text("A change for Cleo: hp 2.")
    tool = await use(referee, "Change someone")
    await tool.get_by_text("Take out Ben").click()
    await tool.get_by_role("button", name="Take out", exact=True).click()
    await expect(live_card(pat)).to_contain_text("Waiting for Cleo")
    await press(pat, "run")
    await expect(live_card(pat)).to_contain_text("Round 2")

    await use(referee, "End the chase")
    await expect(live_card(referee)).to_have_count(0)
    await click_macro(referee)
    await expect(referee.page.locator("#pursuit-start")).to_contain_text("Stamina 9/10")


async def test_bringing_a_hazard_table_from_a_spreadsheet(game):
    game.set_scene()
    referee = await game.referee()
    await referee.page.locator("#pursuit-start [data-action=close]").click()
    await referee.page.locator("#settings button").click()
    tool = await use(referee, "Hazard tables")
    await tool.get_by_text("Add a hazard table").click()
    # The second is padded past what a socket message can hold.
    for rows, words in [("Pit;far", "far"), ("Pit;-1" + "\n" * 900_000, "Read 1 hazard")]:
        csv = {"name": "crypt.csv", "mimeType": "text/csv", "buffer": f"name;paces\n{rows}".encode()}
        await tool.get_by_label("File").set_input_files(csv)
        await expect(tool.locator("input[type=file]:valid")).to_be_attached()
        await tool.get_by_role("button", name="Preview").click()
        await expect(referee.page.locator("body")).to_contain_text(words, ignore_case=True)
    await tool.get_by_role("button", name="Keep this table").click()
    await expect(referee.page.locator("#notifications")).to_contain_text("Added crypt")
    await click_macro(referee)
    await numbers(referee.page)
    await expect(referee.page.get_by_label("Hazards")).to_contain_text("Crypt")
