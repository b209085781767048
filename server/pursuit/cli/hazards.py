"""`pursuit hazards`."""

from pathlib import Path

import click

from pursuit.cli.data import data_option, shelf_of, table_option
from pursuit.cli.files import read_file
from pursuit.protocol import hazard_files
from pursuit.protocol.hazards import load_hazards
from pursuit.tables.hazards import add_hazards
from pursuit.tables.shelf import HAZARDS
from pursuit.views.hazards import lines, summary

_file_argument = click.argument("file", type=click.Path(path_type=Path))


@click.group()
def hazards() -> None:
    """List, show, check, add, export and remove hazard tables."""


@hazards.command("list")
@data_option
@table_option
def list_(data: Path, table: str | None) -> None:
    """List the built-in hazard tables and your own."""
    with shelf_of(data, table) as shelf:
        own = shelf.own_names(HAZARDS)
        for each in shelf.all(HAZARDS):
            click.echo(summary(each) + ("" if each["name"] in own else " (built in)"))


@hazards.command()
@click.argument("name")
@data_option
@table_option
def show(name: str, data: Path, table: str | None) -> None:
    """Show a hazard table's entries."""
    with shelf_of(data, table) as shelf:
        click.echo("\n".join(lines(load_hazards(shelf.get(HAZARDS, name)))))


@hazards.command()
@_file_argument
def check(file: Path) -> None:
    """Show how a file reads, and store nothing."""
    table, notes = hazard_files.read(file.name, read_file(file))
    click.echo("\n".join([*lines(load_hazards(table)), *notes]))


@hazards.command()
@_file_argument
@click.option("--name", help="[default: the name in the file, or the file's own]")
@click.option("--replace", is_flag=True, help="Replace a hazard table of the same name.")
@data_option
@table_option
def add(file: Path, name: str | None, replace: bool, data: Path, table: str | None) -> None:
    """Keep a hazard table: JSON, CSV, or a Foundry RollTable's export."""
    with shelf_of(data, table) as shelf:
        click.echo(add_hazards(shelf, file.name, read_file(file), name, replace=replace))


@hazards.command()
@click.argument("name")
@click.option("--format", "format_", type=click.Choice(hazard_files.FORMATS, case_sensitive=False), default="json")
@data_option
@table_option
def export(name: str, format_: str, data: Path, table: str | None) -> None:
    """Print a hazard table as JSON or CSV, to edit or to share."""
    with shelf_of(data, table) as shelf:
        click.echo(hazard_files.export(shelf.get(HAZARDS, name), format_)["text"].encode(), nl=False)


@hazards.command()
@click.argument("name")
@data_option
@table_option
def remove(name: str, data: Path, table: str | None) -> None:
    """Delete one of your own hazard tables."""
    with shelf_of(data, table) as shelf:
        shelf.remove(HAZARDS, name)
    click.echo(f"Deleted {name}.")
