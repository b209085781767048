import os
import shutil
from collections.abc import AsyncIterator
from pathlib import Path
from ssl import SSLContext

import pytest
from playwright.async_api import Browser, async_playwright, expect

from pursuit.tables.host import Host
from tests.browser.game import Game
from tests.browser.pages import Pages
from tests.standin import Foundry, Tabs

expect.set_options(timeout=10_000)

MODULE = Path(__file__).parents[2] / "foundry-module"
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture
async def browser() -> AsyncIterator[Browser]:
    """With no path, Playwright uses its own build. A missing browser is an error, so a run cannot pass untested."""
    path = os.environ.get("PURSUIT_CHROMIUM") or shutil.which("chromium")
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield chromium
        await chromium.close()


@pytest.fixture
def module_folder() -> Path:
    return MODULE


@pytest.fixture
def tls() -> SSLContext | None:
    """Override it to put Foundry on https."""
    return None


@pytest.fixture(params=[13, 14], ids=["v13", "v14"])
async def foundry(
    request: pytest.FixtureRequest, module_folder: Path, tls: SSLContext | None
) -> AsyncIterator[Foundry]:
    async with Foundry(request.param, module_folder, tls=tls) as server:
        yield server


@pytest.fixture
async def tabs(browser: Browser, foundry: Foundry) -> AsyncIterator[Tabs]:
    async with Tabs(browser, foundry) as opener:
        yield opener


@pytest.fixture
async def game(foundry: Foundry, tabs: Tabs, host: Host) -> AsyncIterator[Game]:
    async with Game(foundry, tabs, host) as opened:
        await opened.serve()
        yield opened


@pytest.fixture
async def pages(browser: Browser, host: Host) -> AsyncIterator[Pages]:
    async with Tabs(browser) as opener, Pages(opener, host) as opened:
        await opened.serve()
        yield opened
