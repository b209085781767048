"""The map is never spoiled."""

from playwright.async_api import expect

from tests.browser.controls import numbers
from tests.browser.game import badge, click_macro, live_card, picture, until


def spots(game):
    return [(token["x"], token["y"]) for token in (game.slasher, game.ada, game.ben)]


async def start(referee):
    dialog = referee.page.locator("#pursuit-start")
    await numbers(dialog)
    await dialog.get_by_label("Starting gap").fill("3")
    await dialog.get_by_label("Hazards").select_option(label="None")
    await dialog.get_by_role("button", name="Start the chase").click()
    await expect(live_card(referee)).to_be_visible()


async def test_on_a_scene_with_fog_tokens_stay_until_the_referee_asks(game):
    game.set_scene(scene={"vision": True})
    homes = spots(game)
    referee = await game.referee()
    await game.draft(referee)
    await start(referee)
    game.send("run", who=game.ids[0], dice={f"run:{game.ids[0]}": [17]})
    await expect(badge(referee, game.ada)).to_contain_text("5 paces")
    assert (spots(game), game.foundry.explored) == (homes, set())

    await referee.page.get_by_text("Tokens stay put").click()
    await picture(referee.page, "fog")
    await referee.page.get_by_role("button", name="Move tokens anyway").click()
    await until(lambda: game.ada["x"] > game.ben["x"] > homes[2][0])
    await expect(referee.page.get_by_role("button", name="Move tokens anyway")).to_have_count(0)
    game.send("end")
    await referee.page.get_by_role("button", name="Send tokens back").click()
    await until(lambda: spots(game) == homes)

    await click_macro(referee)
    await start(referee)
    await expect(referee.page.get_by_text("Tokens stay put")).to_be_visible()
    assert spots(game) == homes


async def test_tokens_pass_bystanders_keep_to_the_grid_and_remember_their_homes(game):
    game.foundry.system = "dnd5e"
    game.set_scene(scene={"shift": (37, 12)})
    for row in range(14):
        game.foundry.add_token(game.scene, None, 7, row, name="Crowd", disposition=0)
    homes, ada = spots(game), game.ids[0]
    referee = await game.referee()
    await game.draft(referee)
    await start(referee)
    send_back = referee.page.get_by_role("button", name="Send tokens back")
    game.send("sprint", who=ada, dice={f"run:{ada}": [12]})
    await until(lambda: game.ada["x"] > game.ben["x"] > homes[2][0] + 100)
    assert {value % 100 for spot in spots(game) for value in spot} == {0}
    game.send("end")
    await expect(send_back).to_be_visible()
    ends = spots(game)

    await click_macro(referee)
    await start(referee)
    await until(lambda: game.ada["x"] == game.ben["x"])
    game.send("undo")
    await until(lambda: spots(game) == ends)
    await send_back.click()
    await until(lambda: spots(game) == homes)

    game.send("sleep")
    await expect(referee.page.locator("#pursuit-desk")).not_to_contain_text("Still winded")
    game.send("undo")
    await expect(referee.page.locator(".pursuit-notice p")).to_have_count(2)
    await expect(send_back).to_have_count(0)
    assert spots(game) == homes
