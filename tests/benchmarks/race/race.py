"""Races Pursuit against boardgame.io and a bare aiohttp broadcast, on loopback. Linux only.

Run it with the Python that has `pursuit` installed. A table is seven sockets: the referee, five
players and an overlay. Latency runs from sending a command until all seven hold the update. Rate
and memory are taken with 200 tables. Figures are medians of interleaved rounds. boardgame.io runs
twice: storing each move, as Pursuit does, and in memory. The exit status is 1 if the storing one is ahead.
"""

import argparse
import asyncio
import json
import os
import re
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

HERE = Path(__file__).parent
HOST_KEY = "race-" + os.urandom(16).hex()
RUNNERS = [f"r{n}" for n in range(5)]
UPDATE = re.compile(rb'"type": ?"update"|^42/chase,\["(update|sync)"')
REFUSED = re.compile(rb'"type": ?"refused"')


class Socket(asyncio.Protocol):
    """Just enough of a websocket client to cost less than the servers that it measures."""

    def __init__(self, table, path, hello):
        self.table, self.path, self.hello = table, path, hello
        self.buffer, self.upgraded = b"", False

    def connection_made(self, transport):
        self.transport = transport
        transport.write(
            f"GET {self.path} HTTP/1.1\r\nHost: 127.0.0.1:{self.table.port}\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
            "Sec-WebSocket-Version: 13\r\n\r\n".encode()
        )

    def send(self, data, opcode=1):
        size = len(data)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        self.transport.write(bytes([0x80 | opcode]) + length + bytes(4) + data)

    def data_received(self, data):
        data = self.buffer + data
        if not self.upgraded and b"\r\n\r\n" in data:
            self.upgraded, data = True, data.split(b"\r\n\r\n", 1)[1]
            if self.hello.startswith(b"{"):
                self.send(self.hello)
        while self.upgraded and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            self.receive(data[0] & 15, data[start:end])
            data = data[end:]
        self.buffer = data

    def receive(self, opcode, payload):
        if opcode == 9:
            self.send(payload, opcode=10)
        elif UPDATE.search(payload):
            self.table.heard()
        elif REFUSED.search(payload):
            self.table.done.set_exception(RuntimeError(payload))
        elif payload.startswith(b"0{"):
            self.send(b"40/chase,")
        elif payload.startswith(b"40/chase"):
            self.send(self.hello)
        elif payload == b"2":
            self.send(b"3")


class Floor:
    """One table. The subclasses speak the other two protocols."""

    def __init__(self, port, name):
        self.port, self.name, self.count, self.sockets = port, name, 0, []

    @staticmethod
    def server(port, folder):
        return [sys.executable, HERE / "floor.py", str(port)]

    def seats(self):
        return [(f"/{self.name}", b"")] * 7

    def message(self):
        return "{}"

    def expect(self, updates):
        self.waiting, self.done = updates, asyncio.get_running_loop().create_future()
        return self.done

    def heard(self):
        self.waiting -= 1
        if not self.waiting:
            self.done.set_result(None)

    async def connect(self):
        for path, hello in self.seats():
            done = self.expect(1)
            self.sockets.append(Socket(self, path, hello))
            await asyncio.get_running_loop().create_connection(lambda: self.sockets[-1], "127.0.0.1", self.port)
            await done
        return self

    async def command(self):
        message, done, start = self.message().encode(), self.expect(7), time.perf_counter()
        self.sockets[0].send(message)
        self.count += 1
        await done
        return time.perf_counter() - start


class Peer(Floor):
    @staticmethod
    def server(port, folder):
        home = Path(tempfile.gettempdir(), "pursuit-race-peer")
        home.mkdir(exist_ok=True)
        for name in ("package.json", "peer.js", "state.json"):
            shutil.copyfile(HERE / name, home / name)
        if not (home / "node_modules" / "node-persist").exists():
            subprocess.run(["npm", "install", "--silent"], cwd=home, check=True)
        return ["node", home / "peer.js", str(port)]

    def seats(self):
        hellos = [json.dumps(["sync", self.name, seat, None, 6]) for seat in [*"102345", None]]
        return [("/socket.io/?EIO=4&transport=websocket", f"42/chase,{h}".encode()) for h in hellos]

    def message(self):
        move = {"type": "MAKE_MOVE", "payload": {"type": "move", "args": [self.count % 5], "playerID": "1"}}
        return "42/chase," + json.dumps(["update", move, self.count, self.name, "1"])


class StoringPeer(Peer):
    @staticmethod
    def server(port, folder):
        return [*Peer.server(port, folder), folder]


class Pursuit(Floor):
    @staticmethod
    def server(port, folder):
        command = Path(sys.executable).with_name("pursuit")
        return [command, "serve", "--port", str(port), "--data", folder, "--no-browser"]

    def post(self, path, key, body):
        headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        url = f"http://127.0.0.1:{self.port}/api/v1/tables{path}"
        with urllib.request.urlopen(urllib.request.Request(url, json.dumps(body).encode(), headers)) as reply:
            return json.load(reply)

    def seats(self):
        table = self.post("", HOST_KEY, {"name": self.name})
        path, referee = f"/{table['id']}", table["keys"]["referee"]
        setup = {
            "ruleset": "paces",
            "options": {"gap": 3, "hazards": None},
            "runners": [{"id": who, "name": who, "speed": 90} for who in RUNNERS],
            "pursuers": [{"id": "it", "name": "It"}],
        }
        self.post(f"{path}/commands", referee, {"id": "start", "action": "start", "setup": setup})
        players = [self.post(f"{path}/seats", referee, {"who": [who]})["key"] for who in RUNNERS]
        keys = [referee, *players, table["keys"]["overlay"]]
        return [(f"/api/v1/tables{path}/ws", json.dumps({"type": "hello", "key": k}).encode()) for k in keys]

    def message(self):
        who = RUNNERS[self.count % 5]
        dice = {f"run:{who}": [12], f"save:{who}": [20]}  # Holds its ground for ever.
        return json.dumps({"type": "command", "id": f"c{self.count}", "action": "run", "who": who, "dice": dice})


async def measure(kind, port, pid):
    for name in ("warm", "timed"):
        table = await kind(port, name).connect()
        times = sorted([await table.command() for _ in range(1000)])
    tables = [await kind(port, f"t{n}").connect() for n in range(200)]
    start = time.perf_counter()

    async def drive(table):
        while time.perf_counter() < start + 1.5:
            await table.command()

    await asyncio.gather(*map(drive, tables))
    rate = sum(table.count for table in tables) / (time.perf_counter() - start)
    rss = int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    return {"p50 ms": times[500] * 1e3, "p99 ms": times[990] * 1e3, "commands/s": rate, "MiB": rss}


def run(kind):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    env = os.environ | {"NODE_ENV": "production", "PURSUIT_HOST_KEY": HOST_KEY, "PURSUIT_RATE_LIMIT": "0"}
    with tempfile.TemporaryDirectory() as folder:
        server = subprocess.Popen(kind.server(port, folder), env=env, stdout=subprocess.DEVNULL)
        try:
            for _ in range(200):
                with socket.socket() as knock:
                    if knock.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            return asyncio.run(asyncio.wait_for(measure(kind, port, server.pid), 90))
        finally:
            server.kill()
            server.wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    kinds = {"pursuit": Pursuit, "boardgame.io, storing": StoringPeer, "boardgame.io, in memory": Peer, "floor": Floor}
    rounds = [[run(kind) for kind in kinds.values()] for _ in range(parser.parse_args().rounds)]
    ours, storing, in_memory, floor = medians = [
        {figure: statistics.median(r[figure] for r in runs) for figure in runs[0]} for runs in zip(*rounds, strict=True)
    ]
    for name, figures in zip(kinds, medians, strict=True):
        print(f"{name:24}", *(f"{value:9.2f} {figure}" for figure, value in figures.items()))
    for name, peer in {"floor": floor, "in memory": in_memory, "storing": storing}.items():
        ratio = {figure: ours[figure] / peer[figure] for figure in ours}
        print(f"pursuit / {name}:", ", ".join(f"{figure.split()[0]} {value:.2f}" for figure, value in ratio.items()))
    sys.exit(not (ratio["p50 ms"] <= 1 and ratio["p99 ms"] <= 1 and ratio["commands/s"] >= 1 and ratio["MiB"] <= 1))
