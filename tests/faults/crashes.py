"""Kills the service under load, at random moments. Run: python -m tests.faults.crashes [KILLS]"""

import asyncio
import random
import sqlite3
import sys
import tempfile
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from websockets.exceptions import ConnectionClosed

from pursuit.client import connect
from pursuit.tables.database import FILE_NAME, open_folder
from pursuit.tables.health import damage_in
from pursuit.tables.host import Host
from tests.cli.program import HOLD, served
from tests.scripts import do, setup

TABLES = 8
MOST_IN_A_LIFE = 5000


@dataclass
class Player:
    """Runs once a round, so the nth command has seq n + 1 and opens round n + 1."""

    table: str
    key: str
    acknowledged: int = 0
    unacknowledged: int = 0
    """Times that the service died between storing a command and saying so."""
    playing: asyncio.Event = field(default_factory=asyncio.Event)

    async def play(self, url):
        with suppress(ConnectionClosed):
            async with connect(url, self.table, self.key) as table:
                stored = table.seq - 1
                assert stored >= self.acknowledged, "An acknowledged command was lost."
                assert stored <= self.acknowledged + 1, "A command was stored twice."
                self.unacknowledged += stored - self.acknowledged
                # From one back, as a client would that never heard the last answer.
                for number in range(max(self.acknowledged, 1), self.acknowledged + MOST_IN_A_LIFE):
                    assert await table.send("run", id=str(number), who="ada", dice=HOLD) == number + 1
                    assert table.view["chase"]["round"] == table.seq
                    self.acknowledged = number
                    self.playing.set()


async def crash(data, kills, seed=1):
    chance, players = random.Random(seed), []
    with closing(open_folder(data)) as db:
        host = Host(db)
        for number in range(TABLES):
            key = host.make_table(str(number)).referee
            host.table(key).submit(key, {"id": "start", **do("start", setup=setup())})
            players.append(Player(key.table_id, key.secret))
    for _ in range(kills):
        async with served(data) as service, asyncio.timeout(60), asyncio.TaskGroup() as load:
            for player in players:
                player.playing.clear()
                load.create_task(player.play(service.url))
            for player in players:
                await player.playing.wait()
            await asyncio.sleep(chance.uniform(0, 0.3))
            service.process.kill()
            await service.process.wait()
    with closing(sqlite3.connect(data / FILE_NAME)) as db:
        assert damage_in(db) == []
        for player in players:
            ids = [
                row[0]
                for row in db.execute("SELECT command_id FROM log WHERE table_id = ? ORDER BY seq", [player.table])
            ]
            assert ids[1:] in ([str(n + 1) for n in range(player.acknowledged + extra)] for extra in (0, 1))
    return players


if __name__ == "__main__":
    times = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as folder:
        survivors = asyncio.run(crash(Path(folder), times))
    commands = sum(each.acknowledged for each in survivors)
    print(f"{times} kills, {commands:,} acknowledged commands, none lost or doubled.")
    print(f"{sum(each.unacknowledged for each in survivors)} were stored but not acknowledged, and retried safely.")
