"""The stream overlay in Chromium, beside the real service."""

import asyncio
import re
from collections import Counter

import pytest
from aiohttp import ClientSession, web
from playwright.async_api import expect

from pursuit.engine.dice import Dice
from pursuit.protocol.view import Answer
from pursuit.registry import RULESETS
from pursuit.service.operations.keys import page_path
from pursuit.web import samples
from pursuit.web.app import make_app, serving
from tests.browser.game import picture
from tests.places import hunt, route
from tests.scripts import do, exactly, runner

GRAB = do("run", "ada", {"run:ada": 1, "grapple:ada": 1, "grapple:pursuer": 20})
LONG_NAME = "Bartholomew Featherstonehaugh-Cholmondeley the Younger"

OFF_SCREEN = """() => [...document.querySelectorAll("main, .plate, h1, header p, footer, .banner")]
  .filter((each) => {
    const { left, top, right, bottom } = each.getBoundingClientRect();
    return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
  })
  .map((each) => each.className || each.tagName)"""
COUNT_NOTES = """window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) {
  window.notes++;
  start.call(this, when);
}"""
COUNT_WORK = """window.work = 0;
for (const name of ["setTimeout", "setInterval", "requestAnimationFrame"]) {
  const real = window[name];
  window[name] = (then, ms) => real(() => (window.work++, then()), ms);
}"""


async def test_scenario_17_a_reload_is_current_at_once_and_replays_nothing(stream):
    await stream.open()
    stream.start("ada", "ben", gap=1)
    stream.send(do("run", "ben", 12), GRAB)
    await expect(stream.page.locator(".banner[data-look=grab]")).to_contain_text("Grabbed")

    await stream.page.reload()
    await expect(stream.page.locator(".standing")).to_have_text(["Held", "1 pace · 30 ft"])
    assert await stream.banner.count() == await stream.animations() == 0
    await expect(stream.main).to_contain_text("Ada is held!")
    assert stream.keys.overlay.secret not in await stream.page.content()


async def test_the_heading_says_when_all_are_level(stream):
    await stream.open()
    stream.start("ada", "ben", gap=3)
    await expect(stream.page.locator(".situation")).to_contain_text("All in equal danger")
    stream.send(do("run", "ben", 20))
    await expect(stream.page.locator(".situation")).not_to_contain_text("equal danger")


async def test_of_those_at_one_place_the_held_runner_stands_nearest_the_pursuer(stream):
    stream.choose(layout="full")
    stream.send(*samples.commands("gauntlet")[:8])
    await stream.open()
    await expect(stream.page.locator(".token[data-placed]")).to_have_count(3)
    mara, tobin = [await stream.page.locator(f".token[title={name}]").bounding_box() for name in ("Mara", "Tobin")]
    assert tobin["x"] < mara["x"]


async def test_it_reconnects_and_makes_no_banner_of_what_it_missed(stream):
    stream.start("ada", "ben", gap=1)
    await stream.open()
    await stream.aclose()
    stream.send(do("run", "ben", 20), GRAB)
    await expect(stream.main).to_contain_text("It is right behind you.")
    await stream.serve()
    await expect(stream.page.locator(".standing").first).to_have_text("Held")
    assert await stream.banner.count() == 0
    stream.send(do("hide", "ben"))
    await expect(stream.banner).to_contain_text("Hiding")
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
    assert await stream.banner.count() == 0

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
    await expect(stream.banner).to_contain_text("Escaped")
    console = await stream.page.context.browser.new_page()
    await console.goto(stream.url + page_path(stream.keys.referee))
    await console.get_by_role("button", name="Stream", exact=True).click()
    await expect(console.locator(".on-air")).to_have_text("On air: the chase's ending.")
    await stream.page.clock.fast_forward(21_000)
    await expect(stream.main).to_be_hidden()
    await expect(console.locator(".on-air")).to_have_text("The overlay is blank between chases.")
    await stream.page.reload()
    await expect(stream.page.locator("html[data-layout]")).to_be_attached()
    await expect(stream.main).to_be_hidden()


async def test_an_undo_and_a_corrected_roll_make_no_banners(stream):
    stream.start(gap=1)
    await stream.open()
    stream.send(GRAB)
    await expect(stream.banner).to_contain_text("Grabbed")
    stream.send({"action": "undo"})
    await expect(stream.page.locator(".standing").first).to_contain_text("1 pace")
    assert await stream.banner.count() == 0

    stream.send(GRAB | {"dice": GRAB["dice"] | {"run:ada": [20]}})
    await expect(stream.page.locator(".die")).to_have_text("20")
    stream.send({"action": "amend", "step": stream.table.now.seq, "dice": GRAB["dice"]})
    await expect(stream.page.locator(".standing").first).to_have_text("Held")
    assert await stream.banner.count() == 0


async def test_after_a_burst_it_is_current_and_then_does_no_work(stream):
    await stream.page.add_init_script(COUNT_WORK)
    stream.start("ada", "ben", gap=1)
    await stream.open()
    stream.send(*[GRAB, {"action": "undo"}] * 50, do("run", "ben", 20), GRAB)
    await expect(stream.page.locator(".standing")).to_have_text(["Held", "3 paces · 90 ft"], timeout=3000)
    await expect(stream.banner).to_contain_text("Grabbed")
    assert await stream.page.locator(".pulse").evaluate("pulse => pulse.getAnimations().length")

    await expect(stream.banner).to_have_count(0)
    await stream.page.evaluate("Promise.all(document.getAnimations().map((each) => each.finished))")
    work = await stream.page.evaluate("work")
    await asyncio.sleep(1)
    assert (await stream.animations(), await stream.page.evaluate("work")) == (0, work)


async def test_every_beat_of_a_busy_round_is_seen_while_the_plates_stay_current(stream):
    pits = [{"name": f"Pit {number}", "damage": number} for number in range(4)]
    party = ["ada", "ben", "cy", "di"]
    await stream.page.clock.install()
    stream.start(
        *party, gap=1, hazards={"name": "Pits", "entries": pits}, dice={f"countdown:{who}": [1] for who in party}
    )
    await stream.open()
    await stream.page.clock.pause_at(await stream.page.evaluate("Date.now()") / 1000 + 5)
    faces = {f"hazard:{who}": face for face, who in enumerate(party, 1)} | {f"run:{who}": 20 for who in party}
    stream.send(do("advance", None, faces | GRAB["dice"] | {f"countdown:{who}": 6 for who in party}))
    stream.send(do("hide", "ben"), do("struggle", "ada", {"initiative:ada": 1, "initiative:pursuer": 6}))
    while await stream.page.locator(".standing").first.text_content() != "Caught":
        await stream.page.clock.run_for(10)

    seen = Counter()
    while beats := await stream.banner.locator(".words").all_text_contents():
        seen.update(beats)
        await stream.page.clock.run_for(500)
    hazards = ["AdaPit 0No harm done", "BenPit 11 damage", "CyPit 22 damage", "DiPit 33 damage"]
    assert list(seen) == [*hazards, "AdaGrabbed", "AdaCaught"]
    assert min(seen.values()) >= 3


async def test_a_bargain_hangs_until_it_is_settled_even_after_a_reload(stream):
    stream.start(runner("ada", slots=5), "ben", ruleset="slots", dice={"chase:it": [18]})
    stream.send(do("flee", "ada", 10))
    await stream.open()
    await expect(stream.banner).to_contain_text("3 short…")
    stream.send(do("uncharted", "ada"))
    await expect(stream.banner.filter(has_text="short")).to_have_count(0)


async def test_sound_is_off_until_chosen_and_the_heart_follows_the_danger(stream):
    await stream.page.add_init_script(COUNT_NOTES)
    await stream.page.clock.install()
    stream.start("ada", "ben", gap=6)
    await stream.open()
    await stream.page.mouse.click(1, 1)

    async def notes_in_ten_seconds():
        before = await stream.page.evaluate("notes")
        await stream.page.clock.run_for(10_000)
        return await stream.page.evaluate("notes") - before

    assert await notes_in_ten_seconds() == 0
    stream.choose(sound=True)
    await stream.page.wait_for_function("() => notes > 0")
    calm = await notes_in_ten_seconds()
    stream.send({"action": "set", "who": "ada", "changes": {"gap": 1}})
    await expect(stream.page.locator(".plate[data-peril]")).to_be_visible()
    assert await notes_in_ten_seconds() > 1.4 * calm
    stream.choose(hidden=True)
    await expect(stream.main).to_be_hidden()
    assert await notes_in_ten_seconds() == 0


async def test_reduced_motion_keeps_the_banners_and_moves_nothing(stream):
    await stream.page.emulate_media(reduced_motion="reduce")
    stream.start(gap=1)
    await stream.open()
    stream.send(GRAB)
    await expect(stream.banner).to_be_visible()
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
            await expect(stream.banner).to_be_visible()
            await expect(stream.page.locator(f"html[data-layout={layout}][data-theme={theme}]")).to_be_attached()
            assert await stream.page.evaluate(OFF_SCREEN) == [], (layout, theme, scale)
            stream.send({"action": "undo"})
            await expect(stream.banner).to_have_count(0)
    await expect(stream.page.locator(".token")).to_have_count(runners)
    await expect(stream.page.locator(".plate").last).to_contain_text("and 39 more" if runners == 50 else "11")


async def test_names_are_text_and_a_missing_portrait_is_initials(stream):
    name = "<b>Ada</b><img>"
    good = "pages/overlay/portraits/mara.svg"
    images = {"ben": "portraits/gone.webp", "cy": good, "di": f"{stream.url}/{good}", "ed": "http://["}
    await stream.open()
    stream.start(runner("ada", name=name), *(runner(who, image=image) for who, image in images.items()), gap=1)
    stream.send(*(do("run", who, 20) for who in images), GRAB)
    for place in (".plate", ".story", ".banner[data-look=grab]"):
        await expect(stream.page.locator(place).first).to_contain_text(name)
    await expect(stream.main.locator("b, img")).to_have_count(0)
    await expect(stream.page.locator(".plate .face")).to_have_text(["BI", "Be", "", "", "Ed"])
    await expect(stream.page.locator(".plate canvas")).to_have_count(2)


async def test_the_odds_show_only_when_the_referee_allows(stream):
    stream.start()
    await stream.open()
    stream.table.show_odds(stream.table.now.seq, {"ada": {"escape": 0.62, "actions": {}}})
    stream.table.configure({"show_odds": True})
    await expect(stream.page.locator(".odds")).to_contain_text("%")
    stream.table.configure({"show_odds": False})
    await expect(stream.page.locator(".odds")).to_be_hidden()


@pytest.mark.parametrize(("chase", "word"), [(route("ada"), "escape"), (hunt("ada"), "catch")], ids=["route", "hunt"])
async def test_the_odds_say_what_they_are_of(stream, chase, word):
    stream.send({"action": "start", "setup": chase})
    stream.table.show_odds(stream.table.now.seq, {"ada": {"escape": 0.62, "actions": {}}})
    stream.table.configure({"show_odds": True})
    await stream.open()
    odds = stream.page.locator(".odds")
    await expect(odds).to_contain_text("%")
    assert await odds.evaluate("odds => getComputedStyle(odds, '::after').content") == f'"{word}"'
    await picture(stream.page, f"overlay-odds-{word}")


async def test_custom_css_sets_the_variables(stream):
    stream.choose(layout="side")
    stream.start()
    await stream.open()
    # As OBS adds it, once the page has loaded.
    add = "css => document.head.append(Object.assign(document.createElement('style'), {textContent: css}))"
    await stream.page.evaluate(
        add, "body { margin: 0 auto } :root { --pursuit-danger: rgb(1, 2, 3); --pursuit-margin: 40px }"
    )
    await expect(stream.page.locator(".marks")).to_have_css("background-image", re.compile(r"rgb\(1, 2, 3\)"))
    assert await stream.page.evaluate(OFF_SCREEN) == []


async def test_a_sample_loops_until_a_real_chase_starts(stream):
    await stream.page.clock.install()
    stream.choose(sample="rolloff")
    await stream.open()
    await expect(stream.main).to_contain_text("The Hollow Man")
    titles = []
    for _ in samples.updates("rolloff"):
        await stream.page.clock.run_for(5000)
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
    await expect(stream.page.locator("main:has([data-kind=obstacles]) .plate canvas")).to_have_count(3)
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
            for update in updates:
                exactly(Answer, update)
            assert not any("desk" in update["view"] for update in updates)
            assert not any(event.get("secret") for update in updates for event in update["events"])
        assert (await client.get("/samples/nothing")).status == 404


async def test_the_die_that_is_shown_is_the_one_that_counted(stream):
    places = [{"id": "ice", "name": "Ice", "ways": [{"id": "slide", "name": "Slide", "roll": "disadvantage"}]}]
    stream.start("ada", "ben", ruleset="obstacles", places=places)
    await stream.open()
    stream.send(do("take", "ada", {"run:ada": [3, 19]}, way="slide"))
    await expect(stream.page.locator(".die")).to_have_text("3")
