"""Foundry on https, the service behind TLS or a proxy, and the connection check."""

import asyncio
import shutil
import socket
import ssl
import subprocess
from contextlib import asynccontextmanager

import pytest
import trustme
from playwright.async_api import expect

from pursuit.service.address import Address
from pursuit.service.operations.keys import page_path
from pursuit.web.app import listening
from tests.browser.game import click_macro, live_card, picture, press

NGINX = """
daemon off; master_process off; pid {folder}/pid; events {{}}
http {{
  access_log off;
  client_body_temp_path {folder}; proxy_temp_path {folder};
  fastcgi_temp_path {folder}; uwsgi_temp_path {folder}; scgi_temp_path {folder};
  server {{
    listen 127.0.0.1:{port} ssl;
    ssl_certificate {pem}; ssl_certificate_key {pem};
    location /pursuit/ {{
      proxy_pass {service}/;
      proxy_http_version 1.1;
      proxy_set_header Upgrade $http_upgrade;
      proxy_set_header Connection $http_connection;
      client_max_body_size 8m;
    }}
    location /careless/ {{ proxy_pass {service}/; }}
  }}
}}
"""


@pytest.fixture
def pem(tmp_path):
    trustme.CA().issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "both.pem")
    return tmp_path / "both.pem"


@pytest.fixture
def tls(pem):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(pem)
    return context


@asynccontextmanager
async def nginx(service, pem):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    config = pem.with_name("nginx.conf")
    config.write_text(NGINX.format(folder=pem.parent, port=port, pem=pem, service=service))
    with subprocess.Popen([shutil.which("nginx") or "/usr/sbin/nginx", "-e", "stderr", "-c", config]) as process:
        try:
            async with asyncio.timeout(10):
                while not pem.with_name("pid").exists():
                    await asyncio.sleep(0.02)
            yield f"https://127.0.0.1:{port}"
        finally:
            process.kill()


async def test_scenario_16_an_https_game_reaches_the_service_under_a_proxys_path(game, pem):
    game.set_scene()
    async with nginx(game.url, pem) as proxy:
        game.url = f"{proxy}/pursuit"
        overlay, console = await game.overlay(), await game.tabs.new_page("console")
        await console.goto(game.url + page_path(game.key))
        referee, pat, _ = await game.begin()
        assert referee.page.url.startswith("https:")
        await press(pat, "hide")
        for place in (overlay.locator("main"), console.locator("main")):
            await expect(place).to_contain_text("Ada dives for cover")
        async with overlay.expect_response(f"{game.url}/portraits/*.png") as portrait:
            await overlay.reload()
        assert (await portrait.value).ok
        for page in (overlay, console, referee.page):
            await page.close()


async def test_scenario_16_the_service_serves_tls_itself(game, tls):
    game.set_scene()
    async with listening(game.host, Address(tls=tls)) as service:
        game.url = service.address.local
        referee = await game.referee()
        await referee.page.locator("#settings button").click()
        await referee.page.locator("#pursuit-start [data-action=close]").dispatch_event("click")
        await referee.page.get_by_role("button", name="Check the connection").click()
        await expect(referee.page.locator("#pursuit-desk")).to_contain_text(
            f"All is well: Pursuit answers at {game.url}"
        )


async def test_scenario_16_each_wrong_address_is_told_apart(game, pem):
    game.set_scene()
    tab = await game.tabs.open(game.gwen)
    # The browser refuses this one before it sends anything. The route makes sure of that.
    await tab.page.route("http://pursuit.invalid/**", lambda route: route.abort())
    await click_macro(tab)
    window = tab.page.locator("#pursuit-pair")
    await window.get_by_label("Pairing code").fill("AAAA-AAAA")

    async def check(address, words):
        await window.get_by_label("Address").fill(address)
        await window.get_by_role("button", name="Pair", exact=True).click()
        await expect(window.get_by_role("alert")).to_contain_text(words)

    await check("127.0.0.1:port", "is not a web address")
    await check(game.foundry.origin, "it is not Pursuit")
    await check(game.url + "/wrong", "it is not Pursuit")
    await check(game.url.replace("http", "https"), "does not trust its certificate")
    await check("http://pursuit.invalid", "This game is on https, so the browser blocks")
    await picture(tab.page, "pairing")
    async with nginx(game.url, pem) as proxy:
        await check(f"{proxy}/careless", "websockets do not get through")
    await game.aclose()
    await check(game.url, "Nothing answered")
    await tab.page.evaluate("Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' }) && 0")
    await check(game.url, "Safari does not let")
    assert not [
        problem for problem in await game.tabs.take_problems() if "Stand-in" in problem or "uncaught" in problem
    ]


async def test_a_mismatched_version_and_a_revoked_key_are_named(game):
    game.foundry.manifest["version"] = "0.0.1"
    game.set_scene()
    referee, pat, _ = await game.begin()
    desk = referee.page.locator("#pursuit-desk")
    await desk.get_by_role("button", name="Check the connection").click()
    await expect(desk).to_contain_text("This module (0.0.1) is older than the Pursuit service")
    paired = game.host.keyring.of_table(game.table)[-1]
    headers = {"Authorization": f"Bearer {game.key.secret}"}
    await pat.page.request.post(
        f"{game.url}/api/v1/tables/{game.table}/revoke", data={"id": paired.id}, headers=headers
    )
    await expect(desk).to_contain_text("no longer accepts")
    await desk.get_by_role("button", name="Check the connection").click()
    await expect(desk).to_contain_text("has been revoked")
    await expect(live_card(pat)).to_be_visible()
