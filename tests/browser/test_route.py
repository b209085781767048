"""Five runners flee six ghouls through a dungeon, on the console, their phones and the stream."""

from playwright.async_api import expect

from tests.browser.controls import tool
from tests.browser.game import picture
from tests.browser.pages import click, inspect
from tests.places import item, pack, place, way
from tests.scripts import runner

BOLD = {"dc": 15, "success": {"paces": 3}, "failure": {"paces": -2, "damage": 2}}
DUNGEON = [
    place(
        "tomb",
        way("door", name="Squeeze past the stone door", skills=["athletics", "strength"]),
        way("biers", name="Leap from bier to bier", skills=["acrobatics", "dexterity"], **BOLD),
        way("aisle", name="Go round by the aisle", dc=None, success={"paces": -1}),
        name="The Opened Tomb",
        text="The lids are off all twelve coffins. Only six of them were empty.",
    ),
    place(
        "junction",
        way("left", name="Take the rising stair", skills=["constitution"], to="stair"),
        way("right", name="Take the cold arch", skills=["perception", "wisdom"], to="crypt"),
        name="The Junction",
        text="A stair climbs to the left. On the right, an arch breathes cold air.",
    ),
    place("stair", way(name="Run for the light", to="day"), name="The Long Stair", text="Far above is a grey slit."),
    place("crypt", way(name="Run between the tombs"), name="The Crypt", text="Every niche is empty.", cover=True),
    place("well", way(name="Climb the chain"), name="The Dry Well", text="A chain hangs down from the sky."),
    place("day", name="Daylight", safe=True),
]
SETUP = {
    "ruleset": "route",
    "options": {"deck": "dungeon", "places": DUNGEON},
    "runners": [
        runner("ada", skills={"acrobatics": 4}, items=[item("oil") | {"name": "Flask of oil"}]),
        runner("ben", skills={"strength": 2}, items=[item("gold", 3, "treasure") | {"name": "Sack of gold"}]),
        runner("cleo", items=[item("rations", 1, "food")]),
        runner("dain"),
        runner("esk", items=[item("shield")]),
    ],
    "pursuers": [*pack("ghoul", 6, wants=["food"]), *pack("skeleton", 3, waits_at="crypt")],
}
DICE = {
    "run:ada": [11, 16, 12],
    "run:ben": [8, 13, 14],
    "run:cleo": [12, 12, 12, 12],
    "run:dain": [12, 12, 1, 12],
    **{f"bait:ghoul{number}": [face] for number, face in enumerate([1, 5, 3, 4, 6, 6], 1)},
    "grapple:dain": [4],
    "grapple:ghoul5": [15, 6],
    "grapple:cleo": [17],
}


def row_of(console, name):
    return console.locator(".pursuit-row").filter(has=console.get_by_text(name, exact=True))


async def reaches(round_, *phones):
    for phone in phones:
        await expect(phone.locator(".pursuit-card[data-live] header strong").first).to_have_text(f"Round {round_}")


async def test_five_runners_flee_six_ghouls(pages, rigged):
    rigged.update({die: list(faces) for die, faces in DICE.items()})
    pages.send("start", setup=SETUP)
    console, overlay = await pages.console(), await pages.overlay()
    ada, ben, cleo = [await pages.phone(who) for who in ("ada", "ben", "cleo")]

    # A ghoul's touch paralyses Esk. Ben carries him, and pays for it in gold. Cleo throws down her rations.
    await expect(ada.locator(".pursuit-card")).to_contain_text("Behind you: Ghoul ×6")
    await expect(ada.get_by_role("button", name="Leap from bier")).to_contain_text(
        "Acrobatics, you need 11. +3 paces, or −2 and 2 damage."
    )
    await inspect(ada, "route-1-ways")
    await tool(console, "Change someone")
    await console.locator("dialog").get_by_text("Esk", exact=True).click()
    form = console.locator("dialog details[open]")
    await form.get_by_label("Status").select_option(label="Down")
    await form.locator("[name=reason]").fill("A ghoul's touch leaves Esk rigid.")
    await click(form, "Change")
    await click(ben, "Carry Esk")
    await expect(ben.get_by_role("button", name="Squeeze past")).to_contain_text("Strength, you need 11.")
    await click(ben, "Squeeze past")
    await expect(ben.locator(".pursuit-prompt")).to_have_text(
        "3 short. Push (3 stamina), drop Sack of gold, or fall back."
    )
    await inspect(ben, "route-2-bargain")
    await picture(console, "route-2-console")
    await click(ben, "Drop Sack of gold")
    await picture(cleo, "route-3-bait")
    await click(cleo, "Throw down Rations")
    await click(cleo, "Squeeze past")
    await click(ada, "Leap from bier")
    await expect(console.locator(".pursuit-waiting > :last-child")).to_have_text("Waiting for Dain")
    await click(row_of(console, "Dain"), "Squeeze past")
    await reaches(2, ada, ben, cleo)
    await expect(ada.locator("main")).to_contain_text("Ghoul ×2 stop for Rations.")

    # Ada's burning oil stops a ghoul, and the party splits at the junction.
    await ada.get_by_text("I have a better idea").click()
    await ada.get_by_label("Your idea").fill("I throw burning oil")
    await click(ada, "Tell the referee")
    await expect(row_of(console, "Ada")).to_contain_text("has an idea")
    await click(row_of(console, "Ada"), "Stunt")
    await console.get_by_label("Uses up").select_option(label="Flask of oil")
    await picture(console, "route-4-stunt-tool")
    await click(console, "Take one out")
    await expect(ada.get_by_role("button", name="I throw burning oil")).to_contain_text("Uses up Flask of oil.")
    await picture(ada, "route-5-stunt")
    await click(ada, "I throw burning oil")
    await expect(overlay.locator("main")).to_contain_text("I throw burning oil")
    await picture(overlay, "route-5-stream")
    await click(ben, "Take the rising stair")
    await click(cleo, "Take the cold arch")
    await expect(console.locator("main")).to_contain_text("Skeleton ×3")
    for page in (ada, cleo, overlay):
        content = await page.content()
        assert [secret for secret in ("Skeleton", "The Crypt", "Daylight") if secret in content] == []
    await click(row_of(console, "Dain"), "Take the cold arch")

    # The skeletons are waiting. Ada and Ben reach daylight with Esk, and Dain is grabbed.
    await reaches(3, ada, ben, cleo)
    await expect(cleo.locator("main")).to_contain_text("Ambush! Cleo and Dain run straight into Skeleton ×3.")
    await expect(cleo.locator(".pursuit-card")).to_contain_text("Behind you: Ghoul and Skeleton ×3")
    await expect(cleo.locator("main")).to_contain_text("Ghoul ×2 follow Ben and Ada. Ghoul follows Cleo and Dain.")
    await inspect(cleo, "route-6-split")
    await inspect(console, "route-6-console")
    await picture(overlay, "route-6-stream")
    await click(ada, "Run for the light")
    await click(ben, "Run for the light")
    await click(cleo, "Run between the tombs")
    await click(row_of(console, "Dain"), "Run between the tombs")

    # Cleo goes back for him, and they climb out together.
    await reaches(4, cleo)
    await expect(row_of(console, "Dain")).to_contain_text("Held by Ghoul")
    await picture(cleo, "route-7-rescue")
    await click(cleo, "Rescue Dain")
    await reaches(5, cleo)
    await click(cleo, "Climb the chain")
    await expect(console.locator(".pursuit-waiting > :last-child")).to_have_text("Waiting for Dain")
    await click(console, "Act for the rest")
    for page in (ada, console, overlay):
        await expect(page.locator("main")).to_contain_text("Ada, Ben, Cleo, Dain and Esk escaped.")
    await picture(ada, "route-8-over")
    assert not any(rigged.values())

    await click(console, "Recaps")
    await click(console, "Ada, Ben, Cleo, Dain and Esk, chased by")
    for line in ("leaves Esk rigid", "“I throw burning oil.”", "Left behind at The Opened Tomb: Sack of gold (Ben's)."):
        await expect(console.locator("dialog")).to_contain_text(line)
    await picture(console, "route-9-recap")
