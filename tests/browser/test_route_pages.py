"""Routes and hunts, set up in the console's form and played on a 360 px phone."""

from playwright.async_api import expect

from pursuit.library.shelf import PRESETS
from tests.browser.controls import choose, face, more_tools, numbers, tool
from tests.browser.game import picture
from tests.browser.pages import ADA, BEN, CLEO, click, inspect, start

WAYS = [
    {"id": "left", "name": "Take the flooded stair", "skills": ["acrobatics"], "dc": 15, "to": "well"},
    {"id": "right", "name": "Squeeze through the bars", "skills": ["strength"], "to": "vault"},
    {"id": "slow", "name": "Go round by the ossuary", "dc": None, "success": {"paces": -1}, "to": "vault"},
]
PLACES = [
    {"id": "fork", "name": "The junction", "text": "Three tunnels breathe cold air at you.", "ways": WAYS},
    {"id": "well", "name": "The well", "text": "Black water.", "ways": [{"id": "on", "name": "Wade"}]},
    {"id": "vault", "name": "The vault", "text": "Stone coffins.", "ways": [{"id": "on", "name": "Climb"}]},
]


async def test_a_route_with_a_pack_skills_an_idea_and_a_split(pages, rigged):
    pursuers = [{"id": "ghoul", "name": "Ghoul"}, {"id": "bones", "name": "Skeleton", "waits_at": "vault"}]
    crypt = {"name": "The crypt", "ruleset": "route", "options": {"places": PLACES}, "pursuers": pursuers}
    pages.host.library(pages.table).put(PRESETS, crypt)
    console, ada = await pages.console(), await pages.phone(ADA)
    titles = await console.locator("[name=ruleset] option").all_text_contents()
    assert [title.partition(":")[0] for title in titles[:2] + titles[-2:]] == ["Route", "Hunt", "Gauntlet", "Roll-off"]

    await choose(console, "The crypt")
    await expect(console.get_by_role("group", name="Your route")).to_contain_text("The junction → The well → The vault")
    await expect(console.get_by_label("Waits at: Skeleton").locator(":checked")).to_have_text("The vault")
    await click(console, "More")
    await console.get_by_label("Wants").first.fill("Food, treasure")
    await console.get_by_label("Name: Ghoul").fill("Ghoul ×6")
    await click(console, "Items")
    more = console.locator(".pursuit-more").first
    await more.get_by_label("Kind").last.fill("Food")
    await more.get_by_label("Skills").fill("acrobatics")
    await click(console, "Items")
    await click(console, "Start the chase")
    await expect(more.locator(".pursuit-fault")).to_contain_text("Skills must give each skill a bonus")
    await more.get_by_label("Skills").fill("Acrobatics +5, strength -1")
    await inspect(console, "route-form")
    await start(console)
    first = pages.chase.runners[0]
    assert (first.skills, first.items[-1].kind) == ({"acrobatics": 5, "strength": -1}, "Food")
    assert [one.wants for one in pages.chase.pursuers] == [("food", "treasure")] * 6 + [()]

    await expect(ada.locator(".pursuit-place")).to_contain_text("Ghoul ×6")
    await expect(ada.locator("main").get_by_text("Three tunnels breathe")).to_have_count(1)
    log = await ada.locator(".story-log").bounding_box()
    for way in await ada.locator("[data-command=take]").all():
        box = await way.bounding_box()
        assert box["y"] + box["height"] <= log["y"]
    await inspect(ada, "route-phone")

    await ada.get_by_text("I have a better idea").click()
    await ada.get_by_label("Your idea").fill("I spike ")
    rigged.update({f"run:{BEN}": [20], f"run:{CLEO}": [20], f"run:{ADA}": [5]})
    pages.send("take", who=BEN, way="right")
    await expect(ada.locator(".story-log")).to_contain_text("Ben")
    await ada.keyboard.type("the door")
    await expect(ada.get_by_role("button", name="Tell the referee")).to_be_in_viewport()
    await expect(console.get_by_text("I have a better idea")).to_have_count(0)
    await inspect(ada, "route-idea")
    await ada.keyboard.press("Enter")
    await expect(console.locator("main")).to_contain_text("I spike the door")
    await expect(console.locator(".pursuit-map")).to_contain_text("Skeleton")
    await inspect(console, "route-console")
    await click(console, "Stunt")
    await expect(console.get_by_label("In their words")).to_have_value("I spike the door")
    await click(console, "Close")
    await console.get_by_label("Hide secrets").check()
    assert "Skeleton" not in await console.locator("main").inner_text()

    await click(ada, "Take the flooded stair")
    await expect(ada.locator(".pursuit-prompt")).to_contain_text("short")
    await inspect(ada, "route-bargain")
    await click(ada, "Push")
    pages.send("take", who=CLEO, way="right")
    await expect(ada.locator(".pursuit-place strong")).to_have_text(["The well", "The vault"])
    await inspect(console, "route-split")

    await tool(console, "Add someone")
    await console.get_by_text("A new pursuer").click()
    form = console.locator("dialog details[open]")
    await form.get_by_label("Name").fill("Rat")
    await form.get_by_label("How many").fill("4")
    await click(form, "Add")
    await expect(ada.locator(".story-log")).to_contain_text("Rat ×4 joins")
    assert [one.name for one in pages.chase.pursuers].count("Rat") == 4


async def test_the_party_hunt_and_stay_themselves(pages):
    console, ben = await pages.console(), await pages.phone(BEN)
    await choose(console, "Tireless automaton")
    await console.get_by_label("Name: The Automaton").fill("The thief")
    await console.get_by_label("Rules").select_option(label="Hunt: the players give chase")
    await expect(console.locator("table").first).to_contain_text("Hunters")
    await expect(console.locator("[name=party] :checked")).to_have_text("Sample party")
    await inspect(console, "hunt-form")
    await start(console, deck="City")
    assert ([one.id for one in pages.chase.runners], pages.chase.pursuers[0].name) == ([ADA, BEN, CLEO], "The thief")
    await inspect(ben, "hunt-phone")
    await ben.locator("[data-command=take]").first.click()
    await expect(console.locator(".story-log [data-newest]").first).to_contain_text("Ben")

    await tool(console, "End the chase")
    await console.reload()
    await numbers(console)
    await expect(console.locator("[name=ruleset] :checked")).to_contain_text("Hunt")
    await expect(face(console, "Ben")).to_contain_text("Stamina")
    await start(console, "Route: the players flee")
    assert [one.id for one in pages.chase.runners] == [ADA, BEN, CLEO]


async def test_hide_secrets_keeps_the_ambush_and_the_route_off_the_screen_and_in_the_chase(pages):
    async def on_screen():
        """The page's words, and those in its boxes and lists."""
        boxes = "[...document.querySelectorAll('input, select, textarea')].filter((box) => box.checkVisibility())"
        values = await console.evaluate(f"{boxes}.map((box) => box.value + box.textContent)")
        shown = " ".join([await console.locator("body").inner_text(), *values])
        return [secret for secret in ("Bone monk", "The Bone Choir") if secret in shown]

    console = await pages.console()
    await choose(console, "The Crypt of Saint Orm")
    await expect(console.get_by_text("Your route", exact=True)).to_be_visible()
    assert await on_screen() == ["Bone monk", "The Bone Choir"]
    await console.get_by_label("Hide secrets").check()
    assert await on_screen() == []
    await inspect(console, "secrets-hidden-start")
    for _ in range(2):
        await click(console, "Swap sides")
        assert await on_screen() == []
    await console.get_by_label("Rules").select_option(label="Paces: a slasher chase")
    assert await on_screen() == []

    await choose(console, "The Crypt of Saint Orm")
    await start(console)
    assert "Bone monk" in [one.name for one in pages.chase.pursuers]
    await more_tools(console)
    for name in ("Change someone", "Add someone", "Stunt"):
        await click(console, name)
        await expect(console.locator("dialog h2")).to_be_visible()
        await console.evaluate("document.querySelectorAll('dialog details').forEach((fold) => (fold.open = true))")
        assert await on_screen() == [], name
        await picture(console, f"secrets-hidden-{name}")
        await click(console, "Close")
    await tool(console, "End")
    await numbers(console)
    assert await on_screen() == []

    await console.get_by_text("Prepare", exact=True).click()
    chase, veil = console.locator(".prepare").get_by_text("Saint Orm").first, console.get_by_text("chases are hidden")
    await expect(chase).to_be_attached()
    assert (await chase.is_visible(), await veil.is_visible()) == (False, True)
    await console.get_by_label("Hide secrets").uncheck()
    await expect(chase).to_be_visible()
    await expect(veil).to_be_hidden()
