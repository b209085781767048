"""A table's keys, and the short codes that are traded for one."""

import secrets
import time
from dataclasses import dataclass
from enum import StrEnum, auto
from hashlib import sha256

from msgspec import json

from pursuit.engine.errors import Code, Refusal
from pursuit.language import tr
from pursuit.storage.database import Database
from pursuit.storage.listing import table_row
from pursuit.storage.rows import KeyRow

CODE_MINUTES = 15
MAX_SEATS = 200
# No 0, O, 1, I or L, which are mistaken for each other.
_CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


class Role(StrEnum):
    REFEREE = auto()
    PLAYER = auto()
    OVERLAY = auto()


@dataclass(frozen=True)
class Key:
    id: str
    table_id: str
    secret: str
    role: Role
    who: list[str]
    made: float

    def __repr__(self) -> str:
        # A traceback or a log line must not show the secret.
        return f"Key({self.id}, {self.role})"


def digest(secret: str) -> bytes:
    """Hash a secret for comparing, so that the time which a comparison takes says nothing about it."""
    return sha256(secret.encode(errors="replace")).digest()


def is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(digest(given), digest(secret))


def new_secret() -> str:
    """Return a key of letters and digits only, since chat apps trim punctuation from the end of a link."""
    return secrets.token_hex(20)


def _new_key(table_id: str, role: Role, who: list[str]) -> Key:
    return Key(secrets.token_hex(6), table_id, new_secret(), role, who, time.time())


def _row(key: Key) -> KeyRow:
    return KeyRow(key.id, key.table_id, key.secret, digest(key.secret), key.role.value, json.encode(key.who), key.made)


class Keyring:
    """A table's oldest referee key is the one that Pursuit's own link carries. Each later one is a paired browser's."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._codes: dict[str, str] = {}
        """The pairing code that was last made here for each table. The database has only its digest."""

    def create(self, table_id: str, role: Role, who: list[str] | None = None) -> Key:
        """Make a key. Raises `Refusal` if it is a player's and the table has too many, or if the table is gone."""
        query = "SELECT count(*) FROM keys WHERE table_id = ? AND role = ?"
        if role is Role.PLAYER and self._db.execute(query, (table_id, role)).fetchone()[0] >= MAX_SEATS:
            raise Refusal(
                Code.OVER_LIMIT, tr("This table is at its limit of {most} players' keys. Revoke some.", most=MAX_SEATS)
            )
        key = _new_key(table_id, role, who or [])
        with self._db.transaction():
            table_row(self._db, table_id)
            self._db.insert(_row(key))
        return key

    def find(self, table_id: str, secret: str) -> Key:
        """Return the key with this secret. Raises `Refusal` unless it is one of this table's."""
        for key in self._select("digest = ?", digest(secret)):
            if key.table_id == table_id:
                return key
        raise Refusal(
            Code.BAD_KEY, tr("That key does not open this table. Ask the referee for a new link, or pair again.")
        )

    def of_table(self, table_id: str) -> list[Key]:
        return self._select("table_id = ?", table_id)

    def first(self, table_id: str, role: Role) -> Key:
        """The table's oldest key of this role, made afresh if all were revoked."""
        return next((key for key in self.of_table(table_id) if key.role is role), None) or self.create(table_id, role)

    def revoke(self, table_id: str, key_id: str) -> None:
        referees = [key.id for key in self.of_table(table_id) if key.role is Role.REFEREE]
        if referees[1:] and referees[0] == key_id:
            # Or a paired browser's key would become the link's, and drop off the list of those to revoke.
            self._db.update(_row(_new_key(table_id, Role.REFEREE, [])), "id = ?", key_id)
        elif not self._db.delete(KeyRow, "table_id = ? AND id = ?", table_id, key_id):
            raise Refusal(Code.NOT_FOUND, tr("This table has no such key. It may have been revoked already."))

    def new_code(self, table_id: str) -> str:
        """Make a pairing code. It replaces the table's last, so that there is only ever one to guess."""
        code = "".join(secrets.choice(_CODE_ALPHABET) for _ in range(8))
        with self._db.transaction():
            self._db.execute("DELETE FROM pairing_codes WHERE table_id = ?", (table_id,))
            expires = time.time() + CODE_MINUTES * 60
            self._db.execute("INSERT INTO pairing_codes VALUES (?, ?, ?)", (digest(code), table_id, expires))
        self._codes[table_id] = f"{code[:4]}-{code[4:]}"
        return self._codes[table_id]

    def live_code(self, table_id: str) -> str:
        """Return the code that was last made here if it still works, or else a new one."""
        code = self._codes.get(table_id, "")
        return code if self._table_of(code) else self.new_code(table_id)

    def redeem(self, code: str) -> Key:
        """Trade a code for a referee's key of its own, which can be revoked alone."""
        with self._db.transaction():
            if table_id := self._table_of(code):
                self._db.execute("DELETE FROM pairing_codes WHERE table_id = ?", (table_id,))
                self.first(table_id, Role.REFEREE)
                return self.create(table_id, Role.REFEREE)
        raise Refusal(
            Code.BAD_CODE, tr("That code is mistyped, used or too old. The console's Foundry tab has a new one.")
        )

    def _table_of(self, code: str) -> str | None:
        typed = digest("".join(filter(str.isalnum, code)).upper())
        query = "SELECT table_id FROM pairing_codes WHERE digest = ? AND expires > ?"
        return next((table_id for (table_id,) in self._db.execute(query, (typed, time.time())).fetchall()), None)

    def _select(self, condition: str, value: object) -> list[Key]:
        rows = self._db.select(KeyRow, f"{condition} ORDER BY rowid", value)
        return [Key(row.id, row.table_id, row.secret, Role(row.role), json.decode(row.who), row.made) for row in rows]
