"""A Foundry world with a referee and two players, beside the real service."""

import asyncio
import os
from contextlib import AsyncExitStack
from copy import deepcopy
from pathlib import Path

import pytest
from playwright.async_api import expect

from pursuit.service.operations.keys import page_path
from pursuit.tables.keys import Role as KeyRole
from pursuit.web.app import serving
from tests.browser.controls import numbers
from tests.standin import Role

on_both_versions = pytest.mark.parametrize("foundry", [13, 14], ids=["v13", "v14"], indirect=True)


class Game(AsyncExitStack):
    def __init__(self, foundry, tabs, host):
        super().__init__()
        self.foundry, self.tabs, self.host = foundry, tabs, host
        self.table = host.home_table()
        self.key = host.keyring.first(self.table, KeyRole.REFEREE)
        self.gwen = foundry.add_user("Gwen", Role.GM)
        self.pat, self.sam = foundry.add_user("Pat"), foundry.add_user("Sam")
        self.url = "http://127.0.0.1:0"

    async def serve(self):
        """Start the service, or start it again at the same address."""
        self.url = await self.enter_async_context(serving(self.host, "127.0.0.1", int(self.url.rpartition(":")[2])))

    def set_scene(self, ada="Ada", ben="Ben", slasher="The Woodsman", scene=None, **sheet):
        """`scene` holds arguments for `add_scene`, and `sheet` those for the runners' actors."""
        add_actor, add_token = self.foundry.add_actor, self.foundry.add_token
        self.scene = self.foundry.add_scene(2400, 1400, **scene or {})
        self.actors = [
            add_actor(name, character_of=user, **deepcopy(sheet)) for name, user in [(ada, self.pat), (ben, self.sam)]
        ]
        self.ada = add_token(self.scene, self.actors[0], 6, 6, linked=True)
        self.ben = add_token(self.scene, self.actors[1], 6, 7, linked=True)
        self.slasher = add_token(self.scene, add_actor(slasher, []), 1, 6, linked=False, disposition=-1)
        self.foundry.add_wall(self.scene, (9, 0), (9, 14))
        self.ids = [actor["_id"] for actor in self.actors]

    async def referee(self, **options):
        """The referee's tab, paired as a user would pair it, with the start dialog open."""
        tab = await self.tabs.open(self.gwen, **options)
        await click_macro(tab)
        await tab.page.locator("#pursuit-pair [name=address]").fill(self.url)
        await tab.page.locator("#pursuit-pair [name=code]").fill(self.host.keyring.new_code(self.table))
        await tab.page.locator("#pursuit-pair [type=submit]").click()
        await expect(tab.page.locator("#pursuit-start, #pursuit-desk").first).to_be_visible()
        return tab

    async def draft(self, tab):
        """Select the runners, target the pursuer, and click the macro."""
        await tab.page.locator("#pursuit-start [data-action=close]").click()
        await tab.select(self.ada, self.ben)
        await tab.target(self.slasher)
        await click_macro(tab)
        dialog = tab.page.locator("#pursuit-start")
        await expect(dialog).to_be_visible()
        return dialog

    async def begin(self, gap=3, hazards="None", prepare=None):
        """Start a chase from the macro, and return the referee's, Pat's and Sam's tabs."""
        referee, pat, sam = await asyncio.gather(self.referee(), self.tabs.open(self.pat), self.tabs.open(self.sam))
        dialog = await self.draft(referee)
        await numbers(dialog)
        if prepare:
            await prepare(dialog)
        else:
            await dialog.get_by_label("Starting gap").fill(str(gap))
            await dialog.get_by_label("Hazards").select_option(label=hazards)
        await dialog.get_by_role("button", name="Start the chase").click()
        for tab in (referee, pat, sam):
            await expect(live_card(tab)).to_be_attached()
        return referee, pat, sam

    async def overlay(self):
        page = await self.tabs.new_page("overlay", viewport=(1280, 720))
        await page.goto(self.url + page_path(self.host.keyring.first(self.table, KeyRole.OVERLAY)))
        return page

    def send(self, action, **fields):
        """Send a command as the referee, with no Foundry tab involved."""
        command = {"id": f"direct-{self.now.seq}", "action": action, **fields}
        return self.host.table(self.key).submit(self.key, command)

    @property
    def now(self):
        return self.host.table(self.key).now


async def click_macro(tab):
    name = await tab.page.evaluate("game.i18n.localize('PURSUIT.Start Pursuit')")
    await tab.page.locator("#hotbar").get_by_role("button", name=name).click()


def live_card(tab):
    return tab.page.locator("#chat .pursuit-card[data-live]")


def round_window(tab):
    return tab.page.locator("#pursuit-round")


def strip(tab):
    return tab.page.locator(".pursuit-strip .pursuit-scene")


def last_card(tab):
    return tab.page.locator("#chat .pursuit-card").last


def badge(tab, token):
    return tab.page.locator(f'#board .token[data-token-id="{token["_id"]}"] .pixi-text')


def warning(tab):
    return tab.page.locator("#notifications .notification.warning")


async def press(tab, action, round_=None):
    """Click a button on the live card that the user can see, in the chat log or in the round's window."""
    card = tab.page.locator(":is(#chat, #pursuit-round) .pursuit-card[data-live]:visible")
    if round_:
        card = card.filter(has=tab.page.locator("header", has_text=f"Round {round_}"))
    await card.locator(f"button[data-command={action}]").first.click()


async def until(condition):
    async with asyncio.timeout(10):
        while not condition():
            await asyncio.sleep(0.02)


async def picture(page, name):
    """Set PURSUIT_SCREENSHOTS to a folder to see what the tests see."""
    if folder := os.environ.get("PURSUIT_SCREENSHOTS"):
        await asyncio.sleep(1)
        await page.screenshot(path=Path(folder, f"{name}.png"))
