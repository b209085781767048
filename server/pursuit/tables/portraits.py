"""Small copies of tokens' pictures, since the overlay may have no way to reach Foundry."""

from hashlib import sha256

from pursuit.engine.errors import Code, Refusal
from pursuit.tables.database import Database

MAX_AT_A_TABLE = 1000


class Portraits:
    def __init__(self, db: Database) -> None:
        self._db = db

    def keep(self, table_id: str, png: bytes) -> str:
        """Returns its path under the service's address. Past the limit, the least recently used are forgotten."""
        name = sha256(png).hexdigest()[:32]
        with self._db:
            self._db.execute("INSERT OR REPLACE INTO portraits VALUES (?, ?, ?)", (table_id, name, png))
            newest = "SELECT rowid FROM portraits WHERE table_id = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
            self._db.execute(f"DELETE FROM portraits WHERE rowid IN ({newest})", (table_id, MAX_AT_A_TABLE))
        return f"portraits/{name}.png"

    def find(self, name: str) -> bytes:
        """The name cannot be guessed, so it takes no key."""
        for (png,) in self._db.execute("SELECT png FROM portraits WHERE name = ? LIMIT 1", (name,)):
            return bytes(png)
        raise Refusal(Code.NOT_FOUND, "There is no such portrait.")
