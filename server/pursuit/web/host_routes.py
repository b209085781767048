"""The routes that touch the computer that Pursuit runs on. Each takes the host key."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from pursuit import __version__
from pursuit.archives.exports import export_table, import_table
from pursuit.computer import foundry_folder
from pursuit.computer.notes import Choices
from pursuit.engine.errors import Code, Refusal
from pursuit.kit.fields import load
from pursuit.language import tr
from pursuit.protocol import host, replies
from pursuit.service.address import EVERYWHERE, THIS_COMPUTER
from pursuit.service.codec import decode
from pursuit.service.service import Service
from pursuit.storage.faults import storage_refusal
from pursuit.web import checkup
from pursuit.web.routes import TABLE, from_host
from pursuit.web.state import SERVICE
from pursuit.web.wire import body_of, respond, save_body

HOST = "/api/v1/host"
MAX_IMPORT_BYTES = 500_000_000


def routes() -> list[web.RouteDef]:
    return [
        web.get(f"{HOST}/phones", phones),
        web.post(f"{HOST}/phones", switch_phones),
        web.get(f"{HOST}/module", module),
        web.post(f"{HOST}/module", install_module),
        web.get(f"{TABLE}/export", export),
        web.post(f"{HOST}/import", import_),
        web.get(f"{HOST}/check", check),
        web.post(f"{HOST}/mend", mend),
        web.post(f"{HOST}/quit", quit_),
    ]


async def phones(request: web.Request) -> web.Response:
    """See whether phones are let in, with the host key."""
    return respond(_phones(_opened(request)[0], request))


async def switch_phones(request: web.Request) -> web.Response:
    """Let phones in or shut them out, now and at later starts, with the host key."""
    service, data = _opened(request)
    on = load(host.SwitchSchema(), decode(await body_of(request)), "request")["on"]
    if not (service.listen_on and _phones(service, request)["switchable"]):
        raise Refusal(Code.NOT_ALLOWED, tr("That is switched only on Pursuit's own computer, at its usual address."))
    try:
        await service.listen_on(EVERYWHERE if on else THIS_COMPUTER)
    except OSError as error:
        advice = tr("Another program may be using its port. Close that one, and try again.")
        fact = tr("Pursuit could not switch ({error}).", error=error.strerror)
        raise Refusal(Code.NOT_ALLOWED, f"{fact} {advice}") from error
    choices = Choices.read(data)
    choices.phones = on
    choices.write(data)
    return respond(_phones(service, request))


def _phones(service: Service, request: web.Request) -> host.Phones:
    address, shared = service.address, service.address.shared
    # Anyone who came in over the network would shut themselves out.
    switchable = not address.public and (request.get_extra_info("sockname") or [None])[0] == THIS_COMPUTER
    on = bool(shared) or address.host == EVERYWHERE
    if not on:
        text = tr("Only this computer can reach Pursuit. Players in Foundry need nothing more.")
    elif not shared:
        text = tr("This computer is on no network. Join the one that the phones are on.")
    elif address.public:
        text = tr("Phones reach Pursuit at {address}.", address=shared)
    else:
        text = tr("Phones on your network reach Pursuit at {address}. If your firewall asks, allow it.", address=shared)
    return {"on": on, "switchable": switchable, "text": text}


async def module(request: web.Request) -> web.Response:
    """See whether the Foundry on this computer has the module, with the host key."""
    service, data = _opened(request)
    return respond(await service.dispatcher.in_side_thread(partial(checkup.installation, data)))


async def install_module(request: web.Request) -> web.Response:
    """Install or update the module in the Foundry on this computer, with the host key."""
    service, data = _opened(request)
    typed = load(host.InstallSchema(), decode(await body_of(request)), "request")["folder"]
    # Windows's "Copy as path" adds the quotes, and Foundry's guide writes %localappdata% and ~.
    folder = typed and Path(os.path.expanduser(os.path.expandvars(typed.strip(" \"'"))))  # noqa: PTH111
    modules = await service.dispatcher.in_side_thread(partial(foundry_folder.install, data, folder))
    if folder:
        choices = Choices.read(data)
        choices.foundry = str(modules)
        choices.write(data)
    return await module(request)


async def export(request: web.Request) -> web.Response:
    """Get a whole table as a file, with the host key."""
    service, data = _opened(request)
    table_id = request.match_info["table"]
    service.host.name(table_id)  # Refuses an unknown table before the whole database is copied.

    def exported() -> bytes:
        with _scratch_file(data) as file:
            export_table(service.host, table_id, file)
            return file.read_bytes()

    return web.Response(body=await service.dispatcher.in_side_thread(exported), content_type="application/octet-stream")


async def import_(request: web.Request) -> web.Response:
    """Add the table in an exported file, which is the body, with the host key."""
    service, data = _opened(request)
    with _scratch_file(data) as file:
        await save_body(request, file, MAX_IMPORT_BYTES)
        table_id = await service.dispatcher.in_side_thread(partial(import_table, service.host, file))
    name = service.host.name(table_id)
    message = tr(
        "{name} is now among your tables. Its keys are new, so pair Foundry and hand out links again.", name=name
    )
    return respond(host.Imported(id=table_id, message=message))


async def check(request: web.Request) -> web.Response:
    """Check the installation, the data and Foundry's copy of the module, with the host key."""
    service, data = _opened(request)
    findings = await service.dispatcher.in_side_thread(partial(checkup.findings, data))
    return respond(host.Checkup(version=__version__, findings=findings))


async def mend(request: web.Request) -> web.Response:
    """Stop play, and serve the page that mends the database, with the host key."""
    _opened(request)[0].stop_requests.put_nowait("mend")
    return respond(replies.Notice(message=tr("Play has stopped until the database is mended.")))


async def quit_(request: web.Request) -> web.Response:
    """Stop Pursuit, with the host key."""
    _opened(request)[0].stop_requests.put_nowait("quit")
    return respond(replies.Notice(message=tr("Everything is saved. Open Pursuit again to play on.")))


def _opened(request: web.Request) -> tuple[Service, Path]:
    """Return the service and its data folder, if the request has the host key."""
    service = from_host(request).app[SERVICE]
    if not (file := service.host.db.file):
        raise Refusal(Code.NOT_ALLOWED, tr("This is only a demonstration, and keeps nothing on the computer."))
    return service, file.parent


@contextmanager
def _scratch_file(data: Path) -> Iterator[Path]:
    """In the data folder, since it will hold secret rolls."""
    try:
        with TemporaryDirectory(dir=data, ignore_cleanup_errors=True) as folder:
            yield Path(folder, "table")
    except ConnectionError:
        raise
    except OSError as error:
        raise storage_refusal(error) from error
