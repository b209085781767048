"""Backups, upgrades and `pursuit restore`."""

import asyncio
import shutil
import signal
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from pursuit.client import connect
from pursuit.service import backup_schedule
from pursuit.tables import backups
from pursuit.tables.data_folder import open_folder
from pursuit.tables.database import FILE_NAME
from pursuit.tables.health import damage_in_folder
from pursuit.tables.host import Host
from pursuit.tables.library import PARTIES
from tests.cli.program import HOLD, command, served
from tests.releases.keep import HERE
from tests.scripts import do, runner, setup


def play(host, key, commands):
    table = host.table(key)
    for _ in range(commands):
        each = do("run", "ada", HOLD) if table.now.seq else do("start", setup=setup())
        table.submit(key, {"id": str(table.now.seq)} | each)


@pytest.fixture
def data(tmp_path):
    """Two tables had 20 commands at the backup. Since then the first has reached 200, and a third has been deleted."""
    with closing(open_folder(tmp_path)) as db:
        host = Host(db, rate_limit=0)
        keys = [host.make_table(name).referee for name in ("One", "Two", "Deleted")]
        host.library(keys[0].table_id).put(PARTIES, {"name": "Ours", "runners": [runner("ada")]})
        for key in keys:
            play(host, key, 20)
        backups.take(db)
        host.delete_table(keys[2].table_id)
        play(host, keys[0], 180)
    return SimpleNamespace(folder=tmp_path, file=tmp_path / FILE_NAME, keys=keys, host_key=host.key)


def restored(data, *arguments):
    """Each table's `seq` by its name, after checking that all is sound and that the old keys play on."""
    result = command("restore", "--data", data.folder, *arguments)
    assert result.exit_code == 0, result.output
    assert damage_in_folder(data.folder) == []
    with closing(open_folder(data.folder)) as db:
        host = Host(db, rate_limit=0)
        seqs = {name: host.load(table_id).now.seq for table_id, name in host.names().items()}
        play(host, host.keyring.find(data.keys[0].table_id, data.keys[0].secret), 1)
        assert (host.key, host.library(data.keys[0].table_id).own_names(PARTIES)) == (data.host_key, ["Ours"])
    return seqs, result.stdout


def run_sql(file, script):
    with closing(sqlite3.connect(file)) as db:
        db.executescript(script)


def test_a_truncated_database_is_sent_to_restore_which_saves_more_than_the_backup_has(data):
    data.file.write_bytes(damaged := data.file.read_bytes()[:-30_000])
    for words in (["doctor", "--port", 1], ["export", data.folder / "out"], ["serve", "--no-browser", "--port", 0]):
        assert "run `pursuit restore`" in command(*words, "--data", data.folder).output
    seqs, said = restored(data)
    assert (20 <= seqs["One"] < 200, seqs["Two"], "Deleted" in seqs) == (True, 20, False)
    assert "later commands could not be read" in said
    assert [file.read_bytes() for file in data.folder.glob(f"replaced-*/{FILE_NAME}")] == [damaged]


@pytest.mark.parametrize(("step", "seq", "source"), [(150, 149, "the database"), (5, 20, "the backup")])
def test_a_garbled_step_costs_only_what_no_file_has(data, step, seq, source):
    run_sql(data.file, f"UPDATE steps SET state = x'00' WHERE seq = {step} AND table_id = '{data.keys[0].table_id}'")
    seqs, said = restored(data)
    assert (seqs, f"One: {seq} commands, from {source}" in said) == ({"One": seq, "Two": 20}, True)


def test_a_garbled_party_comes_from_the_backup_and_no_command_is_lost(data):
    run_sql(data.file, "UPDATE shelf SET body = x'7b'")
    assert restored(data)[0] == {"One": 200, "Two": 20}


@pytest.mark.parametrize(
    "lose", [lambda file: file.write_bytes(b""), lambda file: file.unlink()], ids=["empty", "gone"]
)
def test_a_lost_database_does_not_pass_for_a_new_one(data, lose):
    lose(data.file)
    for words in (["serve", "--no-browser", "--port", 0], ["keys"], ["hazards", "list"], ["doctor", "--port", 1]):
        result = command(*words, "--data", data.folder)
        assert (result.exit_code, "`pursuit restore`" in result.output) == (1, True)
    seqs, said = restored(data)
    assert (seqs, "revoke again" in said) == ({"One": 20, "Two": 20, "Deleted": 20}, True)


def test_a_sound_database_is_left_alone_unless_a_backup_is_named(data):
    seqs, said = restored(data)
    (backup,) = backups.newest_first(data.folder)
    assert (seqs["One"], "nothing was changed" in said, str(backup) in said) == (200, True, True)
    assert restored(data, backup)[0] == {"One": 20, "Two": 20, "Deleted": 20}


def test_with_nothing_to_read_restore_changes_nothing_and_says_what_is_left(tmp_path):
    (tmp_path / FILE_NAME).write_text("shopping list " * 100)
    result = command("restore", "--data", tmp_path)
    assert (result.exit_code, "To start afresh" in result.stderr) == (1, True)
    assert (tmp_path / FILE_NAME).read_text() == "shopping list " * 100


def test_an_old_database_that_is_truncated_is_salvaged_too(tmp_path):
    (tmp_path / FILE_NAME).write_bytes((HERE / "0.1.0" / FILE_NAME).read_bytes()[:-20_000])
    assert command("restore", "--data", tmp_path).exit_code == 0
    with closing(open_folder(tmp_path)) as db:
        host = Host(db)
        assert (damage_in_folder(tmp_path), host.load(host.home_table()).now.seq > 10) == ([], True)


def test_an_upgrade_first_keeps_the_old_database_and_waits_for_an_older_service_to_stop(tmp_path):
    def rows(file):
        with closing(sqlite3.connect(file)) as db:
            return list(db.iterdump())

    before = rows(shutil.copyfile(HERE / "0.1.0" / FILE_NAME, tmp_path / FILE_NAME))
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as older:
        older.execute("SELECT 1 FROM log").fetchall()
        assert "Stop any older Pursuit" in command("keys", "--data", tmp_path).stderr
    assert rows(tmp_path / FILE_NAME) == before
    with closing(open_folder(tmp_path)) as db:
        for _ in range(backups.KEPT + 2):
            backups.take(db)
    *usual, kept = backups.newest_first(tmp_path)
    assert (len(usual), rows(kept)) == (backups.KEPT, before)
    assert {file.stat().st_mode & 0o077 for file in (*usual, kept)} == {0}


async def test_the_service_backs_up_only_what_has_changed(host, monkeypatch):
    taken = asyncio.Queue()
    loop = asyncio.get_running_loop()
    monkeypatch.setattr(backups, "take", lambda _: loop.call_soon_threadsafe(taken.put_nowait, None))
    monkeypatch.setattr(backup_schedule, "EVERY_SECONDS", 0.01)
    async with backup_schedule.backing_up(host.db), asyncio.timeout(30):
        await taken.get()
        await asyncio.to_thread(host.rename, "none", "A write that changes no row")
        host.make_table("New")
        await taken.get()
    assert taken.empty()


async def test_stopping_twice_is_quiet_and_leaves_a_backup_of_the_evening(tmp_path):
    async with served(tmp_path) as service, connect(*service.login) as table:
        await table.send("start", setup=setup())
        assert "already running" in command("restore", "--data", tmp_path).stderr
        while service.process.returncode is None:
            service.process.send_signal(signal.SIGTERM)
            await asyncio.sleep(0.01)
        assert b"Traceback" not in await service.process.stdout.read()
    (tmp_path / FILE_NAME).write_bytes(b"")
    assert "Game night: 1 command, from the backup" in command("restore", "--data", tmp_path).stdout
