"""A player's page on a small phone: what fits, and what holds still."""

from playwright.async_api import expect

from tests.browser.pages import click, inspect
from tests.places import MARKET, TOWN, item, pack, place, route, way
from tests.scripts import runner, setup

STUNT = {"name": "I swing from the chandelier and kick the door", "skills": ["acrobatics"], "dc": 14}
BAIT = [item("ham", kind="food"), item("gold", kind="treasure")]
CONTROLS = """() => Object.fromEntries(
  [...document.querySelectorAll("[data-own] :is(button, summary, input)")]
    .filter((each) => each.checkVisibility())
    .map((each) => {
      const { x, y, width } = each.getBoundingClientRect();
      return [(each.querySelector("span") ?? each).textContent.split(":")[0], [x, y, width].map(Math.round)];
    }),
)"""


async def small_phone(pages, who):
    pages.host.table(pages.key).configure({"typed_dice": True})
    phone = await pages.phone(who)
    await phone.set_viewport_size({"width": 360, "height": 640})
    return phone


async def test_the_tallest_places_fit_with_their_ways_the_dice_box_and_a_stunt(pages):
    """Each is the tallest under its rules, of all the places in the decks and the ready-made chases."""

    async def assert_fits():
        await expect(phone.locator(".pursuit-scene .frame")).to_be_visible()
        selectors = ".pursuit-place", "[data-command=take] >> nth=-1", ".story-log"
        top, last, log = [await phone.locator(each).bounding_box() for each in selectors]
        assert top["y"] >= 0
        assert last["y"] + last["height"] <= log["y"]
        assert last["width"] == top["width"]

    party, phone = [runner("ada", items=BAIT)], await small_phone(pages, "ada")
    for preset, side, where, name in [
        ("The Duke's Masquerade", "runners", "maze", "The Maze"),
        ("The Magpie", "pursuers", "clock", "The Clock Tower"),
        ("The Race to the Bell Tower", "runners", None, "The Three Hundred Steps"),
    ]:
        pages.send("start", setup={"preset": preset, side: party})
        chasing = [foe.id for foe in pages.chase.pursuers if where and foe.status == "chasing"]
        for who in [*chasing, "ada"] if where else ():
            pages.send("set", who=who, changes={"place": where})
        if not where:
            pages.send("adjust", at=4, others=5)
        await expect(phone.locator(".pursuit-place strong")).to_have_text(name)
        await assert_fits()
        assert await phone.evaluate("scrollY") == 0
        pages.send("offer", who="ada", stunt=STUNT)
        await expect(phone.locator("[data-stunt]")).to_be_in_viewport(ratio=1)
        await assert_fits()
        await phone.evaluate("scrollTo(0, 0)")
        await assert_fits()
        pages.send("end")


async def test_nothing_that_others_do_moves_a_button_and_a_new_round_starts_at_the_top(pages):
    async def unmoved_by(seen, action, **fields):
        before = await phone.evaluate(CONTROLS)
        pages.send(action, **fields)
        await expect(phone.locator("main")).to_contain_text(seen)
        after = await phone.evaluate(CONTROLS)
        assert {name: after.get(name) for name in before} == before

    party = [runner("ada", items=BAIT), runner("ben", items=[item("bun", kind="food")]), "cleo"]
    pages.send("start", setup=route(*party, pursuers=pack("wolf", 2, wants=["food", "treasure"])))
    phone = await small_phone(pages, "ada")
    await expect(phone.locator(".pursuit-scene .frame")).to_be_visible()
    await unmoved_by("No stamina left", "set", who="ada", changes={"stamina": 0})
    await unmoved_by("Stamina 5", "set", who="ada", changes={"stamina": 5})
    await unmoved_by("Ben lets go", "drop", who="ben", items=["bun"])
    await expect(phone.locator("button[inert] span")).to_have_text(["Throw down Ham", "Throw down Gold"])
    await unmoved_by("Carry Cleo", "set", who="cleo", changes={"hp": 0})
    await unmoved_by("with advantage and +1d4", "boost", who="ada", bonus="1d4", roll="advantage")

    await phone.get_by_text("I have a better idea").click()
    await phone.get_by_label("Your idea").fill("I <b>howl</b>")
    await click(phone, "Tell the referee")
    sent = phone.locator("[data-sent]")
    await expect(sent).to_be_in_viewport(ratio=1)
    await inspect(phone, "phone-idea-sent")
    await phone.reload()
    await expect(sent).to_have_text("The referee has your idea. I <b>howl</b>")
    await expect(phone.locator(".pursuit-scene .frame")).to_be_visible()
    await unmoved_by("A stunt for Ada", "offer", who="ada", stunt=STUNT)
    await expect(sent).to_have_count(0)
    await unmoved_by("Ben: Fountain", "take", who="ben", way="fountain")

    await phone.evaluate("scrollTo(0, 150)")
    pages.send("take", who="ada", way="fountain")
    await expect(phone.locator(".pursuit-place strong").first).to_have_text(TOWN[1]["name"])
    assert await phone.evaluate("scrollY") == 0

    pages.send("end")
    wall = place("wall", way("up"), way("under"), text=MARKET["text"], points=9)
    pages.send("start", setup=setup("ada", runner("ben", rerolls=1), ruleset="obstacles", places=[wall]))
    await expect(phone.get_by_role("button", name="Under")).to_be_visible()
    await unmoved_by("A stunt for Ada", "offer", who="ada", stunt=STUNT)
    before = await phone.evaluate(CONTROLS)
    pages.send("take", who="ben", way="up", dice={"run:ben": [5]})
    await expect(phone.locator("main")).to_contain_text("Ben is deciding")
    pages.send("accept", who="ben")
    await expect(phone.get_by_role("button", name="Under")).to_be_visible()
    assert await phone.evaluate(CONTROLS) == before
