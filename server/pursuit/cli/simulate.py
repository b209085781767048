"""`pursuit simulate`: a whole party, played many times on the real rules."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pursuit.cli.data import borrow_options, borrowed_library
from pursuit.cli.files import read_json
from pursuit.engine.dice import Dice
from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.kit.solver import Habit
from pursuit.library.setups import Opening, opening_of
from pursuit.library.shelf import Library
from pursuit.protocol import Json
from pursuit.registry import RULESETS

# numpy and rich are imported where they are used, so that `pursuit serve` never loads them.
if TYPE_CHECKING:
    from pursuit.odds.simulation import Trial

_RUNS_A_PROCESS = 1000
"""Fewer than this do not repay starting one."""


@click.command()
@click.option("--runs", type=click.IntRange(1, 10_000_000), default=10_000, show_default=True, help="Chases to play.")
@click.option("--seed", type=int, default=1, show_default=True, help="The same seed gives the same result.")
@click.option(
    "--habit",
    "habits",
    metavar="NAME",
    multiple=True,
    default=["best"],
    help="How the runners choose: best, run, sprint, lure or drop. Give it twice to compare two.  [default: best]",
)
@click.option("--lurer", metavar="ID", help="Who lures, with --habit lure.  [default: the fastest]")
@click.option("--rest", is_flag=True, help="On a journey, rest while anyone is under half stamina.")
@click.option("--processes", type=click.IntRange(1, 60), help="How many to use.  [default: one a core]")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@borrow_options
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
def simulate(
    runs: int,
    seed: int,
    habits: tuple[str, ...],
    lurer: str | None,
    rest: bool,
    processes: int | None,
    as_json: bool,
    table: str | None,
    data: Path,
    files: tuple[Path, ...],
) -> None:
    """Play a party through many chases, and report how it fared.

    Each file is a setup, or a script whose steps are ignored. Give two to compare them side by side.
    """
    from rich.console import Console

    from pursuit.odds import display, report

    if len(files) > 2 or len(habits) > 2:
        raise click.UsageError("Two can be compared at a time. Give at most two files and two habits.")
    if lurer and "lure" not in habits:
        raise click.UsageError("--lurer needs --habit lure.")
    with borrowed_library(data, table) as library:
        sides = [(files[side], habits[side]) for side in ([0, -1] if len(files) + len(habits) > 2 else [0])]
        trials = [(f"{file.stem}, {habit}", _trial(_read(file, library), habit, lurer, rest)) for file, habit in sides]
    reports = [_play(name, trial, runs, seed, processes) for name, trial in trials]
    if as_json:
        change = {"difference": report.difference(*reports)} if len(reports) == 2 else {}
        click.echo(json.dumps({"seed": seed, "setups": reports, **change}))
        return
    console = Console(highlight=False)
    for part in display.tables(reports, display.PLAIN_BARS if console.options.ascii_only else display.BARS):
        console.print(part)


def _read(file: Path, library: Library) -> Opening:
    try:
        setup = read_json(file)
        opening = opening_of(setup.get("setup", setup) if isinstance(setup, dict) else setup, library)
        # A start is the last check, and is better failed here than in every worker.
        opening.rules.start(opening.players({}), opening.pursuers, Dice(opening.dice))
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{file}: {refusal.for_author}") from refusal
    return opening


def _trial(opening: Opening, habit: str, lurer: str | None, rests: bool) -> "Trial":
    from pursuit.odds.simulation import Trial

    runners = opening.players({})
    if habit not in (habits := RULESETS[opening.rules.name].load_solver().habits):
        known = " or ".join(habits)
        raise Refusal(Code.INVALID, f"The {opening.rules.name} rules have no {habit}. Use the habit {known}.")
    if lurer and habit == "lure" and lurer not in (ids := [runner.id for runner in runners]):
        raise Refusal(Code.INVALID, f"No runner has the id {quoted(lurer)}. Use one of: {', '.join(ids)}.")
    lurer = (lurer or max(runners, key=lambda runner: runner.speed).id) if habit == "lure" else None
    return Trial(opening.rules, runners, opening.pursuers, Habit(habit, lurer, rests), opening.dice)


def _play(name: str, trial: "Trial", runs: int, seed: int, processes: int | None) -> Json:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    from pursuit.odds import report, simulation

    processes = processes or min(simulation.cores(), runs // _RUNS_A_PROCESS + 1, 60)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task(escape(name), total=runs)
        tally = simulation.simulate(trial, runs, seed, processes, lambda played: progress.advance(bar, played))
    return {"name": name} | report.report(trial, tally)
