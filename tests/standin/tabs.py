"""Opens browser tabs on the stand-in, and gathers everything that goes wrong in them."""

import re
from dataclasses import dataclass
from typing import Any, Self

from playwright.async_api import Browser, BrowserContext, ConsoleMessage, Page

from tests.standin.server import Foundry, Login
from tests.standin.world import Document

# The browser logs these itself whenever a server is down, which tests arrange on purpose.
FAILED_CONNECTION = re.compile(r"WebSocket connection to .* failed|Failed to load resource: net::ERR_CONNECTION_")
TIMEOUT_MS = 10_000


@dataclass
class Tab:
    page: Page
    login: Login

    @property
    def writes(self) -> list[dict[str, Any]]:
        """Each create, update, delete and world setting this tab asked for, granted or not."""
        return [request for request in self.login.requests if request["action"] != "move"]

    @property
    def moves(self) -> list[dict[str, Any]]:
        return [request for request in self.login.requests if request["action"] == "move"]

    async def load(self) -> None:
        """Load or reload the game, and wait until the `ready` hook has been called."""
        await self.page.goto(self.login.url)
        await self.page.evaluate("standIn.started")

    async def select(self, *tokens: Document) -> None:
        """Select just these. Events go straight to the tokens, since a window may be covering them."""
        await self.page.dispatch_event("#board", "click")
        for token in tokens:
            await self.page.dispatch_event(_selector(token), "click", {"shiftKey": True})

    async def target(self, *tokens: Document) -> None:
        """Toggle targeting of each."""
        for token in tokens:
            await self.page.dispatch_event(_selector(token), "contextmenu")

    async def view(self, scene: Document) -> None:
        """Draw a scene. Drawing the current one again destroys whatever was added to its tokens."""
        await self.page.evaluate("id => standIn.view(id)", scene["_id"])

    async def arrange_sidebar(self, **wanted: bool | str) -> None:
        """Set any of `expanded`, `tab` (such as "chat" or "actors") and `popout`, as the user would."""
        await self.page.evaluate("wanted => standIn.arrangeSidebar(wanted)", wanted)

    async def clipboard(self) -> str | None:
        return await self.page.evaluate("standIn.clipboard")


class Tabs:
    """On leaving the context, closes every tab and fails if a problem was seen and not taken."""

    def __init__(self, browser: Browser, foundry: Foundry | None = None) -> None:
        self._browser = browser
        self._foundry = foundry
        self._contexts: list[BrowserContext] = []
        self._problems: list[str] = []

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        problems = await self.take_problems()
        for context in self._contexts:
            await context.close()
        if problems:
            raise AssertionError("Problems in the browser:\n" + "\n".join(problems))

    async def open(
        self,
        user: Document,
        *,
        canvas: bool = True,
        viewport: tuple[int, int] = (1400, 900),
        beside: Tab | None = None,
        language: str = "en",
    ) -> Tab:
        """The tab has a browser to itself unless opened `beside` another, whose client settings it then shares.

        `language` is Foundry's, and leaves the browser's own as it is.
        """
        page = await self.new_page(user["name"], viewport=viewport, beside=beside)
        tab = Tab(page, self._foundry.log_in(user, canvas=canvas, language=language))
        await tab.load()
        return tab

    async def new_page(
        self, label: str, *, viewport: tuple[int, int] = (1400, 900), beside: Tab | None = None, locale: str = "en-US"
    ) -> Page:
        """A blank page whose errors are gathered under `label`."""
        if beside:
            context = beside.page.context
        else:
            context = await self._browser.new_context(ignore_https_errors=True, locale=locale)
            context.set_default_timeout(TIMEOUT_MS)
            self._contexts.append(context)

        def on_console(message: ConsoleMessage) -> None:
            if message.type == "error" and not FAILED_CONNECTION.match(message.text):
                self._problems.append(f"{label}: {message.text} ({message.location['url']})")

        page = await context.new_page()
        await page.set_viewport_size({"width": viewport[0], "height": viewport[1]})
        page.on("console", on_console)
        page.on("pageerror", lambda error: self._problems.append(f"{label}: uncaught {error.stack or error.message}"))
        return page

    async def take_problems(self) -> list[str]:
        """Hand over the problems so far, for a test that expects some."""
        for context in self._contexts:
            for page in context.pages:
                await page.evaluate("0")  # A round trip brings in console messages still on their way.
        problems, self._problems = self._problems, []
        return problems


def _selector(token: Document) -> str:
    return f'#board .token[data-token-id="{token["_id"]}"]'
