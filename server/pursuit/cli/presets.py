"""`pursuit presets`."""

import json
from pathlib import Path

import click

from pursuit.cli.data import library_of, table_options
from pursuit.cli.files import read_file
from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.kit.words import listed
from pursuit.library import chase_files, printed
from pursuit.library.editor.forms import outlines
from pursuit.library.presets import checked, warnings_of
from pursuit.library.shelf import PRESETS, Library, handle_of
from pursuit.protocol import Json
from pursuit.registry import RULESETS

_Found = tuple[Json, list[str]]
"""A preset in a file, and what to say of how it was read."""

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
    """Say what a chase file or a printed chase holds, and what is amiss, without adding it."""
    content = read_file(file)
    with library_of(data, table) as library:
        for preset, remarks in _presets_in(file, content, library):
            _say(_summary(preset))
            for place, lines in zip(preset["options"].get("places", ()), outlines(preset), strict=False):
                _say(place["name"], indent=2)
                for line in lines:
                    _say(line, indent=4)
            for line in (*remarks, *(f"Warning: {warning}" for warning in warnings_of(preset, library))):
                _say(line)


@presets.command()
@_file_argument
@click.option("--name", help="What to call it. If the file holds several chases, the one to add.")
@click.option("--replace", is_flag=True, help="Replace a different preset of the same name.")
@click.option("--keep-both", is_flag=True, help="Number this one, if a different preset has its name.")
@table_options
def add(file: Path, name: str | None, replace: bool, keep_both: bool, data: Path, table: str | None) -> None:
    """Keep a chase file or a printed chase as a preset."""
    if replace and keep_both:
        raise click.UsageError("Give --replace or --keep-both, and not both.")
    content = read_file(file)
    with library_of(data, table) as library:
        for preset, remarks in _named(_presets_in(file, content, library), name, library):
            try:
                kept = chase_files.add(
                    preset, library, "replace" if replace else "keep_both" if keep_both else "refuse"
                )
            except Refusal as refusal:
                if refusal.code is Code.NAME_TAKEN:
                    refusal.message += " Add --replace or --keep-both."
                raise
            for line in (kept["message"], *remarks):
                _say(line)


@presets.command()
@click.argument("name")
@table_options
def remove(name: str, data: Path, table: str | None) -> None:
    """Delete one of your own presets."""
    with library_of(data, table) as library:
        library.remove(PRESETS, name)
    _say(f"Deleted the preset {name}.")


def _presets_in(file: Path, content: bytes, library: Library) -> list[_Found]:
    chases = printed.read(file.name, content)
    found = [(checked(chase["preset"], library), printed.remarks(chase)) for chase in chases]
    return found or [(chase_files.read(content, library), [])]


def _named(found: list[_Found], name: str | None, library: Library) -> list[_Found]:
    if name is None:
        return found
    meant = [each for each in found if len(found) == 1 or handle_of(each[0]["name"]) == handle_of(name)]
    if not meant:
        names = listed([quoted(preset["name"]) for preset, _ in found])
        raise Refusal(Code.NOT_FOUND, f"This file holds {names}. Give --name one of those, or leave it out to add all.")
    return [(checked(preset | {"name": name}, library), remarks) for preset, remarks in meant]


def _summary(preset: Json) -> str:
    foes = dict.fromkeys(one["name"] for one in preset[RULESETS[preset["ruleset"]].foe_side])
    return f"{preset['name']} is ready to add: {preset['ruleset']} rules, with {listed(list(foes)) or 'nobody else'}."


def _say(line: str, indent: int = 0) -> None:
    """A name may hold a line break, and must not pass for a line of ours."""
    click.echo(" " * indent + " ".join(line.split()))
