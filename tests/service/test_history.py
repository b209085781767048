"""What a table's history costs, and what happens when part of it cannot be played."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from pursuit.archives.exports import export_table, import_table
from pursuit.service.codec import encode
from pursuit.storage import listing
from pursuit.storage.database import in_memory
from pursuit.storage.rows import ChaseRow
from pursuit.storage.states import StateReader
from pursuit.tables import history
from pursuit.tables.host import Host
from pursuit.views.audience import Audience
from tests.cli.program import HOLD, command
from tests.scripts import do, runner, setup


class Playing:
    def __init__(self, host, start):
        self.host, self.key = host, host.make_table("Friday").referee
        self.table = host.table(self.key)
        self.send(do("start", setup=start))

    def send(self, *commands):
        for each in commands:
            self.table.submit(self.key, {"id": f"{self.table.now.seq:032}"} | each)

    def hold(self, commands):
        cast = [one.id for one in self.table.now.state.record.chase.runners]
        self.send(*(do("run", who, {f"run:{who}": 12, f"save:{who}": 20}) for who in cast * (commands // len(cast))))

    def restarted(self):
        return Host(self.host.db).table(self.key)

    def bytes_stored(self):
        return self.host.db.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        ).fetchone()[0]


def laden(runners, items):
    """As a sheet gives them, with ids and a portrait that do not compress."""
    chance = Random(1)

    def noise():
        return chance.randbytes(8).hex()

    return [
        runner(
            noise(),
            ref=f"Scene.{noise()}.Token.{noise()}",
            image=f"portraits/{noise()}{noise()}.png",
            items=[{"id": noise(), "name": f"Thing {n}"} for n in range(items)],
        )
        for _ in range(runners)
    ]


@pytest.mark.parametrize(("runners", "items", "most"), [(5, 0, 2500), (5, 20, 2500), (50, 300, 5500)])
def test_a_command_takes_little_room_whatever_the_runners_carry(host, runners, items, most):
    playing = Playing(host, setup(*laden(runners, items)))
    before = playing.bytes_stored()
    playing.hold(300)
    assert (playing.bytes_stored() - before) / 300 < most
    assert playing.restarted().now.state == playing.table.now.state


def test_a_recap_a_retry_an_undo_and_an_amendment_decode_only_a_few_states(host, monkeypatch):
    playing = Playing(host, setup("ada", "ben"))
    playing.hold(100)
    loads, load = [], StateReader.load
    monkeypatch.setattr(StateReader, "load", lambda *given: loads.append(1) or load(*given))
    for request, most in [
        (playing.table.recap, 1),
        (lambda: playing.send(do("run", "ada", HOLD, id=f"{51:032}")), 1),
        (lambda: playing.send(do("undo")), 1),
        (lambda: playing.send(do("amend", step=2, dice={"run:ada": 13})), 3),
    ]:
        loads.clear()
        request()
        assert 0 < len(loads) <= most


def test_a_round_that_never_ends_has_a_bounded_card_that_a_restart_and_an_undo_agree_on(host, monkeypatch):
    monkeypatch.setattr(history, "MAX_COMMANDS_ON_A_CARD", 10)
    playing = Playing(host, setup("ada", runner("ben", incapacitated=True), ruleset="slots", dice={"chase:it": [20]}))
    dither = [do("drag", "ada", target="ben"), do("release", "ada")] * 15
    opening, stories = len(playing.table.now.story), []
    for each in [*dither, do("fight", "ada"), do("advance", dice={"chase:it": 20}), *dither]:
        stories.append(encode(playing.table.now.story))
        playing.send(each)
        assert encode(playing.restarted().now.story) == encode(playing.table.now.story)
    cards = playing.table.now.answer(Audience.PUBLIC)["view"]["cards"]
    assert [(bool(card["title"]), 9 <= len(card["story"]) <= 10 + opening) for card in cards] == [(True, True)] * 2
    assert sum(event["type"] == "drag" for event in playing.table.story()) == 30
    for story in reversed(stories):
        playing.send(do("undo"))
        assert encode(playing.table.now.story) == story


def test_a_host_with_seeded_dice_plays_the_same_chase_again():
    def played(seed):
        playing = Playing(
            Host(in_memory(), rate_limit=0, chance=Random(seed)), setup("ada", "ben", gap=None, hazards="city")
        )
        playing.send(do("advance"), do("amend", step=2, dice={"run:ada": 1}))
        return encode(playing.table.now.answer(Audience.REFEREE, playing.table.events_since(0)))

    assert played(1) == played(1) != played(2)


def test_odds_that_arrive_after_play_has_moved_on_are_dropped(host):
    playing, odds = Playing(host, setup()), {"ada": {"escape": 0.5, "actions": {}}}
    playing.hold(1)
    playing.table.show_odds(1, odds)
    assert playing.table.now.odds == {}
    playing.table.show_odds(2, odds)
    assert playing.table.now.odds == odds


def rename_ruleset(db, table_id, old, new):
    (chase,) = db.select(ChaseRow, "table_id = ? AND ruleset = ?", table_id, old)
    db.update(replace(chase, ruleset=new), "table_id = ? AND id = ?", table_id, chase.id)


async def test_a_chase_whose_ruleset_is_missing_names_it_exports_and_makes_way(api, host, tmp_path):
    key = host.keyring.find(api.id, api.referee)
    chases = [do("start", setup=setup("ben")), do("end"), do("start", setup=setup(ruleset="slots")), do("fight", "ada")]
    for number, each in enumerate(chases):
        host.table(key).submit(key, {"id": str(number)} | each)
    rename_ruleset(host.db, api.id, "slots", "regatta")
    for view in ((await api.ask(key=api.overlay))["view"], (await api.join()).first["view"]):
        assert (view["chase"], "'regatta', which is not installed" in view["notice"]) == (None, True)
    assert view["notice"] in view["desk"]["notes"]
    assert (await api.send(do("flee", "ada")))["message"] == view["notice"]
    assert (await api.send(do("undo")))["view"]["notice"] == view["notice"]
    export_table(host, api.id, tmp_path / "out")
    assert host.load(import_table(host, tmp_path / "out")).now.missing_ruleset == "regatta"
    assert "'regatta', which is not installed" in command("doctor", "--port", 1, "--data", tmp_path / "data").stdout
    assert "setup" in await api.ask("draft", {})
    assert (await api.start("cy"))["view"]["chase"]["round"] == 1
    assert [chase.chase.runners[0].id for chase in host.table(key).chases()] == ["cy", "ben"]

    await api.send(do("undo"))
    rename_ruleset(host.db, api.id, "regatta", "slots")
    assert (
        json.loads(encode(Host(host.db).table(key).now.answer(Audience.PUBLIC)))["view"]["chase"]["ruleset"] == "slots"
    )


def test_deleting_a_table_gives_its_room_back(host, tmp_path):
    kept, playing = Playing(host, setup()), Playing(host, setup(*laden(5, 300)))
    playing.hold(1000)
    listing.delete_table(host.db, playing.key.table_id)
    listing.sweep(host.db)
    assert sum(file.stat().st_size for file in (tmp_path / "data").iterdir()) < 300_000
    kept.hold(1)
    assert kept.restarted().now.seq == 2
