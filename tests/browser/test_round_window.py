"""Foundry's round window: who gets buttons in it, and where it sits."""

from playwright.async_api import expect

from tests.browser.game import live_card, picture, round_window, strip
from tests.places import FORK, TOWN, route
from tests.scripts import runner

CLEAR = """() => {
  const [frame, strip] = ["#pursuit-round", ".pursuit-strip"].map((each) => document.querySelector(each));
  const [own, other] = [frame, strip].map((each) => each.getBoundingClientRect());
  return other.width && other.left >= 0 && own.height > 250 && (own.bottom <= other.top || own.left >= other.right);
}"""
CENTRED = """() => {
  const { left, right } = document.querySelector(".pursuit-strip").getBoundingClientRect();
  return Math.abs(left + right - innerWidth) < 2;
}"""


async def begin(game):
    """Start a route with four runners who have no players. Returns the tab that posts its cards."""
    game.set_scene()
    leader = await game.referee()
    await leader.page.locator("#pursuit-start [data-action=close]").click()
    game.send("start", setup=route(*map(runner, ("ada", "ben", "cy", "di")), places=[FORK, *TOWN[2:]]))
    await expect(live_card(leader)).to_be_attached()
    return leader


async def test_a_gm_who_pairs_in_mid_chase_has_the_referees_buttons_at_once(game):
    await begin(game)
    tab = await game.tabs.open(game.gwen)
    page, cards = tab.page, [live_card(tab), round_window(tab)]
    await tab.arrange_sidebar(expanded=False)
    await expect(round_window(tab)).to_be_visible()
    await expect(page.locator("[data-command=advance]")).to_have_count(0)

    await page.locator("#hotbar").get_by_role("button", name="Start Pursuit").click()
    await page.get_by_label("Address").fill(game.url)
    await page.get_by_label("Pairing code").fill(game.host.keyring.new_code(game.table))
    await page.get_by_label("Pairing code").press("Enter")
    await expect(page.locator("#pursuit-desk").get_by_role("button", name="Correct a roll")).to_be_visible()
    for card in cards:
        await expect(card.locator("[data-command=advance]")).to_be_attached()
    await round_window(tab).locator("[data-command=advance]").click()
    await expect(round_window(tab)).to_contain_text("Round 2")


async def test_the_round_window_and_the_strip_keep_clear_of_each_other_as_either_changes(game):
    tab = await begin(game)
    page = tab.page

    async def keep_clear(name):
        await picture(page, f"round-window-{name}")
        await page.wait_for_function(CLEAR)

    await page.set_viewport_size({"width": 1024, "height": 800})
    await tab.arrange_sidebar(expanded=False)
    await expect(round_window(tab)).to_be_visible()
    await keep_clear("opened")
    assert await page.evaluate(CENTRED)
    for who, way in {"ada": "left", "ben": "right", "cy": "left", "di": "right"}.items():
        game.send("take", who=who, way=way, dice={f"run:{who}": [20]})
    await expect(strip(tab)).to_contain_text("Cellar")
    await keep_clear("split")
    await page.set_viewport_size({"width": 1024, "height": 560})
    await keep_clear("short")
    await round_window(tab).locator("[data-action=close]").click()
    await page.wait_for_function(CENTRED)
