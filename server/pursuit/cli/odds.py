"""`pursuit odds`: each runner's chances, where a script ends."""

import json
from pathlib import Path

import click

from pursuit.cli.data import borrow_options, borrowed_library
from pursuit.cli.files import read_json
from pursuit.cli.run import play_script
from pursuit.engine.errors import Code, Refusal
from pursuit.registry import RULESETS
from pursuit.views import odds as words


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the chances as JSON, unrounded.")
@borrow_options
@click.argument("script", type=click.Path(path_type=Path))
def odds(as_json: bool, table: str | None, data: Path, script: Path) -> None:
    """Give each runner's chance of escape where a script ends.

    Each plays their best, knowing only what their player knows. They are taken alone with the pursuer, except on a
    route or in a hunt.
    """
    # Only this command pays for loading numpy.
    from pursuit.odds.standing import odds_of

    with borrowed_library(data, table) as library:
        played = play_script(read_json(script), library)
    for number, (refusal, _) in enumerate(played.results):
        if refusal:
            click.echo(f"Step {number} was refused: {refusal.for_author}", err=True)
    if not (record := played.state.record):
        raise Refusal(Code.NO_CHASE, "This script undoes its own start, so there are no odds. Take out the last undo.")
    if record.ended:
        click.echo("The referee ended this chase early. These are the odds had it gone on.", err=True)
    chances = odds_of(record.rules, record.chase)
    wording = RULESETS[record.rules.name].odds_words_for(record.rules)
    click.echo(
        json.dumps(words.as_json(chances)) if as_json else "\n".join(words.as_text(wording, record.chase, chances))
    )
