"""Whether a long history slows a table. Run on an idle machine: python -m tests.benchmarks.history"""

import asyncio
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from pursuit.client import connect
from tests.cli.program import served
from tests.scripts import setup

COMMANDS, SAMPLE = 10_000, 500
RUNNERS = ["a", "b", "c", "d", "e"]


async def step(table):
    who = RUNNERS[(table.seq - 1) % len(RUNNERS)]
    began = perf_counter()
    await table.send("run", who=who, dice={f"run:{who}": [12], f"save:{who}": [20]})
    await anext(aiter(table))
    return perf_counter() - began


async def start_up(data):
    """From launching the program until a socket has the table."""
    began = perf_counter()
    async with served(data) as service, connect(*service.login):
        return perf_counter() - began


async def main(new, old):
    async with (
        served(new) as first,
        served(old) as second,
        connect(*first.login) as young,
        connect(*second.login) as aged,
    ):
        for table in (young, aged):
            await table.send("start", setup=setup(*RUNNERS))
        for _ in range(COMMANDS):
            await step(aged)
        # In turn, so that the machine's moods fall on both alike.
        commands = [(await step(young), await step(aged)) for _ in range(SAMPLE)]
    starts = [(await start_up(new), await start_up(old)) for _ in range(7)]
    for what, pairs in (("A command", commands), ("Start-up", starts)):
        early, late = (median(times) * 1000 for times in zip(*pairs, strict=True))
        print(f"{what:<10}{early:8.2f} ms at a new table{late:8.2f} ms after {COMMANDS:,} commands")
    print(f"The data folder holds {sum(file.stat().st_size for file in old.iterdir()) / 1e6:.0f} MB.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder, "new"), Path(folder, "old")))
