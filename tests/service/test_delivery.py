"""How updates reach sockets: compressed, in order, and to the right tab."""

import asyncio
import json
import threading
import zlib

import pytest

from pursuit.service import rooms, updates
from pursuit.service.operations import OPERATIONS
from pursuit.tables.host import Host
from pursuit.tables.table import Table
from pursuit.web.app import make_app
from pursuit.web.state import SERVICE
from tests.cli.program import HOLD
from tests.scripts import do, runner, setup
from tests.service.api import Api

FIVE = ["ada", "ben", "cy", "di", "ed"]


async def test_a_hello_may_ask_for_updates_of_about_2_kb_which_are_compressed_once(api, monkeypatch):
    await api.start(*FIVE)
    plain, small = await api.join(api.overlay), [await api.dial() for _ in range(3)]
    for socket, key in zip(small, [api.overlay, api.overlay, await api.seat("ada")], strict=True):
        await socket.send(type="hello", key=key, compress=True)
        assert json.loads(zlib.decompress(await socket.connection.recv()))["view"] == plain.first["view"]
    compressed, compress = [], updates._compressed
    monkeypatch.setattr(updates, "_compressed", lambda message: compressed.append(message) or compress(message))
    for who in FIVE:
        await api.send(do("run", who, 12))
        update = await plain.next()
        for socket in small:
            data = await socket.connection.recv()
            assert (json.loads(zlib.decompress(data)), len(data) < 2500) == (update, True)
    assert len(compressed) == len(FIVE)


@pytest.mark.parametrize("compress", [False, True])
async def test_a_catch_up_is_one_whole_update_and_later_ones_wait_behind_it(api, compress):
    await api.start("ada", runner("ben", name="Bénédicte ✦"))
    told = [await api.send(do("hide", "ben")), await api.send(do("run", "ada", HOLD))]
    socket = await api.dial()
    await socket.send(type="hello", key=api.referee, since=1, foundry_tab="a", compress=compress)
    await socket.send(type="command", id="next", **do("run", "ada", HOLD))
    first, second = [json.loads((zlib.decompress if compress else str)(await socket.connection.recv())) for _ in "12"]
    assert first["events"] == told[0]["events"] + told[1]["events"]
    assert first["public"]["events"] == [each for each in first["events"] if "secret" not in each] != first["events"]
    assert (first["view"], second["seq"], (await socket.next())["type"]) == (told[1]["view"], 4, "ack")


async def test_the_lead_never_passes_to_a_tabs_stale_socket(api):
    leader, stale, fresh = [await api.join(foundry_tab=tab) for tab in "abb"]
    assert (await stale.close_code(), "public" in fresh.first) == (1000, False)
    await leader.connection.close()
    assert "public" in await fresh.next()


async def test_the_overlay_waits_for_3d_dice_but_never_for_a_secret_roll(api, monkeypatch):
    async def shown():
        """The pong comes behind whatever has been sent."""
        await overlay.send(type="ping")
        seqs = []
        while (message := await overlay.next())["type"] == "update":
            seqs.append(message["seq"])
        return seqs

    monkeypatch.setattr("pursuit.service.overlay_delay.MAX_SECONDS", 3600)
    await api.start("ada", "ben", "cy")
    overlay, _ = await api.join(api.overlay), await api.join(foundry_tab="a", dice_3d=True)
    hidden = await api.send(do("hide", "ben"))
    assert {event.get("secret") for event in hidden["events"] if "rolls" in event} == {True}
    assert await shown() == [2]
    await api.send(do("run", "ada", HOLD))
    assert await shown() == []
    await api.ask("landed", {"seq": 3})
    assert await shown() == [3]


async def test_a_full_table_lets_in_the_referee_and_any_key_that_has_fewer_sockets(api, monkeypatch):
    monkeypatch.setattr(rooms, "MAX_SOCKETS", 4)
    overlays = [await api.join(api.overlay) for _ in range(4)]
    for key in (await api.seat("ada"), api.referee, api.referee):
        assert (await api.join(key)).first["type"] == "update"
        assert await overlays.pop().close_code() == 1013
    assert (await api.join(api.overlay)).first["error"]["code"] == "over_limit"


async def test_a_message_that_crashes_its_handler_is_answered_and_the_socket_stays_open(api, monkeypatch, caplog):
    socket = await api.join()
    monkeypatch.setattr(Table, "prepare", lambda *_: 1 / 0)
    monkeypatch.setattr("pursuit.service.odds_scheduler.OddsScheduler.forecast", lambda *_: 1 / 0)
    await socket.send(type="command", id="one", action="end")
    await socket.send(type="call", id="two", operation="forecast", body={"setup": setup()})
    replies = [await socket.next() for _ in range(2)]
    assert [(each["id"], each["error"]["code"]) for each in replies] == [("one", "internal"), ("two", "internal")]
    assert (await api.send(do("end")))["status"] == 500
    await socket.drain()
    assert "ZeroDivisionError" in caplog.text


async def test_a_slow_request_holds_back_its_own_table_and_no_other(api, monkeypatch):
    began, finish, recap = threading.Event(), threading.Event(), Table.recap
    monkeypatch.setattr(
        Table, "recap", lambda *given, **named: began.set() or (finish.wait(30) and recap(*given, **named))
    )
    await api.start()
    seat = await api.ask("seats", {"who": ["ada"]})
    referee, player = await api.join(), await api.join(seat["key"])
    slow = asyncio.create_task(api.ask("recap", {}))
    await asyncio.to_thread(began.wait, 30)
    await player.send(type="command", id="revoked meanwhile", **do("run", "ada"))
    await referee.send(type="command", id="waits", **do("run", "ada", HOLD))
    async with Api(api.client, api.host_key) as other:
        assert (await other.start())["seq"] == 1
    await api.ask("revoke", {"id": seat["id"]})
    assert not slow.done()
    finish.set()
    assert "Rolled" not in (await slow)["file"]["text"]
    update = await referee.next()
    assert (update["seq"], await referee.next()) == (2, {"type": "ack", "id": "waits", "seq": 2})
    assert (await api.ask())["seq"] == 2


def test_only_operations_on_the_event_loop_touch_sockets():
    for name, operation in OPERATIONS.items():
        if {"rooms", "revoke"} & set(operation.handler.__code__.co_names):
            assert operation.on_loop or operation.is_async, name


async def test_reads_are_limited_for_each_key(aiohttp_client, host, monkeypatch):
    monkeypatch.setattr("pursuit.tables.throttle.monotonic", lambda: 1000.0)
    monkeypatch.setattr("pursuit.tables.host.READS_AT_ONCE", 3)
    async with Api(await aiohttp_client(make_app(Host(host.db, rate_limit=32))), host.key) as api:
        assert [(await api.ask(key=api.overlay)).get("status") for _ in range(4)] == [None, None, None, 429]
        assert (await api.join(api.overlay)).first["error"]["code"] == "too_fast"
        assert (await api.ask())["seq"] == 0


async def test_seats_are_limited(api, monkeypatch):
    monkeypatch.setattr("pursuit.tables.keys.MAX_SEATS", 2)
    made = [await api.ask("seats", {"who": ["ada"]}) for _ in range(3)]
    assert "limit of 2 players" in made[2]["message"]
    await api.ask("revoke", {"id": made[0]["id"]})
    assert "key" in await api.ask("seats", {"who": ["ada"]})


async def test_a_key_that_revokes_itself_is_not_handed_the_others(api):
    own = (await api.ask("keys"))["keys"][0]
    assert (own["key"], await api.ask("revoke", {"id": own["id"]})) == (api.referee, {"keys": []})


async def test_a_request_that_waits_while_its_table_is_deleted_is_refused_in_words(api, host):
    service, key = api.client.app[SERVICE], host.keyring.find(api.id, api.referee)
    _, waited = await asyncio.gather(
        service.delete_table(api.id), service.with_table(key, lambda table: table.now), return_exceptions=True
    )
    assert waited.code == "bad_key"
