"""The console, players' phones and the overlay, on the real service and with no Foundry."""

from contextlib import AsyncExitStack
from pathlib import Path
from secrets import token_hex

from playwright.async_api import expect

from pursuit.service.operations.keys import page_path
from pursuit.tables.keys import Role
from pursuit.web.app import serving
from tests.browser.controls import named, numbers
from tests.browser.game import picture, until

AXE = (Path(__file__).parents[1] / "js" / "node_modules" / "axe-core" / "axe.min.js").read_text()
PHONE = (360, 700)
ADA, BEN, CLEO = "sample-ada", "sample-ben", "sample-cleo"


class Pages(AsyncExitStack):
    def __init__(self, tabs, host):
        super().__init__()
        self.tabs, self.host, self.url = tabs, host, "http://127.0.0.1:0"
        self.locale = "en-US"
        self.table = host.home_table()
        self.key = host.keyring.first(self.table, Role.REFEREE)

    async def serve(self):
        self.url = await self.enter_async_context(serving(self.host, "127.0.0.1", int(self.url.rpartition(":")[2])))

    async def open(self, url, viewport=(1280, 800)):
        page = await self.tabs.new_page("page", viewport=viewport, locale=self.locale)
        await page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        await page.goto(url)
        return page

    async def console(self):
        page = await self.open(f"{self.url}{page_path(self.key)}&{self.host.key}")
        await expect(page.locator("nav [aria-current]")).to_be_visible()
        return page

    async def phone(self, who):
        return await self._joined(self.host.keyring.create(self.table, Role.PLAYER, [who]), PHONE)

    async def overlay(self):
        return await self._joined(self.host.keyring.first(self.table, Role.OVERLAY), (1280, 720))

    async def _joined(self, key, viewport):
        page = await self.open(self.url + page_path(key), viewport)
        # The service reads the table in a thread, and a `send` meanwhile would play on a second copy.
        await until(lambda: self.host.loaded(self.table))
        return page

    @property
    def now(self):
        return self.host.table(self.key).now

    @property
    def chase(self):
        return self.now.state.record.chase

    def send(self, action, **fields):
        """Play a command as the referee, from no page."""
        return self.host.table(self.key).submit(self.key, {"id": token_hex(8), "action": action, **fields})


async def click(place, name):
    await place.get_by_role("button", name=named(name)).first.click()


async def start(console, rules=None, **options):
    await numbers(console)
    if rules:
        await console.get_by_label("Rules").select_option(label=rules)
    for name, value in options.items():
        field = console.locator(f".pursuit-options [name={name}]")
        await (field.fill(str(value)) if isinstance(value, int) else field.select_option(label=value))
    await click(console, "Start the chase")
    await expect(console.locator(".pursuit-card[data-live]")).to_be_visible()


async def inspect(page, name):
    """No fault that axe finds, by WCAG or its own best practice, and nothing off the side of the screen."""
    await picture(page, name)
    await page.evaluate(AXE)
    found = await page.evaluate("axe.run({iframes: false, preload: false})")
    assert [(each["id"], each["nodes"][0]["html"]) for each in found["violations"]] == []
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
