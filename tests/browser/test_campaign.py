"""Three evenings in the console, with the service stopped between them."""

from contextlib import asynccontextmanager, closing
from random import Random

import pytest
from playwright.async_api import expect

from pursuit.library.shelf import PRESETS
from pursuit.storage.data_folder import open_folder
from pursuit.tables.host import Host
from tests.browser.controls import choose, face, numbers, tool
from tests.browser.pages import PHONE, Pages, click, inspect, start
from tests.browser.test_start_form import row, save, selected
from tests.standin import Tabs

LEAP = {"id": "leap", "name": "Leap", "dc": 12, "success": {"paces": 0}, "failure": {"paces": 0, "damage": 5}}
ROOFS = {
    "name": "Roofs",
    "ruleset": "route",
    "options": {"places": [{"id": f"roof{number}", "name": "Roof", "ways": [LEAP]} for number in range(6)]},
    "pursuers": [{"id": "watch", "name": "The watch", "speed": 120}],
}


@asynccontextmanager
async def evening(browser, folder, number):
    """Nothing outlasts it but the data folder: the service, its address and the browser's storage are all new."""
    with closing(open_folder(folder)) as db:
        async with Tabs(browser) as tabs, Pages(tabs, Host(db, rate_limit=0, chance=Random(number))) as pages:
            await pages.serve()
            yield pages


async def fill(console, name, **boxes):
    for label, value in boxes.items():
        await console.get_by_label(f"{label}: {name}", exact=True).fill(str(value))


async def give(console, name, *items):
    await row(console, name).get_by_role("button", name="Items:").click()
    for item in items:
        await click(row(console, name), "+ Item")
        await console.keyboard.type(item)


async def link_of(pages, console, name):
    await click(console.locator("nav"), "Players")
    await click(console, f"Show QR code: {name}")
    url = await console.locator("dialog code").inner_text()
    await click(console, "Close")
    await click(console.locator("nav"), "Chase")
    return url.removeprefix(pages.url)


async def leap(phone, face, then=None):
    await phone.get_by_label("Type it first").fill(str(face))
    await click(phone, "Leap")
    if then:
        await click(phone, then)


async def sheet(console, name):
    """Present and full hit points, stamina and gear, as the form shows them."""
    hp, full = [await console.get_by_label(f"{label}: {name}", exact=True).input_value() for label in ("HP", "Max")]
    stamina = await console.get_by_label(f"Stamina: {name}").get_attribute("placeholder")
    items = (
        await row(console, name).locator(".pursuit-list [name=name]").evaluate_all("all => all.map((one) => one.value)")
    )
    return f"{hp} of {full}", stamina, items


@pytest.mark.usefixtures("as_installed")
async def test_every_character_ends_three_evenings_exactly_right(browser, tmp_path):
    async with evening(browser, tmp_path / "data", 1) as pages:
        pages.host.library(pages.table).put(PRESETS, ROOFS)
        pages.host.table(pages.key).configure({"typed_dice": True})
        console = await pages.console()
        await numbers(console)
        await console.locator("[name=party]").select_option(label="A new party")
        await console.locator("[data-side=runners] [name=name]").fill("Wren")
        await click(console, "Add a runner")
        await console.keyboard.type("Tobin")
        await fill(console, "Wren", HP=7)
        await fill(console, "Tobin", HP=12, Con=14)
        await give(console, "Wren", "Idol", "Rope", "Lamp")
        await choose(console, "Roofs")
        await start(console, difficulty=0)
        links = {name: await link_of(pages, console, name) for name in ("Wren", "Tobin")}
        wren, tobin = [await pages.open(pages.url + link, PHONE) for link in links.values()]
        await leap(wren, 9, "Fall back")
        await leap(tobin, 9, "Push")
        await expect(wren.locator("main")).to_contain_text("Round 2")
        await leap(wren, 11, "Drop Idol")
        await expect(console.locator(".story-log")).to_contain_text("lets go of Idol")
        await tool(console, "End the chase")
        await numbers(console)
        await expect(face(console, "Wren")).to_contain_text("2/7 hp")
        await save(console, "party", "Fridays")
        await expect(selected(console, "party")).to_have_text("Fridays")
        await inspect(console, "campaign-1")

    async with evening(browser, tmp_path / "data", 2) as pages:
        console = await pages.console()
        await numbers(console)
        for party in ("Sample party", "Fridays"):
            await console.locator("[name=party]").select_option(label=party)
        assert await sheet(console, "Wren") == ("2 of 7", "8", ["Rope", "Lamp"])
        assert await sheet(console, "Tobin") == ("12 of 12", "10", [])
        await fill(console, "Wren", HP=4)
        await start(console)
        await tool(console, "Add someone")
        stranger = console.locator("dialog details").filter(has_text="A new runner")
        await stranger.locator("summary").click()
        await stranger.get_by_label("Name").fill("Mara")
        await stranger.locator("[name='runner.hp']").fill("9")
        await click(stranger, "Add")
        await expect(console.locator("dialog")).to_be_hidden()
        links["Mara"] = await link_of(pages, console, "Mara")
        wren, tobin, mara = [await pages.open(pages.url + link, PHONE) for link in links.values()]
        await leap(mara, 10, "Fall back")
        await leap(tobin, 10, "Fall back")
        await expect(console.locator(".story-log")).to_contain_text("Tobin pays for it")
        await leap(wren, 20)
        await expect(wren.locator("main")).to_contain_text("Round 2")
        # Tobin's die was misread.
        await click(console, "Correct a roll")
        await console.get_by_label("Tobin's run").fill("16")
        await console.keyboard.press("Enter")
        await expect(tobin.locator("main")).to_contain_text("is off for Tobin")
        await tool(console, "End the chase")
        await numbers(console)
        await expect(face(console, "Mara")).to_contain_text("4/9 hp")
        await save(console, "party", "Fridays")
        await click(console, "Restore gear: Wren")
        await expect(face(console, "Wren")).not_to_contain_text("Left behind")
        await click(console, "Rest 10 minutes")
        await expect(face(console, "Wren")).to_contain_text("Stamina 9/10")
        await inspect(console, "campaign-2")

    async with evening(browser, tmp_path / "data", 3) as pages:
        console = await pages.console()
        await click(console, "Restore hit points: Mara")
        await numbers(console)
        await expect(console.get_by_label("HP: Mara")).to_have_value("9")
        await console.locator("[name=party]").select_option(label="A new party")
        await console.locator("[data-side=runners] [name=name]").press_sequentially("wren")
        for name in ("Tobin", "Mara"):
            await click(console, f"Add {name}")
        await expect(selected(console, "party")).to_have_text("Fridays")
        await start(console, "Slots: flee a fight")
        phones = [await pages.open(pages.url + link, PHONE) for link in links.values()]
        for phone, load in zip(phones, (3, 0, 0), strict=True):
            await expect(phone.locator("[data-own]")).to_contain_text(f"Load {load}/10")
        await phones[0].get_by_text("Choose what to drop").click()
        await phones[0].get_by_label("Lamp").check()
        await click(phones[0], "Drop these")
        await expect(console.locator(".story-log")).to_contain_text("Lamp")
        await tool(console, "End the chase")
        await numbers(console)
        await expect(face(console, "Wren")).to_contain_text("Left behind: Lamp")
        await console.reload()
        await choose(console, "Roofs")
        await inspect(console, "campaign-3")
        assert [await sheet(console, name) for name in links] == [
            ("4 of 7", "9", ["Rope", "Idol"]),
            ("12 of 12", "12", []),
            ("9 of 9", "all", []),
        ]
        await click(console.locator("nav"), "Players")
        await expect(console.locator(".rows").first.locator("span")).to_have_text(list(links))
