"""`pursuit serve`."""

import asyncio
import threading
import webbrowser
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import click

from pursuit.cli.data import DEFAULT_PORT, browser_option, data_option, hosting
from pursuit.tables.host import COMMANDS_A_SECOND, Host
from pursuit.tables.keys import CODE_MINUTES
from pursuit.web.app import serving

_WELCOME = """\
Pursuit is running at {url}. Leave this window open while you play; Ctrl-C stops it.

  1. In Foundry, choose Add-on Modules > Install Module, and paste:
       {url}/foundry/module.json
  2. Turn on Pursuit in your world, and click Start Pursuit on your hotbar.
  3. The first time in each browser, it asks for:
       Address       {url}
       Pairing code  {code}   (works once, for {minutes} minutes; `pursuit pair` makes another)
"""


@click.command()
@click.option("--host", "address", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
@data_option
@browser_option
@click.option(
    "--rate-limit", type=click.IntRange(0), default=COMMANDS_A_SECOND, envvar="PURSUIT_RATE_LIMIT", hidden=True
)
def serve(address: str, port: int, data: Path, no_browser: bool, rate_limit: int) -> None:
    """Run the service that Foundry and the overlay connect to."""
    with hosting(data, rate_limit=rate_limit) as host:

        async def welcome(url: str) -> None:
            code = host.keyring.new_code(host.home_table())
            click.echo(_WELCOME.format(url=url, code=code, minutes=CODE_MINUTES))
            if not no_browser:
                open_page(f"{url}/#{code}")
            await asyncio.Future()

        run_service(host, address, port, welcome)


def open_page(url: str) -> None:
    # A terminal browser would hold the thread until it quits.
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def run_service(host: Host, address: str, port: int, work: Callable[[str], Awaitable[None]]) -> None:
    """Serve until `work`, which is given the service's URL, is done or Ctrl-C is pressed."""

    async def main() -> None:
        async with AsyncExitStack() as stack:
            try:
                url = await stack.enter_async_context(serving(host, address, port))
            except OSError as error:
                advice = "If Pursuit is already running, use that one. Otherwise choose another --port or --host."
                raise click.ClickException(f"Cannot listen on {address}:{port} ({error.strerror}). {advice}") from error
            await work(url)

    with suppress(KeyboardInterrupt):
        asyncio.run(main())
