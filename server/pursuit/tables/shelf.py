"""What a referee keeps at a table from week to week, by name. Each thing is stored in its public JSON form."""

import sqlite3
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from msgspec import json

from pursuit.protocol import Json
from pursuit.rules.errors import Code, Refusal, quoted

MOST_OF_A_KIND = 500


@dataclass(frozen=True)
class Kind:
    name: str
    """Stored, and the folder under `data/` that holds the built-in ones."""
    noun: str
    forgets: bool = False
    """At the limit the oldest makes way, since the referee never asked for it to be kept."""


HAZARDS = Kind("hazards", "hazard table")
PRESETS = Kind("presets", "preset")
PARTIES = Kind("parties", "party")
MAPPINGS = Kind("mappings", "mapping")
ACTORS = Kind("actors", "actor", forgets=True)
ACCOUNTS = Kind("accounts", "account")


class Shelf:
    """Names match in any letter case. A table's own thing hides a built-in one of the same name."""

    def __init__(self, db: sqlite3.Connection, table_id: str) -> None:
        self._db = db
        self._table = table_id

    def own_names(self, kind: Kind) -> list[str]:
        query = "SELECT name FROM shelf WHERE table_id = ? AND kind = ? ORDER BY handle"
        return [name for (name,) in self._db.execute(query, (self._table, kind.name))]

    def names(self, kind: Kind) -> list[str]:
        names = [*(thing["name"] for thing in built_in(kind).values()), *self.own_names(kind)]
        return list({_handle(name): name for name in names}.values())

    def all(self, kind: Kind) -> list[Json]:
        return [self.get(kind, name) for name in self.names(kind)]

    def find(self, kind: Kind, name: str) -> Json | None:
        query = "SELECT body FROM shelf WHERE table_id = ? AND kind = ? AND handle = ?"
        row = self._db.execute(query, (self._table, kind.name, _handle(name))).fetchone()
        return json.decode(row[0]) if row else built_in(kind).get(_handle(name))

    def get(self, kind: Kind, name: str) -> Json:
        if (thing := self.find(kind, name)) is None:
            known = ", ".join(self.names(kind)) or "none yet"
            raise Refusal(Code.NOT_FOUND, f"There is no {kind.noun} named {quoted(name)}. Use one of: {known}.")
        return thing

    def put(self, kind: Kind, thing: Json) -> None:
        """Keep a thing, already validated, under its `name`, in place of any of that name."""
        handle = _handle(thing["name"])
        if not kind.forgets and len({handle, *map(_handle, self.own_names(kind))}) > MOST_OF_A_KIND:
            raise Refusal(Code.OVER_LIMIT, f"This table is at its limit of {MOST_OF_A_KIND}. Delete a {kind.noun}.")
        with self._db:
            row = (self._table, kind.name, handle, thing["name"], json.encode(thing))
            self._db.execute("INSERT OR REPLACE INTO shelf VALUES (?, ?, ?, ?, ?)", row)
            newest = "SELECT rowid FROM shelf WHERE table_id = ? AND kind = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
            self._db.execute(f"DELETE FROM shelf WHERE rowid IN ({newest})", (*row[:2], MOST_OF_A_KIND))

    def remove(self, kind: Kind, name: str) -> None:
        self.get(kind, name)
        with self._db:
            query = "DELETE FROM shelf WHERE table_id = ? AND kind = ? AND handle = ?"
            if not self._db.execute(query, (self._table, kind.name, _handle(name))).rowcount:
                raise Refusal(Code.NOT_ALLOWED, f"That {kind.noun} is built in, and cannot be deleted.")


@cache
def built_in(kind: Kind) -> dict[str, Json]:
    folder = files("pursuit").joinpath("data", kind.name)
    sources = sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else []
    things = [json.decode(source.read_bytes()) for source in sources]
    return {_handle(thing["name"]): thing for thing in things}


def _handle(name: str) -> str:
    return name.strip().casefold()
