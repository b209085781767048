"""Records a round, and takes the console's pictures. Run: python docs/pictures/console.py"""

import asyncio
import io
from random import Random

from pages import HEIGHT, HERE, WIDTH, save, studio
from PIL import Image, ImageDraw
from playwright.async_api import Locator, Page, expect

from pursuit.library.shelf import PARTIES
from pursuit.service.operations.keys import page_path
from pursuit.tables.keys import Role
from pursuit.web.samples import commands

PHONE_WIDTH, GUTTER = 360, 16
STEP_MS, GLIDE_MS = 60, 900
ARROW = [(0, 0), (0, 26), (7, 20), (12, 30), (16, 28), (11, 18), (20, 18)]
HOLD = """ms => {
  const moving = document.querySelector(".pursuit-scene")?.shadowRoot.getAnimations() ?? [];
  for (const each of moving) if (ms === null) each.finish(); else { each.pause(); each.currentTime = ms; }
}"""


class LoadedDice(Random):
    """Its d20s show these faces first, so that the round is the same each time."""

    def __init__(self) -> None:
        super().__init__(0)
        self.faces: list[int] = []

    def randint(self, a: int, b: int) -> int:
        return self.faces.pop(0) if b == 20 and self.faces else super().randint(a, b)


class Film:
    """The console and a phone side by side, with a pointer."""

    def __init__(self, console: Page, phone: Page) -> None:
        self.offsets = {console: 0, phone: WIDTH + GUTTER}
        self.frames: list[tuple[Image.Image, int]] = []
        self.pointer = (WIDTH / 2, HEIGHT / 3)
        self.still = Image.new("RGB", (WIDTH + GUTTER + PHONE_WIDTH, HEIGHT), "#39414a")

    async def look(self, ms: int) -> None:
        for page, left in self.offsets.items():
            self.still.paste(Image.open(io.BytesIO(await page.screenshot())), (left, 0))
        self._keep(ms)

    async def click(self, control: Locator, result: Locator, ms: int) -> None:
        """Move to a control and click it. Once `result` shows, film the tokens' glide, and then rest for `ms`."""
        box = await control.bounding_box()
        assert box
        start, end = self.pointer, (self.offsets[control.page] + box["x"] + box["width"] / 2, box["y"] + 20)
        for step in range(1, 9):
            eased = 1 - (1 - step / 8) ** 2
            self.pointer = (start[0] + (end[0] - start[0]) * eased, start[1] + (end[1] - start[1]) * eased)
            self._keep(STEP_MS)
        self._keep(300, pressed=True)
        await control.click()
        await expect(result).to_be_visible()
        for moment in [*range(0, GLIDE_MS, GLIDE_MS // 6), None]:
            for page in self.offsets:
                await page.evaluate(HOLD, moment)
            await self.look(ms if moment is None else GLIDE_MS // 6)

    def _keep(self, ms: int, *, pressed: bool = False) -> None:
        frame, (x, y) = self.still.copy(), self.pointer
        pen = ImageDraw.Draw(frame)
        if pressed:
            pen.ellipse((x - 20, y - 20, x + 20, y + 20), outline="#ffd166", width=4)
        pen.polygon([(x + across, y + down) for across, down in ARROW], fill="white", outline="black")
        self.frames.append((frame, ms))

    def save_console(self, name: str) -> None:
        save(self.still.crop((0, 0, WIDTH, HEIGHT)), name)

    def save(self, name: str) -> None:
        (first, *rest), times = zip(*self.frames, strict=True)
        first.save(HERE / name, save_all=True, append_images=rest, duration=times, quality=72, minimize_size=True)


async def main() -> None:
    dice = LoadedDice()
    async with studio(dice) as (host, url, browser):
        referee = host.make_table("Game night").referee
        party = commands("route")[0]["setup"]["runners"]
        host.library(referee.table_id).put(PARTIES, {"name": "Fridays", "runners": party})
        console = await browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        phone = await browser.new_page(viewport={"width": PHONE_WIDTH, "height": HEIGHT})
        await console.goto(url + page_path(referee))
        await phone.goto(url + page_path(host.keyring.create(referee.table_id, Role.PLAYER, ["tobin"])))
        film, tuned = Film(console, phone), console.locator(".pursuit-tuner [aria-busy=false]", has_text="Tense")
        await expect(tuned).to_be_visible(timeout=60_000)
        await film.look(1500)
        await film.click(console.get_by_role("radio", name="The Crypt of Saint Orm"), tuned, 1500)
        film.save_console("gallery.png")

        def ways(name: str) -> Locator:
            return console.get_by_role("group", name=name).locator("[data-command=take]")

        await film.click(console.get_by_role("button", name="Start the chase"), ways("Mara").first, 2500)
        dice.faces = [19, int((await ways("Tobin").locator("b").first.inner_text()).rstrip("+")) - 3, 18]
        await film.click(ways("Mara").nth(1), console.locator(".board .chosen"), 1200)
        drop = phone.get_by_role("button", name="Drop Sack of gold")
        await film.click(phone.locator("[data-command=take]").first, drop, 2500)
        film.save_console("board.png")
        await film.click(drop, console.locator(".board .chosen").nth(1), 1200)
        await film.click(ways("Wren").first, console.locator(".board h2", has_text="Round 2"), 3500)
        film.save("round.webp")


if __name__ == "__main__":
    asyncio.run(main())
