"""`pursuit serve`."""

import asyncio
import gc
import ssl
import sys
import threading
import webbrowser
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from urllib.parse import quote

import click

from pursuit.cli.data import DEFAULT_PORT, browser_option, data_option, hosting, sole_service
from pursuit.cli.stopping import on_stop_request
from pursuit.service.address import Address
from pursuit.service.operations.keys import page_path
from pursuit.service.service import Service
from pursuit.service.upkeep import keeping_up
from pursuit.tables.host import COMMANDS_A_SECOND, Host
from pursuit.tables.keys import CODE_MINUTES, Role
from pursuit.web.app import listening

_WELCOME = """\
Pursuit is running. Leave this window open while you play; Ctrl-C stops it.

  Your console  {url}
  Phones        {phones}
  For Foundry   Add-on Modules > Install Module, and paste {url}/foundry/module.json

The first time in each browser, the console or the Start Pursuit macro may ask for:

  Address       {url}
  Pairing code  {code}   (works once, for {minutes} minutes; `pursuit pair` makes another)
"""
_SWITCH_SECONDS = 0.0005
"""How long the event loop waits for Python's lock while a thread works. A command needs it some twenty times."""
_PEM = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.option("--host", "interface", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
@click.option("--lan", is_flag=True, help="Let phones on your home network in.")
@click.option("--public-url", metavar="URL", help="The address that others use, behind a proxy or with TLS.")
@click.option("--tls-cert", type=_PEM, help="Serve https with this certificate chain (PEM).")
@click.option("--tls-key", type=_PEM, help="Its private key, if that is in another file.")
@data_option
@browser_option
@click.option(
    "--rate-limit", type=click.IntRange(0), default=COMMANDS_A_SECOND, envvar="PURSUIT_RATE_LIMIT", hidden=True
)
def serve(
    interface: str,
    port: int,
    lan: bool,
    public_url: str | None,
    tls_cert: Path | None,
    tls_key: Path | None,
    data: Path,
    no_browser: bool,
    rate_limit: int,
) -> None:
    """Run the service, and open your console."""
    if public_url and not public_url.startswith(("http://", "https://")):
        raise click.BadParameter("It must begin with https:// or http://.", param_hint="--public-url")
    wanted = Address(
        "0.0.0.0" if lan else interface, port, _tls(tls_cert, tls_key), public_url and public_url.rstrip("/")
    )
    with sole_service(data), hosting(data, rate_limit=rate_limit) as host:

        async def welcome(service: Service) -> None:
            service.odds_scheduler.warm_up()
            address = service.address
            table, url = host.home_table(), address.public or address.local
            phones = address.shared or ("No network was found." if lan else "To let them in, add --lan.")
            click.echo(_WELCOME.format(url=url, phones=phones, code=host.keyring.new_code(table), minutes=CODE_MINUTES))
            if not no_browser:
                open_page(f"{url}{page_path(host.keyring.first(table, Role.REFEREE))}&{quote(host.key)}")
            async with keeping_up(service):
                await asyncio.Future()

        run_service(host, wanted, welcome)


def _tls(certificate: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if certificate is None:
        if key:
            raise click.UsageError("--tls-key needs --tls-cert.")
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key)
    except OSError as error:
        advice = "Give a PEM certificate with --tls-cert, and its own private key with --tls-key."
        raise click.ClickException(f"That certificate cannot be used ({error.strerror}). {advice}") from error
    return context


def open_page(url: str) -> None:
    # A terminal browser would hold the thread until it quits.
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def run_service(host: Host, wanted: Address, work: Callable[[Service], Awaitable[None]]) -> None:
    """Serve until `work` is done, Ctrl-C is pressed, the terminal is closed or the system asks the service to stop."""

    async def main() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        assert task

        def stop() -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(task.cancel)

        on_stop_request(stop)
        async with AsyncExitStack() as stack:
            try:
                service = await stack.enter_async_context(listening(host, wanted))
            except OSError as error:
                advice = "If Pursuit is already running, use that one. Otherwise choose another --port or --host."
                where = f"{wanted.host}:{wanted.port}"
                raise click.ClickException(f"Cannot listen on {where} ({error.strerror}). {advice}") from error
            await work(service)

    sys.setswitchinterval(_SWITCH_SECONDS)
    # Each update makes and frees hundreds of objects, which by default is enough to start a search for cycles.
    gc.set_threshold(10_000, 5, 10)
    gc.freeze()  # What is loaded by now lives to the end, so searching it for cycles would only delay a roll.
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(main())
