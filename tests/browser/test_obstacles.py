"""`obstacles`: a wagon escape on phones, and a race whose tokens stand on Foundry's map."""

import asyncio

from playwright.async_api import expect

from tests.browser.controls import choose, more_tools, numbers
from tests.browser.game import badge, last_card, live_card, picture, press, until
from tests.browser.pages import ADA, BEN, CLEO, click, inspect, start


class Lag:
    """Holds back what the service sends to one page, as a weak signal would."""

    def __init__(self):
        self.held = None

    def relay(self, socket):
        self.socket = socket
        socket.connect_to_server().on_message(
            lambda text: socket.send(text) if self.held is None else self.held.append(text)
        )

    def catch_up(self):
        held, self.held = self.held, None
        for text in held:
            self.socket.send(text)


async def test_a_wagon_escape_on_phones(pages, rigged):
    console, overlay = await pages.console(), await pages.overlay()
    ada, ben, cleo = [await pages.phone(who) for who in (ADA, BEN, CLEO)]
    lag = Lag()
    await ben.route_web_socket("**/ws", lag.relay)
    await ben.reload()
    await choose(console, "The Runaway Wagon")
    await console.get_by_label("Rerolls: Cleo").fill("1")
    await inspect(console, "wagon-1-form")
    await start(console)

    async def at(obstacle, points, *phones):
        for phone in phones or (ada, ben, cleo):
            await expect(phone.locator(".pursuit-place strong")).to_have_text(obstacle)
            await expect(phone.locator(".pursuit-place .pursuit-meter")).to_have_text(points)

    async def take(phone, way, who, *faces):
        rigged[f"run:{who}"] = list(faces)
        seq = pages.now.seq
        await click(phone, way)
        await until(lambda: pages.now.seq > seq)

    await at("The Loose Reins", "0 of 2 points")
    await expect(ada.get_by_role("button", name="Climb out")).to_contain_text("Dexterity +2. You need 8, or 18 for 2")
    await expect(console.locator("main")).to_contain_text("Meg wants the garrison's pay")
    assert "garrison" not in await ada.content()
    await inspect(ada, "wagon-2-phone")
    await take(ada, "Climb out along the pole", ADA, 5)
    await expect(ada.locator(".pursuit-row[data-own]")).to_contain_text("3 hp")
    await take(ben, "Jam a plank", BEN, 10)
    await at("The Loose Reins", "1 of 2 points")
    await expect(overlay.locator(".lane .meter")).to_have_text("1 of 2 points")
    await picture(overlay, "wagon-3-overlay")

    await take(cleo, "Talk the lead mare round", CLEO, 3)
    await expect(ada.locator(".pursuit-waiting")).to_have_text("Waiting for Cleo")
    await expect(cleo.get_by_role("button", name="Keep the roll")).to_be_in_viewport(ratio=1)
    keep, log = [await cleo.locator(each).bounding_box() for each in ("[data-command=accept]", ".story-log")]
    assert keep["y"] + keep["height"] <= log["y"]
    await inspect(cleo, "wagon-4-deciding")
    await take(cleo, "Roll again", CLEO, 12)
    await at("The Corkscrew", "0 of 1 point")

    # Ben still sees the Corkscrew when Ada gets them round it.
    lag.held = []
    await take(ada, "Throw out something", ADA)
    await click(ben, "Hang out over the high side")
    await until(lambda: any("moved on" in str(text) for text in lag.held))
    lag.catch_up()
    await expect(ben.locator(".notices")).to_contain_text("The party has moved on from The Corkscrew to The Boarders,")
    await at("The Boarders", "0 of 2 points")
    await inspect(ben, "wagon-5-too-late")
    assert BEN not in pages.chase.turns

    await take(ben, "Pitch the big one off", BEN, 20)
    await at("Market Day", "0 of 1 point")
    await cleo.get_by_text("I have a better idea").click()
    await cleo.get_by_label("Your idea").fill("I cast Command on the crowd")
    await click(cleo, "Tell the referee")
    await expect(console.locator("main")).to_contain_text("I cast Command")
    await click(console, "Stunt")
    await inspect(console, "wagon-6-stunt")
    await click(console, "It works")
    await take(cleo, "I cast Command on the crowd", CLEO)
    await at("The Burning Axle", "0 of 2 points")

    await take(ada, "Draw off the heat", ADA, 2)
    await click(console, "Undo")
    await take(ada, "Draw off the heat", ADA, 14)
    await take(ben, "Heave the crate", BEN, 14)
    await at("The Drawbridge", "0 of 1 point")
    await inspect(console, "wagon-7-console")
    assert "paymaster" not in await cleo.content()
    await take(cleo, "Ask the horses", CLEO, 13)

    for phone in (ada, ben, cleo):
        await expect(phone.locator(".pursuit-card header")).to_contain_text("You got away.")
    await expect(cleo.locator(".pursuit-summary")).to_contain_text("The paymaster asks why you are late.")
    assert [one.status for one in pages.chase.runners] == ["escaped"] * 3
    await inspect(ada, "wagon-8-end")


async def test_a_race_on_the_map(game, rigged):
    game.set_scene(slasher="The Rival")

    async def prepare(dialog):
        await numbers(dialog)
        await dialog.get_by_label("Rules").select_option(label="Obstacles: the party moves as one")
        await dialog.get_by_label("Kind").first.select_option(label="A race")
        await dialog.get_by_label("Where").select_option(label="Road")
        await dialog.get_by_label("Length").fill("3")
        await dialog.get_by_label("Clear at").fill("")
        await picture(dialog.page, "race-1-dialog")

    rigged["draw"], home = [1, 2, 3], game.ada["x"]
    referee, pat, sam = await game.begin(prepare=prepare)

    assert game.now.state.record.rules.clear is None

    def columns():
        return [each["x"] for each in (game.slasher, game.ada, game.ben)]

    await expect(badge(pat, game.ada)).to_have_text("To act")
    await until(lambda: columns()[0] < columns()[1] == columns()[2] != home)
    start_line = columns()
    rigged.update({f"run:{who}": [1, 1] for who in game.ids})
    await press(pat, "take")
    await expect(badge(pat, game.ada)).to_have_text("−1 point")
    await press(sam, "take")
    await expect(live_card(pat)).to_contain_text("You are 1 obstacle behind.")
    await until(lambda: columns()[0] > columns()[1] == start_line[1])
    await asyncio.gather(picture(pat.page, "race-2-player"), picture(referee.page, "race-2-referee"))

    desk = referee.page.locator("#pursuit-desk")
    await more_tools(desk)
    await desk.get_by_text("Move a side").click()
    await desk.get_by_label("The party").select_option(label="At obstacle 3")
    await picture(referee.page, "race-3-move")
    await desk.get_by_role("button", name="Move", exact=True).click()
    await until(lambda: columns()[0] < columns()[1] > start_line[1])
    await desk.get_by_role("button", name="Give a point").click()
    await expect(last_card(sam)).to_contain_text("You won the race.")
    await picture(sam.page, "race-4-end")
