"""The data folder, as the commands see it."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path

from pursuit.tables.database import DataError, open_folder
from pursuit.tables.host import Host

DEFAULT_PORT = 8642

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=user_data_path("pursuit-relay", appauthor=False),
    help="The folder in which tables are kept.  [default: your user data folder]",
)
table_option = click.option("--table", metavar="ID", help="A table's id or name.  [default: the first table]")
browser_option = click.option("--no-browser", is_flag=True, help="Do not open a page.")


@contextmanager
def hosting(data: Path, **settings: Any) -> Iterator[Host]:
    try:
        db = open_folder(data)
    except DataError as error:
        raise click.ClickException(str(error)) from error
    with closing(db):
        yield Host(db, key=os.environ.get("PURSUIT_HOST_KEY"), **settings)


def chosen_table(host: Host, table: str | None) -> str:
    if table is None:
        return host.home_table()
    names = host.names()
    matches = [table_id for table_id, name in names.items() if table.casefold() in (table_id, name.casefold())]
    if len(matches) != 1:
        known = ", ".join(f"{table_id} ({name})" for table_id, name in names.items()) or "none yet"
        raise click.ClickException(f"{len(matches)} tables match {table!r}. Give one of these ids: {known}.")
    return matches[0]
