"""A table and its overlay, on the real service."""

from contextlib import AsyncExitStack
from itertools import count

from playwright.async_api import expect

from pursuit.service.operations.keys import page_path
from pursuit.web.app import serving
from tests.scripts import setup

ANIMATIONS = (
    "[document, document.querySelector('.pursuit-scene').shadowRoot].flatMap((root) => root.getAnimations()).length"
)


class Stream(AsyncExitStack):
    """A table, and its overlay's page."""

    def __init__(self, host, page):
        super().__init__()
        self.host, self.page, self.keys = host, page, host.make_table("Stream")
        self.table = host.table(self.keys.referee)
        self.main, self.banner = page.locator("main"), page.locator(".banner")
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
        return await self.page.evaluate(ANIMATIONS)
