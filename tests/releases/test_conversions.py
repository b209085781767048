"""The migration step that rewrites the shelves."""

import json

import pytest

from pursuit.library.shelf import ACCOUNTS, ACTORS, Library
from pursuit.storage.blobs import Damaged
from pursuit.storage.conversions import converting
from pursuit.storage.database import in_memory
from pursuit.storage.rows import ShelfRow
from pursuit.tables.worlds import worlds_of

SHEETS = {"name": "sheets", "written": [], "seen": {}, "worlds": {"first": "crypt"}}


@pytest.fixture
def db():
    db = in_memory(3)
    yield db
    db.close()


def both_copies(db):
    first, spare = db.select_each(ShelfRow, "1 ORDER BY rowid")
    assert first == spare
    return [json.loads(row.body) for row in first]


def test_each_table_keeps_its_worlds_whichever_release_wrote_them_last(db):
    old, upgraded = Library(db, "old"), Library(db, "upgraded")
    old.put(ACCOUNTS, SHEETS)
    upgraded.put(ACCOUNTS, SHEETS)
    upgraded.put(ACCOUNTS, {"name": "worlds", "version": 1, "worlds": {"first": "crypt", "second": "fen"}})
    db.migrate()
    assert (worlds_of(old), worlds_of(upgraded)) == ({"first": "crypt"}, {"first": "crypt", "second": "fen"})


def test_actors_keep_their_numbers_and_the_order_in_which_they_are_forgotten(db):
    zoe, ada = {"name": "Zoe", "speed": 100, "save": 7}, {"name": "Ada", "version": 2, "speed": 60}
    for actor in (zoe, ada):
        Library(db, "table").put(ACTORS, actor)
    assert both_copies(db.migrate()) == [zoe | {"version": 2}, ada]


def test_a_row_is_converted_from_its_sound_copy_and_never_from_a_damaged_one(db):
    library = Library(db, "table")
    for name in ("mended", "lost"):
        library.put(ACTORS, {"name": name, "speed": 60})
    garble = "SET body = CAST(replace(body, '60', '90') AS BLOB)"
    db.connection.executescript(f"UPDATE shelf {garble}; UPDATE spare_shelf {garble} WHERE name = 'lost';")
    db.migrate()
    assert library.find(ACTORS, "mended") == {"name": "mended", "speed": 60, "version": 2}
    with pytest.raises(Damaged):
        library.find(ACTORS, "lost")


def test_a_conversion_may_move_a_thing(db):
    def rename(shelf):
        shelf["actors", "ben"] = shelf.pop(("actors", "ada")) | {"name": "Ben"}

    Library(db, "table").put(ACTORS, {"name": "Ada", "speed": 60})
    converting(rename)(db.connection)
    assert both_copies(db) == [{"name": "Ben", "speed": 60}]
