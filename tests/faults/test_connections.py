"""Connections that say nothing, requests that are malformed, and what differs on Windows."""

import asyncio
import json
import os
import signal
import ssl
import subprocess
import sys
from contextlib import AsyncExitStack, suppress

import aiohttp
import pytest
import trustme

from pursuit.client import connect
from pursuit.web import connections, wire
from pursuit.web.app import serving
from tests.cli.program import PURSUIT, served
from tests.scripts import do, setup
from tests.service.api import bearer

FEW_FILES = ["bash", "-c", 'ulimit -n 256; exec "$@"', "-", *PURSUIT]
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"


async def opened(stack, url, data=b"", tls=None):
    reader, writer = await asyncio.open_connection("127.0.0.1", int(url.rpartition(":")[2]), ssl=tls)
    stack.callback(writer.close)
    writer.write(data)
    return reader


async def crowd(service, stack, tls=None):
    """Open more silent connections than the service has files, and see that it still answers."""
    for _ in range(3):
        # Stopped, the service finds them all waiting at once, as it does after a busy moment.
        service.process.send_signal(signal.SIGSTOP)
        for _ in range(120):
            await opened(stack, service.url)
        service.process.send_signal(signal.SIGCONT)
        assert b" 200 " in await (await opened(stack, service.url, HEALTH, tls)).readline()


async def test_idle_connections_are_dropped_and_a_quiet_socket_with_a_key_is_not(host, monkeypatch):
    monkeypatch.setattr(connections, "IDLE_SECONDS", 1.0)
    monkeypatch.setattr(wire, "BODY_SECONDS", 0.1)
    key = host.make_table("Friday").referee
    async with (
        serving(host, "127.0.0.1", 0) as url,
        connect(url, key.table_id, key.secret) as table,
        AsyncExitStack() as stack,
    ):
        sent = [b"", b"GET /healthz HTTP/1.1\r\nHost:", HEALTH]
        async with asyncio.timeout(30):
            for reader in [await opened(stack, url, data) for data in sent]:
                with suppress(ConnectionError):
                    await reader.read()
            head = f"POST /api/v1/tables/{key.table_id}/commands HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n"
            stalled = await opened(stack, url, f"{head}Authorization: Bearer {key.secret}\r\n\r\n{{".encode())
            assert b" 400 " in await stalled.readline()
        assert await table.send("start", setup=setup()) == 1


async def test_with_few_files_silent_connections_lock_nobody_out_and_malformed_ones_log_nothing(tmp_path):
    async with served(tmp_path, program=FEW_FILES) as service, AsyncExitStack() as stack, asyncio.timeout(60):
        url, table_id, key = service.login
        await crowd(service, stack)
        async with connect(*service.login) as table, aiohttp.ClientSession(url) as session:
            assert await table.send("start", setup=setup()) == 1
            assert (await session.get("/pages/page.css")).status == 200
            stray = f"GET /api/v1/tables/{table_id} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {key}\r\r\n\r\n"
            assert b" 400 " in await (await opened(stack, url, stray.encode())).readline()
            broken = {"data": b"not gzip", "headers": bearer(key) | {"Content-Encoding": "gzip"}}
            assert (await session.post(f"/api/v1/tables/{table_id}/commands", **broken)).status == 400
        service.process.terminate()
        assert (await service.process.stdout.read()).strip() == b")"


async def test_with_few_files_sockets_that_never_say_hello_lock_nobody_out(tmp_path):
    upgrade = (
        b"GET /api/v1/pair HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    async with served(tmp_path, program=FEW_FILES) as service, AsyncExitStack() as stack, asyncio.timeout(60):
        for _ in range(270):
            assert b" 101 " in await (await opened(stack, service.url, upgrade)).readline()
        service.process.terminate()
        assert (await service.process.stdout.read()).strip() == b")"


async def test_with_few_files_stalled_tls_handshakes_lock_nobody_out(tmp_path):
    authority, trust, pem = trustme.CA(), ssl.create_default_context(), tmp_path / "both.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    authority.configure_trust(trust)
    async with (
        served(tmp_path / "data", "--tls-cert", pem, program=FEW_FILES) as service,
        AsyncExitStack() as stack,
        asyncio.timeout(60),
    ):
        await crowd(service, stack, trust)
        service.process.terminate()
        assert (await service.process.stdout.read()).strip() == b")"


async def test_a_port_that_asyncio_closes_as_it_does_on_windows_is_opened_again(host, monkeypatch):
    loop = asyncio.get_running_loop()
    listeners, create_server = asyncio.Queue(), loop.create_server

    async def noted(*given, **named):
        listeners.put_nowait(listener := await create_server(*given, **named))
        return listener

    monkeypatch.setattr(loop, "create_server", noted)
    monkeypatch.setattr(connections, "_WATCH_SECONDS", 0.01)
    async with serving(host, "127.0.0.1", 0) as url, aiohttp.ClientSession(url) as session:
        (await listeners.get()).close()
        await listeners.get()
        assert (await session.get("/healthz")).status == 200


async def test_odd_requests_are_refused_in_words(api):
    await api.start()
    start = json.dumps(do("run", "ada", id="deep") | {"dice": {"run:ada": ["FACE"]}})
    bodies = [start.replace('"FACE"', "[" * depth + "]" * depth) for depth in range(800, 1010, 7)]
    for body in [*bodies, "[" + "[]," * 300_000 + "0]"]:
        reply = await api.client.post(f"{api.path}/commands", data=body, headers=bearer(api.referee))
        assert (await reply.json())["error"]["code"] in ("invalid", "too_large")
    for path in ("/pages/" + "x" * 5000, "/foundry/" + "x/" * 3000, "/pages/%00", "/pages/..%2fapp.py"):
        assert (await (await api.client.get(path)).json())["error"]["code"] == "not_found"


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_redirected_output_is_utf_8_whatever_the_code_page(tmp_path, encoding):
    script = tmp_path / "chase.json"
    script.write_text(
        json.dumps({"setup": setup({"id": "ada", "name": "Łucja", "speed": 30}), "steps": [do("run", "ada")]})
    )
    said = subprocess.check_output([*PURSUIT, "run", script], env=os.environ | {"PYTHONIOENCODING": encoding}).decode()
    assert "Łucja" in said
    assert "−" in said


def test_the_odds_worker_loads_numpy_and_frees_standard_input_before_any_thread_reads():
    program = """
import os, sys
from pursuit.odds import worker
freed = lambda: os.path.samestat(os.fstat(0), os.stat(os.devnull))
worker.Thread = lambda **_: os._exit(0 if "numpy" in sys.modules and freed() else 1)
worker.main()
"""
    assert subprocess.run([sys.executable, "-c", program], input=b"", timeout=60).returncode == 0
