import asyncio

import pytest

from pursuit.client import Refused, connect
from tests.scripts import do, setup
from tests.service.api import Api

FIVE = ["ada", "ben", "cy", "di", "ed"]


async def test_a_command_is_acknowledged_and_everyone_hears_of_it(api):
    await api.start("ada", "ben")
    player, overlay = await api.join(await api.seat("ada")), await api.join(api.overlay)
    assert (player.first["seq"], player.first["events"]) == (1, [])
    await player.send(type="command", id="go", action="run", who="ada")
    update = await player.next()
    assert await player.next() == {"type": "ack", "id": "go", "seq": 2}
    assert await overlay.next() == update


async def test_scenario_4_five_players_click_at_once_and_one_of_them_twice(api):
    card = (await api.start(*FIVE))["view"]["cards"][-1]
    sockets = [await api.join(await api.seat(who)) for who in FIVE]
    clicks = [(socket, row["buttons"][0]["command"], "a") for socket, row in zip(sockets, card["rows"], strict=True)]
    clicks.append((*clicks[2][:2], "b"))
    await asyncio.gather(*(socket.send(type="command", id=name, **command) for socket, command, name in clicks))
    replies = [(await socket.next("ack", "refused"))["type"] for socket, *_ in clicks]
    assert sorted(replies) == ["ack"] * 5 + ["refused"]
    table = await api.ask()
    assert (table["seq"], table["view"]["chase"]["round"]) == (6, 2)
    assert [runner["stamina"] for runner in table["view"]["chase"]["runners"]] == [9] * 5


async def test_scenario_6_a_passed_and_a_failed_stealth_send_the_same_bytes(api, rigged):
    heard = []
    for stealth in (1, 6):
        async with Api(api.client, api.host_key) as table:
            await table.start("ada", hazards="forest", dice={"countdown:ada": [stealth]})
            key = await table.seat("ada")
            sockets = [await table.join(key), await table.join(table.overlay)]
            rigged.update({"stealth:ada": [stealth], "search:ada": [6 if stealth == 6 else 1]})
            answers = [await table.send(do(action, "ada"), key) for action in ("hide", "hide", "stay")]
            sockets.append(await table.join(key, since=0))
            await asyncio.gather(*(socket.drain() for socket in sockets))
            view = (await table.ask(key=key))["view"]
            assert view["chase"]["runners"][0]["status"] == "escaped"
            everything = str([answers, view, [socket.transcript for socket in sockets]])
            for random_id in (view["chase"]["id"], *(card["id"] for card in view["cards"])):
                everything = everything.replace(random_id, "")
            heard.append(everything)
    assert heard[0] == heard[1]


async def test_since_brings_exactly_what_was_missed(api):
    await api.start("ada", "ben")
    missed = [await api.send(do("run", "ada")), await api.send(do("hide", "ben"))]
    resumed = (await api.join(since=1)).first
    assert resumed["events"] == missed[0]["events"] + missed[1]["events"]
    assert resumed["view"] == missed[1]["view"]
    assert (await api.join(since=3)).first["events"] == (await api.join(since=99)).first["events"] == []


async def test_one_foundry_tab_leads_and_hands_over_when_it_goes(api):
    first, second = await api.join(foundry_tab="a"), await api.join(foundry_tab="b")
    await api.start()
    await api.send(do("hide", "ada"))
    await first.next()
    led = await first.next()
    assert led["public"]["view"] == (await api.ask(key=api.overlay))["view"]
    assert [event["type"] for event in led["public"]["events"]] == ["hide", "round"]
    assert not any("public" in update for update in (second.first, await second.next(), await second.next()))
    await first.connection.close()
    assert (await second.next())["public"]["seq"] == 2


async def test_a_tab_that_reconnects_takes_over_from_its_own_dead_socket(api):
    stale = await api.join(foundry_tab="a")
    assert "public" in (await api.join(foundry_tab="a")).first
    assert await stale.close_code() == 1000


async def test_a_player_cannot_lead(api):
    assert (await api.join(await api.seat("ada"), foundry_tab="a")).first["error"]["code"] == "forbidden"


async def test_a_leader_that_stops_answering_heartbeats_is_replaced(api, monkeypatch):
    with monkeypatch.context() as quick:
        quick.setattr("pursuit.web.sockets.HEARTBEAT_SECONDS", 0.4)
        asleep = await api.join(foundry_tab="a")
    awake = await api.join(foundry_tab="b")
    asleep.connection.transport.pause_reading()
    assert "public" in await awake.next()
    asleep.connection.transport.abort()


@pytest.mark.parametrize(
    "junk", ["{", "[]", b"\xff", '{"type": "dance"}', '{"type": "call", "id": "1", "operation": "x"}']
)
async def test_junk_is_refused_and_the_socket_stays_open(api, junk):
    socket = await api.join()
    await socket.connection.send(junk)
    assert (await socket.next())["type"] == "refused"
    await socket.drain()


async def test_a_burst_gets_every_reply(api):
    socket = await api.join()
    for _ in range(600):
        await socket.send(type="ping")
    assert [(await socket.next())["type"] for _ in range(600)] == ["pong"] * 600


async def test_a_socket_that_never_says_hello_is_closed(api, monkeypatch):
    monkeypatch.setattr("pursuit.web.sockets.HELLO_SECONDS", 0.05)
    socket = await api.dial()
    assert ((await socket.next())["type"], await socket.close_code()) == ("refused", 1008)


async def test_a_message_past_the_limit_closes_the_socket(api):
    socket = await api.join()
    await socket.connection.send(" " * 1_000_001)
    assert await socket.close_code() == 1009


async def test_the_python_client(api):
    address = str(api.client.make_url("/"))
    async with connect(address, api.id, api.referee) as table:
        assert await table.send("start", setup=setup()) == 1
        assert table.view["chase"]["round"] == 1
        with pytest.raises(Refused, match="Nothing is holding Ada"):
            await table.send("struggle", who="ada")
        updates = aiter(table)
        assert [(await anext(updates))["seq"] for _ in range(2)] == [0, 1]
    with pytest.raises(Refused, match="does not open this table"):
        await connect(address, api.id, "guess").__aenter__()
