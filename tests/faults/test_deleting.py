"""A table that is being deleted is gone, or whole."""

import asyncio
import sqlite3
import threading
from itertools import count

from pursuit.archives.restoring import damage_in_folder
from pursuit.service import upkeep
from pursuit.service.service import Service
from pursuit.storage import listing
from pursuit.storage.database import Database
from pursuit.storage.rows import StepRow
from tests.faults.evenings import hosting, play, seqs
from tests.service.api import bearer


async def test_a_disk_that_fills_at_any_write_leaves_the_table_whole_or_gone(tmp_path, monkeypatch):
    full, delete, outcomes = sqlite3.OperationalError("database or disk is full"), Database.delete, []
    full.sqlite_errorname = "SQLITE_FULL"

    def filling_after(room):
        writes = count()

        def filling(*arguments):
            if next(writes) >= room:
                raise full
            return delete(*arguments)

        return filling

    for room in range(8):
        with hosting(tmp_path / str(room)) as host, monkeypatch.context() as patched:
            play(host, key := host.make_table("One").referee, 220)
            patched.setattr(Database, "delete", filling_after(room))
            (refused,) = await asyncio.gather(Service(host).delete_table(key.table_id), return_exceptions=True)
        assert damage_in_folder(tmp_path / str(room)) is None
        outcomes.append((bool(refused), seqs(tmp_path / str(room))))
    assert outcomes == [(True, {"One": 220})] * 2 + [(False, {})] * 6


async def test_the_room_of_a_table_whose_deletion_was_cut_short_is_freed_at_the_next_start(host):
    play(host, key := host.make_table("One").referee, 120)
    listing.delete_table(host.db, key.table_id)
    assert (host.names(), bool(host.db.select(StepRow))) == ({}, True)
    async with upkeep.keeping_up(Service(host)):
        pass
    assert host.db.select(StepRow) == []


async def test_tables_can_be_listed_while_one_is_deleted(api, host, monkeypatch):
    sweeping, listed, headers = threading.Event(), threading.Event(), bearer(api.host_key)
    monkeypatch.setattr(listing, "sweep", lambda _: (sweeping.set(), listed.wait(30)))
    host.make_table("Other")
    deleting = asyncio.ensure_future(api.client.delete(api.path, headers=headers))
    await asyncio.to_thread(sweeping.wait, 30)
    tables = await (await api.client.get("/api/v1/tables", headers=headers)).json()
    listed.set()
    assert ([each["name"] for each in tables["tables"]], (await deleting).status) == (["Other"], 200)
