"""The real program, in its own process."""

import asyncio
import json
import re
import signal
import sqlite3
import subprocess
from contextlib import closing, suppress

import pytest
from websockets.asyncio.client import connect as dial
from websockets.exceptions import ConnectionClosed

from pursuit.client import connect
from tests.cli.program import HOLD, PURSUIT, command, served
from tests.scripts import setup


async def test_the_first_run_makes_a_table_and_says_how_to_pair_without_showing_a_key(tmp_path):
    async with served(tmp_path) as service:
        assert f"{service.url}/foundry/module.json" in service.said
        assert not any(service.keys[name] in service.said for name in ("Referee key", "Host key"))
        for said in (lambda: service.said, lambda: command("pair", "--data", tmp_path).stdout):
            async with dial(service.url.replace("http", "ws") + "/api/v1/pair") as socket:
                await socket.send(json.dumps({"type": "pair", "code": re.search(r"code +(\S{9})", said())[1]}))
                assert json.loads(await socket.recv())["table"] == service.keys["Table"]


async def test_kill_9_loses_nothing_that_was_acknowledged_and_a_retry_doubles_nothing(tmp_path):
    acknowledged = {}
    async with served(tmp_path) as service, connect(*service.login) as table:
        await table.send("start", setup=setup())
        with suppress(ConnectionClosed):
            for number in range(5000):
                acknowledged[number] = await table.send("run", id=str(number), who="ada", dice=HOLD)
                if number == 20:
                    asyncio.get_running_loop().call_later(0.01, service.process.kill)
    async with served(tmp_path) as service, connect(*service.login) as table:
        assert table.seq - max(acknowledged.values()) in (0, 1)
        retried = range(len(acknowledged) + 1)
        assert [await table.send("run", id=str(n), who="ada", dice=HOLD) for n in retried] == [n + 2 for n in retried]
        assert table.view["chase"]["round"] == len(retried) + 1


async def test_ctrl_c_closes_sockets_and_a_restart_shows_the_same_table(tmp_path):
    async with served(tmp_path) as service, connect(*service.login) as table:
        await table.send("start", setup=setup("ada", "ben", hazards="forest"))
        for action, who in [("hide", "ada"), ("sprint", "ben"), ("stay", "ada")]:
            await table.send(action, who=who, dice={"run:ben": [12], "dodge:ben": [20]})
        service.process.send_signal(signal.SIGINT)
        assert [update["seq"] async for update in table] == [0, 1, 2, 3, 4]
        assert await service.process.wait() == 0
    async with served(tmp_path) as service, connect(*service.login) as again:
        assert again.view == table.view


async def test_a_port_in_use_is_explained(tmp_path):
    async with served(tmp_path / "one") as service:
        port = service.url.rpartition(":")[2]
        result = await asyncio.to_thread(command, "serve", "--port", port, "--data", tmp_path / "two", "--no-browser")
    assert (result.exit_code, "another --port" in result.stderr) == (1, True)


@pytest.mark.parametrize("fault", ["newer Pursuit", "not a database"])
def test_data_that_cannot_be_used_is_explained_and_left_alone(tmp_path, fault):
    file = tmp_path / "pursuit.sqlite3"
    if fault == "newer Pursuit":
        with closing(sqlite3.connect(file)) as db:
            db.execute("PRAGMA user_version = 999")
    else:
        file.write_text("shopping list " * 100)
    before = file.read_bytes()
    result = command("pair", "--data", tmp_path)
    assert (result.exit_code, fault in result.stderr, file.read_bytes()) == (1, True, before)


def test_the_demo_plays_a_chase_to_its_end():
    demo = subprocess.run(
        [*PURSUIT, "demo", "--no-browser", "--pause", "0"], capture_output=True, text=True, timeout=60
    )
    assert (demo.returncode, demo.stderr) == (0, "")
    assert "/overlay/" in demo.stdout
    assert "The chase is over." in demo.stdout
