"""`pursuit export` and `pursuit import`. Both work while the service runs."""

from pathlib import Path

import click

from pursuit.archives.exports import export_table, import_table
from pursuit.cli.data import chosen_table, data_option, hosting, table_options, visiting
from pursuit.storage.database import FILE_NAME
from pursuit.storage.faults import RESTORE_ADVICE


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Write over FILE if it is there.")
@table_options
def export(file: Path, replace: bool, data: Path, table: str | None) -> None:
    """Save a whole table to FILE, such as friday.pursuit. It holds the secret rolls, and none of the keys."""
    if file.resolve().parent == data.resolve() and file.name.startswith(FILE_NAME):
        raise click.ClickException(f"{file} is Pursuit's own data. Choose another name, such as friday.pursuit.")
    if file.exists() and not replace:
        raise click.ClickException(f"{file} is already there. Choose another name, or add --replace.")
    with visiting(data) as host:
        table_id = chosen_table(host, table)
        try:
            damage = export_table(host, table_id, file)
        except OSError as error:
            raise click.ClickException(f"{file} cannot be written: {error.strerror}.") from error
        click.echo(f"Saved {host.name(table_id)} to {file}.")
        if damage:
            click.echo(f"Pursuit's own data is damaged: {damage}. The file is sound. {RESTORE_ADVICE}", err=True)


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
def import_(file: Path, data: Path) -> None:
    """Add the table in an exported FILE, beside any that you have."""
    with hosting(data) as host:
        try:
            table_id = import_table(host, file)
        except OSError as error:
            raise click.ClickException(f"{file} cannot be read: {error.strerror}.") from error
        click.echo(f"Imported {host.name(table_id)} as table {table_id}.")
        click.echo("Open it from the console's Table tab. Its keys are new, so pair Foundry and hand out links again.")
