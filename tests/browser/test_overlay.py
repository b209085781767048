"""The stream overlay in Chromium, beside the real service."""

import asyncio
from contextlib import AsyncExitStack
from itertools import count

import pytest
from aiohttp import ClientSession, web
from playwright.async_api import expect

from pursuit.protocol.replies import AnswerSchema
from pursuit.protocol.rulesets import RULESETS
from pursuit.rules.dice import Dice
from pursuit.web import samples
from pursuit.web.app import make_app, serving
from pursuit.web.operations.keys import page_path
from tests.scripts import do, runner, setup

GRAB = do("run", "ada", {"run:ada": 1, "grapple:ada": 1, "grapple:pursuer": 20})
LONG_NAME = "Bartholomew Featherstonehaugh-Cholmondeley the Younger"

OFF_SCREEN = """() => [...document.querySelectorAll("main, .plate, .token, .goal span, h1, header p, footer, .moment")]
  .filter((each) => {
    const { left, top, right, bottom } = each.getBoundingClientRect();
    return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
  })
  .map((each) => each.className || each.tagName)"""
COUNT_WORK = """window.work = 0;
for (const name of ["setTimeout", "setInterval", "requestAnimationFrame"]) {
  const real = window[name];
  window[name] = (then, ms) => real(() => (window.work++, then()), ms);
}"""


class Stream(AsyncExitStack):
    """A table, and its overlay's page."""

    def __init__(self, host, page):
        super().__init__()
        self.host, self.page, self.keys = host, page, host.make_table("Stream")
        self.table = host.table(self.keys.referee)
        self.main, self.moment = page.locator("main"), page.locator(".moment")
        self.url, self._ids = "http://127.0.0.1:0", count()

    async def serve(self):
        self.url = await self.enter_async_context(serving(self.host, "127.0.0.1", int(self.url.rpartition(":")[2])))

    async def open(self, query=""):
        """Returns once the page has drawn its first update."""
        await self.page.goto(self.url + page_path(self.keys.overlay).replace("#", f"{query}#"))
        await expect(self.page.locator("html[data-layout]")).to_be_attached()

    def send(self, *commands):
        for command in commands:
            self.table.submit(self.keys.referee, {"id": str(next(self._ids))} | command)

    def start(self, *runners, **options):
        self.send({"action": "start", "setup": setup(*runners, **options)})

    def choose(self, **settings):
        self.table.configure({f"overlay_{name}": value for name, value in settings.items()})

    async def animations(self):
        return await self.page.evaluate("document.getAnimations().length")


@pytest.fixture
async def stream(browser, host):
    page = await browser.new_page(viewport={"width": 1280, "height": 720})
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    async with Stream(host, page) as opened:
        await opened.serve()
        yield opened
    assert not errors


async def test_scenario_17_a_reload_is_current_at_once_and_replays_nothing(stream):
    await stream.open()
    stream.start("ada", "ben", gap=1)
    stream.send(do("run", "ben", 12), GRAB)
    await expect(stream.page.locator(".moment[data-look=grab]")).to_contain_text("Grabbed")

    await stream.page.reload()
    await expect(stream.page.locator(".standing")).to_have_text(["Held", "1 pace · 30 ft"])
    assert await stream.moment.count() == await stream.animations() == 0
    await expect(stream.main).to_contain_text("Ada is held!")
    assert stream.keys.overlay.secret not in await stream.page.content()


async def test_it_reconnects_and_makes_no_moment_of_what_it_missed(stream):
    stream.start("ada", "ben", gap=1)
    await stream.open()
    await stream.aclose()
    stream.send(do("run", "ben", 20), GRAB)
    await expect(stream.main).to_contain_text("It is right behind you.")
    await stream.serve()
    await expect(stream.page.locator(".standing").first).to_have_text("Held")
    assert await stream.moment.count() == 0
    stream.send(do("hide", "ben"))
    await expect(stream.moment).to_contain_text("Hiding")
    assert "Stealth" not in await stream.page.content()


async def test_it_is_blank_when_idle_hidden_or_refused(stream):
    await stream.open()
    await expect(stream.main).to_be_hidden()
    stream.start()
    await expect(stream.main).to_be_visible()
    stream.choose(hidden=True)
    await expect(stream.main).to_be_hidden()
    assert await stream.animations() == 0
    stream.choose(hidden=False)
    await expect(stream.main).to_be_visible()
    assert await stream.moment.count() == 0

    async with stream.page.expect_websocket() as opening:
        await stream.page.goto(f"{stream.url}/overlay/{stream.keys.id}#wrong")
    socket = await opening.value
    if not socket.is_closed():
        await socket.wait_for_event("close")
    assert await stream.page.locator("body").inner_text() == ""


async def test_an_ending_lingers_only_for_those_who_saw_it(stream):
    await stream.page.clock.install()
    stream.start(gap=6)
    await stream.open()
    stream.send(do("run", "ada", 20))
    await expect(stream.main).to_contain_text("The chase is over. Ada escaped.")
    await expect(stream.moment).to_contain_text("Escaped")
    await stream.page.clock.fast_forward(21_000)
    await expect(stream.main).to_be_hidden()
    await stream.page.reload()
    await expect(stream.page.locator("html[data-layout]")).to_be_attached()
    await expect(stream.main).to_be_hidden()


async def test_an_undo_and_a_corrected_roll_make_no_moments(stream):
    stream.start(gap=1)
    await stream.open()
    stream.send(GRAB)
    await expect(stream.moment).to_contain_text("Grabbed")
    stream.send({"action": "undo"})
    await expect(stream.page.locator(".standing").first).to_contain_text("1 pace")
    assert await stream.moment.count() == 0

    stream.send(GRAB | {"dice": GRAB["dice"] | {"run:ada": [20]}})
    await expect(stream.page.locator(".die")).to_have_text("20")
    stream.send({"action": "amend", "step": stream.table.now.seq, "dice": GRAB["dice"]})
    await expect(stream.page.locator(".standing").first).to_have_text("Held")
    assert await stream.moment.count() == 0


async def test_after_a_burst_it_is_current_and_then_does_no_work(stream):
    await stream.page.add_init_script(COUNT_WORK)
    stream.start("ada", "ben", gap=1)
    await stream.open()
    stream.send(*[GRAB, {"action": "undo"}] * 50, do("run", "ben", 20), GRAB)
    await expect(stream.page.locator(".standing")).to_have_text(["Held", "3 paces · 90 ft"], timeout=3000)
    await expect(stream.moment).to_contain_text("Grabbed")
    assert await stream.page.locator(".pulse").evaluate("pulse => pulse.getAnimations().length")

    await expect(stream.moment).to_have_count(0)
    await stream.page.evaluate("Promise.all(document.getAnimations().map((each) => each.finished))")
    work = await stream.page.evaluate("work")
    await asyncio.sleep(1)
    assert (await stream.animations(), await stream.page.evaluate("work")) == (0, work)


async def test_reduced_motion_keeps_the_moments_and_moves_nothing(stream):
    await stream.page.emulate_media(reduced_motion="reduce")
    stream.start(gap=1)
    await stream.open()
    stream.send(GRAB)
    await expect(stream.moment).to_be_visible()
    assert await stream.animations() == 0


@pytest.mark.parametrize(
    ("runners", "looks"), [(12, [("horror", 100), ("plain", 200), ("horror", 50)]), (50, [("horror", 100)])]
)
async def test_a_crowd_with_long_names_stays_on_screen(stream, runners, looks):
    await stream.page.emulate_media(reduced_motion="reduce")
    cast = [runner(f"r{number}", name=f"{LONG_NAME} {number}") for number in range(runners)]
    stream.start(*cast, gap=6, pursuers=[{"id": "it", "name": "W" * 60}])
    stream.send(*(do("run", f"r{number}", 20) for number in range(6)))
    await stream.open()
    for layout in ("lower", "side", "full"):
        for theme, scale in looks:
            stream.choose(layout=layout, theme=theme, scale=scale)
            stream.send(do("hide", "r6"))
            await expect(stream.moment).to_be_visible()
            await expect(stream.page.locator(f"html[data-layout={layout}][data-theme={theme}]")).to_be_attached()
            assert await stream.page.evaluate(OFF_SCREEN) == [], (layout, theme, scale)
            stream.send({"action": "undo"})
            await expect(stream.moment).to_have_count(0)
    await expect(stream.page.locator(".token")).to_have_count(runners)
    await expect(stream.page.locator(".plate").last).to_contain_text("and 39 more" if runners == 50 else LONG_NAME)


async def test_names_are_text_and_a_missing_portrait_is_initials(stream):
    name = "<b>Ada</b> <img src=x>"
    good = "pages/overlay/portraits/mara.svg"
    images = {"ben": "portraits/gone.webp", "cy": good, "di": f"{stream.url}/{good}", "ed": "http://["}
    await stream.open()
    stream.start(runner("ada", name=name), *(runner(who, image=image) for who, image in images.items()), gap=1)
    stream.send(*(do("run", who, 20) for who in images), GRAB)
    for place in (".plate", ".story", ".moment[data-look=grab]"):
        await expect(stream.page.locator(place).first).to_contain_text(name)
    await expect(stream.main.locator("b, img")).to_have_count(0)
    await expect(stream.page.locator(".plate .face")).to_have_text(["BX", "Be", "", "", "Ed"])
    await expect(stream.page.locator(".plate canvas")).to_have_count(2)


async def test_the_odds_show_only_when_the_referee_allows(stream):
    stream.start()
    await stream.open()
    stream.table.show_odds(stream.table.now.seq, {"ada": {"escape": 0.62, "actions": {}}})
    stream.table.configure({"show_odds": True})
    await expect(stream.page.locator(".odds")).to_contain_text("%")
    stream.table.configure({"show_odds": False})
    await expect(stream.page.locator(".odds")).to_be_hidden()


async def test_custom_css_sets_the_variables(stream):
    stream.choose(layout="side")
    stream.start()
    await stream.open()
    # As OBS adds it, once the page has loaded.
    add = "css => document.head.append(Object.assign(document.createElement('style'), {textContent: css}))"
    await stream.page.evaluate(
        add, "body { margin: 0 auto } :root { --pursuit-danger: rgb(1, 2, 3); --pursuit-margin: 40px }"
    )
    await expect(stream.page.locator(".eyes")).to_have_css("fill", "rgb(1, 2, 3)")
    assert await stream.page.evaluate(OFF_SCREEN) == []


async def test_a_sample_loops_until_a_real_chase_starts(stream):
    await stream.page.clock.install()
    stream.choose(sample="rolloff")
    await stream.open()
    await expect(stream.main).to_contain_text("The Hollow Man")
    titles = []
    for _ in samples.updates("rolloff"):
        await stream.page.clock.fast_forward(7500)
        titles.append(await stream.page.locator("h1").text_content())
    assert "The end" in titles
    stream.start()
    await expect(stream.page.locator(".name")).to_have_text(["Ada"])
    await stream.page.clock.fast_forward(7000)
    assert await stream.page.locator(".name").all_text_contents() == ["Ada"]


async def test_the_preview_ignores_the_chase_and_hiding_under_a_path_prefix(stream):
    outer = web.Application()
    outer.add_subapp("/games/pursuit", make_app(stream.host))
    server = web.AppRunner(outer, shutdown_timeout=1)
    await server.setup()
    stream.push_async_callback(server.cleanup)
    await web.TCPSite(server, "127.0.0.1", 0).start()
    stream.url = f"http://127.0.0.1:{server.addresses[0][1]}/games/pursuit"

    stream.start()
    stream.choose(hidden=True)
    await stream.open("?preview=gauntlet")
    await expect(stream.page.locator("main[data-kind=obstacles] .plate canvas")).to_have_count(3)
    stream.choose(layout="side")
    await expect(stream.page.locator("html[data-layout=side] main")).to_be_visible()


async def test_every_ruleset_has_a_fixed_public_sample(host, monkeypatch):
    roll = Dice._face

    def given_face(self, name, sides):
        assert name in self.given, f"The sample leaves {name} to chance."
        return roll(self, name, sides)

    monkeypatch.setattr(Dice, "_face", given_face)
    samples.updates.cache_clear()
    async with serving(host, "127.0.0.1", 0) as url, ClientSession(url) as client:
        for ruleset in RULESETS:
            updates = (await (await client.get(f"/samples/{ruleset}")).json())["updates"]
            assert [update["view"]["chase"]["over"] for update in updates[-2:]] == [False, True]
            assert not any(map(AnswerSchema().validate, updates))
            assert not any("desk" in update["view"] for update in updates)
            assert not any(event.get("secret") for update in updates for event in update["events"])
        assert (await client.get("/samples/nothing")).status == 404
