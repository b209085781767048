"""`pursuit hazards`."""

from pathlib import Path

import click

from pursuit.cli.data import library_of, table_options
from pursuit.cli.files import read_file
from pursuit.kit.hazards import load_hazards
from pursuit.library import hazard_files
from pursuit.library.hazard_tables import keep_hazards, lines, summary
from pursuit.library.presets import remove_unused
from pursuit.library.shelf import HAZARDS
from pursuit.protocol.library_requests import FORMATS

_file_argument = click.argument("file", type=click.Path(path_type=Path))
_words_option = click.option("--words-only", is_flag=True, help="Take no checks or prices from the rows' words.")


@click.group()
def hazards() -> None:
    """List, show, check, add, export and remove hazard tables."""


@hazards.command("list")
@table_options
def list_(data: Path, table: str | None) -> None:
    """List the built-in hazard tables and your own."""
    with library_of(data, table) as library:
        own = library.own_names(HAZARDS)
        for each in library.all(HAZARDS):
            click.echo(summary(each) + ("" if each["name"] in own else " (built in)"))


@hazards.command()
@click.argument("name")
@table_options
def show(name: str, data: Path, table: str | None) -> None:
    """Show a hazard table's entries."""
    with library_of(data, table) as library:
        click.echo("\n".join(lines(load_hazards(library.get(HAZARDS, name)))))


@hazards.command()
@_file_argument
@_words_option
def check(file: Path, words_only: bool) -> None:
    """Show how a file reads, and store nothing."""
    table, notes = hazard_files.read(file.name, read_file(file), fill_in=not words_only)
    click.echo("\n".join([*lines(load_hazards(table)), *notes]))


@hazards.command()
@_file_argument
@click.option("--name", help="[default: the name in the file, or the file's own]")
@click.option("--replace", is_flag=True, help="Replace a hazard table of the same name.")
@_words_option
@table_options
def add(file: Path, name: str | None, replace: bool, words_only: bool, data: Path, table: str | None) -> None:
    """Keep a hazard table as `check` shows it: a list, Markdown, CSV, Excel, JSON or a Foundry RollTable's export."""
    hazard_table, notes = hazard_files.read(file.name, read_file(file), name, fill_in=not words_only)
    with library_of(data, table) as library:
        click.echo(keep_hazards(library, hazard_table, notes, replace=replace))


@hazards.command()
@click.argument("name")
@click.option("--format", "format_", type=click.Choice(FORMATS, case_sensitive=False), default="json")
@table_options
def export(name: str, format_: str, data: Path, table: str | None) -> None:
    """Print a hazard table as JSON or CSV, to edit or to share."""
    with library_of(data, table) as library:
        click.echo(hazard_files.export(library.get(HAZARDS, name), format_)["text"].encode(), nl=False)


@hazards.command()
@click.argument("name")
@table_options
def remove(name: str, data: Path, table: str | None) -> None:
    """Delete one of your own hazard tables."""
    with library_of(data, table) as library:
        remove_unused(library, HAZARDS, name)
    click.echo(f"Deleted {name}.")
