"""What belongs to no one table: the host's routes, its warnings, and mending."""

import sqlite3
from contextlib import closing

import pytest

from pursuit.cli.data import hosting
from pursuit.engine.errors import Refusal
from pursuit.language import Language, in_language
from pursuit.service import upkeep
from pursuit.storage.blobs import Damaged
from pursuit.storage.database import FILE_NAME, VERSION
from pursuit.storage.faults import storage_refusal
from pursuit.tables.host import Host
from pursuit.web.app import _app_with
from pursuit.web.mending import Mending
from pursuit.web.state import SERVICE
from tests.faults.test_backups import notes_after
from tests.language.pseudo import CODE, accented
from tests.service.api import bearer

pytestmark = pytest.mark.usefixtures("pseudo_language", "home")
ABROAD = {"Accept-Language": f"{CODE}-AT,en;q=0.5"}


async def test_the_check_up_follows_each_browser(api):
    async def last_finding(headers):
        reply = await api.client.get("/api/v1/host/check", headers=bearer(api.host_key) | headers)
        return (await reply.json())["findings"][-1]["text"]

    english = await last_finding({})
    assert english.startswith("Foundry was not found")
    assert await last_finding(ABROAD) == accented(english)


async def test_one_warning_is_worded_for_each_table_and_logged_in_english(api, host, caplog):
    host.db.file.with_name("backups").write_text("A file where the folder should be")
    other = host.make_table("Samstag")
    host.table(other.referee).configure({"language": CODE})
    here, abroad = await api.join(), await api.dial(f"/api/v1/tables/{other.id}/ws")
    await abroad.send(type="hello", key=other.referee.secret)
    await abroad.next("update")
    async with upkeep.keeping_up(api.client.app[SERVICE]):
        (english,), translated = await notes_after(here, bool), await notes_after(abroad, bool)
    assert english.startswith("No backup could be taken. Check")
    assert translated == [accented(english)]
    assert "Check that the disk is not full" in caplog.text


def test_a_fault_of_the_store_is_kept_in_english_for_the_log():
    english = storage_refusal(error := Damaged("a stored row is garbled"))
    with in_language(Language(CODE)):
        translated = storage_refusal(error)
    assert (translated.message, translated.for_author) == (accented(english.message), english.for_author)


def test_a_rate_limit_is_worded_for_whoever_meets_it(host, monkeypatch):
    monkeypatch.setattr("pursuit.tables.throttle.monotonic", lambda: 0.0)
    limited = Host(host.db, rate_limit=2)
    table = limited.table(key := limited.make_table("Samstag").referee)
    table.configure({"language": CODE})
    for number in "12":
        table.submit(key, {"id": number, "action": "rest"})
    with pytest.raises(Refusal, match=accented("limit of 2 commands a second")):
        table.submit(key, {"id": "3", "action": "rest"})


def test_the_first_table_is_named_in_its_language_until_it_is_renamed(host):
    table = host.load(host.home_table())
    table.configure({"language": CODE})
    assert host.names() == {table.id: accented("Game night")}
    table.configure({"language": "en"})
    assert host.name(table.id) == "Game night"
    host.rename(table.id, "Language")
    table.configure({"language": CODE})
    assert host.name(table.id) == "Language"


async def test_the_mending_page_words_a_fault_from_before_any_browser_asked(aiohttp_client, tmp_path):
    def console():
        with hosting(tmp_path) as host:
            return host.home_table()

    console()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.execute(f"PRAGMA user_version = {VERSION + 1}")
    with pytest.raises(Refusal, match="newer Pursuit") as at_launch:
        console()
    client = await aiohttp_client(_app_with(Mending(tmp_path, "key", at_launch.value.message, console).routes()))
    shown = await (await client.get("/api/v1/host/trouble", headers=bearer("key") | ABROAD)).json()
    assert [shown["title"], *shown["lines"], *(way["label"] for way in shown["ways"])] == [
        accented(text) for text in ("Pursuit cannot open your tables", at_launch.value.message, "Try again", "Quit")
    ]
