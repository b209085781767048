"""The start form tunes a chase to its party, until the referee sets a difficulty."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from pursuit.kit.chances import Tuned
from pursuit.library.shelf import PRESETS, built_in
from pursuit.service.odds_scheduler import OddsScheduler
from tests.browser.controls import choose, chosen, numbers
from tests.browser.game import picture
from tests.browser.pages import click, inspect, start

pytestmark = pytest.mark.usefixtures("as_installed")
CRYPT = "The Crypt of Saint Orm"


@pytest.fixture
def answering(monkeypatch):
    """In place of the worker, Tense is a tenth of the first player's speed, and Deadly 5 more. Clear it to stall."""
    answering = asyncio.Event()

    async def work(_, table, job, rules, runners, foes, target=None, *more, **how):
        await answering.wait()
        value = runners[0].speed // 10 + 5 * (job == "tune" and target < 0.5)
        return Tuned(value, target, {one.id: 0.8 for one in runners}, 100) if job == "tune" else None

    monkeypatch.setattr(OddsScheduler, "_work", work)
    answering.set()
    return answering


async def tuned_to(place, number, level="Tense"):
    box = place.locator(".pursuit-options [name=difficulty]")
    await expect(box).to_have_attribute("placeholder", str(number))
    await expect(box).to_have_value("")
    await expect(place.locator(".pursuit-tuner p")).to_contain_text(f"Tuned to {level} for this party.")


async def played(pages, console):
    """The difficulty of the chase that the form starts, which is then ended."""
    await start(console)
    difficulty = pages.now.state.record.rules.difficulty
    pages.send("end")
    await console.reload()
    await numbers(console)
    return difficulty


async def test_a_ready_made_chase_opens_tuned_and_is_started_as_shown(pages):
    console = await pages.console()
    await console.set_viewport_size({"width": 1366, "height": 768})
    await numbers(console)
    await console.get_by_label("Rules").select_option(label="Paces: a slasher chase")
    await expect(console.locator(".pursuit-tuner")).to_be_hidden()

    await choose(console, CRYPT)
    await expect(console.get_by_label("Difficulty")).to_have_attribute("placeholder", re.compile(r"\d"), timeout=30_000)
    await expect(console.get_by_role("button", name="Tense")).to_have_attribute("aria-pressed", "true")
    await expect(console.locator(".pursuit-forecast li")).to_have_count(3)
    await expect(console.locator(".pursuit-tuner p")).to_be_in_viewport()
    await inspect(console, "tuned")

    await click(console, "Deadly")
    await expect(console.locator(".pursuit-tuner p")).to_contain_text("Deadly", timeout=30_000)
    await console.get_by_label("Difficulty").fill("4")
    await expect(console.locator(".pursuit-tuner p")).to_contain_text("a difficulty of its own")
    await start(console)
    assert pages.now.state.record.rules.difficulty == 4


@pytest.mark.usefixtures("answering")
async def test_tuning_follows_the_form_until_a_difficulty_is_set_and_is_never_kept(pages):
    library, crypt = pages.host.library(pages.table), built_in(PRESETS)[CRYPT.lower()]
    library.put(PRESETS, crypt | {"name": "Set", "options": crypt["options"] | {"difficulty": 0}})
    console = await pages.console()
    difficulty, speed = console.get_by_label("Difficulty"), console.get_by_label("Speed: Ada")
    await tuned_to(console, 12)
    await choose(console, "Set")
    await expect(difficulty).to_have_value("0")
    await expect(console.locator(".pursuit-tuner p")).to_contain_text("a difficulty of its own")
    await choose(console, CRYPT)
    await speed.fill("70")
    await tuned_to(console, 7)
    await expect(chosen(console)).to_have_text(CRYPT)
    await console.get_by_label("A name, to use it again").fill("Fridays")
    await click(console, "Save preset")
    await expect(chosen(console)).to_contain_text("Fridays")
    assert "difficulty" not in library.get(PRESETS, "Fridays")["options"]
    assert await played(pages, console) == 7

    await tuned_to(console, 7)
    await click(console, "Deadly")
    await tuned_to(console, 12, "Deadly")
    await choose(console, "marsh")
    await speed.fill("40")
    await tuned_to(console, 9, "Deadly")
    await console.get_by_label("A name, to use it again").fill("Grim")
    await click(console, "Save preset")
    await expect(chosen(console)).to_have_text("Grim")
    assert library.get(PRESETS, "Grim")["options"]["difficulty"] == 9
    await choose(console, CRYPT)
    await tuned_to(console, 9, "Deadly")
    assert await played(pages, console) == 9

    await tuned_to(console, 4)
    await difficulty.fill("2")
    await speed.fill("30")
    assert await played(pages, console) == 2
    await expect(difficulty).to_have_value("2")
    await difficulty.fill("")
    await tuned_to(console, 3)


async def test_an_early_start_is_tuned_if_the_answer_is_quick_and_never_for_another_party(pages, answering):
    console = await pages.console()
    await tuned_to(console, 12)
    # The form's own clock stands still, so that only the answer can end its wait.
    await console.clock.install()
    await console.clock.pause_at(await console.evaluate("Date.now() / 1000 + 60"))
    await numbers(console)
    await console.get_by_label("Speed: Ada").fill("50")
    starting = asyncio.create_task(start(console))
    await expect(console.get_by_role("button", name="Start the chase")).to_have_attribute("aria-disabled", "true")
    await console.clock.run_for(200)
    await starting
    assert pages.now.state.record.rules.difficulty == 5

    await console.clock.resume()
    pages.send("end")
    await console.reload()
    await tuned_to(console, 5)
    answering.clear()
    await numbers(console)
    await console.get_by_label("Speed: Ada").fill("90")
    assert await played(pages, console) == 0
    answering.set()


@pytest.mark.usefixtures("answering")
async def test_foundrys_dialog_opens_tuned(game):
    game.set_scene()
    referee = await game.referee(viewport=(1366, 768))
    dialog = await game.draft(referee)
    await numbers(dialog)
    await dialog.get_by_label("Speed: Ada").fill("80")
    for preset in ("The Magpie", CRYPT):
        await choose(dialog, preset)
        await tuned_to(dialog, 8)
        await picture(referee.page, f"foundry-{preset.split()[1].lower()}")
    assert await dialog.locator(".pursuit-scroll").evaluate_all(
        "all => all.every((e) => e.scrollWidth <= e.clientWidth)"
    )
    await click(dialog, "Start the chase")
    await expect(dialog).to_be_hidden()
    assert game.host.loaded(game.table).now.state.record.rules.difficulty == 8
