"""Takes the pictures of the overlay, a phone and the editor, from sample chases. Run: python docs/pictures/pages.py"""

import asyncio
import io
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random

from PIL import Image
from playwright.async_api import Browser, Page, async_playwright, expect

from pursuit.service.operations.keys import page_path
from pursuit.storage.database import in_memory
from pursuit.tables.host import Host
from pursuit.tables.keys import Role
from pursuit.web.app import serving
from pursuit.web.samples import commands

HERE = Path(__file__).parent
WIDTH, HEIGHT = 1280, 720
VIDEO = "#39414a"
"""Stands in for the stream under the overlay."""
LEAD_STEP = 2
"""In the route's sample, where Tobin falls short."""
SHEET = [
    ("paces", 6, "lower", "horror"),
    ("route", 8, "side", "horror"),
    ("hunt", 7, "full", "horror"),
    ("gauntlet", 5, "lower", "plain"),
]


async def shoot(page: Page, host: Host, url: str, ruleset: str, step: int, layout: str, theme: str) -> Image.Image:
    """The page sees only the last step happen, so that step's banner is up."""
    keys = host.make_table(ruleset)
    table = host.table(keys.referee)
    table.configure({"overlay_layout": layout, "overlay_theme": theme})
    *before, last = [{"id": str(number)} | each for number, each in enumerate(commands(ruleset)[: step + 1])]
    for command in before:
        table.submit(keys.referee, command)
    await page.goto(url + page_path(keys.overlay))
    await expect(page.locator(".plate canvas")).to_have_count(3)
    told = await page.locator(".story").inner_text()
    table.submit(keys.referee, last)
    await expect(page.locator(".story")).not_to_have_text(told)
    await page.wait_for_timeout(300)  # Nothing signals that a style sheet's masks have loaded.
    overlay = Image.open(io.BytesIO(await page.screenshot(omit_background=True))).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", overlay.size, VIDEO), overlay).convert("RGB")


async def shoot_card(page: Page, host: Host, url: str, step: int) -> Image.Image:
    """The phone of the second runner in the route's sample."""
    referee, played = host.make_table("Game night").referee, commands("route")[: step + 1]
    for number, command in enumerate(played):
        host.table(referee).submit(referee, {"id": str(number)} | command)
    seat = host.keyring.create(referee.table_id, Role.PLAYER, [played[0]["setup"]["runners"][1]["id"]])
    await page.goto(url + page_path(seat), wait_until="networkidle")
    return Image.open(io.BytesIO(await page.screenshot())).convert("RGB")


async def shoot_editor(page: Page, host: Host, url: str) -> Image.Image:
    """A copy of a ready-made chase, once its odds have come."""
    await page.goto(url + page_path(host.make_table("Game night").referee))
    for name in ("Prepare", "Copy The Crypt of Saint Orm"):
        await page.get_by_role("button", name=name).click()
    await expect(page.locator(".prepare-side .pursuit-forecast")).to_contain_text("Cleo", timeout=30_000)
    await page.get_by_role("heading", name="Places").evaluate("heading => heading.parentElement.scrollIntoView()")
    return Image.open(io.BytesIO(await page.screenshot())).convert("RGB")


def save(picture: Image.Image, name: str) -> None:
    """A palette keeps the file small."""
    palette = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3)
    picture.quantize(palette=palette).save(HERE / name, optimize=True)


@asynccontextmanager
async def studio(dice: Random) -> AsyncIterator[tuple[Host, str, Browser]]:
    """A service that keeps nothing, its address, and a browser."""
    path = os.environ.get("PURSUIT_CHROMIUM") or shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with closing(in_memory()) as db:
        host = Host(db, rate_limit=0, chance=dice)
        async with serving(host, "127.0.0.1", 0) as url, async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=path)
            yield host, url, browser
            await browser.close()


async def main() -> None:
    async with studio(Random(0)) as (host, url, browser):
        page = await browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, reduced_motion="reduce")
        save(await shoot(page, host, url, "route", LEAD_STEP, "full", "horror"), "overlay.png")
        sheet = Image.new("RGB", (WIDTH + 8, HEIGHT + 8), "white")
        for index, shot in enumerate(SHEET):
            corner = (index % 2 * (WIDTH // 2 + 8), index // 2 * (HEIGHT // 2 + 8))
            sheet.paste((await shoot(page, host, url, *shot)).reduce(2), corner)
        save(sheet, "overlay-layouts.png")
        phone = await browser.new_page(viewport={"width": 390, "height": 844}, device_scale_factor=1.5)
        save(await shoot_card(phone, host, url, LEAD_STEP), "card.png")
        console = await browser.new_page(viewport={"width": WIDTH, "height": 900})
        save(await shoot_editor(console, host, url), "prepare.png")


if __name__ == "__main__":
    asyncio.run(main())
