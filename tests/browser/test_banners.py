"""The overlay's banners, with a clock that the tests move."""

import pytest
from playwright.async_api import expect

from tests.places import place, route, way
from tests.scripts import do, runner

NAMES = [
    *("Bartholomew Featherstonehaugh-Cholmondeley", "寿限無寿限無五劫の擦り切れ海砂利水魚の水行末"),
    *("爱新觉罗·溥仪·阿卜杜勒·拉赫曼·穆罕默德", "Wolfeschlegelsteinhausenbergerdorff"),
    *(f"Anne-Marie-Thérèse de Saint-Exupéry {number}" for number in range(8)),
]
READ = """() => {
  const banner = document.querySelector(".banner");
  const texts = [...(banner?.querySelectorAll(".words > :not(:empty), .face span") ?? [])];
  return banner && {
    names: [...banner.querySelectorAll("bdi")].map((each) => each.textContent),
    smallest: Math.min(...texts.map((each) => parseFloat(getComputedStyle(each).fontSize))),
    fits: banner.offsetHeight <= banner.parentNode.clientHeight && !banner.hasAttribute("data-tight"),
  };
}"""


async def open_paused(stream):
    await stream.page.emulate_media(reduced_motion="reduce")
    await stream.page.clock.install()
    await stream.open()
    await stream.page.clock.pause_at(await stream.page.evaluate("Date.now()") / 1000 + 5)


async def until_drawn(stream, locator, words):
    for _ in range(500):
        if await locator.all_text_contents() == words:
            break
        await stream.page.clock.run_for(1)
    assert await locator.all_text_contents() == words


async def test_an_undo_or_a_correction_leaves_on_air_just_what_still_holds(stream):
    party, who = ("ada", "ben", "cy"), stream.banner.locator(".who")
    stream.start(*party, "di", "ed", gap=6)
    await open_paused(stream)
    stream.send(do("run", "di", 20))
    await until_drawn(stream, who, ["Di"])
    first = stream.table.now.seq + 1
    stream.send(*(do("run", each, 20) for each in party))
    await until_drawn(stream, stream.page.locator(".plate", has_text="Cy").locator(".standing"), ["Escaped"])
    await stream.page.clock.fast_forward(3000)
    await until_drawn(stream, who, ["Ada, Ben, Cy"])
    stream.send({"action": "undo"})
    await until_drawn(stream, who, ["Ada, Ben"])
    stream.send({"action": "amend", "step": first, "dice": {"run:ada": [2]}})
    await until_drawn(stream, who, ["Ben"])


@pytest.mark.parametrize("layout", ["lower", "side", "full"])
async def test_twelve_bargains_all_show_with_whole_names_and_no_small_text(stream, layout):
    party = [runner(f"r{number}", name=name, constitution=20) for number, name in enumerate(NAMES)]
    stream.choose(layout=layout)
    stream.send({"action": "start", "setup": route(*party, places=[place("ditch", way("jump", dc=15))])})
    stream.send(*(do("take", one["id"], 2 + number % 9, way="jump") for number, one in enumerate(party)))
    await open_paused(stream)
    await expect(stream.banner).to_contain_text("Push · Fall back")
    seen = set()
    for _ in range(30):
        read = await stream.page.evaluate(READ)
        assert read["fits"], read
        assert read["smallest"] >= 12, read
        if len(seen := seen | set(read["names"])) >= len(NAMES):
            break
        await stream.page.clock.fast_forward(20_000)
    assert seen == set(NAMES)
