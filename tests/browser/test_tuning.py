"""A new table's first chase: a ready-made one, tuned to the party."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.pages import click, inspect, start


@pytest.mark.usefixtures("as_installed")
async def test_a_ready_made_chase_is_tuned_and_started(pages):
    console = await pages.console()
    verdict, difficulty = console.locator(".pursuit-tuner p"), console.locator(".pursuit-options [name=difficulty]")
    await expect(console.get_by_label("Rules").locator("option:checked")).to_contain_text("Route")
    await console.get_by_label("Rules").select_option(label="Paces: a slasher chase")
    await expect(console.locator(".pursuit-tuner")).to_be_hidden()

    await console.get_by_label("Preset").select_option(label="The Crypt of Saint Orm")
    await click(console, "Deadly")
    await expect(verdict).to_contain_text(re.compile("^(Everyone|This chase is too large)"), timeout=30_000)
    await expect(console.get_by_role("button", name="Deadly")).to_have_attribute("aria-pressed", "true")
    await inspect(console, "tuned")
    chosen = int((await difficulty.input_value()).replace("−", "-"))

    await console.locator(".pursuit-options [name=gap]").fill("4")
    await expect(verdict).to_be_empty()
    await start(console)
    await expect(console.locator(".pursuit-card")).to_contain_text("The Saint's Tomb")
    assert pages.now.state.record.rules.difficulty == chosen
    assert [foe.status for foe in pages.chase.pursuers] == ["chasing"] * 4 + ["waiting"] * 2
