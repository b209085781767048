"""A data folder with some history in it, and ways to damage it."""

import sqlite3
from contextlib import closing, contextmanager
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from pursuit.archives.restoring import damage_in_folder
from pursuit.library.shelf import PARTIES
from pursuit.service.codec import encode
from pursuit.storage import backups, listing
from pursuit.storage.data_folder import open_folder
from pursuit.storage.database import FILE_NAME
from pursuit.tables.host import Host
from pursuit.tables.keys import Role
from pursuit.views.audience import Audience
from tests.cli.program import HOLD, command
from tests.scripts import do, runner, setup

PAGE = 4096


@contextmanager
def hosting(folder):
    with closing(open_folder(folder)) as db:
        # Chases' ids come from the dice too, so each evening needs a seed of its own.
        yield Host(db, rate_limit=0, chance=Random(db.execute("SELECT count(*) FROM chases").fetchone()[0]))


def play(host, key, commands):
    """A new chase starts at every fiftieth command, and there is an undo and a correction in each."""
    table = host.table(key)
    for _ in range(commands):
        seq = table.now.seq
        special = {0: do("start", setup=setup()), 12: do("undo"), 14: do("amend", step=seq, dice={"run:ada": 13})}
        each = (special | {49: do("end")}).get(seq % 50) or do("run", "ada", HOLD)
        table.submit(key, {"id": str(seq)} | each)


def two_evenings(folder, later=80, seed=0):
    """One and Two had 20 commands at the backup. Then One played on, Two had a key revoked, and New was made.

    Ids decide which page a row is on, so they are seeded and the clock stands still: the file's bytes never vary.
    """
    ids = Random(seed)
    with (
        patch("secrets.token_hex", lambda size: ids.randbytes(size).hex()),
        patch("time.time", lambda: 1.7e9),
        hosting(folder) as host,
    ):
        one, two, deleted = (host.make_table(name).referee for name in ("One", "Two", "Deleted"))
        revoked = host.keyring.create(two.table_id, Role.PLAYER, ["ada"])
        host.library(one.table_id).put(PARTIES, {"name": "Old", "runners": [runner("ada")]})
        for key in (one, two, deleted):
            play(host, key, 20)
        backups.take(host.db)
        host.keyring.revoke(two.table_id, revoked.id)
        listing.delete_table(host.db, deleted.table_id)
        listing.sweep(host.db)
        host.library(one.table_id).remove(PARTIES, "Old")
        host.library(one.table_id).put(PARTIES, {"name": "Ours", "runners": [runner("ada")]})
        play(host, one, later)
        play(host, new := host.make_table("New").referee, 5)
        host.table(new).configure({"typed_dice": True})
    keys = SimpleNamespace(one=one, two=two, new=new, deleted=deleted, revoked=revoked, host=host.key)
    return SimpleNamespace(folder=folder, file=folder / FILE_NAME, keys=keys)


def contents(folder):
    """All that each table shows, by its id."""
    with hosting(folder) as host:
        return {
            table_id: SimpleNamespace(
                name=name,
                seq=(table := host.load(table_id)).now.seq,
                view=encode(table.now.answer(Audience.REFEREE)),
                events=[table.events_since(seq, seq + 1) for seq in range(table.now.seq)],
                recaps=[table.recap(chase.id, secrets=True) for chase in table.chases()],
                settings=table.now.settings,
                parties=table.library.all(PARTIES),
                keys=host.keyring.of_table(table_id),
            )
            for table_id, name in host.names().items()
        }


def seqs(folder):
    return {table.name: table.seq for table in contents(folder).values()}


def restore(folder, *arguments):
    """What `pursuit restore` says, after checking that it has left all sound."""
    result = command("restore", "--data", folder, *arguments)
    assert result.exit_code == 0, result.output
    assert damage_in_folder(folder) is None
    return result.stdout


def opens(folder, key):
    with hosting(folder) as host:
        return key in host.keyring.of_table(key.table_id)


def overwrite(file, at, data):
    with file.open("r+b") as stream:
        stream.seek(at)
        stream.write(data)


def zero_roots(file, *tables):
    """Zero the first page of each SQL table."""
    with closing(sqlite3.connect(file)) as db:
        roots = dict(db.execute("SELECT name, rootpage FROM sqlite_master"))
    for table in tables:
        overwrite(file, (roots[table] - 1) * PAGE, bytes(PAGE))


def flip_bit(file, table, column, condition):
    with closing(sqlite3.connect(file)) as db, db:
        (value,) = db.execute(f"SELECT {column} FROM {table} WHERE {condition}").fetchone()
        flipped = value ^ 1 if isinstance(value, int) else value[:9] + bytes([value[9] ^ 1]) + value[10:]
        db.execute(f"UPDATE {table} SET {column} = ? WHERE {condition}", (flipped,))
