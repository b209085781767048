"""`pursuit run`: plays scripts with no server, through the same pipeline as the service."""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

import click

from pursuit.cli.files import read_json
from pursuit.protocol import Json
from pursuit.protocol.commands import ScriptSchema
from pursuit.protocol.fields import load
from pursuit.rules.errors import Refusal
from pursuit.tables.database import in_memory
from pursuit.tables.host import Host
from pursuit.views.moment import Audience

Result = tuple[Refusal | None, Json]


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one line a file: the chase after the setup and each step.")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
def run(as_json: bool, files: tuple[Path, ...]) -> None:
    """Play scripted chases as the referee, and tell what happened."""
    failed = False
    for file in files:
        try:
            results = list(play_script(read_json(file)))
        except Refusal as refusal:
            click.echo(f"{file}: {refusal.message}", err=True)
            failed = True
            continue
        if as_json:
            steps = [{"refused": no and no.code, "chase": answer["view"]["chase"]} for no, answer in results]
            click.echo(json.dumps(steps))
        else:
            click.echo("\n".join([f"== {file}"] * (len(files) > 1) + list(_as_text(results))))
    raise SystemExit(failed)


def play_script(data: object) -> Iterator[Result]:
    """The referee's answer to the setup and to each step. A bad setup raises; a bad step changes nothing."""
    script = load(ScriptSchema(), data, "script")
    with closing(in_memory()) as db:
        host = Host(db, rate_limit=0)
        key = host.make_table("Script").referee
        table = host.table(key)
        yield None, table.submit(key, {"id": "setup", "action": "start", "setup": script["setup"]}).answer()
        for number, step in enumerate(script["steps"], 1):
            try:
                yield (
                    None,
                    table.submit(key, {"id": f"step {number}"} | step if isinstance(step, dict) else step).answer(),
                )
            except Refusal as refusal:
                yield refusal, table.now.answer(Audience.REFEREE)


def story_lines(events: Iterable[Json]) -> Iterator[str]:
    for event in events:
        if event["type"] == "round":
            yield f"\nRound {event['round']}"
        if "text" in event:
            yield f"  {'(secret) ' * event.get('secret', False)}{event['text']}"


def _as_text(results: list[Result]) -> Iterator[str]:
    yield "Round 1"
    for number, (refusal, answer) in enumerate(results):
        if refusal:
            yield f"  Step {number} was refused: {refusal.message}"
        yield from story_lines(answer["events"])
    for card in results[-1][1]["view"]["cards"][-1:]:
        yield f"\n{card['subtitle']}"
        for row in card["rows"]:
            meter = row.get("meter") and "{label} {value} of {max}".format(**row["meter"])
            yield f"  {row['name']}: " + " · ".join(filter(None, [row["standing"], meter, row["note"]]))
