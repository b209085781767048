"""The migration step that rewrites the shelves."""

import json

import pytest

from pursuit.library import chase_files, hazard_files
from pursuit.library.shelf import ACCOUNTS, ACTORS, DECKS, HAZARDS, PRESETS, Library
from pursuit.storage.blobs import Damaged
from pursuit.storage.database import in_memory
from pursuit.storage.rows import ChaseRow, ShelfRow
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


SWAMP = {"name": "The Salt Swamps", "entries": [{"name": "Fence"}, {"name": "All clear", "text": "Run on."}]}
SWAMP_NOW = SWAMP | {"scenery": "marsh", "entries": [SWAMP["entries"][0], SWAMP["entries"][1] | {"clear": True}]}
WOLVES = {
    "name": "Wolves",
    "ruleset": "gauntlet",
    "options": {"hazards": SWAMP, "obstacles": ["Nothing happens", "Gate"]},
    "pursuers": [{"id": "wolf", "name": "Dire wolves"}, {"id": "kate", "name": "Catherine"}],
}
WOLVES_NOW = WOLVES | {
    "options": {"hazards": SWAMP_NOW, "obstacles": [{"name": "Nothing happens", "clear": True}, "Gate"]},
    "pursuers": [WOLVES["pursuers"][0] | {"silhouette": "beast"}, WOLVES["pursuers"][1]],
}


def test_what_release_0_2_0_guessed_from_english_is_written_down(db):
    odd = WOLVES | {"name": "Odd", "ruleset": "theirs", "options": {"obstacles": [1]}, "pursuers": [{"name": "It"}]}
    for kind, thing in [(HAZARDS, SWAMP), (PRESETS, WOLVES), (PRESETS, odd), (DECKS, {"name": "Old town"})]:
        Library(db, "table").put(kind, thing)
    db.insert(ChaseRow("table", "chase", "route", json.dumps({"deck": {"name": "forest"}}).encode()))
    assert both_copies(db.migrate()) == [SWAMP_NOW, WOLVES_NOW, odd, {"name": "Old town", "scenery": "city"}]
    for (row,) in db.select_each(ChaseRow, "1"):
        assert json.loads(row.options) == {"deck": {"name": "forest", "scenery": "forest"}}


@pytest.mark.parametrize(("format_", "table", "preset"), [(1, SWAMP_NOW, WOLVES_NOW), (2, SWAMP, WOLVES)])
def test_that_releases_files_keep_their_guesses_and_later_ones_get_none(db, format_, table, preset):
    def file(thing):
        return json.dumps(thing | {"format": format_}).encode()

    assert chase_files.read(file(WOLVES), Library(db, "table")) == preset
    read, _ = hazard_files.read("swamp.json", file(SWAMP))
    assert (read.get("scenery"), read["entries"][1]) == (table.get("scenery"), table["entries"][1])
