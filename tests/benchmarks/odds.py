"""How quick the odds are. Run `python -m tests.benchmarks.odds` on an idle machine."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from aiohttp import ClientSession

from pursuit.engine.dice import Dice
from pursuit.library.setups import opening_of
from pursuit.library.shelf import PRESETS, built_in
from pursuit.odds.standing import odds_of
from pursuit.registry import RULESETS
from pursuit.rulesets.paces.odds.solution import SOLUTIONS
from pursuit.service.odds_scheduler import OddsScheduler
from pursuit.storage.database import in_memory
from pursuit.tables.host import Host
from tests.cli.program import served

OPENING_A_PAGE = 1.0
"""Seconds from the service's start until a browser has opened the console, which asks for the first tuning."""
SETUP = {
    "runners": [
        {"id": "ada", "name": "Ada", "speed": 120, "constitution": 12, "hp": 6},
        {"id": "ben", "name": "Ben", "speed": 60, "constitution": 13, "hp": 7},
        {"id": "cy", "name": "Cy", "speed": 90, "constitution": 10, "hp": 8},
        {"id": "di", "name": "Di", "speed": 90, "constitution": 14, "hp": 10},
        {"id": "ed", "name": "Ed", "speed": 120, "constitution": 9, "hp": 4},
    ],
    "pursuers": [{"id": "it", "name": "It", "grapple": 4}],
}


def timed(work, times):
    """The median seconds, by the clock and of this process's CPU."""
    clocks = []
    for _ in range(times):
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        clocks.append((time.perf_counter() - wall, time.process_time() - cpu))
    return [median(clock) for clock in zip(*clocks, strict=True)]


def show(what, wall, cpu=None):
    of_cpu = "" if cpu is None else f"{cpu * 1000:10,.1f} ms of CPU"
    print(f"{what:<56}{wall * 1000:10,.1f} ms{of_cpu}", flush=True)


def exact(library):
    opening = opening_of(SETUP | {"options": {"gap": 3}}, library)
    chase, _ = opening.rules.start(opening.players({}), opening.pursuers, Dice())

    def solved():
        assert not any(chances.runs for chances in odds_of(opening.rules, chase).values())

    show("Exact odds, five runners", *timed(lambda: (SOLUTIONS.clear(), solved()), 5))
    show("The same, once solved", *timed(solved, 200))


def simulated(habit):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "party.json")
        file.write_text(json.dumps(SETUP))
        command = [sys.executable, "-m", "pursuit", "simulate", "--processes", "2", "--habit", habit, file]
        before = sum(os.times()[2:4])
        wall, _ = timed(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL), 1)
    show(f"10,000 five-runner chases, {habit}", wall, sum(os.times()[2:4]) - before)


async def first_answers(data):
    """Through a real service. A start form waits another 100 ms for the typing to pause."""

    async def ask(operation, **body):
        began = time.perf_counter()
        async with session.post(f"{url}/api/v1/tables/{table}/{operation}", json=body) as reply:
            reply.raise_for_status()
            await reply.read()
        return time.perf_counter() - began

    async with served(data) as service, ClientSession() as session:
        url, table, key = service.login
        session.headers["Authorization"] = f"Bearer {key}"
        await asyncio.sleep(OPENING_A_PAGE)
        routes = {
            name: {"preset": name, RULESETS[preset["ruleset"]].rules.side: SETUP["runners"]}
            for name, preset in built_in(PRESETS).items()
            if "places" in preset["options"]
        }
        for name, setup in routes.items():
            show(f"Tuning {name}", await ask("tune", setup=setup, level="tense"))
        for ruleset in RULESETS:
            show(f"Forecast, {ruleset}", await ask("forecast", setup=SETUP | {"ruleset": ruleset}))
        show("Refining a tuning", await ask("tune", setup=setup, level="tense", thorough=True))
        refining = asyncio.create_task(ask("tune", setup=setup, level="tense", thorough=True))
        await asyncio.sleep(0.2)
        show("A tuning that interrupts one", await ask("tune", setup=setup, level="tense"))
        await asyncio.gather(refining, return_exceptions=True)


async def at_the_table(host):
    with closing(OddsScheduler()) as odds_scheduler:
        for shown in (False, True):
            key = host.make_table("Benchmark").referee
            table, waits = host.table(key), []
            odds_scheduler.watch(table)
            table.configure({"show_odds": shown})
            for number in range(300):
                command = {"action": "advance"} if table.now.state.running else {"action": "start", "setup": SETUP}
                began = time.perf_counter()
                table.submit(key, {"id": str(number)} | command)
                # Whatever the odds add to the event loop's work happens in this turn of it.
                await asyncio.sleep(0)
                waits.append(time.perf_counter() - began)
                await asyncio.sleep(0.01)
            show(f"A command, with odds {'shown' if shown else 'off'} (median)", median(waits))


def main():
    with closing(in_memory()) as db:
        host = Host(db, rate_limit=0)
        library = host.library(host.home_table())
        exact(library)
        asyncio.run(at_the_table(host))
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(first_answers(Path(folder)))
    for habit in sys.argv[1:] or ["best", "lure", "sprint", "run"]:
        simulated(habit)


if __name__ == "__main__":
    main()
