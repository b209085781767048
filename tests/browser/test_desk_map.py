"""The referee's map, on the console's desk and in Foundry."""

import pytest
from playwright.async_api import expect

from tests.benchmarks.ready_made import CHASES, setup_for
from tests.browser.game import live_card, picture
from tests.browser.pages import ADA, click, inspect
from tests.places import TOWN, pack, place, route, way

LAPTOP = {"width": 1366, "height": 768}
FAULTS = """map => {
  const boxes = [...map.querySelectorAll(".pursuit-map-box")].map((box) => [box.title, box.getBoundingClientRect()]);
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const view = map.querySelector(".pursuit-map-view");
  return [
    ...boxes.filter(([, a]) => boxes.some(([, b]) => a !== b && meet(a, b))).map(([name]) => `overlaps: ${name}`),
    ...[...map.querySelectorAll(".pursuit-map-box span span, .pursuit-map-box strong span")]
      .filter((words) => words.scrollHeight > words.clientHeight + 1).map((words) => `cut: ${words.textContent}`),
    ...(view.scrollWidth > view.clientWidth ? ["too wide"] : []),
  ];
}"""


async def test_every_ready_made_chase_is_legible_on_a_laptop(pages):
    console = await pages.console()
    await console.set_viewport_size(LAPTOP)
    drawn = console.locator(".pursuit-map")
    for name, chase in CHASES.items():
        pages.send("start", setup=setup_for(name))
        pages.send("set", who=ADA, changes={"place": chase["options"]["places"][-2]["id"]})
        places = [each["name"] for each in chase["options"]["places"]]
        await expect(drawn.locator(".pursuit-map-box strong")).to_have_text(places)
        await expect(drawn.locator("[data-reached]")).not_to_have_count(1)
        await picture(console, f"map-{name}")
        assert await drawn.evaluate(FAULTS) == []
        await expect(drawn.locator("[data-label=who]").last).to_be_in_viewport(ratio=0.99)
        await expect(console.get_by_role("button", name="Correct a roll")).to_be_in_viewport(ratio=1)
        pages.send("end")
        await expect(drawn).to_be_hidden()

    markup = "<img src=x onerror=alert(1)> & Sons"
    places = [place("gate", way(), way("side", apart=True), name=markup), *TOWN]
    pages.send("start", setup=route(places=places, pursuers=[*pack("ghoul", 4), *pack("lich", 1, waits_at="yard")]))
    await console.reload()
    await drawn.get_by_role("button", name=markup).press("Enter")
    await expect(drawn.get_by_role("listitem")).to_have_text(["On → Market", "Side → a drawn place of its own"])
    await expect(drawn.locator("[aria-current]")).to_be_focused()
    await inspect(console, "map-chosen")
    await console.get_by_label("Hide secrets").check()
    assert "Lich" not in await console.content()
    assert "Temple" not in await console.content()
    await console.get_by_label("Hide secrets").uncheck()
    await click(drawn, "See it whole")
    whole = console.get_by_role("dialog", name="The map")
    await expect(whole.locator("[data-place=temple]")).to_be_in_viewport(ratio=0.99)
    await expect(whole).to_contain_text("Ambush: Lich")
    await inspect(console, "map-whole")
    pages.send("end")
    await expect(whole).to_have_count(0)


async def test_names_are_whole_in_any_page_font_and_wherever_their_lines_break(pages):
    console = await pages.console()
    await console.evaluate("document.body.style.fontFamily = 'monospace'")
    drawn = console.locator(".pursuit-map")
    for runners in (["ada", "ben", "cleo"], ["brother bartholomew greenbottle"]):
        pages.send("start", setup=route(*runners))
        await expect(drawn.locator("[data-label=who]")).to_contain_text(runners[-1].title())
        assert await drawn.evaluate(FAULTS) == []
        pages.send("end")


@pytest.mark.parametrize("foundry", [13], indirect=True)
async def test_foundry_shows_it_in_the_referees_window_and_writes_none_of_it(game):
    game.set_scene()
    referee, pat, _ = await game.begin()
    await referee.page.set_viewport_size(LAPTOP)
    drawn = referee.page.locator("#pursuit-desk .pursuit-map")
    for name, chase in CHASES.items():
        game.send("end")
        game.send("start", setup=setup_for(name))
        first, *_, last = (each["name"] for each in chase["options"]["places"])
        await expect(drawn).to_contain_text(last)
        await expect(live_card(pat)).to_contain_text(first)
        assert await drawn.evaluate(FAULTS) == []
        game.send("set", who=ADA, changes={"place": chase["options"]["places"][3]["id"]})
        await expect(drawn.locator("[data-reached]")).to_have_count(2)
        await picture(referee.page, f"map-foundry-{name}")
        await expect(drawn.locator("[data-label=who]", has_text="Ada")).to_be_in_viewport(ratio=0.99)
        await expect(referee.page.locator("#pursuit-desk footer")).to_be_in_viewport(ratio=1)
        written = str([game.foundry.messages, game.scene, await pat.page.content()])
        assert last not in written
    await click(drawn, "See it whole")
    await picture(referee.page, "map-whole-foundry")
    await referee.page.keyboard.press("Escape")
    await expect(referee.page.locator(".pursuit-map-large")).to_have_count(0)
    await expect(drawn).to_be_visible()
