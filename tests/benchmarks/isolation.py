"""How long one table's heaviest requests hold up another table. Linux only.

Run on an idle machine: python -m tests.benchmarks.isolation [usual] [tenfold] [limits]

A second process plays at a small table throughout, and its slowest command during each request is the figure that
matters. The exit status is 1 if that passes 100 ms, or the service passes 300 MB.
"""

import asyncio
import base64
import json
import multiprocessing
import re
import socket
import sys
import tempfile
import time
from contextlib import AsyncExitStack, closing, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random

import aiohttp
from websockets.asyncio.client import connect as dial

from pursuit.client import connect
from pursuit.library.hazard_files.rolltables import MAX_TAGS
from pursuit.storage.data_folder import open_folder
from pursuit.tables.host import Host
from pursuit.tables.keys import Role
from tests.cli.program import HOLD, served
from tests.scripts import do, runner, setup

MAX_WAIT_MS, MAX_MB = 100, 300


@dataclass(frozen=True)
class Size:
    runners: int
    pursuers: int
    items: int
    commands: int
    sockets: int
    hazards: int
    file_bytes: int


SIZES = {
    "usual": Size(5, 2, 10, 500, 7, 20, 50_000),
    "tenfold": Size(50, 20, 10, 5000, 70, 200, 500_000),
    "limits": Size(50, 100, 300, 30_000, 199, 1000, 5_000_000),
}


def chase(size, ruleset):
    def items(number):
        return [{"id": f"{number}.{n}", "name": f"Thing {n}"} for n in range(size.items)]

    runners = [runner(f"r{n}", items=items(n), slots=100) for n in range(size.runners)]
    runners[-1]["incapacitated"] = ruleset == "slots"
    return setup(*runners, ruleset=ruleset, pursuers=[runner(f"p{n}") for n in range(size.pursuers)])


def holding(size, seq):
    """The command after `seq` in the long chase, in which everyone keeps their distance for ever."""
    who = f"r{(seq - 1) % size.runners}"
    return do("run", who, {f"run:{who}": 12, f"save:{who}": 20})


def dithering(size, number):
    return do("release", "r0") if number % 2 else do("drag", "r0", target=f"r{size.runners - 1}")


def furnish(data, size):
    """Returns the keys of a small table, of one with a long chase, and of one with a long round and large updates."""
    with closing(open_folder(data)) as db:
        host, keys = Host(db, rate_limit=0, chance=Random(1)), {}
        for name, start, commands in [
            ("small", setup(), []),
            ("long", chase(size, "paces"), [holding(size, seq) for seq in range(1, size.commands + 1)]),
            ("wide", chase(size, "slots"), [dithering(size, number) for number in range(size.commands // 10)]),
        ]:
            key = keys[name] = host.make_table(name).referee
            table = host.table(key)
            for number, command in enumerate([do("start", setup=start), *commands]):
                table.submit(key, {"id": str(number)} | command)
            keys[f"{name} overlay"] = host.keyring.first(key.table_id, Role.OVERLAY)
        return keys


def play_beside(login, slowest):
    async def play():
        async with connect(*login) as table:
            while True:
                began = time.perf_counter()
                await table.send("run", who="ada", dice=HOLD)
                slowest.value = max(slowest.value, time.perf_counter() - began)
                await asyncio.sleep(0.01)

    asyncio.run(play())


class Heavy:
    """Each method is one line of the report. Replies are read as bytes, so that this process takes little time."""

    def __init__(self, session, url, keys, size):
        self.session, self.url, self.keys, self.size, self.ids = session, url, keys, size, count()

    async def ask(self, table, route="", body=None, method=None, secret=None):
        key = self.keys[table]
        url, headers = (
            f"{self.url}/api/v1/tables/{key.table_id}{route}",
            {"Authorization": f"Bearer {secret or key.secret}"},
        )
        data = None if body is None else json.dumps(body, separators=(",", ":"))
        async with self.session.request(
            method or ("POST" if data else "GET"), url, data=data, headers=headers
        ) as reply:
            content = await reply.read()
            assert reply.status == 200, content[:300]

    async def send(self, table, command):
        await self.ask(table, "/commands", {"id": f"heavy {next(self.ids)}"} | command)

    async def join(self, stack, name, **hello):
        key = self.keys[name]
        url = f"{self.url.replace('http', 'ws')}/api/v1/tables/{key.table_id}/ws"
        client = await stack.enter_async_context(dial(url, max_size=None, close_timeout=0))
        await client.send(json.dumps({"type": "hello", "key": key.secret, **hello}))
        return client

    async def first_look(self):
        await self.ask("long")
        await self.ask("wide")

    async def command(self):
        await self.send("long", holding(self.size, 1))
        await self.send("wide", dithering(self.size, 0))

    async def retried_id(self):
        await self.ask("long", "/commands", {"id": "7"} | holding(self.size, 7))
        await self.ask("wide", "/commands", {"id": "40"} | dithering(self.size, 39))

    async def undo(self):
        await self.send("long", do("undo"))
        await self.send("wide", do("undo"))

    async def recap(self):
        await self.ask("long", "/recap", {"secrets": True})

    async def every_card(self):
        await self.ask("long", "/cards", {"world": "benchmark", "chases": []})

    async def amend_500_back(self):
        step = self.size.commands - 498
        await self.send("long", do("amend", step=step, dice={f"run:{holding(self.size, step - 1)['who']}": 13}))

    async def catch_up_from_0(self):
        async with AsyncExitStack() as stack:
            first = await (await self.join(stack, "long overlay", since=0)).recv(decode=False)
            assert first.count(b'"type":"pace"') >= self.size.commands

    async def stalled_readers(self):
        async with AsyncExitStack() as stack:
            for _ in range(self.size.sockets):
                transport = (await self.join(stack, "wide overlay")).transport
                transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
                transport.pause_reading()
                stack.callback(transport.abort)
            for number in range(10):
                await self.send("wide", dithering(self.size, number))

    async def start(self):
        await self.send("wide", do("end"))
        await self.send("wide", do("start", setup=chase(self.size, "slots")))

    async def act_for_everyone(self):
        await self.send("wide", do("advance"))

    async def hazard_file(self):
        room = min(self.size.file_bytes // self.size.hazards, 1900) - 90
        padding = ("<b>x</b> " * min(room // 9, MAX_TAGS // self.size.hazards // 2)).ljust(room, "x")
        results = [{"text": f"Root {n}: {padding}", "range": [n, n]} for n in range(1, self.size.hazards + 1)]
        content = json.dumps({"name": "Long", "results": results}).encode().ljust(self.size.file_bytes)
        await self.ask(
            "wide", "/hazards-add", {"file": {"name": "long.json", "base64": base64.b64encode(content).decode()}}
        )

    async def delete_table(self):
        await self.ask("long", method="DELETE", secret=self.host_key)


REQUESTS = [name for name in vars(Heavy) if name[0] != "_" and name not in ("ask", "send", "join")]


def megabytes(data):
    return sum(file.stat().st_size for file in data.glob("pursuit.sqlite3*")) / 1e6


async def measure(data, size):
    began, keys, within = time.perf_counter(), furnish(data, size), True
    print(f"Playing the history took {time.perf_counter() - began:.0f} s.")
    print(f"{'':20}{'Takes':>10}{'Holds up':>11}{'Peak':>9}{'On disk':>10}")
    async with served(data) as service, aiohttp.ClientSession() as session:
        heavy, spawn = Heavy(session, service.url, keys, size), multiprocessing.get_context("spawn")
        heavy.host_key, slowest = service.keys["Host key"], spawn.Value("d", 0)
        login = (service.url, keys["small"].table_id, keys["small"].secret)
        beside = spawn.Process(target=play_beside, args=(login, slowest), daemon=True)
        beside.start()
        try:
            while not slowest.value:
                await asyncio.sleep(0.05)
            for name in REQUESTS:
                slowest.value, began = 0, time.perf_counter()
                await getattr(heavy, name)()
                took = time.perf_counter() - began
                await asyncio.sleep(0.2)
                assert beside.is_alive()
                peak = (
                    int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{service.process.pid}/status").read_text())[1]) / 1000
                )
                wait, label = slowest.value * 1000, name.replace("_", " ")
                print(
                    f"{label:20}{took * 1000:7.0f} ms{wait:8.0f} ms{peak:6.0f} MB{megabytes(data):7.1f} MB", flush=True
                )
                within = within and wait <= MAX_WAIT_MS and peak <= MAX_MB
        finally:
            with suppress(ProcessLookupError):
                beside.kill()
    return within


if __name__ == "__main__":
    verdicts = []
    for chosen in sys.argv[1:] or SIZES:
        print(f"\n{chosen}: {SIZES[chosen]}")
        with tempfile.TemporaryDirectory() as folder:
            verdicts.append(asyncio.run(measure(Path(folder), SIZES[chosen])))
    sys.exit(not all(verdicts))
