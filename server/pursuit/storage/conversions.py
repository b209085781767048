"""Migration steps that rewrite what the tables keep on their shelves, so that no other code meets an old shape.

A conversion changes one table's `Shelf` in place. It must leave alone whatever is already converted, and it uses none
of the code that reads today's shapes, since that will change. A new step of `MIGRATIONS` runs each new one.
"""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from typing import Any

from msgspec import DecodeError, json

from pursuit.storage.blobs import checksum

Shelf = dict[tuple[str, str], dict[str, Any]]
"""A table's things, by kind and handle."""

_COPIES = ("shelf", "spare_shelf")
_PUT = """INSERT INTO {} VALUES (?, ?, ?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET name = excluded.name, body = excluded.body, checksum = excluded.checksum"""


def worlds_apart(shelf: Shelf) -> None:
    """Release 0.1.0 kept each chase's Foundry world with the sheets' accounts."""
    if worlds := shelf.get(("accounts", "sheets"), {}).get("worlds"):
        shelf.setdefault(("accounts", "worlds"), {"name": "worlds", "version": 1, "worlds": worlds})


def actors_as_typed(shelf: Shelf) -> None:
    """Release 0.1.0 kept every number of an actor's form, and did not note which were typed. All count as typed."""
    for (kind, _), thing in shelf.items():
        if kind == "actors":
            thing.setdefault("version", 2)


def convert_shelves(db: sqlite3.Connection, *conversions: Callable[[Shelf], None]) -> None:
    """Put every table's shelf through these conversions, and store what they change."""
    for table_id, before in _shelves(db).items():
        after = deepcopy(before)
        for convert in conversions:
            convert(after)
        changed = [
            (table_id, *key, thing["name"], json.encode(thing))
            for key, thing in after.items()
            if thing != before.get(key)
        ]
        for copy in _COPIES:
            db.executemany(_PUT.format(copy), [(*row, checksum("shelf", *row)) for row in changed])


def _shelves(db: sqlite3.Connection) -> dict[str, Shelf]:
    """A row that is sound in neither copy is left out, since writing it again would pass its damage off as sound."""
    shelves: dict[str, Shelf] = {}
    for copy in _COPIES:
        for *row, expected in db.execute(f"SELECT * FROM {copy} ORDER BY rowid"):
            table_id, kind, handle, name, body = row
            if checksum("shelf", *row) == expected:
                with suppress(DecodeError):
                    thing = {"name": name} | json.decode(body, type=dict)
                    shelves.setdefault(table_id, {}).setdefault((kind, handle), thing)
    return shelves
