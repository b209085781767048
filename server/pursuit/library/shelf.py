"""What a referee keeps at a table from week to week, by name. Each thing is stored in its public JSON form."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import count

from msgspec import json

from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.kit.fields import MAX_CHARACTERS
from pursuit.kit.hazards import HAZARDS as HAZARDS
from pursuit.kit.library import Kind as Kind
from pursuit.kit.library import LibraryField
from pursuit.kit.places.fields import DECKS as DECKS
from pursuit.language import Language, current, in_language, tr, tr_as, tr_later
from pursuit.language.catalogues import CODES, ENGLISH, Catalogue, catalogue
from pursuit.language.skills import with_skill_ids
from pursuit.language.story import STORY, translated
from pursuit.protocol import Json
from pursuit.protocol.library_requests import IfTaken
from pursuit.protocol.replies import Kept
from pursuit.storage.database import Database
from pursuit.storage.rows import ShelfRow

MAX_OF_A_KIND = 500

_ONE = "table_id = ? AND kind = ? AND handle = ?"


PRESETS = Kind("presets", tr_later("preset", "thing"))
PARTIES = Kind("parties", tr_later("party", "thing"))
CHARACTERS = Kind("characters", "character", forgets=True)
MAPPINGS = Kind("mappings", "mapping")
ACTORS = Kind("actors", "actor", forgets=True)
ACCOUNTS = Kind("accounts", "account")

_WITH_SKILLS = (PRESETS, PARTIES, CHARACTERS, DECKS, HAZARDS, ACTORS)


class Library:
    """Names match in any letter case. Built-in things come in the reader's language, and answer to their name in any.

    A table's own thing hides a built-in one that has the same name in English or in the reader's language.
    """

    def __init__(self, db: Database, table_id: str) -> None:
        self._db = db
        self._table = table_id

    def own_names(self, kind: Kind) -> list[str]:
        query = "SELECT name FROM shelf WHERE table_id = ? AND kind = ? ORDER BY handle"
        return [name for (name,) in self._db.execute(query, (self._table, kind.name))]

    def labels(self, kind: Kind) -> dict[str, str]:
        """Each thing's name as it is shown, by the name to store or send, which for a built-in one is the English."""
        own = {handle_of(name): name for name in self.own_names(kind)}
        found = {}
        for handle, english in _english_names(kind).items():
            shown = built_in(kind)[handle]["name"]
            hider = own.get(handle) or own.get(handle_of(shown))
            found[hider or english] = hider or shown
        found |= {name: name for name in own.values()}
        return {name: label for name, label in found.items() if not kind.suits or kind.suits(self.find(kind, name))}

    def names(self, kind: Kind) -> list[str]:
        return list(self.labels(kind))

    def all(self, kind: Kind) -> list[Json]:
        return [self.get(kind, name) for name in self.names(kind)]

    def owns(self, kind: Kind, name: str) -> bool:
        """Whether the name is that of one of the table's own things, and not only of a built-in one."""
        return handle_of(name) in map(handle_of, self.own_names(kind))

    def find(self, kind: Kind, name: str) -> Json | None:
        """Return what a name stands for, even if it was saved while the table spoke another language."""
        if thing := self.namesake(kind, name):
            return thing
        english = next(filter(None, (_english_for(kind, name, code) for code in CODES)), None)
        return self.namesake(kind, english) if english else None

    def namesake(self, kind: Kind, name: str) -> Json | None:
        """Return the thing that has this name here and now, which a new one of that name would replace or hide."""
        if (own := self._own(kind, name)) or not (handle := _english_for(kind, name, ENGLISH, current().code)):
            return own
        thing = built_in(kind)[handle]
        return self._own(kind, handle) or self._own(kind, thing["name"]) or thing

    def _own(self, kind: Kind, name: str) -> Json | None:
        rows = self._db.select(ShelfRow, _ONE, self._table, kind.name, handle_of(name))
        return json.decode(rows[0].body) if rows else None

    def get(self, kind: Kind, name: str) -> Json:
        if (thing := self.find(kind, name)) is None:
            raise unknown(kind, name, self.labels(kind).values())
        return thing

    def meant_by(self, field: LibraryField, name: str) -> tuple[Kind, str]:
        """Return the kind and name of what a name in this option stands for, or the option's kind if there is none."""
        for finder in (self.namesake, self.find):
            for kind, each in field.meanings(name):
                if thing := finder(kind, each):
                    return kind, thing["name"]
        return field.kind, name

    def put(self, kind: Kind, thing: Json) -> None:
        """Keep a thing, already validated, under its `name`, in place of any of that name."""
        handle = handle_of(thing["name"])
        if not kind.forgets and len({handle, *map(handle_of, self.own_names(kind))}) > MAX_OF_A_KIND:
            full = tr("This table is at its limit of {most:,}. Delete a {thing}.", most=MAX_OF_A_KIND, thing=kind.thing)
            raise Refusal(Code.OVER_LIMIT, full)
        if kind in _WITH_SKILLS:
            thing = with_skill_ids(thing)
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
            old = self.namesake(kind, name)
            if old and compared(old) == compared(with_skill_ids(thing) | {"name": old["name"]}):
                here = tr("The {thing} {name} is already here.", thing=kind.thing, name=old["name"])
                return {"name": old["name"], "message": here}
            if not old or if_taken == "replace":
                break
            if if_taken == "refuse":
                taken = tr_later(
                    "This table already has a different {thing} named {name}. Replace it, or keep both."
                    if self.owns(kind, old["name"])
                    else "There is a built-in {thing} named {name}. Replace it, or keep both."
                )
                raise Refusal(Code.NAME_TAKEN, tr(taken, thing=kind.thing, name=quoted(old["name"])))
        self.put(kind, thing | {"name": name})
        done = tr("Replaced the {thing} {name}." if old else "Saved the {thing} {name}.", thing=kind.thing, name=name)
        return {"name": name, "message": done}

    def remove(self, kind: Kind, name: str) -> None:
        self.get(kind, name)
        if not self._db.delete(ShelfRow, _ONE, self._table, kind.name, handle_of(name)):
            raise Refusal(Code.NOT_ALLOWED, tr("That {thing} is built in, and cannot be deleted.", thing=kind.thing))


def unknown(kind: Kind, name: str, known: Iterable[str]) -> Refusal:
    """The refusal of a name that stands for nothing."""
    names = ", ".join(known) or tr("none yet")
    message = tr_later("There is no {thing} named {name}. Use one of: {names}.")
    return Refusal(Code.NOT_FOUND, tr(message, thing=kind.thing, name=quoted(name), names=names))


def built_in(kind: Kind) -> dict[str, Json]:
    """In the reader's language, by the handles of their English names."""
    return _built_in(kind, catalogue(current().code))


@cache
def _built_in(kind: Kind, _: Catalogue) -> dict[str, Json]:
    return {handle_of(thing["name"]): translated(thing) for thing in kind.built_in()}


@cache
def _english_names(kind: Kind) -> dict[str, str]:
    return {handle_of(thing["name"]): thing["name"] for thing in kind.built_in()}


def _english_for(kind: Kind, name: str, *codes: str) -> str | None:
    """Return the English handle of the built-in thing that has this name in one of these languages."""
    for code in codes:
        with in_language(Language(code)):
            for handle, english in _english_names(kind).items():
                if handle_of(tr_as(STORY, english)) == handle_of(name):
                    return handle
    return None


def handle_of(name: str) -> str:
    """The form in which names are compared."""
    return name.strip().casefold()


def names_like(name: str) -> Iterator[str]:
    """Yield a name, and then numbered ones to use if it is taken: `Crypt (2)`, `Crypt (3)` and so on."""
    yield name
    for number in count(2):
        yield f"{name[: MAX_CHARACTERS - 6]} ({number})"
