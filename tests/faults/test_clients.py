"""Clients that misbehave, and tables that grow."""

import asyncio
import gc
import socket
import tracemalloc

from pursuit.service import peers
from pursuit.tables.host import Host
from pursuit.tables.table import Table
from pursuit.web import sockets
from pursuit.web.state import SERVICE, UNAUTHENTICATED
from tests.cli.program import HOLD
from tests.scripts import do, runner, setup
from tests.service.api import Api


async def test_a_client_that_stops_reading_is_dropped_and_the_others_miss_nothing(api, host):
    await api.start("ada", *(runner(f"r{n}", name="x" * 200) for n in range(20)))
    stalled, healthy = await api.join(api.overlay), await api.join()
    stalled.connection.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    stalled.connection.transport.pause_reading()
    room, key = api.client.app[SERVICE].rooms[api.id], host.keyring.find(api.id, api.referee)
    peer, queued = room.peers[0], []
    while len(room.peers) == 2 and len(queued) < 1000:
        room.table.submit(key, {"id": str(len(queued)), **do("set", "ada", changes={"hp": 5 + len(queued) % 2})})
        queued.append(peer.bytes_behind)
        assert f'"seq":{len(queued) + 1},' in (await healthy.connection.recv())[:40]
    assert [each.key.role for each in room.peers] == ["referee"]
    assert peers.MAX_BYTES_BEHIND < max(queued) < 2 * peers.MAX_BYTES_BEHIND
    stalled.connection.transport.abort()


async def test_histories_that_are_left_unread_do_not_pile_up(api, monkeypatch):
    await api.start()
    # More than the system's own buffers take.
    monkeypatch.setattr(Table, "events_since", lambda *_: [{"type": "note", "text": "x" * 20_000_000}])
    stalled = [await api.dial() for _ in range(3)]
    for each in stalled:
        each.connection.transport.pause_reading()
        api.callback(each.connection.transport.abort)
        await each.send(type="hello", key=api.overlay, since=0)
        await (await api.join()).drain()
    overlays = [peer for peer in api.client.app[SERVICE].rooms[api.id].peers if peer.key.role == "overlay"]
    assert sum(peer.bytes_buffered > 0 for peer in overlays) == 1


async def test_sockets_that_never_say_hello_neither_pile_up_nor_lock_anyone_out(api, monkeypatch):
    monkeypatch.setattr(sockets, "MAX_UNAUTHENTICATED", 10)
    seated = await api.join()
    silent = [await api.dial() for _ in range(40)]
    assert (await api.join(api.overlay)).first["type"] == "update"
    assert {await each.close_code() for each in silent[:30]} == {1006}
    assert len(api.client.app[UNAUTHENTICATED]) <= 10
    await api.start()
    assert (await seated.next())["seq"] == 1


async def test_a_flood_waits_its_turn_and_is_not_held_in_memory(api):
    await api.start()
    flooder, player = await api.join(api.overlay), await api.join()
    junk = '{"type": "dance", "padding": "' + "x" * 20_000 + '"}'

    async def flood():
        for _ in range(5000):
            await flooder.connection.send(junk)

    tracemalloc.start()
    flooding = asyncio.create_task(flood())
    try:
        await flooder.next("refused")
        for number in range(20):
            await player.send(type="command", id=str(number), **do("run", "ada", HOLD))
            assert (await player.next("ack", "refused"))["seq"] == number + 2
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert not flooding.done(), "All 100 MB were read before the player had finished."
    assert peak < 10_000_000
    flooding.cancel()
    flooder.connection.transport.abort()


async def test_a_table_with_no_socket_stays_in_memory_until_others_push_it_out(api, monkeypatch):
    monkeypatch.setattr("pursuit.service.dispatcher.MAX_IDLE_TABLES", 1)

    def held():
        return sum(isinstance(each, Table) for each in gc.get_objects())

    gc.collect()
    before = held()
    await api.start()
    assert held() == before + 1
    last = await api.join()
    async with Api(api.client, api.host_key) as other:
        await other.start()
        assert held() == before + 2
        await last.connection.close()
        await other.ask()
        assert held() == before + 1
    assert (await api.join()).first["view"] == last.first["view"]


def test_the_database_works_no_harder_late_in_a_tables_life(host):
    """Counted in SQLite's own instructions, which no clock can upset."""
    key = host.make_table("Long").referee
    table = host.table(key)
    table.submit(key, {"id": "start", **do("start", setup=setup())})

    def play(rounds):
        for _ in range(rounds):
            table.submit(key, {"id": str(table.now.seq), **do("run", "ada", HOLD)})

    def work():
        ticks = []
        host.db.connection.set_progress_handler(lambda: ticks.append(None), 1)
        play(1)
        Host(host.db).table(key).submit(key, {"id": f"undo {table.now.seq}", "action": "undo"})
        host.db.connection.set_progress_handler(None, 1)
        return len(ticks)

    play(20)
    early = work()
    table = Host(host.db, rate_limit=0).table(key)
    play(2000)
    assert 0 < work() <= early * 1.1
