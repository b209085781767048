"""The connection check's advice, against Chromium's own Local Network Access rules."""

import re
import ssl

import trustme
from playwright.async_api import expect

from tests.browser.conftest import FLAGS, MODULE, chromium_path
from tests.browser.game import Game, click_macro
from tests.standin import Foundry, Tab, Tabs


async def test_the_advice_follows_what_the_browser_blocks(chromium, host):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("game.test").configure_cert(tls)
    async with Foundry(14, MODULE, tls=tls) as secure, Foundry(14, MODULE) as plain:
        # These give the two stand-ins a public name, and have Chromium count their addresses as public.
        public = ",".join(f"{foundry.origin.partition('//')[2]}=public" for foundry in (secure, plain))
        flags = [*FLAGS, f"--ip-address-space-overrides={public}", "--host-resolver-rules=MAP game.test 127.0.0.1"]
        browser = await chromium.browser_type.launch(executable_path=chromium_path(), args=flags)
        async with browser, Tabs(browser) as tabs, Game(secure, tabs, host) as game:
            await game.serve()

            async def open_pairing(foundry):
                login = foundry.log_in(foundry.add_user("Gil", game.gwen["role"]))
                login.url = login.url.replace("127.0.0.1", "game.test")
                tab = Tab(await tabs.new_page("Gil"), login)
                await tab.load()
                await click_macro(tab)
                await tab.page.get_by_label("Address").fill(game.url)
                await tab.page.get_by_label("Pairing code").fill(host.keyring.new_code(game.table))
                return tab.page

            async def pair(page, words):
                await page.get_by_role("button", name="Pair", exact=True).click()
                await expect(page.locator(".pursuit-window")).to_contain_text(words)

            await pair(await open_pairing(plain), "on a public address without https")
            page = await open_pairing(secure)
            # The headless shell leaves its question unanswered, and a full Chromium answers no.
            await pair(page, re.compile("click Allow when it asks|allow local network access"))
            await page.context.grant_permissions([])
            await pair(page, "allow local network access, and reload")
            await page.context.grant_permissions(["local-network-access"])
            await pair(page, "Start the chase")
            assert not [
                problem for problem in await tabs.take_problems() if "Stand-in" in problem or "uncaught" in problem
            ]
