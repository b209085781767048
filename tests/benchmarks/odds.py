"""How quick the odds are. Run `python tests/benchmarks/odds.py` on an idle machine."""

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

from pursuit.odds.paces.solver import SOLUTIONS
from pursuit.odds.standing import odds_of
from pursuit.protocol.participants import runner_from
from pursuit.protocol.rulesets import RULESETS
from pursuit.rules.dice import Dice
from pursuit.tables.database import in_memory
from pursuit.tables.host import Host
from pursuit.tables.play import opening_of
from pursuit.web.oracle import Oracle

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


def show(what, goal, wall, cpu=None):
    of_cpu = "" if cpu is None else f"{cpu * 1000:10,.1f} ms of CPU"
    print(f"{what:<44}{wall * 1000:10,.1f} ms   goal {goal:<6}{of_cpu}", flush=True)


def exact(shelf):
    opening = opening_of(SETUP | {"options": {"gap": 3}}, shelf)
    chase, _ = opening.rules.start(list(map(runner_from, opening.runners)), opening.pursuers, Dice())

    def solved():
        assert not any(chances.runs for chances in odds_of(opening.rules, chase, {}).values())

    show("Exact odds, five runners", "1 s", *timed(lambda: (SOLUTIONS.clear(), solved()), 5))
    show("The same, once solved", "5 ms", *timed(solved, 200))


def simulated(habit):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "party.json")
        file.write_text(json.dumps(SETUP))
        command = [sys.executable, "-m", "pursuit", "simulate", "--processes", "2", "--habit", habit, file]
        before = sum(os.times()[2:4])
        wall, _ = timed(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL), 1)
    show(f"10,000 five-runner chases, {habit}", "10 s", wall, sum(os.times()[2:4]) - before)


async def at_the_table(host, shelf):
    with closing(Oracle()) as oracle:
        for number, ruleset in enumerate(RULESETS):
            began = time.perf_counter()
            await oracle.forecast(opening_of(SETUP | {"ruleset": ruleset}, shelf), {})
            show(f"Forecast, {ruleset}{'' if number else ', starting the worker'}", "2 s", time.perf_counter() - began)
        for shown in (False, True):
            key = host.make_table("Benchmark").referee
            table, waits = host.table(key), []
            oracle.watch(table)
            table.configure({"show_odds": shown})
            for number in range(300):
                command = {"action": "advance"} if table.now.state.running else {"action": "start", "setup": SETUP}
                began = time.perf_counter()
                table.submit(key, {"id": str(number)} | command)
                # Whatever the odds add to the event loop's work happens in this turn of it.
                await asyncio.sleep(0)
                waits.append(time.perf_counter() - began)
                await asyncio.sleep(0.01)
            show(f"A command, with odds {'shown' if shown else 'off'} (median)", "", median(waits))


def main():
    with closing(in_memory()) as db:
        host = Host(db, rate_limit=0)
        shelf = host.shelf(host.home_table())
        exact(shelf)
        asyncio.run(at_the_table(host, shelf))
    for habit in sys.argv[1:] or ["best", "lure", "sprint", "run"]:
        simulated(habit)


if __name__ == "__main__":
    main()
