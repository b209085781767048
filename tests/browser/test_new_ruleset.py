"""The architecture page's ruleset, installed as a package of its own and played in the console."""

import re
import subprocess
import sys

from playwright.async_api import expect

from tests.browser.pages import click, inspect
from tests.cli.program import served
from tests.conformance.example import example_files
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
