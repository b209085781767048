"""The console's Stream tab, and the phone's track."""

from playwright.async_api import expect

from pursuit.web import samples
from tests.browser.controls import more_tools
from tests.browser.pages import click, inspect
from tests.scripts import setup

COUNT_BUZZES = "() => { window.buzzes = 0; navigator.vibrate = () => ++window.buzzes; }"


async def test_the_console_says_what_is_on_air_and_sends_only_what_is_changed(pages):
    console, other = await pages.console(), await pages.console()
    on_air, preview = console.locator(".on-air"), console.frame_locator("iframe")
    await expect(on_air).to_have_text("The overlay is blank between chases.")
    for page in (console, other):
        await click(page, "Stream")
    await console.get_by_label("Sample chase").select_option(index=1)
    await expect(on_air).to_have_text("On air: a sample chase.")
    await expect(other.get_by_label("Sample chase")).not_to_have_value("None")
    await other.get_by_label("Sample chase").select_option(label="None")
    await other.close()
    await expect(console.get_by_label("Sample chase")).to_have_value("None")

    await console.get_by_label("Scenery").select_option(label="The marsh")
    await expect(preview.locator("[data-terrain=marsh]")).to_be_visible()
    assert pages.now.settings["overlay_sample"] == "none"
    await expect(console.get_by_label("Scale").locator("option")).to_have_text(["50%", "75%", "100%", "125%"])
    await inspect(console, "console-on-air")
    await console.get_by_label("Layout").select_option(label="Full screen")
    await expect(console.get_by_label("Scale")).to_have_count(0)

    pages.send("start", setup=setup())
    for tab in ("Stream", "Chase"):
        await click(console, tab)
        await expect(console.locator(f"main[data-tab={tab.lower()}] .on-air")).to_have_text("On air: the chase.")
        if tab == "Chase":
            await more_tools(console)
        await console.get_by_role("button", name="Hide the overlay").dblclick(delay=80)
        await expect(on_air).to_have_text("Off air: the overlay is hidden.")
        await click(console, "Show the overlay")


async def test_a_phone_follows_its_own_part_of_the_party_and_buzzes_once_a_turn(pages):
    phone = await pages.phone("wren")
    await phone.evaluate(COUNT_BUZZES)
    track, commands = phone.locator(".pursuit-scene"), samples.commands("route")
    await expect(phone.locator("main")).to_contain_text("All quiet")
    await expect(track).to_be_hidden()
    pages.send(**commands[0])
    await expect(track.locator(".token")).to_have_count(3)
    await expect(track).to_be_visible()
    height = (await track.bounding_box())["height"]
    assert await phone.evaluate("buzzes") == 0

    await phone.get_by_label("Buzz on my turn").check()
    for command in commands[1:9]:
        pages.send(**command)
    await expect(track.locator(".token")).to_have_count(1)
    await expect(track.locator(".heading")).to_contain_text("The Open Pit")
    # Once to show what it feels like, and then for the second and third rounds.
    assert await phone.evaluate("buzzes") == 3
    assert (await track.bounding_box())["height"] == height
    await phone.evaluate("scrollTo(0, 0)")
    await inspect(phone, "phone-track")
    await phone.reload()
    await expect(phone.get_by_label("Buzz on my turn")).to_be_checked()
