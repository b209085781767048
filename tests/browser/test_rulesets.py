"""Each of the other rulesets, from the start dialog to its end, by Foundry cards and on the overlay."""

from playwright.async_api import expect

from tests.browser.controls import choose, numbers
from tests.browser.game import badge, last_card, live_card, picture, press, until, warning


async def test_slots_and_its_bargain(game, rigged):
    game.set_scene()
    ada, ben = game.ids
    rigged.update(
        {f"chase:{game.slasher['_id']}": [15, 3], f"run:{ada}": [11], f"run:{ben}": [2, 9], f"risk:{ben}": [1]}
    )

    async def prepare(dialog):
        await numbers(dialog)
        await dialog.get_by_label("Rules").select_option(label="Slots: flee a fight")
        await dialog.get_by_label("Slots: Ada").fill("7")
        await dialog.get_by_text("Items: 0").first.click()
        for name, slots in [("Gold", "3"), ("Rope", ""), ("Shield", "2")]:
            await dialog.get_by_role("button", name="+ Item").click()
            await dialog.get_by_label("Item", exact=True).last.fill(name)
            await dialog.get_by_label("Slots", exact=True).last.fill(slots)
        await picture(dialog.page, "slots-start")

    overlay = await game.overlay()
    referee, pat, sam = await game.begin(prepare=prepare)
    await press(pat, "flee")
    card = live_card(pat)
    await expect(card).to_contain_text("3 short. Drop Gold, take the uncharted way, or turn and fight?")
    await card.get_by_text("Choose what to drop").click()
    await card.get_by_label("Shield").check()
    await card.get_by_role("button", name="Drop these").click()
    await expect(warning(pat)).to_contain_text("That frees 2 of the 3 slots needed")

    # Ben's roll redraws the card, and Ada's half-made choice survives it.
    await press(sam, "flee")
    await expect(card).to_contain_text("Ben is cornered")
    await card.get_by_label("Rope").check()
    await expect(card.locator("output")).to_have_text("Slots freed: 3 / 3")
    await picture(pat.page, "slots-bargain")
    await card.get_by_role("button", name="Drop these").click()
    await expect(card).to_contain_text("Ada has escaped!")

    await press(sam, "uncharted")
    desk = referee.page.locator("#pursuit-desk")
    await expect(desk).to_contain_text("Ben's uncharted way holds a trap")
    await expect(desk).to_contain_text("Rope and Shield (Ada's)")
    await press(sam, "fight")
    await live_card(referee).get_by_role("button", name="Combat played").click()
    await press(sam, "flee", 2)
    for place in (last_card(pat), overlay.locator("main")):
        await expect(place).to_contain_text("Ada and Ben escaped.")
    assert "trap" not in "".join(game.foundry.frames(game.sam))


async def test_a_gauntlet_from_a_preset(game, rigged):
    game.set_scene()
    rigged.update({f"run:{who}": [20, 20] for who in game.ids})

    async def prepare(dialog):
        await choose(dialog, "Minotaur's maze")
        await expect(dialog.get_by_label("Speed: The Woodsman")).to_have_value("100")
        await dialog.get_by_label("Rounds").fill("2")
        await dialog.get_by_role("button", name="+ Obstacle").click()
        await dialog.get_by_label("Obstacle", exact=True).fill("The rope bridge")
        await expect(dialog.locator(".pursuit-list").get_by_text("Open ground")).to_be_visible()
        await dialog.get_by_label("A name, to use it again").fill("Short maze")
        await dialog.get_by_label("A name, to use it again").press("Enter")
        await expect(dialog.page.locator("#notifications")).to_contain_text("Saved the preset Short maze.")

    overlay = await game.overlay()
    _, pat, sam = await game.begin(prepare=prepare)
    await expect(live_card(pat)).to_contain_text("The rope bridge! It takes 12 to get past.")
    for round_ in (1, 2):
        await press(pat, "run", round_)
        await picture(sam.page, "gauntlet")
        await press(sam, "run", round_)
    for place in (last_card(pat), overlay.locator("main")):
        await expect(place).to_contain_text("Ada and Ben escaped.")


async def test_a_rolloff_is_played_out_in_one_click(game, rigged):
    game.set_scene()
    rigged.update({"distance": [3, 3, 4], "run:pursuer": [11], f"run:{game.ids[0]}": [8]})
    overlay = await game.overlay()
    referee, pat, _ = await game.begin(
        prepare=lambda dialog: dialog.get_by_label("Rules").select_option(label="Roll-off: the old opposed roll")
    )
    await press(pat, "run")
    await expect(badge(pat, game.ada)).to_have_text("100 ft")
    await until(lambda: game.ada["x"] > game.ben["x"])
    await live_card(referee).get_by_role("button", name="Play it out").click()
    for place in (last_card(pat), overlay.locator("main")):
        await expect(place).to_contain_text("The chase is over.")
    assert len(game.foundry.messages) == 1


async def test_a_journey_into_a_chase_and_home_with_a_recap(game, rigged):
    game.set_scene(ada="[[1d6]]")
    rigged.update({"encounter": [1, 6], "surprise": [6]} | {f"run:{who}": [20] for who in game.ids})

    async def prepare(dialog):
        await numbers(dialog)
        await dialog.get_by_label("Rules").select_option(label="Journey: hunted across country")
        await dialog.get_by_label("Starting gap").fill("5")
        await dialog.get_by_label("Hazards").select_option(label="None")
        await dialog.get_by_label("Distance").fill("400")

    overlay = await game.overlay()
    referee, pat, sam = await game.begin(prepare=prepare)
    await expect(live_card(pat).locator("button")).to_have_count(0)
    await press(referee, "travel")
    await press(pat, "sprint")
    await press(sam, "run")
    await expect(live_card(pat)).to_contain_text("240 m behind you, and 160 m to go.")
    await picture(referee.page, "journey")
    await press(referee, "rest")
    await expect(live_card(referee)).to_contain_text("Turn 3")
    await press(referee, "travel")
    for place in (last_card(pat), overlay.locator("main")):
        await expect(place).to_contain_text("The journey is over. [[1d6]] and Ben arrived.")

    await referee.page.get_by_role("button", name="Recap").click()
    await referee.page.get_by_role("button", name="Recap with the secret rolls").click()
    await picture(referee.page, "recap")
    async with referee.page.expect_download() as download:
        await referee.page.get_by_role("button", name="Download as Markdown").click()
    assert "Secret: Encounter 1" in (await (await download.value).path()).read_text()
    await referee.page.get_by_role("button", name="Keep in the journal").click()
    journal = referee.page.locator(".journal-entry")
    await expect(journal).to_contain_text("[[1d6]] has escaped!")
    await expect(journal.locator("a")).to_have_count(0)
