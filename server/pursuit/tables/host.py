"""All the tables in one database."""

import secrets
import time
from dataclasses import dataclass
from random import Random
from weakref import WeakValueDictionary

from pursuit.engine.dice import FAIR
from pursuit.engine.errors import Code, Refusal
from pursuit.tables.database import Database
from pursuit.tables.journal import Journal
from pursuit.tables.keys import Key, Keyring, Role, digest, new_secret
from pursuit.tables.library import Library
from pursuit.tables.portraits import Portraits
from pursuit.tables.table import Table
from pursuit.tables.throttle import Throttle

COMMANDS_A_SECOND = 30
READS_AT_ONCE = 250
"""Enough for every socket of a full table to come back on one key."""

_DELETED_AT_ONCE = 100


@dataclass(frozen=True)
class NewTable:
    id: str
    referee: Key
    overlay: Key


def new_table_id() -> str:
    return secrets.token_hex(6)


class Host:
    """Makes, finds and deletes tables.

    `rate_limit` is each key's commands a second, and its reads; 0 lifts it. `chance` rolls every die that a command
    does not bring, so a seeded one makes play repeat exactly.
    """

    def __init__(
        self, db: Database, *, key: str | None = None, rate_limit: int = COMMANDS_A_SECOND, chance: Random = FAIR
    ) -> None:
        self.db = db
        self.keyring = Keyring(db)
        self.portraits = Portraits(db)
        self.key = key or self._stored_key()
        self._chance = chance
        # Everything about a table is stored, so it stays in memory only while something is using it.
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        too_fast = f"That is past the limit of {rate_limit} {{}} a second. Wait a moment, and send it again."
        self._commands = Throttle(rate_limit, rate_limit, too_fast.format("commands")) if rate_limit else None
        self._reads = Throttle(rate_limit, READS_AT_ONCE, too_fast.format("reads")) if rate_limit else None
        # Over a code's life this allows about 900 guesses among 850 billion. It is never lifted.
        self._guesses = Throttle(1, 10, "Too many pairing attempts. Wait a few seconds, and try again.")

    def admit_read(self, key: Key) -> None:
        """Count a look, a hello or an operation against its key. Raises `Refusal` if there have been too many."""
        if self._reads:
            self._reads.admit(key.id)

    def check_key(self, secret: str) -> None:
        if not secrets.compare_digest(digest(secret), digest(self.key)):
            raise Refusal(Code.BAD_KEY, "That takes the host key. `pursuit keys` shows it.")

    def make_table(self, name: str) -> NewTable:
        table_id = new_table_id()
        with self.db:
            self.db.execute("INSERT INTO tables VALUES (?, ?, ?, NULL)", (table_id, name, time.time()))
        return NewTable(
            table_id, self.keyring.create(table_id, Role.REFEREE), self.keyring.create(table_id, Role.OVERLAY)
        )

    def rename(self, table_id: str, name: str) -> None:
        with self.db:
            self.db.execute("UPDATE tables SET name = ? WHERE id = ?", (name, table_id))

    def delete_table(self, table_id: str) -> None:
        """Delete a table and free its room on the disk. Raises `Refusal` if there is no such table."""
        if table_id not in self.names():
            raise Refusal(Code.NOT_FOUND, "There is no table with that id. List the tables to find the right one.")
        # In short transactions, so that other tables play on; newest first, so that a crash leaves a sound history.
        for name, column in (("log", "seq"), ("steps", "id"), ("parts", "rowid"), ("portraits", "rowid")):
            query = f"SELECT {column} FROM {name} WHERE table_id = ? ORDER BY 1 DESC"
            rows, delete = self.db.execute(query, (table_id,)).fetchall(), f"DELETE FROM {name} WHERE table_id = ?"
            for start in range(0, len(rows), _DELETED_AT_ONCE):
                batch = [value for (value,) in rows[start : start + _DELETED_AT_ONCE]]
                with self.db:
                    self.db.execute(f"{delete} AND {column} IN (?{', ?' * (len(batch) - 1)})", (table_id, *batch))
        with self.db:
            self.db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
        self.db.shrink()

    def names(self) -> dict[str, str]:
        """Every table's name by its id, oldest first."""
        return dict(self.db.execute("SELECT id, name FROM tables ORDER BY rowid"))

    def name(self, table_id: str) -> str:
        return str(self.db.execute("SELECT name FROM tables WHERE id = ?", (table_id,)).fetchone()[0])

    def home_table(self) -> str:
        """The id of the first table, which is made on the first run."""
        row = self.db.execute("SELECT id FROM tables ORDER BY rowid").fetchone()
        return str(row[0]) if row else self.make_table("Game night").id

    def table(self, key: Key) -> Table:
        return self.load(key.table_id)

    def load(self, table_id: str) -> Table:
        """Return a table, reading it from the database unless it is in memory already."""
        if (table := self._tables.get(table_id)) is None:
            table = Table(Journal(self.db, table_id), self.library(table_id), self._commands, self._chance)
            self._tables[table_id] = table
        return table

    def loaded(self, table_id: str) -> Table | None:
        return self._tables.get(table_id)

    def library(self, table_id: str) -> Library:
        return Library(self.db, table_id)

    def pair(self, code: str) -> Key:
        self._guesses.admit()
        return self.keyring.redeem(code)

    def _stored_key(self) -> str:
        if row := self.db.execute("SELECT key FROM host").fetchone():
            return str(row[0])
        with self.db:
            self.db.execute("INSERT INTO host SELECT ? WHERE NOT EXISTS (SELECT 1 FROM host)", (new_secret(),))
        return self._stored_key()
