"""`pursuit demo`: bots run from a slasher, on the overlay."""

import asyncio
import random
from contextlib import closing

import click

from pursuit.cli.data import browser_option
from pursuit.cli.run import story_lines
from pursuit.cli.serve import open_page, run_service
from pursuit.client import connect
from pursuit.protocol import Json
from pursuit.tables.database import in_memory
from pursuit.tables.host import Host
from pursuit.tables.keys import Key, Role
from pursuit.web.address import Address
from pursuit.web.operations.keys import page_path

_SETUP: Json = {
    "ruleset": "paces",
    "options": {"gap": 3},
    "runners": [
        {"id": "ada", "name": "Ada", "speed": 120, "constitution": 11},
        {"id": "ben", "name": "Ben", "speed": 90, "constitution": 14, "hp": 8},
        {"id": "cleo", "name": "Cleo", "speed": 60, "constitution": 9, "grapple": 2},
    ],
    "pursuers": [{"id": "woodsman", "name": "The Woodsman", "grapple": 4}],
}


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="[default: any free port]")
@click.option("--pause", type=click.FloatRange(0, 60), default=2.5, show_default=True, help="Seconds between moves.")
@browser_option
def demo(port: int, pause: float, no_browser: bool) -> None:
    """Watch bots run a chase on the overlay. Nothing is saved."""
    with closing(in_memory()) as db:
        host = Host(db, rate_limit=0)
        table = host.make_table("Demo")
        seats = [host.keyring.cut(table.id, Role.PLAYER, [runner["id"]]) for runner in _SETUP["runners"]]

        async def play(address: Address) -> None:
            url = address.local
            link = url + page_path(table.overlay)
            click.echo(f"The overlay is at {link}")
            if not no_browser:
                open_page(link)
            await asyncio.sleep(pause)
            turn = asyncio.Lock()
            async with connect(url, table.id, table.referee.secret) as referee, asyncio.TaskGroup() as bots:
                await referee.send("start", setup=_SETUP)
                for seat in seats:
                    bots.create_task(_bot(url, seat, turn, pause))
                async for update in referee:
                    for line in story_lines(event for event in update["events"] if not event.get("secret")):
                        click.echo(line)
                    if update["view"]["chase"] and update["view"]["chase"]["over"]:
                        break
            click.echo(f"\n{referee.view['cards'][-1]['subtitle']}\nFor a game of your own, run: pursuit serve")
            await asyncio.sleep(pause)

        run_service(host, Address(port=port), play)


async def _bot(url: str, seat: Key, turn: asyncio.Lock, pause: float) -> None:
    async with connect(url, seat.table_id, seat.secret) as table:
        async for update in table:
            chase = update["view"]["chase"]
            me = next(runner for runner in chase["runners"] if runner["id"] in seat.who)
            if chase["over"]:
                return
            if me["actions"] and update["seq"] == table.seq:
                # One at a time, so that there is time to read each result.
                async with turn:
                    await asyncio.sleep(pause)
                    await table.send(_choose(me), who=me["id"])


def _choose(me: Json) -> str:
    """A frightened player's habits, not the best play."""
    if me["status"] == "hiding":
        wishes = ["stay"]
    elif me["gap"] >= 4 and (me["stamina"] < 4 or random.random() < 0.25):
        wishes = ["hide", "run"]
    elif me["stamina"] >= 2 and (me["gap"] <= 2 or random.random() < 0.5):
        wishes = ["sprint", "run"]
    else:
        wishes = ["run"]
    return next(action for action in [*wishes, *me["actions"]] if action in me["actions"])
