"""Which of the module's words follow Foundry's language, and which the table's."""

import json
import shutil

import pytest
from playwright.async_api import expect

from pursuit.library.shelf import HAZARDS
from tests.browser.conftest import MODULE
from tests.browser.controls import numbers
from tests.browser.game import live_card, strip

WORDS = {
    "de": {"Act for {name}": "Für {name} handeln", "Hide the chase strip": "Leiste ausblenden"},
    "fr": {
        "Act for {name}": "Agir pour {name}",
        "Pursuit: referee's window": "Fenêtre du meneur",
        "Show the chase": "Montrer la poursuite",
        "Open": "Ouvrir",
        "{name} (RollTable)": "{name} (table aléatoire)",
    },
}


@pytest.fixture
def module_folder(tmp_path):
    """The module with a few words in each language, so that the rest falls back to English."""
    folder = shutil.copytree(MODULE, tmp_path / "module")
    for code, words in WORDS.items():
        (folder / f"lang/{code}.json").write_text(json.dumps({"PURSUIT": {"language": code, **words}}))
    return folder


def speak(game, code):
    game.host.table(game.key).configure({"language": code})


async def test_cards_follow_the_table_and_windows_follow_foundry(game):
    game.set_scene()
    speak(game, "en")
    results = [{"type": "text", "description": "Bats", "range": [1, 1]}]
    game.foundry.insert("RollTable", {"name": "Omens", "formula": "1d1", "results": results})
    referee = await game.referee(language="fr")
    page = referee.page
    dialog = await game.draft(referee)
    await numbers(dialog)
    await dialog.get_by_label("Starting gap").fill("3")
    await dialog.get_by_label("Hazards").select_option(label="Omens (table aléatoire)")
    await dialog.get_by_role("button", name="Start the chase").click()
    await expect(live_card(referee)).to_contain_text("Act for Ben")
    assert "Omens (RollTable)" in game.host.table(game.key).library.names(HAZARDS)
    for words in ("Fenêtre du meneur", "Montrer la poursuite"):
        await expect(page.locator("#pursuit-desk")).to_contain_text(words)
    await expect(page.locator("#settings")).to_have_text("Ouvrir")

    for who in game.ids:
        game.send("hide", who=who)
    await expect(live_card(referee)).to_contain_text("Round 2")
    closed = game.foundry.messages[0]["content"]
    speak(game, "de")
    for reload in (False, True):
        if reload:
            await referee.load()
        await expect(live_card(referee)).to_contain_text("Für Ben handeln")
        await expect(page.get_by_role("button", name="Leiste ausblenden")).to_be_visible()
        for element in (live_card(referee), strip(referee)):
            await expect(element).to_have_attribute("lang", "de")
    assert game.foundry.messages[0]["content"] == closed
    assert 'lang="en"' in closed


async def test_a_new_table_takes_the_language_of_its_referees_foundry(game):
    await game.referee(language="fr")
    assert game.now.language.code == "fr"
