"""`pursuit recap`."""

from pathlib import Path

import click

from pursuit.cli.data import chosen_table, table_options, visiting
from pursuit.tables.keys import Role


@click.command()
@click.option("--secrets", is_flag=True, help="Reveal the secret rolls.")
@table_options
def recap(secrets: bool, data: Path, table: str | None) -> None:
    """Print the latest chase's recap, as Markdown."""
    with visiting(data) as host:
        key = host.keyring.first(chosen_table(host, table), Role.REFEREE)
        click.echo(host.table(key).recap(secrets=secrets)["file"]["text"], nl=False)
