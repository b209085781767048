import asyncio
import base64
import threading

import pytest

from pursuit.library import hazard_files
from pursuit.library.shelf import HAZARDS
from pursuit.service.dispatcher import MAX_SIDE_WORK
from tests.cli.program import command
from tests.odds.asking import odds_after
from tests.scripts import do, play, setup
from tests.service.api import Api

CELLAR = "d6 Cellar\n1. Barrel. DC 12 Dexterity or take 1d6 damage.\f2-6. Nothing happens"
BARREL = {"name": "Barrel", "text": "DC 12 Dexterity or take 1d6 damage.", "weight": 1}


async def test_a_preview_keeps_nothing_and_what_is_confirmed_is_kept(api, host):
    library = host.library(api.id)
    preview = await api.ask("hazards-read", {"text": CELLAR})
    offered = preview["buttons"][-1]["body"]
    assert offered["entries"][0] == BARREL | {"dc": 12, "skills": ["dexterity"], "damage": "1d6"}
    assert "Open ground, where nothing can go wrong: 'Nothing happens'." in preview["notes"]
    assert library.own_names(HAZARDS) == []

    offered["entries"][0]["paces"] = -9
    assert "Barrel: Paces must be" in (await api.ask("hazards-save", offered))["message"]
    offered["entries"][0]["paces"] = -2
    assert (await api.ask("hazards-save", offered))["message"] == "Added Cellar, with 2 hazards."
    assert library.get(HAZARDS, "cellar")["entries"] == offered["entries"]
    assert "Paste a table, or choose a file" in (await api.ask("hazards-read", {}))["message"]


async def test_a_file_that_nobody_previewed_is_only_narrated(api, host):
    file = {"name": "cellar.txt", "base64": base64.b64encode(CELLAR.encode()).decode()}
    assert "only narrated: 'Barrel'" in (await api.ask("hazards-add", {"file": file}))["message"]
    assert host.library(api.id).get(HAZARDS, "cellar")["entries"][0] == BARREL
    await api.ask("hazards-add", {"file": file, "fill_in": True, "replace": True})
    assert host.library(api.id).get(HAZARDS, "cellar")["entries"][0]["dc"] == 12


async def test_play_goes_on_while_a_table_is_being_read(api, monkeypatch):
    reading, played, read = threading.Event(), threading.Event(), hazard_files.read

    def slow_read(*arguments):
        reading.set()
        assert played.wait(30)
        return read(*arguments)

    monkeypatch.setattr(hazard_files, "read", slow_read)
    preview = asyncio.create_task(api.ask("hazards-read", {"text": CELLAR}))
    assert await asyncio.to_thread(reading.wait, 30)
    await api.start()
    played.set()
    assert (await preview)["title"] == "Check this table"


async def test_a_table_with_slow_files_leaves_a_thread_for_the_others_and_its_queue_is_bounded(api, monkeypatch):
    released, read = threading.Event(), hazard_files.read

    def slow_read(name, content, *arguments):
        assert b"Slow" not in content or released.wait(30)
        return read(name, content, *arguments)

    monkeypatch.setattr(hazard_files, "read", slow_read)
    slow = [
        asyncio.create_task(api.ask("hazards-read", {"text": "1. Slow\n2. Slower"})) for _ in range(MAX_SIDE_WORK + 1)
    ]
    try:
        assert (await next(asyncio.as_completed(slow)))["code"] == "too_fast"
        async with Api(api.client, api.host_key) as other:
            assert (await other.ask("hazards-read", {"text": CELLAR}))["title"] == "Check this table"
    finally:
        released.set()
    assert sum("title" in answer for answer in await asyncio.gather(*slow)) == MAX_SIDE_WORK


def test_the_command_line_fills_in_unless_told_not_to(tmp_path):
    (file := tmp_path / "cellar.txt").write_text(CELLAR)
    shown = command("hazards", "check", file).output
    assert "(dodge 12 or 1d6 damage; skills: dexterity)\n2–6. Nothing happens. (open ground)" in shown
    assert "(no effect)" in command("hazards", "check", file, "--words-only").output
    assert "Filled in a check or a price" in command("hazards", "add", file, "--data", tmp_path).output


LANES = {
    "name": "Lanes",
    "entries": [{"name": "Cart", "dc": 12, "paces": -1}, {"name": "Nothing happens", "weight": 3}],
}


def test_open_ground_in_a_gauntlet_cannot_be_failed_and_comes_again():
    start = setup(ruleset="gauntlet", rounds=3, hazards=LANES, dice={"obstacle": [2]})
    played = play(start, *[do("run", "ada", {"run:ada": 1, "obstacle": face}) for face in (4, 1, 1)])
    assert (played.chase["obstacles"], played["ada"]["failures"]) == (["Nothing happens"] * 2 + ["Cart"], 1)
    (note,) = [event for event in played.events if event["type"] == "note"]
    assert (note["secret"], "damage in Lanes are not used" in note["text"]) == (True, True)


def test_a_gauntlets_odds_allow_for_open_ground():
    def caught(face):
        start = setup(ruleset="gauntlet", rounds=3, failures=1, hazards=LANES, dice={"obstacle": [face]})
        return 1 - odds_after(start)["ada"]["escape"]

    # Met in either of the last two rounds or not at all, the cart is as dangerous as it is in the first.
    assert caught(2) == pytest.approx(caught(1) * (1 - (3 / 4) ** 2))
    assert caught(1) > 0.1
