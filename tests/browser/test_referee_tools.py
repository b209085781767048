"""The Stunt button, rulings with a reason, and rolling again, in the console."""

from playwright.async_api import expect

from tests.browser.controls import more_tools
from tests.browser.pages import click, inspect
from tests.places import route
from tests.scripts import runner

NIX = runner("nix", skills={"arcana": 5, "athletics": -1}, items=[{"id": "scroll", "name": "Scroll of Web"}])
GHOULS = [runner(f"ghoul{number}", name="Ghoul") for number in range(3)]


async def test_the_referee_improvises(pages):
    pages.send("start", setup={"ruleset": "route", "runners": [NIX, runner("ben")], "pursuers": GHOULS})
    console, phone = await pages.console(), await pages.phone("nix")
    tool = console.get_by_role("dialog")

    async def open_stunt(name):
        await click(console.locator(".pursuit-row", has_text=name), "Stunt")
        await expect(tool).to_contain_text(f"A stunt for {name}")

    await open_stunt("Ben")
    await click(tool, "Gain ground")
    await expect(tool).to_be_hidden()
    assert (pages.chase.runner("ben").offer.name, pages.chase.runner("ben").offer.dc) == ("Gain ground", 12)

    pages.send("ask", who="nix", text="I cast <b>Web</b>")
    await open_stunt("Nix")
    await expect(tool.get_by_label("In their words")).to_have_value("I cast <b>Web</b>")
    await tool.get_by_label("Skill").select_option(label="Arcana +5")
    await tool.get_by_role("combobox", name="DC").select_option(label="No roll")
    await tool.get_by_role("combobox", name="DC").select_option(label="As the button says")
    await tool.get_by_label("Uses up").select_option(label="Scroll of Web")
    await inspect(console, "stunt-tool")
    await tool.get_by_role("button", name="Take one out").dblclick()
    attempt = phone.get_by_role("button", name="I cast <b>Web</b>")
    await expect(attempt).to_contain_text("Arcana, you need 9.")
    await expect(attempt).to_contain_text("Uses up Scroll of Web.")
    await inspect(phone, "stunt-phone")
    await attempt.click()
    await expect(console.locator(".story-log").get_by_text("Nix: “I cast <b>Web</b>.”")).to_be_visible()
    assert pages.chase.runner("nix").items == ()

    await click(console, "Correct a roll")
    await inspect(console, "correct-a-roll")
    await click(tool, "Roll again")
    await expect(phone.locator(".story-log").get_by_text("die is rolled again")).to_be_visible()

    await more_tools(console)
    await click(console, "Change someone")
    await tool.get_by_text("Let Ben get away").click()
    await tool.locator("details[open]").get_by_label("Why").fill("Ben turns to mist.")
    await inspect(console, "let-get-away")
    await click(tool, "Get away")
    await expect(phone.locator(".story-log").get_by_text("Ben turns to mist.")).to_be_visible()
    assert pages.chase.runner("ben").status == "escaped"


async def test_emptied_boxes_a_pack_and_an_ambush_all_count(pages):
    async def change(heading, submit, **boxes):
        await more_tools(console)
        await click(console, "Add someone" if submit == "Add" else "Change someone")
        await console.locator("dialog summary").get_by_text(heading, exact=True).click()
        form = console.locator("dialog details[open]")
        for name, value in boxes.items():
            box = form.locator(f"[name$={name}]")
            await (box.select_option(label=value) if name == "waits_at" else box.fill(value))
        await inspect(console, f"tool-{heading}")
        await click(form, submit)
        await expect(console.locator("dialog")).to_be_hidden()

    pages.send("start", setup=route(NIX, pursuers=[runner("ogre", wants=["food"]), runner("imp", waits_at="yard")]))
    console = await pages.console()
    await change("Nix", "Change", skills="")
    await change("Ogre", "Change", wants="")
    await change("Imp", "Change", waits_at="Nowhere")
    await change("A new pursuer", "Add", name="Goblin x3", waits_at="Cellar")
    assert pages.chase.runner("nix").skills == {}
    assert [(one.name, one.status, one.place, one.wants) for one in pages.chase.pursuers] == [
        ("Ogre", "chasing", "market", ()),
        ("Imp", "chasing", "market", ()),
        *[("Goblin", "waiting", "cellar", ())] * 3,
    ]
