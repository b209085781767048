"""`dash`, played by clicks: in a fifth-edition Foundry world, and on phones."""

import asyncio

from playwright.async_api import expect

from tests.browser.controls import numbers
from tests.browser.game import badge, click_macro, last_card, live_card, picture, until
from tests.browser.pages import click, inspect
from tests.browser.test_referee import use
from tests.rules.test_dash import STREET, dash, one
from tests.sheets.actors import tree

MARKET = """d6 Night market
1. Noodle cart. It rolls out in front of you. Make a DC 12 Dexterity (Acrobatics) check, or lose 10 feet.
2. Firecrackers. A string of them goes off underfoot. Make a DC 13 Dexterity saving throw or take 1d4 fire damage.
3. Dragon dancers. Make a DC 12 Strength (Athletics) check to push through, or lose 15 feet.
4-6. No complication."""
CLEAR = 6


def sheet(hp, *, dex=10, con=10, walk=30, exhaustion=0, **skills):
    scores = dict.fromkeys(("str", "int", "wis", "cha"), 10) | {"dex": dex, "con": con}
    return tree(
        {f"abilities.{key}.value": score for key, score in scores.items()}
        | {f"skills.{key}.total": total for key, total in skills.items()}
        | {"attributes.hp.value": hp, "attributes.hp.max": hp}
        | {"attributes.movement.walk": walk, "attributes.exhaustion": exhaustion}
    )


def fifth_edition(game):
    """Pat plays the rogue and the fighter, and Sam the cleric and the wizard. Returns tokens and actors, by name."""
    foundry = game.foundry
    foundry.system, foundry.system_settings = "dnd5e", {"encumbrance": "none", "rulesVersion": "modern"}
    cunning = {"_id": "cunningaction000", "name": "Cunning Action", "type": "feat", "system": {}, "flags": {}}
    actors = {
        "Wren": foundry.add_actor("Wren", character_of=game.pat, system=sheet(21, dex=16, acr=5), items=[cunning]),
        "Brom": foundry.add_actor("Brom", [game.pat], system=sheet(28, con=15, ath=5, prc=3)),
        "Odile": foundry.add_actor("Odile", character_of=game.sam, system=sheet(24, con=14, walk=25)),
        "Fenn": foundry.add_actor("Fenn", [game.sam], system=sheet(17, dex=14, con=8)),
    }
    scene = foundry.add_scene(2400, 1400)
    tokens = {
        name: foundry.add_token(scene, actor, 2, row, linked=True)
        for row, (name, actor) in enumerate(actors.items(), 5)
    }
    spy = foundry.add_actor("Spy", type="npc", system=sheet(27, dex=15, ste=4, prc=6))
    tokens["Spy"] = foundry.add_token(scene, spy, 9, 6, disposition=-1)
    return tokens, actors | {"Spy": foundry.store["Actor"][tokens["Spy"]["ownActor"]]}


def row(tab, name):
    cards = tab.page.locator(":is(#chat, #pursuit-round) .pursuit-card[data-live]:visible")
    return cards.locator(".pursuit-row").filter(has=tab.page.locator("strong", has_text=name)).first


async def paste_table(referee):
    await referee.page.locator("#pursuit-start [data-action=close]").click()
    await referee.page.locator("#settings button").click()
    tool = await use(referee, "Hazard tables")
    await tool.get_by_text("Paste a table").click()
    await tool.locator("textarea").fill(MARKET)
    await click(tool, "Preview")
    await expect(tool.locator("data")).to_have_text(["17%", "17%", "17%", "50%"])
    await click(tool, "Keep this table")
    await expect(referee.page.locator("#notifications")).to_contain_text("Added Night market")


async def test_four_characters_run_down_a_spy(game, rigged):
    tokens, actors = fifth_edition(game)
    referee, pat, sam = await asyncio.gather(game.referee(), game.tabs.open(game.pat), game.tabs.open(game.sam))
    overlay, desk = await game.overlay(), referee.page.locator("#pursuit-desk")
    await paste_table(referee)

    async def draft():
        await referee.select(*(tokens[name] for name in ("Wren", "Brom", "Odile", "Fenn")))
        await referee.target(tokens["Spy"])
        await click_macro(referee)
        return referee.page.locator("#pursuit-start")

    dialog = await draft()
    await click(dialog, "Use these rules")
    await click(dialog, "Players give chase")
    await numbers(dialog)
    await dialog.get_by_label("Hazards").select_option(label="Night market")
    await dialog.get_by_label("Starting gap").fill("60")
    await dialog.get_by_label("Sight").fill("40")
    await expect(dialog.get_by_label("Cunning Action: Wren")).to_be_checked()
    await picture(referee.page, "dash-start")
    await click(dialog, "Start the chase")
    await expect(badge(pat, tokens["Wren"])).to_have_text("60 ft")
    chase = game.now.state.record.chase
    ids = {each.name: each.id for each in (*chase.runners, *chase.pursuers)}

    def rig(name, hazard=CLEAR, **dice):
        for kind, face in {"hazard": hazard, **dice}.items():
            rigged[f"{kind}:{ids[name]}"].append(face)

    async def turn(name, label, **dice):
        rig(name, **dice)
        tab, seq = pat if name in ("Wren", "Brom") else sam, game.now.seq
        await expect(row(tab, name).locator("xpath=..").locator("header")).to_contain_text(
            f"Round {game.now.state.record.chase.round}"
        )
        await click(row(tab, name), label)
        await until(lambda: game.now.seq > seq)

    # Round 1: the rogue gains on the spy, and the table's skills, saves, feet and damage all count.
    await until(lambda: tokens["Spy"]["x"] > tokens["Wren"]["x"] == tokens["Fenn"]["x"])
    await picture(pat.page, "dash-opening")
    rig("Spy")
    await turn("Wren", "Dash twice", hazard=1, run=7)
    await expect(live_card(sam)).to_contain_text("Acrobatics: rolled 7, needing 7. Wren gets clear.")
    await until(lambda: tokens["Spy"]["x"] > tokens["Wren"]["x"] > tokens["Brom"]["x"])
    await turn("Brom", "Dash", hazard=3, run=6)
    await turn("Fenn", "Dash", hazard=2, run=10, damage=3)
    await expect(live_card(pat)).to_contain_text("Dexterity save: rolled 10, needing 11. Fenn takes 3 damage.")
    await picture(sam.page, "dash-mid-round")
    await picture(overlay, "dash-overlay")
    await turn("Odile", "Dash")
    for name, gap in {"Wren": 30, "Brom": 75, "Odile": 70, "Fenn": 60}.items():
        await expect(badge(sam, tokens[name])).to_have_text(f"{gap} ft")
    await click(desk, "Apply to sheets")
    await until(lambda: actors["Fenn"]["system"]["attributes"]["hp"]["value"] == 14)

    # Round 2: the fighter shoots. The spy gets out of sight, and fails to hide from his Perception.
    await turn("Brom", "Move")
    spy = actors["Spy"]["system"]
    wounded = spy | {"attributes": spy["attributes"] | {"hp": {"value": 18, "max": 27}}}
    game.foundry.update("Actor", actors["Spy"], {"system": wounded})
    await expect(desk).to_contain_text("Spy: 18 hp")
    rig("Spy", stealth=9)
    await turn("Wren", "Dash", hazard=3, run=2)
    await turn("Odile", "Dash")
    await turn("Fenn", "Dash")
    await expect(row(pat, "Wren")).to_contain_text("45 ft behind")
    await expect(desk).to_contain_text("Spy's Stealth: rolled 9, needing 10.")

    # Round 3: the rogue and the wizard are out of free Dashes.
    await expect(row(pat, "Wren")).to_contain_text("One more Dash risks exhaustion 1: speed 25 ft, −2 on rolls.")
    await expect(row(sam, "Fenn").get_by_role("button", name="Dash").first).to_contain_text("60 ft · you need 11")
    await picture(pat.page, "dash-risk")
    await picture(referee.page, "dash-referee")
    await turn("Fenn", "Dash", save=10)
    await expect(row(sam, "Fenn")).to_contain_text("Exhaustion 1 (speed 25 ft, −2 on rolls)")
    rig("Spy", hazard=3, run=4)
    rigged[f"save:{ids['Wren']}"].append(15)
    await turn("Wren", "Dash twice", save=10)
    await turn("Brom", "Dash")
    await turn("Odile", "Dash")
    for place in (last_card(pat), overlay.locator("main")):
        await expect(place).to_contain_text("The chase is over. Caught: Spy.")
    await picture(overlay, "dash-overlay-end")
    await picture(pat.page, "dash-end")
    assert not any(rigged.values())
    for secret in ("18 hp", "Spy's Stealth", f"run:{ids['Spy']}"):
        assert secret not in "".join(game.foundry.frames(game.sam))

    await expect(desk).to_contain_text("Until they rest: Fenn (exhaustion +1).")
    await click(desk, "Start a combat")
    await until(lambda: [len(combat["combatants"]) for combat in game.foundry.documents("Combat")] == [5])
    dialog = await draft()
    await expect(dialog).to_contain_text("Until they rest, they start at exhaustion 1, unless")
    await expect(dialog.get_by_role("button", name="Players give chase")).to_have_attribute("aria-pressed", "true")
    await picture(referee.page, "dash-next-chase")


async def test_a_flight_on_a_phone_and_then_a_rest_in_the_console(pages, rigged):
    pages.host.table(pages.key).configure({"typed_dice": True})
    party = one("ada", constitution=6, hp=9, skills={"stealth": 3}), one("ben", walk=25)
    pages.send("start", setup=dash(*party, foes=[one("ogre")], hazards=STREET, gap=60, sight=30))
    console, ada, overlay = await pages.console(), await pages.phone("ada"), await pages.overlay()
    rigged.update({"hazard:ada": [1, 2], "hazard:ben": [2], "hazard:ogre": [2, 2], "stealth:ada": [2, 8]})
    await expect(ada.locator(".pursuit-row").first).to_contain_text("60 ft ahead")
    await ada.get_by_label("Type it first").fill("12")
    await inspect(ada, "dash-phone")
    await click(ada, "Dash")
    await expect(console.locator("main")).to_contain_text("(Typed) Cart! Acrobatics: rolled 12, needing 12.")
    await click(console.locator(".pursuit-row", has_text="Ben"), "Move")

    for page in (ada, console):
        await expect(page.locator("main")).to_contain_text("One more Dash risks exhaustion 1")
    await inspect(ada, "dash-phone-risk")
    await inspect(console, "dash-console")
    await expect(overlay.locator(".goal")).to_have_text("Out of sight")
    for door in (overlay.locator(".course .door"), ada.locator(".pursuit-goal").first):
        await expect(door).to_have_css("display", "none")
    await picture(overlay, "dash-overlay-flight")
    await ada.get_by_label("a Dash that is not free").fill("11")
    await click(ada, "Dash")
    await expect(ada.locator("main")).to_contain_text("(Typed) An extra Dash. Constitution: rolled 11, needing 12.")
    rigged["stealth:ada"] = [10]
    await click(console.locator(".pursuit-row", has_text="Ben"), "Stop")
    await expect(ada.locator("main")).to_contain_text("The chase is over. Got away: Ada. Caught: Ben.")
    await picture(overlay, "dash-overlay-flight-end")

    await click(console, "New chase")
    form = console.locator(".starter")
    await expect(form).to_contain_text("Until they rest, they start at exhaustion 1")
    await inspect(console, "dash-console-form")
    await click(console, "Rest")
    await expect(console.locator("main")).not_to_contain_text("Until they rest")
