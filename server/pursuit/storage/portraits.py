"""Small copies of tokens' pictures, since the overlay may have no way to reach Foundry."""

from hashlib import sha256

from pursuit.engine.errors import Code, Refusal
from pursuit.language import tr
from pursuit.storage.database import Database
from pursuit.storage.rows import PortraitRow

MAX_AT_A_TABLE = 1000


class Portraits:
    def __init__(self, db: Database) -> None:
        self._db = db

    def keep(self, table_id: str, png: bytes) -> str:
        """Returns its path under the service's address. Past the limit, the least recently used are forgotten."""
        name = sha256(png).hexdigest()[:32]
        with self._db.transaction():
            self._db.insert(PortraitRow(table_id, name, png), on_conflict="REPLACE")
            oldest = "SELECT rowid FROM {table} WHERE table_id = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
            self._db.delete(PortraitRow, f"rowid IN ({oldest})", table_id, MAX_AT_A_TABLE)
        return f"portraits/{name}.png"

    def find(self, name: str) -> bytes:
        """The name cannot be guessed, so it takes no key."""
        for row in self._db.select(PortraitRow, "name = ? LIMIT 1", name):
            return row.png
        raise Refusal(Code.NOT_FOUND, tr("There is no such portrait."))
