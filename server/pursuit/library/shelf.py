"""What a referee keeps at a table from week to week, by name. Each thing is stored in its public JSON form."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import count

from msgspec import json

from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.kit.fields import MAX_CHARACTERS
from pursuit.kit.hazards import HAZARDS as HAZARDS
from pursuit.kit.library import Kind as Kind
from pursuit.kit.library import LibraryField
from pursuit.kit.places.fields import DECKS as DECKS
from pursuit.protocol import Json
from pursuit.protocol.library_requests import IfTaken
from pursuit.protocol.replies import Kept
from pursuit.storage.database import Database
from pursuit.storage.rows import ShelfRow

MAX_OF_A_KIND = 500

_ONE = "table_id = ? AND kind = ? AND handle = ?"


PRESETS = Kind("presets", "preset")
PARTIES = Kind("parties", "party")
CHARACTERS = Kind("characters", "character", forgets=True)
MAPPINGS = Kind("mappings", "mapping")
ACTORS = Kind("actors", "actor", forgets=True)
ACCOUNTS = Kind("accounts", "account")


class Library:
    """Names match in any letter case. A table's own thing hides a built-in one of the same name."""

    def __init__(self, db: Database, table_id: str) -> None:
        self._db = db
        self._table = table_id

    def own_names(self, kind: Kind) -> list[str]:
        query = "SELECT name FROM shelf WHERE table_id = ? AND kind = ? ORDER BY handle"
        return [name for (name,) in self._db.execute(query, (self._table, kind.name))]

    def names(self, kind: Kind) -> list[str]:
        names = [*(thing["name"] for thing in built_in(kind).values()), *self.own_names(kind)]
        distinct = {handle_of(name): name for name in names}.values()
        return [name for name in distinct if not kind.suits or kind.suits(self.find(kind, name))]

    def all(self, kind: Kind) -> list[Json]:
        return [self.get(kind, name) for name in self.names(kind)]

    def owns(self, kind: Kind, name: str) -> bool:
        """Whether the name is that of one of the table's own things, and not only of a built-in one."""
        return handle_of(name) in map(handle_of, self.own_names(kind))

    def find(self, kind: Kind, name: str) -> Json | None:
        rows = self._db.select(ShelfRow, _ONE, self._table, kind.name, handle_of(name))
        return json.decode(rows[0].body) if rows else built_in(kind).get(handle_of(name))

    def get(self, kind: Kind, name: str) -> Json:
        if (thing := self.find(kind, name)) is None:
            known = ", ".join(self.names(kind)) or "none yet"
            raise Refusal(Code.NOT_FOUND, f"There is no {kind.noun} named {quoted(name)}. Use one of: {known}.")
        return thing

    def meant_by(self, field: LibraryField, name: str) -> tuple[Kind, str]:
        """Return the kind and name that a name in this option stands for, or the option's own kind if none exists."""
        return next((each for each in field.meanings(name) if self.find(*each)), (field.kind, name))

    def put(self, kind: Kind, thing: Json) -> None:
        """Keep a thing, already validated, under its `name`, in place of any of that name."""
        handle = handle_of(thing["name"])
        if not kind.forgets and len({handle, *map(handle_of, self.own_names(kind))}) > MAX_OF_A_KIND:
            raise Refusal(Code.OVER_LIMIT, f"This table is at its limit of {MAX_OF_A_KIND}. Delete a {kind.noun}.")
        with self._db.transaction():
            row = ShelfRow(self._table, kind.name, handle, thing["name"], json.encode(thing))
            self._db.insert(row, on_conflict="REPLACE")
            oldest = "SELECT rowid FROM {table} WHERE table_id = ? AND kind = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
            self._db.delete(ShelfRow, f"rowid IN ({oldest})", self._table, kind.name, MAX_OF_A_KIND)

    def add(self, kind: Kind, thing: Json, if_taken: IfTaken, compared: Callable[[Json], Json] = dict) -> Kept:
        """Keep a thing, already validated, and overwrite only if asked to. Adding one that is here changes nothing.

        Two things are the same if `compared` makes them equal.
        """
        for name in names_like(thing["name"]):
            old = self.find(kind, name)
            if old and compared(old) == compared(thing | {"name": old["name"]}):
                return {"name": old["name"], "message": f"The {kind.noun} {old['name']} is already here."}
            if not old or if_taken == "replace":
                break
            if if_taken == "refuse":
                whose = "This table already has a different" if self.owns(kind, name) else "There is a built-in"
                advice = "Replace it, or keep both."
                raise Refusal(Code.NAME_TAKEN, f"{whose} {kind.noun} named {quoted(old['name'])}. {advice}")
        self.put(kind, thing | {"name": name})
        return {"name": name, "message": f"{'Replaced' if old else 'Saved'} the {kind.noun} {name}."}

    def remove(self, kind: Kind, name: str) -> None:
        self.get(kind, name)
        if not self._db.delete(ShelfRow, _ONE, self._table, kind.name, handle_of(name)):
            raise Refusal(Code.NOT_ALLOWED, f"That {kind.noun} is built in, and cannot be deleted.")


@cache
def built_in(kind: Kind) -> dict[str, Json]:
    return {handle_of(thing["name"]): thing for thing in kind.built_in()}


def handle_of(name: str) -> str:
    """The form in which names are compared."""
    return name.strip().casefold()


def names_like(name: str) -> Iterator[str]:
    """Yield a name, and then numbered ones to use if it is taken: `Crypt (2)`, `Crypt (3)` and so on."""
    yield name
    for number in count(2):
        yield f"{name[: MAX_CHARACTERS - 6]} ({number})"
