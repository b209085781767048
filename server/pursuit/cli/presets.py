"""`pursuit presets`."""

import json
from pathlib import Path

import click

from pursuit.cli.data import library_of, table_options
from pursuit.cli.files import read_file
from pursuit.engine.errors import Code, Refusal
from pursuit.kit.words import listed
from pursuit.library import chase_files
from pursuit.library.presets import warnings_of
from pursuit.library.shelf import PRESETS
from pursuit.protocol import Json
from pursuit.registry import RULESETS

_file_argument = click.argument("file", type=click.Path(path_type=Path))


@click.group()
def presets() -> None:
    """List, check, add, export and remove prepared chases."""


@presets.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print each one's name and ruleset as JSON.")
@table_options
def list_(as_json: bool, data: Path, table: str | None) -> None:
    """List the built-in presets and your own."""
    with library_of(data, table) as library:
        found = library.all(PRESETS)
        if as_json:
            click.echo(json.dumps([{"name": each["name"], "ruleset": each["ruleset"]} for each in found]))
            return
        for each in found:
            _say(f"{each['name']}: {each['ruleset']}" + ("" if library.owns(PRESETS, each["name"]) else " (built in)"))


@presets.command()
@click.argument("name")
@table_options
def export(name: str, data: Path, table: str | None) -> None:
    """Print a preset as a chase file, with any deck or hazard table of yours that it names."""
    with library_of(data, table) as library:
        click.echo(chase_files.export(library.get(PRESETS, name), library)["text"].encode(), nl=False)


@presets.command()
@_file_argument
@table_options
def check(file: Path, data: Path, table: str | None) -> None:
    """Say what a chase file holds and what is amiss on its map, without adding it."""
    content = read_file(file)
    with library_of(data, table) as library:
        preset = chase_files.read(content, library)
        _say(_summary(preset))
        for warning in warnings_of(preset, library):
            _say(f"Warning: {warning}")


@presets.command()
@_file_argument
@click.option("--replace", is_flag=True, help="Replace a different preset of the same name.")
@click.option("--keep-both", is_flag=True, help="Number this one, if a different preset has its name.")
@table_options
def add(file: Path, replace: bool, keep_both: bool, data: Path, table: str | None) -> None:
    """Keep the chase in a file as a preset."""
    if replace and keep_both:
        raise click.UsageError("Give --replace or --keep-both, and not both.")
    content = read_file(file)
    with library_of(data, table) as library:
        try:
            kept = chase_files.add(content, library, "replace" if replace else "keep_both" if keep_both else "refuse")
        except Refusal as refusal:
            if refusal.code is Code.NAME_TAKEN:
                refusal.message += " Add --replace or --keep-both."
            raise
    _say(kept["message"])


@presets.command()
@click.argument("name")
@table_options
def remove(name: str, data: Path, table: str | None) -> None:
    """Delete one of your own presets."""
    with library_of(data, table) as library:
        library.remove(PRESETS, name)
    _say(f"Deleted the preset {name}.")


def _summary(preset: Json) -> str:
    foes = dict.fromkeys(one["name"] for one in preset[RULESETS[preset["ruleset"]].foe_side])
    return f"{preset['name']} is ready to add: {preset['ruleset']} rules, with {listed(list(foes))}."


def _say(line: str) -> None:
    """A name may hold a line break, and must not pass for a line of ours."""
    click.echo(" ".join(line.split()))
