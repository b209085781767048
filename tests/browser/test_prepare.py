"""The Prepare tab, used with only the screen to go by."""

import re

import pytest
from playwright.async_api import expect

from pursuit.library.shelf import DECKS, HAZARDS, PRESETS, built_in
from tests.browser.controls import choose, chosen, numbers
from tests.browser.game import picture
from tests.browser.pages import ADA, BEN, CLEO, click, inspect, start

pytestmark = pytest.mark.usefixtures("as_installed")
ODDS_MS = 30_000


async def prepare(pages):
    console = await pages.console()
    await click(console, "Prepare")
    return console


async def second_tab(console, url=None):
    page = await console.context.new_page()
    await page.goto(url or console.url)
    return page


def box(console, name):
    return console.get_by_role("group", name="Map of the route").get_by_role("button", name=name)


def way(console, number):
    return console.get_by_role("group", name=f"Way {number}")


def bar(console):
    return console.locator(".prepare-bar")


async def save(console):
    await click(bar(console), "Save")
    await expect(bar(console)).to_contain_text("Saved")


async def test_a_forked_chase_is_built_tuned_shared_and_played(pages, tmp_path, rigged):
    console = await prepare(pages)
    keys = console.keyboard
    await inspect(console, "prepare-lists")
    await click(console, "New chase")
    await expect(console.get_by_label("Name of the chase")).to_be_focused()
    await keys.type("The Tannery <b>")
    await expect(console.locator(".prepare-side .pursuit-forecast")).to_contain_text("Cleo", timeout=ODDS_MS)
    await inspect(console, "prepare-blank")
    await console.get_by_role("group", name="Row 1").get_by_label("Name").click()
    await keys.type("Ghoul x3")
    await console.get_by_label("Name of the place").click()
    await keys.type("The Vats")
    await keys.press("Tab")
    await keys.type("Six pits of something brown.")
    await way(console, 1).get_by_label("Way", exact=True).click()
    await keys.type("Take the cellar steps")
    await click(console, "Fork here")
    await keys.type("The Cellar")
    await click(console, "Add an ambush")
    await keys.type("Rat king")
    await expect(box(console, "The Cellar")).to_contain_text("Rat king")
    await box(console, "New place").click()
    await keys.type("The Drying Loft")
    await way(console, 1).get_by_label("Stakes").select_option(label="Tiring")
    await expect(way(console, 1)).to_contain_text("+3 paces, or −2 and −3 stamina.")
    await click(console, "Add from a deck")
    await console.get_by_role("dialog").get_by_label("From").select_option(label="City")
    await expect(console.get_by_role("dialog")).to_contain_text("The Fish Market")
    await inspect(console, "prepare-deck-picker")
    await click(console.get_by_role("dialog"), "The Fish Market")
    await expect(box(console, "The Fish Market")).to_be_visible()
    await expect(console.locator(".prepare-warnings")).to_be_empty()

    await click(console, "Deadly")
    verdict = console.locator(".prepare-side .pursuit-tuner p")
    await expect(verdict).to_contain_text(re.compile("Everyone|This chase is too large"), timeout=ODDS_MS)
    await save(console)
    await inspect(console, "prepare-tuned")
    await console.set_viewport_size({"width": 390, "height": 844})
    await box(console, "The Vats").click()
    await inspect(console, "prepare-phone")
    await console.set_viewport_size({"width": 1280, "height": 800})
    async with console.expect_download() as download:
        await click(console, "Download")
    await (await download.value).save_as(tmp_path / "tannery.json")
    built = pages.host.library(pages.table).get(PRESETS, "The Tannery <b>")

    await click(console, "Table")
    await console.get_by_label("New table").fill("Sundays")
    await click(console, "Make a table")
    await click(console.get_by_role("listitem").filter(has_text="Sundays"), "Open")
    await expect(console.locator("h1")).to_have_text("Sundays")
    await click(console, "Prepare")
    async with console.expect_file_chooser() as chooser:
        await click(console.locator(".prepare"), "Add a chase")
    await (await chooser.value).set_files(tmp_path / "tannery.json")
    await click(console, "Edit The Tannery <b>")
    await expect(box(console, "The Drying Loft")).to_be_visible()
    await click(console, "Play this chase")
    await expect(chosen(console)).to_have_text("The Tannery <b>")
    await expect(console.get_by_label("Difficulty")).to_have_value(str(built["options"]["difficulty"]))
    await inspect(console, "prepare-start-form")
    await start(console)
    card = console.locator(".pursuit-card")
    await expect(card).not_to_contain_text("The Drying Loft")
    await expect(card).to_contain_text("Six pits of something brown.")
    await expect(card).to_contain_text("Ghoul ×3")
    await inspect(console, "prepare-played")
    for who, left in (ADA, 2), (BEN, 1), (CLEO, 0):
        rigged[f"run:{who}"].append(20)
        await click(card, "Take the cellar steps")
        await expect(card.get_by_role("button", name="Take the cellar steps")).to_have_count(left)
    await expect(console.locator(".story-log")).to_contain_text("Rat king")
    for _ in range(20):
        if not await console.locator(".pursuit-card[data-live]").count():
            break
        told = await console.locator(".story-log").inner_text()
        await click(console, "Act for the rest")
        await expect(console.locator(".story-log")).not_to_have_text(told, use_inner_text=True)
    await expect(console.locator(".pursuit-card[data-live]")).to_have_count(0)


async def test_nothing_typed_is_lost(pages):
    library = pages.host.library(pages.table)
    console = await prepare(pages)
    await click(console, "Copy The Crypt of Saint Orm")
    await console.get_by_label("Name of the chase").fill("My crypt")
    await way(console, 1).get_by_label("DC").fill("12o")
    await expect(way(console, 1)).to_contain_text("DC must be a whole number")
    await inspect(console, "prepare-fault")
    await box(console, "The Bone Choir").click()
    await click(console, "Delete this place")
    await expect(bar(console)).to_contain_text("Deleted The Bone Choir, with Bone monk ×2.")
    await expect(box(console, "The Bone Choir")).to_have_count(0)
    await inspect(console, "prepare-deleted")

    await click(console, "Players")
    await expect(tab := console.locator("nav [aria-current]")).to_have_text("Players")
    await console.reload()
    await expect(tab).to_have_text("Players")
    await console.go_back()
    await expect(name := console.get_by_label("Name of the chase")).to_have_value("My crypt")
    await console.go_back()
    await expect(console.get_by_role("button", name="Continue My crypt")).to_be_focused()
    await console.go_back()
    await expect(tab).to_have_text("Chase")
    await console.go_forward()
    await console.go_forward()
    await expect(name).to_have_value("My crypt")

    await console.reload()
    await click(console, "Undo")
    await expect(box(console, "The Bone Choir")).to_contain_text("Bone monk")
    await click(bar(console), "Save")
    await expect(way(console, 1).get_by_label("DC")).to_be_focused()
    await way(console, 1).get_by_label("DC").fill("11")
    await save(console)
    crypt = library.get(PRESETS, "The Crypt of Saint Orm")
    assert library.get(PRESETS, "My crypt") == crypt | {"name": "My crypt"}

    other = await second_tab(console, console.url.partition("=")[0])
    await click(other, "Edit My crypt")
    await other.get_by_label("Name of the place").fill("From the second tab")
    await expect(console.get_by_label("Name of the place")).to_have_value("From the second tab")
    await pages.aclose()
    await expect(console.locator("#link")).to_contain_text("down")
    await console.get_by_label("Read out").fill("Typed while it was down.")
    await pages.serve()
    await expect(other.locator("#link")).to_be_empty()
    await save(other)
    await expect(bar(console)).to_contain_text("Saved")
    first = library.get(PRESETS, "My crypt")["options"]["places"][0]
    assert (first["name"], first["text"]) == ("From the second tab", "Typed while it was down.")

    await console.get_by_label("Read out").fill("Mine.")
    library.put(PRESETS, theirs := crypt | {"name": "My crypt"})
    await expect(console.locator("#link")).to_be_empty()
    await click(bar(console), "Save")
    await expect(console.get_by_role("dialog")).to_contain_text("changed somewhere else")
    await click(console, "Keep both")
    await expect(console.get_by_label("Name of the chase")).to_have_value("My crypt (2)")
    assert library.get(PRESETS, "My crypt") == theirs
    assert library.get(PRESETS, "My crypt (2)")["options"]["places"][0]["text"] == "Mine."


async def test_everything_ready_made_is_opened_and_saved_whole(pages):
    library = pages.host.library(pages.table)
    console = await prepare(pages)
    open_each = """() => [...Array(document.querySelectorAll('.prepare-places > li').length).keys()]
        .forEach((index) => document.querySelectorAll('.prepare-places h3 button')[index].click())"""
    for kind, title in [(PRESETS, "Chases"), (DECKS, "Decks"), (HAZARDS, "Hazard tables")]:
        for entry in built_in(kind).values():
            section = console.locator("section", has=console.get_by_role("heading", name=title, exact=True))
            await section.get_by_role("button", name=re.compile(f"^Copy {entry['name']}$", re.IGNORECASE)).click()
            await expect(bar(console)).to_be_visible()
            await console.evaluate(open_each)
            await save(console)
            name = f"{entry['name'][0].upper()}{entry['name'][1:]} (copy)"
            assert library.get(kind, name) == entry | {"name": name}
            if entry["name"] in ("Minotaur", "The Magpie", "marsh"):
                await inspect(console, f"prepare-{kind.name}-{entry['name']}")
            await click(console, "Back")
    await inspect(console, "prepare-lists-full")

    await click(section, "Edit Marsh (copy)")
    await console.get_by_role("button", name=f"− {entry['entries'][1]['name']}").click()
    await console.get_by_label("Hazard", exact=True).first.fill("Typed since")
    await click(console, "Undo")
    await save(console)
    first, *rest = entry["entries"]
    assert library.get(HAZARDS, name)["entries"] == [first | {"name": "Typed since"}, *rest]


async def test_foundry_opens_the_editor_paired_and_offers_what_it_saves(game):
    game.set_scene()
    referee = await game.referee()
    async with referee.page.context.expect_page() as opened:
        await click(referee.page, "Prepare a chase")
    console = await opened.value
    await click(console, "New chase")
    await console.get_by_label("Name of the chase").fill("Thursday's work")
    await save(console)
    assert await console.evaluate("opener") is None
    assert game.key.secret not in console.url + await referee.page.content() + str(referee.writes)

    # A headless browser's pages never lose the focus, and so are never told that they have it back.
    await referee.page.evaluate("dispatchEvent(new Event('focus'))")
    await choose(referee.page, "Thursday's work")
    await expect(referee.page.get_by_role("group", name="Your route")).to_contain_text("New place → Safety")
    await picture(referee.page, "prepare-foundry")


async def test_a_french_table_and_its_pursuer_say_how_they_look_and_where_the_way_is_clear(pages, rigged):
    console = await prepare(pages)
    await click(console, "New hazard table")
    await console.get_by_label("Name of the hazard table").fill("Forêt")
    await console.get_by_label("Scenery").select_option(label="The forest")
    for name in ("Barrière", "Aucun obstacle"):
        await click(console, "+ Hazard")
        await console.keyboard.type(name)
    await console.get_by_label("Open ground").first.check()
    await expect(bar(console)).to_contain_text("is open ground, and so can have no check or price")
    await console.get_by_label("Open ground").first.uncheck()
    await console.get_by_label("Open ground").last.check()
    await save(console)
    await inspect(console, "prepare-open-ground")

    await click(console, "Chase")
    await numbers(console)
    await console.get_by_label("Rules").first.select_option(label="Gauntlet: five obstacles")
    await console.get_by_label("Hazards").first.select_option(label="Forêt")
    await click(console, "More")
    await console.get_by_label("Looks").first.select_option(label="A force: falling rock")
    await inspect(console, "start-looks")
    rigged["obstacle"].append(3)
    await click(console, "Start")
    overlay = await pages.overlay()
    await expect(overlay.locator("[data-terrain=forest] [data-silhouette=force]")).to_be_visible()
    assert [one.clear for one in pages.now.state.record.rules.hazards.entries] == [False, False, True]
    assert pages.now.state.record.chase.dc is None
    await picture(overlay, "overlay-force")


async def test_finales_are_added_mended_moved_and_put_back(pages):
    console = await prepare(pages)
    await click(console, "New deck")
    for name in ("The Gate", "The Ferry"):
        await click(console, "Add a finale")
        await console.keyboard.type(name)
        await console.get_by_label("Ending").fill(f"{name} is behind you.")
    await way(console, 1).get_by_text("Change").click()
    await way(console, 1).get_by_label("Harm to a pursuer").first.fill("2d6+1")
    await way(console, 1).get_by_label("Damage").last.fill("1d")
    await click(console, "1. New place")
    await expect(bar(console)).to_contain_text("The Ferry: This place is not finished.")
    await click(console, "Show me")
    await way(console, 1).get_by_label("Damage").last.fill("1d4")
    await expect(way(console, 1)).to_contain_text("+1 pace and a hit for 2d6+1, or −2 and 1d4 damage.")
    await inspect(console, "prepare-finale")
    await click(console, "Move this place up")
    await way(console, 3).get_by_role("button", name="Delete this way").click()
    await click(console, "Delete this finale")
    for _ in range(2):
        await click(bar(console), "Undo")
    await save(console)
    ferry, gate = pages.host.library(pages.table).get(DECKS, "New deck")["finales"]
    assert (ferry["ending"], gate["name"], len(ferry["ways"])) == ("The Ferry is behind you.", "The Gate", 3)
    assert ferry["ways"][0]["success"] == {"paces": 1, "harm": "2d6+1"}


async def test_a_hunt_is_written_in_its_own_words_over_a_hazard_table(pages):
    library = pages.host.library(pages.table)
    cellar = {"name": "Cellar", "entries": [{"name": "Barrel", "dc": 12}]}
    foes = [{"id": f"archer{number}", "name": "Archer", "hp": 7, "shoots": "1d6"} for number in (1, 2)]
    options = {"deck": cellar, "known": True, "places": [{"id": "a", "name": "A", "ways": [{"id": "b", "name": "B"}]}]}
    library.put(PRESETS, preset := {"name": "Rats", "ruleset": "route", "options": options, "pursuers": foes})
    console = await prepare(pages)
    await click(console, "Edit Rats")
    await click(console, "Add from a deck")
    await expect(console.get_by_role("dialog").get_by_label("From")).not_to_contain_text("Cellar")
    await console.keyboard.press("Escape")
    await save(console)
    assert library.get(PRESETS, "Rats") == preset
    await inspect(console, "prepare-archers")

    await console.get_by_label("Rules").select_option(label="Hunt: the players give chase")
    await console.get_by_text("Options", exact=True).click()
    await console.locator("[name=tricks]").fill("2")
    await console.get_by_label("Its tricks").fill("Flour, everywhere.\nA cat, thrown.")
    await way(console, 1).get_by_text("Change").click()
    await way(console, 1).get_by_label("Tricks foiled").first.fill("1")
    await expect(way(console, 1)).to_contain_text("+1 pace and a trick foiled, or −2.")
    await inspect(console, "prepare-hunt")
    await save(console)
    saved = library.get(PRESETS, "Rats")
    assert [saved["options"][name] for name in ("deck", "trick_words")] == [
        cellar,
        "Flour, everywhere.\nA cat, thrown.",
    ]
    assert saved["runners"][1] == {"id": "archer2", "name": "Archer", "hp": 7}
