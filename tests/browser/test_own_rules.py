"""The start dialog in a world whose game has chase rules of its own."""

from playwright.async_api import expect

from tests.browser.controls import choose, gallery, numbers
from tests.browser.game import click_macro, live_card, picture
from tests.sheets.actors import tree

SKILLS = {"athletics": 7, "stealth": -1, "society": 1, "diplomacy": 3}
PATHFINDER = tree(
    {"attributes.hp.value": 22, "attributes.hp.max": 22, "resources.heroPoints.value": 1, "details.level.value": 1}
    | {"abilities.int.mod": 1, "saves.reflex.totalModifier": 5, "movement.speeds.land.value": 25}
    | {f"skills.{name}.totalModifier": total for name, total in SKILLS.items()}
    | {"skills.lore-farming": {"label": "Lore: Farming", "totalModifier": 6}}
)
FIFTH = tree(
    {f"abilities.{key}.value": 14 for key in ("str", "dex", "con", "int", "wis", "cha")}
    | {"attributes.hp.value": 14, "attributes.hp.max": 14, "attributes.movement.walk": 15, "attributes.exhaustion": 2}
)


def owned(name, kind):
    return {"_id": "item000000000001", "name": name, "type": kind, "system": {}, "flags": {}}


def button(dialog, name):
    return dialog.get_by_role("button", name=name)


async def pressed(dialog, name):
    await expect(button(dialog, name)).to_have_attribute("aria-pressed", "true")


async def test_a_pathfinder_world_opens_on_obstacles_and_a_clock_needs_nobody_else(game):
    game.foundry.system = "pf2e"
    lore = owned("Lore: Farming", "lore")
    game.set_scene(type="character", system=PATHFINDER, items=[lore])
    referee = await game.referee()
    dialog = referee.page.locator("#pursuit-start")
    await expect(dialog).to_contain_text("Obstacles plays Pathfinder's own chases.")
    await pressed(dialog, "In use")
    await pressed(dialog, "Players flee")
    await button(dialog, "Players give chase").click()
    await expect(dialog.locator("select[name=kind]")).to_have_value("The party gives chase")
    await pressed(dialog, "In use")
    await numbers(dialog)
    await button(dialog, "Skills").first.click()
    await picture(referee.page, "own-rules-pf2e")

    await dialog.locator("select[name=kind]").select_option(label="Against the clock")
    await gallery(dialog)
    await expect(dialog.get_by_role("group", name="The players").locator("[aria-pressed=true]")).to_have_count(0)
    await numbers(dialog)
    await dialog.locator("[data-side=pursuers]").get_by_role("button", name="Leave out").click()
    await picture(referee.page, "own-rules-clock")
    await button(dialog, "Start the chase").click()
    await expect(live_card(referee)).to_be_visible()
    record = game.now.state.record
    assert (record.rules.kind, record.chase.pursuers) == ("clock", ())
    ada = record.chase.runners[0]
    assert [ada.skills[name] for name in ("farming lore", "lore", "reflex", "stealth")] == [6, 1, 5, -1]
    assert (ada.hp, ada.rerolls) == (22, 1)


async def test_a_fifth_edition_world_offers_dash_in_its_own_edition(game):
    game.foundry.system, game.foundry.system_settings = "dnd5e", {"encumbrance": "none", "rulesVersion": "legacy"}
    game.set_scene(type="character", system=FIFTH, items=[owned("Cunning Action", "feat")])
    referee = await game.referee()
    dialog = await game.draft(referee)
    edition = dialog.locator("[name=edition]")
    await expect(dialog).to_contain_text("Dash plays the fifth edition's own chases.")
    await expect(dialog).not_to_contain_text("These rules ignore")
    await picture(referee.page, "own-rules-dnd5e-offer")
    await button(dialog, "Players give chase").click()
    await button(dialog, "Use these rules").click()
    await pressed(dialog, "In use")
    await pressed(dialog, "Players give chase")
    await expect(edition).to_have_value("2014")
    await numbers(dialog)
    await expect(dialog.get_by_label("Speed: Ada")).to_have_value("30")
    await expect(dialog.get_by_label("Exhaustion: Ada")).to_have_value("2")
    await expect(dialog.get_by_label("Cunning Action: Ada")).to_be_checked()
    await picture(referee.page, "own-rules-dnd5e-dash")

    await choose(dialog, "The king's letter")
    await expect(edition).to_have_value("2014")
    await choose(dialog, "city")
    await button(dialog, "Start the chase").click()
    await expect(live_card(referee)).to_be_visible()
    rules = game.now.state.record.rules
    assert (rules.name, rules.kind, rules.edition) == ("dash", "hunt", 2014)

    await expect(dialog).to_have_count(0)
    game.send("end")
    await expect(live_card(referee)).to_have_count(0)
    await click_macro(referee)
    await pressed(dialog, "In use")
    await numbers(dialog)
    await edition.select_option(label="2024")
    await button(dialog, "Start the chase").click()
    await expect(live_card(referee)).to_be_visible()
    assert game.now.state.record.rules.edition == 2024


async def test_exhaustion_comes_off_skills_only_under_rules_that_do_not_count_it_themselves(game):
    game.foundry.system, game.foundry.system_settings = "dnd5e", {"encumbrance": "none", "rulesVersion": "modern"}
    game.set_scene(type="character", system=FIFTH)
    referee = await game.referee()
    dialog = referee.page.locator("#pursuit-start")
    for rules, stealth, exhaustion in [("Dash", 2, 2), ("Route", -2, None), ("Dash", 2, 2)]:
        option = dialog.locator("[name=ruleset] option", has_text=f"{rules}:")
        await numbers(dialog)
        await dialog.locator("[name=ruleset]").select_option(label=await option.inner_text())
        await button(dialog, "Start the chase").click()
        await expect(live_card(referee)).to_be_visible()
        ada = game.now.state.record.chase.runners[0]
        assert (ada.skills["stealth"], vars(ada).get("exhaustion")) == (stealth, exhaustion)
        await expect(dialog).to_have_count(0)
        game.send("end")
        await expect(live_card(referee)).to_have_count(0)
        await click_macro(referee)
