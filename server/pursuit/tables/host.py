"""All the tables in one database."""

import secrets
import time
from dataclasses import dataclass
from random import Random
from weakref import WeakValueDictionary

from pursuit.engine.dice import FAIR
from pursuit.engine.errors import Code, Refusal
from pursuit.language import Language, tr, tr_later
from pursuit.library.shelf import Library
from pursuit.storage.database import Database
from pursuit.storage.journal import Journal
from pursuit.storage.listing import FIRST_NAME, change_table, table_language, table_name, table_row
from pursuit.storage.portraits import Portraits
from pursuit.storage.rows import HostRow, LogRow, TableRow
from pursuit.tables.keys import Key, Keyring, Role, is_same, new_secret
from pursuit.tables.table import Table
from pursuit.tables.throttle import Throttle

COMMANDS_A_SECOND = 30
READS_AT_ONCE = 250
"""Enough for every socket of a full table to come back on one key."""
_TOO_MANY_COMMANDS = tr_later("That is past the limit of {most} commands a second. Wait a moment, and send it again.")
_TOO_MANY_READS = tr_later("That is past the limit of {most} reads a second. Wait a moment, and send it again.")


@dataclass(frozen=True)
class NewTable:
    id: str
    referee: Key
    overlay: Key


def new_table_id() -> str:
    return secrets.token_hex(6)


class Host:
    """Makes and finds tables.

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
        self.warning: tuple[str, ...] = ()
        """For every referee's desk, and not yet translated: something is wrong with the data, or with its backups."""
        self._chance = chance
        # Everything about a table is stored, so it stays in memory only while something is using it.
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._commands = Throttle(rate_limit, rate_limit, _TOO_MANY_COMMANDS) if rate_limit else None
        self._reads = Throttle(rate_limit, READS_AT_ONCE, _TOO_MANY_READS) if rate_limit else None
        # Over a code's life this allows about 900 guesses among 850 billion. It is never lifted.
        self._guesses = Throttle(1, 10, tr_later("Too many pairing attempts. Wait a few seconds, and try again."))

    def admit_read(self, key: Key) -> None:
        """Count a look, a hello or an operation against its key. Raises `Refusal` if there have been too many."""
        if self._reads:
            self._reads.admit(key.id)

    def check_key(self, secret: str) -> None:
        if not is_same(secret, self.key):
            raise Refusal(Code.BAD_KEY, tr("That takes the host key. The console that Pursuit opens by itself has it."))

    def make_table(self, name: str) -> NewTable:
        table_id = new_table_id()
        with self.db.transaction():
            self.db.insert(TableRow(table_id, name, time.time(), None))
            return NewTable(
                table_id, self.keyring.create(table_id, Role.REFEREE), self.keyring.create(table_id, Role.OVERLAY)
            )

    def rename(self, table_id: str, name: str) -> None:
        change_table(self.db, table_id, name=name)

    def names(self) -> dict[str, str]:
        """Every table's name by its id, oldest first."""
        return {row.id: table_name(row) for row in self.db.select(TableRow, "1 ORDER BY rowid")}

    def name(self, table_id: str) -> str:
        return table_name(table_row(self.db, table_id))

    def home_table(self) -> str:
        """The id of the first table, which is made on the first run."""
        return next(iter(self.names()), None) or self.make_table(FIRST_NAME).id

    def latest_table(self) -> str:
        """The id of the table that was played at last, or of the first if none has been."""
        last = "table_id = ? ORDER BY seq DESC LIMIT 1"
        played = {table: row.at for table in self.names() for row in self.db.select(LogRow, last, table)}
        return max(played, key=played.__getitem__, default=None) or self.home_table()

    def table(self, key: Key) -> Table:
        return self.load(key.table_id)

    def load(self, table_id: str) -> Table:
        """Return a table, reading it from the database unless it is in memory already."""
        if (table := self._tables.get(table_id)) is None:
            table = Table(Journal(self.db, table_id), self.library(table_id), self._commands, self._chance)
            table.warn(self.warning)
            self._tables[table_id] = table
        return table

    def language(self, table_id: str) -> Language:
        """Return a table's language, without loading the table."""
        table = self.loaded(table_id)
        return table.now.language if table else table_language(table_row(self.db, table_id))

    def loaded(self, table_id: str) -> Table | None:
        return self._tables.get(table_id)

    def loaded_ids(self) -> list[str]:
        return list(self._tables)

    def library(self, table_id: str) -> Library:
        return Library(self.db, table_id)

    def pair(self, code: str) -> Key:
        self._guesses.admit()
        return self.keyring.redeem(code)

    def _stored_key(self) -> str:
        if not self.db.select(HostRow):
            with self.db.transaction():
                self.db.insert(*([] if self.db.select(HostRow) else [HostRow(new_secret())]))
        return self.db.select(HostRow)[0].key
