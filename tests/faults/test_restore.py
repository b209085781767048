"""`pursuit restore`."""

import json
import shutil
from pathlib import Path

import pytest

from pursuit.characters.roster import Characters
from pursuit.engine.errors import Refusal
from pursuit.storage import backups
from pursuit.storage.database import FILE_NAME
from pursuit.tables.keys import Role
from tests.cli.program import command
from tests.faults.evenings import contents, flip_bit, hosting, opens, overwrite, restore, seqs, two_evenings, zero_roots
from tests.releases.keep import HERE, facts
from tests.releases.test_releases import holding
from tests.scripts import do


@pytest.fixture
def data(tmp_path):
    return two_evenings(tmp_path / "data")


def garble_both(data, table, column, seq):
    for name in (table, f"spare_{table}"):
        flip_bit(data.file, name, column, f"seq = {seq} AND table_id = '{data.keys.one.table_id}'")


def test_the_file_that_these_tests_damage_is_the_same_every_time(data, tmp_path):
    assert two_evenings(tmp_path / "again").file.read_bytes() == data.file.read_bytes()


@pytest.mark.parametrize("seed", range(6))
def test_a_truncated_database_is_sent_to_restore_which_saves_more_than_the_backup_has(tmp_path, seed):
    data = two_evenings(tmp_path / "data", seed=seed)
    story = contents(data.folder)[data.keys.one.table_id].events
    data.file.write_bytes(damaged := data.file.read_bytes()[:-60_000])
    for words in (["doctor", "--port", 1], ["export", data.folder / "out"], ["serve", "--no-browser", "--port", 0]):
        assert "run `pursuit restore`" in command(*words, "--data", data.folder).output
    assert "later commands could not be read" in restore(data.folder)
    found = seqs(data.folder)
    assert (found["Two"], "Deleted" in found) == (20, False)
    assert contents(data.folder)[data.keys.one.table_id].events[:60] == story[:60]
    assert [file.read_bytes() for file in data.folder.glob(f"replaced-*/{FILE_NAME}")] == [damaged]


@pytest.mark.parametrize(("table", "column"), [("steps", "events"), ("steps", "parent"), ("log", "command")])
def test_what_is_garbled_in_both_copies_comes_from_a_backup(data, table, column):
    before = contents(data.folder)
    garble_both(data, table, column, 5)
    restore(data.folder)
    assert contents(data.folder) == before


@pytest.mark.parametrize("seq", [30, 51], ids=["a roll", "a start"])
@pytest.mark.parametrize(("table", "column"), [("steps", "events"), ("steps", "state"), ("log", "step")])
def test_a_step_that_no_file_has_costs_only_itself(data, table, column, seq):
    was = contents(data.folder)[data.keys.one.table_id]
    garble_both(data, table, column, seq)
    assert f"One: 100 commands.\n  These commands could not be read, and the rest are whole: {seq}." in restore(
        data.folder
    )
    now = contents(data.folder)[data.keys.one.table_id]
    changed = [number for number, pair in enumerate(zip(was.events, now.events, strict=True), 1) if pair[0] != pair[1]]
    assert (now.view, len(now.recaps), changed) == (was.view, 2, [seq] if table == "steps" else [])
    with hosting(data.folder) as host:
        assert list(Characters(host.load(data.keys.one.table_id)).known) == ["ada"]


@pytest.mark.parametrize("step", [69, 71])
def test_a_correction_does_not_replay_across_a_lost_command(data, step):
    garble_both(data, "steps", "state", 70)
    restore(data.folder)
    with hosting(data.folder) as host, pytest.raises(Refusal, match="lost to damage"):
        host.table(data.keys.one).submit(data.keys.one, {"id": "a"} | do("amend", step=step, dice={"run:ada": 13}))


def test_with_both_lists_of_tables_gone_every_table_keeps_its_play_and_the_deleted_one_stays_deleted(data):
    zero_roots(data.file, "tables", "spare_tables")
    assert "list of tables was damaged" in restore(data.folder)
    assert seqs(data.folder) == {"One": 100, "Two": 20, "Recovered table": 5}
    assert opens(data.folder, data.keys.new)


@pytest.mark.parametrize("version", [1, 2])
def test_a_header_that_gives_an_earlier_version_is_mended_and_not_believed(data, version):
    before = contents(data.folder)
    overwrite(data.file, 63, bytes([version]))
    assert "`pursuit restore`" in command("keys", "--data", data.folder).stderr
    restore(data.folder)
    assert contents(data.folder) == before


def test_keys_that_cannot_be_trusted_are_replaced_and_the_referee_is_told(data):
    zero_roots(data.file, "keys", "spare_keys")
    said = restore(data.folder)
    assert (said.count("Its keys are new"), "no old key works" in said) == (3, True)
    assert [opens(data.folder, key) for key in (data.keys.revoked, data.keys.one)] == [False, False]
    assert "Referee key" in command("keys", "--data", data.folder).stdout


@pytest.mark.parametrize("lose", [lambda file: file.write_bytes(b""), Path.unlink], ids=["empty", "gone"])
def test_a_lost_database_does_not_pass_for_a_new_one_and_no_key_comes_from_its_backup(data, lose):
    lose(data.file)
    for words in (["serve", "--no-browser", "--port", 0], ["keys"], ["hazards", "list"], ["doctor", "--port", 1]):
        result = command(*words, "--data", data.folder)
        assert (result.exit_code, "`pursuit restore`" in result.output) == (1, True)
    said = restore(data.folder)
    assert all(words in said for words in ("no old key works", "host key is new", "later commands could not be read"))
    assert seqs(data.folder) == {"One": 20, "Two": 20, "Deleted": 20}
    assert not opens(data.folder, data.keys.revoked)


def test_a_sound_database_is_left_alone(data):
    before, said = data.file.read_bytes(), restore(data.folder)
    (backup,) = backups.newest_first(data.folder)
    assert (data.file.read_bytes(), "nothing was changed" in said, str(backup) in said) == (before, True, True)


def test_going_back_to_a_backup_keeps_todays_keys_and_the_tables_made_since(data):
    said = restore(data.folder, *backups.newest_first(data.folder))
    assert seqs(data.folder) == {"One": 20, "Two": 20, "New": 5, "Deleted": 20}
    keys = data.keys
    assert [opens(data.folder, key) for key in (keys.one, keys.new, keys.revoked, keys.deleted)] == [1, 1, 0, 0]
    assert "New: 5 commands.\n  It is not in the backup, and stays." in said
    assert "Deleted: 20 commands.\n  It is as it was in the backup.\n  Its keys are new" in said
    restore(data.folder, *data.folder.glob(f"replaced-*/{FILE_NAME}"))
    assert seqs(data.folder)["One"] == 100


@pytest.mark.parametrize("release", [None, "0.1.0", "0.2.0"])
def test_an_export_is_sent_to_import(data, tmp_path, release):
    command("export", tmp_path / "friday.pursuit", "--data", data.folder)
    before, file = data.file.read_bytes(), HERE / release / "table.pursuit" if release else tmp_path / "friday.pursuit"
    result = command("restore", file, "--data", data.folder)
    assert (result.exit_code, "use `pursuit import`" in result.stderr, data.file.read_bytes()) == (1, True, before)


@pytest.mark.parametrize("fault", [PermissionError(13, "Access is denied"), KeyboardInterrupt()])
@pytest.mark.parametrize("renames", range(3))
@pytest.mark.parametrize("then", ["restore", "keys"])
def test_a_restore_that_stops_at_any_rename_loses_nothing(data, monkeypatch, fault, renames, then):
    before, done, rename = contents(data.folder), [], Path.replace
    zero_roots(data.file, "steps")

    def failing(source, target):
        if len(done) == renames:
            raise fault
        done.append(rename(source, target))

    with monkeypatch.context() as patched:
        patched.setattr(Path, "replace", failing)
        patched.setattr("time.sleep", lambda _: None)
        result = command("restore", "--data", data.folder)
    assert result.exit_code == 1
    assert ("nothing was changed" in result.output) == (renames == 0 and isinstance(fault, OSError))
    assert command(then, "--data", data.folder).exit_code == 0
    assert contents(data.folder) == before


def test_a_rename_that_a_scanner_holds_up_is_tried_again(data, monkeypatch):
    held, rename = set(), Path.replace

    def held_once(source, target):
        if source not in held:
            held.add(source)
            raise PermissionError(13, "Access is denied")
        rename(source, target)

    zero_roots(data.file, "log")
    monkeypatch.setattr(Path, "replace", held_once)
    assert "One: 100 commands." in restore(data.folder)


def test_with_nothing_to_read_restore_changes_nothing_and_says_what_is_left(tmp_path):
    (tmp_path / FILE_NAME).write_text("shopping list " * 100)
    result = command("restore", "--data", tmp_path)
    assert (result.exit_code, "To start afresh" in result.stderr) == (1, True)
    assert (tmp_path / FILE_NAME).read_text() == "shopping list " * 100


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_an_old_database_that_is_truncated_is_salvaged_too(tmp_path, release):
    (tmp_path / FILE_NAME).write_bytes((HERE / release / FILE_NAME).read_bytes()[:-20_000])
    assert "could not be read" in restore(tmp_path)
    assert max(seqs(tmp_path).values()) > 10


@pytest.mark.parametrize("upgraded", [False, True])
def test_a_bit_that_flipped_under_the_last_release_costs_one_commands_story(tmp_path, upgraded):
    kept = json.loads((HERE / "0.2.0" / "facts.json").read_text())
    flip_bit(shutil.copyfile(HERE / "0.2.0" / FILE_NAME, tmp_path / FILE_NAME), "steps", "events", "seq = 5")
    if upgraded:
        with hosting(tmp_path) as host:
            assert "cannot be read whole" in backups.take(host.db)
    assert "the rest are whole: 5." in restore(tmp_path)
    with hosting(tmp_path) as host:
        found, was = facts(host, host.keyring.find(kept["login"]["table"], kept["login"]["referee"])), kept["facts"]
    for each in (found, was):
        each["events"] = [event for event in each["events"] if event["seq"] != 5]
    assert holding(found, was) == was


def test_the_last_releases_database_keeps_its_play_when_its_list_of_tables_is_gone(tmp_path):
    kept = json.loads((HERE / "0.2.0" / "facts.json").read_text())
    zero_roots(shutil.copyfile(HERE / "0.2.0" / FILE_NAME, tmp_path / FILE_NAME), "tables")
    restore(tmp_path)
    assert seqs(tmp_path) == {"Recovered table": kept["facts"]["seq"]}
    with hosting(tmp_path) as host:
        assert host.keyring.first(kept["login"]["table"], Role.REFEREE).secret == kept["login"]["referee"]
