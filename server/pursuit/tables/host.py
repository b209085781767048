"""All the tables in one database."""

import secrets
import sqlite3
import time
from dataclasses import dataclass

from pursuit.rules.errors import Code, Refusal
from pursuit.tables.journal import Journal
from pursuit.tables.keys import Key, Keyring, Role, digest, new_secret
from pursuit.tables.shelf import Shelf
from pursuit.tables.table import Table
from pursuit.tables.throttle import Throttle

COMMANDS_A_SECOND = 30


@dataclass(frozen=True)
class NewTable:
    id: str
    referee: Key
    overlay: Key


class Host:
    def __init__(self, db: sqlite3.Connection, *, key: str | None = None, rate_limit: int = COMMANDS_A_SECOND) -> None:
        self._db = db
        self._tables: dict[str, Table] = {}
        self._rate_limit = rate_limit
        # Over a code's life this allows about 900 guesses among 850 billion. It is never lifted.
        self._guesses = Throttle(1, 10, "Too many pairing attempts. Wait a few seconds, and try again.")
        self.keyring = Keyring(db)
        self.key = key or self._stored_key()

    def check_key(self, secret: str) -> None:
        if not secrets.compare_digest(digest(secret), digest(self.key)):
            raise Refusal(Code.BAD_KEY, "Making a table takes the host key. `pursuit keys` shows it.")

    def make_table(self, name: str) -> NewTable:
        table_id = secrets.token_hex(6)
        with self._db:
            self._db.execute("INSERT INTO tables VALUES (?, ?, ?, NULL)", (table_id, name, time.time()))
        return NewTable(table_id, self.keyring.cut(table_id, Role.REFEREE), self.keyring.cut(table_id, Role.OVERLAY))

    def names(self) -> dict[str, str]:
        """Every table's name by its id, oldest first."""
        return dict(self._db.execute("SELECT id, name FROM tables ORDER BY rowid"))

    def home_table(self) -> str:
        """The id of the first table, which is made on the first run."""
        row = self._db.execute("SELECT id FROM tables ORDER BY rowid").fetchone()
        return str(row[0]) if row else self.make_table("Game night").id

    def table(self, key: Key) -> Table:
        if key.table_id not in self._tables:
            limit = self._rate_limit
            slow_down = f"That is past the limit of {limit} commands a second. Wait a moment, and send it again."
            throttle = Throttle(limit, limit, slow_down) if limit else None
            self._tables[key.table_id] = Table(Journal(self._db, key.table_id), self.shelf(key.table_id), throttle)
        return self._tables[key.table_id]

    def shelf(self, table_id: str) -> Shelf:
        return Shelf(self._db, table_id)

    def pair(self, code: str) -> Key:
        self._guesses.admit()
        return self.keyring.redeem(code)

    def _stored_key(self) -> str:
        with self._db:
            self._db.execute("INSERT INTO host SELECT ? WHERE NOT EXISTS (SELECT 1 FROM host)", (new_secret(),))
        return str(self._db.execute("SELECT key FROM host").fetchone()[0])
