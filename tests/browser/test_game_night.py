"""Two chases running, with whole actors and a collapsed sidebar.

Set PURSUIT_EXPORTS to a folder of Foundry's Export Data files to play each actor in it, in place of our own.
"""

import json
import os
import re
from copy import deepcopy
from pathlib import Path

import pytest
from playwright.async_api import expect

from pursuit import sheets
from pursuit.kit.sheets import dig
from pursuit.registry import RULESETS
from pursuit.sheets.exports import from_export
from tests.browser.controls import numbers
from tests.browser.game import click_macro, live_card, picture, press, round_window, until
from tests.browser.test_sheets import desk, owed
from tests.sheets.actors import put

OURS = Path(__file__).parent / "exports"
FOLDER = Path(os.environ.get("PURSUIT_EXPORTS") or OURS)
ACTORS = [file for file in sorted(FOLDER.glob("*.json")) if "items" in json.loads(file.read_bytes())]
RUNNERS = [OURS / "dnd5e-isolde-marsh.json"] if FOLDER == OURS else ACTORS
MODULE = "pursuit-relay"


def system_of(file):
    return from_export(file.read_bytes()).world["system"]


def cast(game, file):
    """Ada and Ben are both the actor in `file`, and are chased by another of its system, if there is one."""
    foundry = game.foundry
    foundry.system, foundry.sidebar_expanded = system_of(file), False
    foe = next((other for other in ACTORS if other != file and system_of(other) == foundry.system), file)
    game.scene = foundry.add_scene(2400, 1400, shift=(37, 12))
    game.actors = [
        foundry.import_actor(json.loads(file.read_bytes()) | {"name": name}, character_of=user)
        for name, user in (("Ada", game.pat), ("Ben", game.sam))
    ]
    game.ids = [actor["_id"] for actor in game.actors]
    game.ada, game.ben = (
        foundry.add_token(game.scene, one, 6, 6 + n, linked=True) for n, one in enumerate(game.actors)
    )
    game.slasher = foundry.add_token(game.scene, foundry.import_actor(json.loads(foe.read_bytes())), 1, 6, name="It")
    return sheets.game_for(foundry.system)


def content(document):
    """A document less what Foundry and Pursuit note on it for themselves."""
    flags = {scope: value for scope, value in document["flags"].items() if scope != MODULE}
    items = {item["_id"]: content(item) for item in document.get("items", ())}
    return {name: value for name, value in document.items() if name != "_stats"} | {"flags": flags, "items": items}


async def drop_two(game, pat):
    """Drop any coins, and some loose items that hold nothing. Returns their parts."""
    text = json.dumps([item["system"] for item in game.actors[0]["items"]])
    items = [one for one in game.now.state.record.chase.runners[0].items if len(one.parts) == 1 or one.parts[0].purse]
    coins = [one for one in items if one.parts[0].purse][:1]
    chosen = coins + [one for one in items if not one.parts[0].purse and one.parts[0].id not in text][:2]
    if chosen:
        window = round_window(pat)
        await window.get_by_text("Choose what to drop").click()
        for one in chosen:
            await window.get_by_label(one.name).first.check()
        await picture(pat.page, "night-drop")
        await window.get_by_role("button", name="Drop these").click()
        await expect(live_card(pat)).to_contain_text("Ada lets go of")
    return [part for one in chosen for part in one.parts]


async def find_loot(game, pat, expected, parts):
    """The player adds 300 coins and one more item like the dropped ones to the sheet, as to the `expected` one."""
    actor = f"game.actors.get('{game.ids[0]}')"
    for part in [part for part in parts if part.purse][:1]:
        put(expected["system"], part.id, part.quantity + 300)
        await pat.page.evaluate(f"update => void {actor}.update(update)", {f"system.{part.id}": part.quantity + 300})
    for part in [part for part in parts if not part.purse][:1]:
        loot = next(item for item in expected["items"] if item["_id"] == part.id) | {"_id": "l" * 16, "name": "Loot"}
        expected["items"].append(loot)
        await pat.page.evaluate(f"loot => void {actor}.createEmbeddedDocuments('Item', [loot], {{keepId: true}})", loot)
        await until(lambda: any("Loot" in one.name for one in game.now.state.record.chase.runners[0].items))


async def start_paces(referee, *, still_owed):
    await click_macro(referee)
    dialog = referee.page.locator("#pursuit-start")
    await expect(dialog.get_by_text("have not been applied")).to_have_count(int(still_owed))
    await numbers(dialog)
    await dialog.get_by_label("Rules").select_option(label=RULESETS["paces"].title)
    for name in ("Ada", "Ben", "It"):
        await dialog.get_by_label(f"Speed: {name}").fill("120")
    await dialog.get_by_label("Starting gap").fill("5")
    await dialog.get_by_label("Hazards").select_option(label="None")
    await picture(referee.page, "night-second-start")
    await dialog.get_by_role("button", name="Start the chase").click()


@pytest.mark.parametrize("file", RUNNERS, ids=lambda file: file.stem)
async def test_two_chases_leave_sheets_chat_and_tokens_exactly_right(game, rigged, file):
    reader, (ada, ben), foundry = cast(game, file), game.ids, game.foundry
    expected = {actor["_id"]: deepcopy(actor) for actor in foundry.documents("Actor")}
    tokens = deepcopy(foundry.documents("Token"))
    rigged.update({f"run:{ada}": [20, 1, 1], f"run:{ben}": [20, 1]})
    # Each of the dialog's forecasts opens a chase too, and uses up a face.
    rigged.update({f"chase:{game.slasher['_id']}": [1] * 99, "surprise": [6] * 99})

    async def slots(dialog):
        await numbers(dialog)
        await dialog.get_by_label("Rules").select_option(label="Slots: flee a fight")
        await dialog.get_by_label("Bonus: It").fill("-10")

    # The first chase: a drop, and then new loot. Nothing is applied.
    referee, pat, sam = await game.begin(prepare=slots)
    parts = await drop_two(game, pat)
    assert len(parts) == 4 or FOLDER != OURS
    await find_loot(game, pat, expected[ada], parts)
    for tab in (pat, sam):
        await press(tab, "flee")
    await expect(live_card(referee)).to_have_count(0)

    # The second: both fall, Ada's second fall is undone, and Ben's roll is corrected.
    await start_paces(referee, still_owed=bool(parts))
    for tab in (pat, sam):
        await press(tab, "sprint", 1)
    await press(pat, "sprint", 2)
    await expect(live_card(pat)).to_contain_text("falls for 1 damage")
    await desk(referee, "Undo Ada: sprint")
    await expect(live_card(referee)).not_to_contain_text("falls for")
    await desk(referee, "Correct a roll")
    box = referee.page.locator("#pursuit-tool").get_by_label("Ben's run")
    await box.fill("12")
    await box.press("Enter")
    await expect(pat.page.locator("#chat .pursuit-notice").last).to_contain_text("12, not 1")
    await desk(referee, "End the chase")
    await expect(live_card(pat)).to_have_count(0)

    hp = dig(expected[ada]["system"], reader.hp.path)
    await expect(owed(referee)).to_contain_text("Ada takes 1 damage." if hp else "no hit points on Ada's sheet")
    await expect(owed(referee)).not_to_contain_text("Ben")
    for part in parts:
        await expect(owed(referee)).to_contain_text(part.label)
    await picture(referee.page, "night-owed")
    seq = game.now.seq
    await desk(referee, "Apply to sheets" if hp else "Dismiss")
    await expect(owed(referee)).to_have_count(0)
    await desk(referee, "Send tokens back")
    await until(lambda: foundry.documents("Token") == tokens)

    if hp:
        put(expected[ada]["system"], reader.hp.path, hp - 1)
    gone = {item["name"]: item for item in expected[ada]["items"] if item["_id"] in [part.id for part in parts]}
    expected[ada]["items"] = [item for item in expected[ada]["items"] if item["name"] not in gone]
    coins = [part for part in parts if part.purse]
    for part in coins:
        put(expected[ada]["system"], part.id, dig(expected[ada]["system"], part.id) - part.quantity)
    assert [content(actor) for actor in foundry.documents("Actor")] == [content(one) for one in expected.values()]
    left = {item["name"]: item for item in foundry.documents("Item")}
    assert left.keys() == gone.keys() | ({", ".join(part.label for part in coins)} if coins else set())
    for name, item in gone.items():
        assert all(content(left[name])[field] == item[field] for field in ("type", "system", "effects", "flags"))

    assert game.now.seq == seq
    for tab in (referee, pat, sam):
        cards = tab.page.locator("#chat .pursuit-card")
        await expect(cards.locator("header strong")).to_have_text(["Round 1: the end", "Round 1", "Round 2: the end"])
        await expect(cards.locator("button")).to_have_count(0)
        await expect(cards.nth(0)).to_contain_text("Ada has escaped!")
        await expect(cards.nth(1).get_by_text("falls for 1 damage")).to_have_text([re.compile("Ada")])
        await expect(cards.nth(2)).not_to_contain_text("falls for")
    rolls = [[json.loads(roll)["terms"][0]["results"][0]["result"] for roll in m["rolls"]] for m in foundry.messages]
    assert rolls == [[1, 20, 20], [6, 1, 12], [], []]
