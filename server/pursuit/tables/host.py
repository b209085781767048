"""All the tables in one database."""

import secrets
import sqlite3
import time
from dataclasses import dataclass
from weakref import WeakValueDictionary

from pursuit.rules.errors import Code, Refusal
from pursuit.tables.journal import Journal
from pursuit.tables.keys import Key, Keyring, Role, digest, new_secret
from pursuit.tables.portraits import Portraits
from pursuit.tables.shelf import Shelf
from pursuit.tables.table import Table
from pursuit.tables.throttle import Throttle

COMMANDS_A_SECOND = 30


@dataclass(frozen=True)
class NewTable:
    id: str
    referee: Key
    overlay: Key


def new_table_id() -> str:
    return secrets.token_hex(6)


class Host:
    def __init__(self, db: sqlite3.Connection, *, key: str | None = None, rate_limit: int = COMMANDS_A_SECOND) -> None:
        self.db = db
        self.keyring = Keyring(db)
        self.portraits = Portraits(db)
        self.key = key or self._stored_key()
        # Everything about a table is stored, so it stays in memory only while something is using it.
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        slow_down = f"That is past the limit of {rate_limit} commands a second. Wait a moment, and send it again."
        self.throttle = Throttle(rate_limit, rate_limit, slow_down) if rate_limit else None
        # Over a code's life this allows about 900 guesses among 850 billion. It is never lifted.
        self._guesses = Throttle(1, 10, "Too many pairing attempts. Wait a few seconds, and try again.")

    def check_key(self, secret: str) -> None:
        if not secrets.compare_digest(digest(secret), digest(self.key)):
            raise Refusal(Code.BAD_KEY, "That takes the host key. `pursuit keys` shows it.")

    def make_table(self, name: str) -> NewTable:
        table_id = new_table_id()
        with self.db:
            self.db.execute("INSERT INTO tables VALUES (?, ?, ?, NULL)", (table_id, name, time.time()))
        return NewTable(table_id, self.keyring.cut(table_id, Role.REFEREE), self.keyring.cut(table_id, Role.OVERLAY))

    def rename(self, table_id: str, name: str) -> None:
        with self.db:
            self.db.execute("UPDATE tables SET name = ? WHERE id = ?", (name, table_id))

    def delete_table(self, table_id: str) -> None:
        with self.db:
            if not self.db.execute("DELETE FROM tables WHERE id = ?", (table_id,)).rowcount:
                raise Refusal(Code.NOT_FOUND, "There is no table with that id. List the tables to find the right one.")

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
        if (table := self._tables.get(key.table_id)) is None:
            table = Table(Journal(self.db, key.table_id), self.shelf(key.table_id), self.throttle)
            self._tables[key.table_id] = table
        return table

    def shelf(self, table_id: str) -> Shelf:
        return Shelf(self.db, table_id)

    def pair(self, code: str) -> Key:
        self._guesses.admit()
        return self.keyring.redeem(code)

    def _stored_key(self) -> str:
        if row := self.db.execute("SELECT key FROM host").fetchone():
            return str(row[0])
        with self.db:
            self.db.execute("INSERT INTO host SELECT ? WHERE NOT EXISTS (SELECT 1 FROM host)", (new_secret(),))
        return self._stored_key()
