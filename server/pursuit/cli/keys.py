"""`pursuit pair` and `pursuit keys`. Both work while the service runs."""

from pathlib import Path

import click

from pursuit.cli.data import chosen_table, table_options, visiting
from pursuit.service.operations.keys import page_path
from pursuit.tables.keys import CODE_MINUTES, Role


@click.command()
@table_options
def pair(data: Path, table: str | None) -> None:
    """Make a new code for pairing a browser."""
    with visiting(data) as host:
        code = host.keyring.new_code(chosen_table(host, table))
    click.echo(f"Pairing code  {code}   (works once, for {CODE_MINUTES} minutes)")


@click.command()
@table_options
def keys(data: Path, table: str | None) -> None:
    """Show the keys that scripts and bots need. Keep them off your stream."""
    with visiting(data) as host:
        table_id = chosen_table(host, table)
        click.echo(f"Table        {table_id}")
        click.echo(f"Referee key  {host.keyring.first(table_id, Role.REFEREE).secret}")
        click.echo(f"Overlay      {page_path(host.keyring.first(table_id, Role.OVERLAY))}")
        click.echo(f"Host key     {host.key}")
