"""`pursuit run`: plays scripts with no server, through the same pipeline as the service."""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import click

from pursuit.cli.data import borrow_options, borrowed_library
from pursuit.cli.files import read_json
from pursuit.engine.errors import Refusal
from pursuit.engine.records import TableState
from pursuit.kit.fields import load
from pursuit.kit.shapes import EventData
from pursuit.library.shelf import Library
from pursuit.protocol.commands import ScriptSchema
from pursuit.protocol.view import Answer, Card
from pursuit.storage.database import in_memory
from pursuit.tables.host import Host
from pursuit.views.audience import Audience
from pursuit.views.recap import standing


@dataclass(frozen=True)
class Played:
    results: list[tuple[Refusal | None, Answer]]
    """The referee's answer to the setup and to each step."""
    state: TableState
    story: list[EventData]
    recap: str


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one line a file: the chase after the setup and each step.")
@click.option("--recap", is_flag=True, help="Print the recap, as Markdown, with the secret rolls.")
@borrow_options
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
def run(as_json: bool, recap: bool, table: str | None, data: Path, files: tuple[Path, ...]) -> None:
    """Play scripted chases as the referee, and tell what happened."""
    failed = False
    with borrowed_library(data, table) as library:
        for file in files:
            try:
                played = play_script(read_json(file), library)
            except Refusal as refusal:
                click.echo(f"{file}: {refusal.for_author}", err=True)
                failed = True
                continue
            if as_json:
                steps = [{"refused": no and no.code, "chase": answer["view"]["chase"]} for no, answer in played.results]
                click.echo(json.dumps(steps))
            else:
                heading = f"== {file}\n" if len(files) > 1 else ""
                click.echo(heading + (played.recap if recap else "\n".join(_as_text(played))).strip("\n"))
    raise SystemExit(failed)


def play_script(data: object, library: Library | None = None) -> Played:
    """A bad setup raises. A bad step changes nothing, and play goes on."""
    script = load(ScriptSchema(), data, "script")
    with closing(in_memory()) as db:
        host = Host(db, rate_limit=0)
        key = host.make_table("Script").referee
        table = host.table(key)
        table.library = library or table.library
        start = {"id": "setup", "action": "start", "setup": script["setup"]}
        results: list[tuple[Refusal | None, Answer]] = [(None, table.submit(key, start).answer())]
        for number, step in enumerate(script["steps"], 1):
            try:
                command = {"id": f"step {number}"} | step if isinstance(step, dict) else step
                results.append((None, table.submit(key, command).answer()))
            except Refusal as refusal:
                results.append((refusal, table.now.answer(Audience.REFEREE)))
        recap = table.recap(secrets=True)["file"]["text"] if table.now.state.record else ""
        return Played(results, table.now.state, table.story(), recap)


def story_lines(events: Iterable[EventData]) -> Iterator[str]:
    for event in events:
        if event["type"] == "round":
            yield f"\n{event['title']}"
        if "text" in event:
            yield f"  {'(secret) ' * event.get('secret', False)}{event['text']}"


def standings(card: Card) -> Iterator[str]:
    yield card["subtitle"]
    for row in card["rows"]:
        yield f"  {row['name']}: {standing(row)}" + (f"\n    {row['prompt']}" if "prompt" in row else "")


def _as_text(played: Played) -> Iterator[str]:
    for number, (refusal, answer) in enumerate(played.results):
        if refusal:
            yield f"  Step {number} was refused: {refusal.for_author}"
        yield from story_lines(answer["events"])
    view = played.results[-1][1]["view"]
    for card in view["cards"][-1:]:
        yield ""
        yield from standings(card)
    yield from view["desk"]["notes"]
