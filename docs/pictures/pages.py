"""Takes the pictures of the overlay and a card, from sample chases. Run: python docs/pictures/pages.py"""

import asyncio
import io
import os
import shutil
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageOps
from playwright.async_api import Page, async_playwright, expect

from pursuit.tables.database import in_memory
from pursuit.tables.host import Host
from pursuit.tables.keys import Role
from pursuit.web.app import serving
from pursuit.web.operations.keys import page_path
from pursuit.web.samples import commands

HERE = Path(__file__).parent
WIDTH, HEIGHT = 1280, 720
VIDEO = "#39414a"
"""Stands in for the stream under the overlay."""
SHEET = [
    ("paces", 2, "lower", "horror"),
    ("slots", 2, "side", "horror"),
    ("journey", 1, "full", "horror"),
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
    events = table.submit(keys.referee, last).events
    await expect(page.locator(".story")).to_contain_text(
        [event["text"] for event in events if "text" in event and not event.get("secret")][-1]
    )
    await page.wait_for_timeout(300)  # Nothing signals that a style sheet's masks have loaded.
    overlay = Image.open(io.BytesIO(await page.screenshot(omit_background=True))).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", overlay.size, VIDEO), overlay).convert("RGB")


async def shoot_card(page: Page, host: Host, url: str, step: int) -> Image.Image:
    """As the first runner's player sees it."""
    referee, played = host.make_table("Card").referee, commands("paces")[: step + 1]
    for number, command in enumerate(played):
        host.table(referee).submit(referee, {"id": str(number)} | command)
    seat = host.keyring.cut(referee.table_id, Role.PLAYER, [played[0]["setup"]["runners"][0]["id"]])
    await page.goto(url + page_path(seat), wait_until="networkidle")
    card = Image.open(io.BytesIO(await page.locator(".pursuit-card[data-live]").screenshot())).convert("RGB")
    return ImageOps.expand(card, 18, card.getpixel((card.width - 1, 0)))


def save(picture: Image.Image, name: str) -> None:
    """A palette keeps the file small."""
    palette = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3)
    picture.quantize(palette=palette).save(HERE / name, optimize=True)


async def main() -> None:
    with closing(in_memory()) as db:
        host = Host(db, rate_limit=0)
        async with serving(host, "127.0.0.1", 0) as url, async_playwright() as playwright:
            path = os.environ.get("PURSUIT_CHROMIUM") or shutil.which("chromium")
            browser = await playwright.chromium.launch(executable_path=path)
            page = await browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, reduced_motion="reduce")
            save(await shoot(page, host, url, "paces", 6, "full", "horror"), "overlay.png")
            sheet = Image.new("RGB", (WIDTH + 8, HEIGHT + 8), "white")
            for index, shot in enumerate(SHEET):
                corner = (index % 2 * (WIDTH // 2 + 8), index // 2 * (HEIGHT // 2 + 8))
                sheet.paste((await shoot(page, host, url, *shot)).reduce(2), corner)
            save(sheet, "overlay-layouts.png")
            phone = await browser.new_page(viewport={"width": 400, "height": 900}, device_scale_factor=1.5)
            save(await shoot_card(phone, host, url, 3), "card.png")
            await browser.close()


if __name__ == "__main__":
    asyncio.run(main())
