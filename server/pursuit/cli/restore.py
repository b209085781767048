"""`pursuit restore`."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

import click

from pursuit.archives import restoring
from pursuit.cli.data import data_option, sole_service
from pursuit.kit.words import count
from pursuit.library.hazard_files.rows import some
from pursuit.storage import backups
from pursuit.storage.data_folder import holding, is_being_replaced, replace_database
from pursuit.storage.database import FILE_NAME
from pursuit.storage.faults import storage_refusal
from pursuit.storage.rows import HostRow, KeyRow, LogRow, PortraitRow, ShelfRow, TableRow

_DOUBTS = {
    TableRow: "The list of tables was damaged. A table's name and settings may be older ones, or it may be missing.",
    LogRow: "The history was damaged. If a table had played further than this, its later commands could not be read.",
    ShelfRow: "The saved chases, parties and hazard tables were damaged. Your latest changes to them may be missing.",
    PortraitRow: "The portraits were damaged. Foundry sends them again at the next chase.",
}


@click.command()
@click.argument("backup", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
def restore(backup: Path | None, data: Path) -> None:
    """Mend a damaged database, from what can still be read and from the backups. Or go back to one BACKUP."""
    kept = backups.newest_first(data)
    if not (backup or kept or (data / FILE_NAME).exists() or is_being_replaced(data)):
        raise click.ClickException(f"There are no tables or backups in {data}. Give the right folder with --data.")
    with sole_service(data), holding(data) as resumed:
        if resumed:
            click.echo("A restore that was cut short is now finished.")
        if backup or restoring.damage_in_folder(data):
            _restore(data, backup)
        elif not resumed:
            click.echo("Every table reads back whole, so nothing was changed.")
            if kept:
                click.echo("\n  ".join(["To go back to a backup, name it:", *map(str, kept)]))


def _restore(data: Path, backup: Path | None) -> None:
    try:
        with restoring.drafted(data, backup) as draft:
            # Told first, since another command may be the one that finishes the swap.
            click.echo("\n".join(_report(draft, going_back=bool(backup))))
            set_aside = replace_database(data, draft.file)
    except (OSError, sqlite3.DatabaseError) as error:
        raise storage_refusal(error) from error
    if set_aside:
        click.echo(f"The database as it was is in {set_aside}.")
    click.echo("Restored. Run `pursuit serve` to play on.")


def _report(draft: restoring.Draft, *, going_back: bool) -> Iterator[str]:
    for table in draft.tables:
        yield f"{table.name}: {count(table.commands, 'command')}."
        if going_back:
            yield "  It is as it was in the backup." if table.went_back else "  It is not in the backup, and stays."
        if table.lost:
            yield f"  These commands could not be read, and the rest are whole: {some(list(map(str, table.lost)))}."
        if not table.has_keys:
            yield "  Its keys are new, so pair Foundry and hand out links again."
    if KeyRow in draft.short:
        yield "The list of keys could not be trusted, so no old key works."
    if HostRow in draft.short:
        yield "The host key is new. `pursuit keys` shows it."
    yield from (doubt for kind, doubt in _DOUBTS.items() if kind in draft.short)
