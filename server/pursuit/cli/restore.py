"""`pursuit restore`."""

import sqlite3
from pathlib import Path

import click

from pursuit.cli.data import data_option, sole_service
from pursuit.kit.words import count
from pursuit.tables import backups, salvage
from pursuit.tables.database import FILE_NAME, storage_refusal
from pursuit.tables.health import damage_in_folder


@click.command()
@click.argument("backup", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
def restore(backup: Path | None, data: Path) -> None:
    """Mend a damaged database, from what can still be read and from the backups. Or go back to one BACKUP."""
    live, kept = data / FILE_NAME, backups.newest_first(data)
    if not (backup or kept or live.exists()):
        raise click.ClickException(f"There are no tables or backups in {data}. Give the right folder with --data.")
    with sole_service(data):
        if not backup and not damage_in_folder(data):
            click.echo("Every table reads back whole, so nothing was changed.")
            if kept:
                click.echo("\n  ".join(["To go back to a backup, name it:", *map(str, kept)]))
            return
        try:
            done = salvage.restore(data, [backup] if backup else [live, *kept])
        except (OSError, sqlite3.DatabaseError) as error:
            raise storage_refusal(error) from error
    for table in done.tables:
        source = "the database" if table.source == live else f"the backup {table.source.name}"
        click.echo(f"{table.name}: {count(table.commands, 'command')}, from {source}.")
        if not table.whole:
            click.echo("  Any later commands could not be read.")
        if table.old_keys or backup:
            click.echo("  Its keys are as they were in a backup, so revoke again any that you had revoked since.")
    click.echo(f"Restored. The database as it was is in {done.set_aside}. Run `pursuit serve` to play on.")
