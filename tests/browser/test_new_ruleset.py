"""The architecture page's ruleset, installed as a package of its own and played in the console."""

import re
import subprocess
import sys
from unittest.mock import AsyncMock

from playwright.async_api import expect

from pursuit.registry import RULESETS
from pursuit.service.odds_scheduler import OddsScheduler
from tests.browser.controls import numbers
from tests.browser.game import picture
from tests.browser.pages import click, inspect
from tests.cli.program import served
from tests.conformance.example import example_files
from tests.kit import wagon
from tests.scripts import runner
from tests.standin import Tabs


async def test_the_manuals_ruleset_installs_and_plays_with_no_change_to_pursuit(browser, tmp_path, monkeypatch):
    for name, text in example_files().items():
        (tmp_path / name).write_text(text, "utf-8")
    site = tmp_path / "site"
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--target", site, tmp_path], check=True)
    monkeypatch.setenv("PYTHONPATH", str(site))

    async with served(tmp_path / "data") as service, Tabs(browser) as tabs:
        url, table, key = service.login
        console = await tabs.new_page("console", viewport=(1280, 800))
        await console.goto(f"{url}/console/{table}#{key}")
        await numbers(console)
        await console.get_by_label("Rules").select_option(label="Stairs: outclimb the flood")
        await console.get_by_label("Flights").fill("40")
        await expect(console.get_by_text(re.compile("Ada .*escapes.*simulated"))).to_be_visible(timeout=30_000)
        await click(console, "Start")
        ada = console.locator(".pursuit-row", has_text="Ada")
        await click(ada, "Rest")
        await expect(console.get_by_text("Ada catches their breath.").first).to_be_visible()
        await click(console, "Act for the rest")
        await expect(console.get_by_text(re.compile("The water rises by [1-4]")).first).to_be_visible()
        await inspect(console, "stairs")
        await click(console, "Undo")
        await expect(console.get_by_text("The water rises")).to_have_count(0)


async def test_a_ruleset_with_its_own_numbers_ways_and_meter_needs_no_javascript(pages, monkeypatch, rigged):
    monkeypatch.setitem(RULESETS, "wagon", wagon.SPEC)
    # The odds are worked out in another process, where this ruleset is not installed.
    monkeypatch.setattr(OddsScheduler, "forecast", AsyncMock(return_value={"lines": [], "chances": {}, "notes": []}))
    console = await pages.console()
    await click(console, "Prepare")
    await click(console, "New chase")
    await console.get_by_label("Rules").select_option(label="Wagon: all together")
    await click(console, "Delete this place")
    await click(console, "Add a place")
    await console.get_by_label("Points needed").fill("3")
    way = console.get_by_role("group", name="Way 1")
    await way.get_by_label("Stakes").select_option(label="Daring")
    await expect(way).to_contain_text("Worth 2.")
    await way.get_by_text("Change").click()
    await expect(way.get_by_label("Points")).to_have_value("2")
    await expect(console.locator(".prepare-places")).not_to_contain_text(re.compile("Paces|Leads to|Cover|Safe"))
    await inspect(console, "wagon-editor")
    await click(console.locator(".prepare-bar"), "Save")
    await expect(console.locator(".prepare-bar")).to_contain_text("Saved")

    pages.send("start", setup={"preset": "New chase", "runners": [runner("ada", build=5), runner("ben")]})
    phone, overlay = await pages.phone("ada"), await pages.overlay()
    rigged["run:ada"].append(15)
    await click(phone, "Drive")
    for page, name in [(phone, "phone"), (overlay, "overlay")]:
        await expect(page.locator(".pursuit-scene .meter")).to_have_text("Points 2/3")
        await picture(page, f"wagon-{name}")
    await expect(phone.locator(".pursuit-card .pursuit-meter")).to_have_text("Points 2/3")
