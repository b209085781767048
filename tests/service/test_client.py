"""`pursuit.client`."""

import asyncio

import pytest

from pursuit import client
from pursuit.client import Refused, connect
from tests.cli.program import HOLD
from tests.scripts import setup


@pytest.fixture
async def table(api):
    async with connect(str(api.client.make_url("/")), api.id, api.referee) as connection:
        await connection.send("start", setup=setup("ada", "ben"))
        yield connection


async def abandon(sending):
    task = asyncio.create_task(sending)
    await asyncio.sleep(0)
    assert task.cancel()
    await asyncio.wait([task])


async def test_the_answer_to_a_cancelled_send_is_not_taken_for_the_next_ones(table):
    await abandon(table.send("run", who="ada", dice=HOLD))
    with pytest.raises(Refused, match="Nothing is holding Ben"):
        await table.send("struggle", who="ben")
    await abandon(table.send("struggle", who="ben"))
    assert await table.send("hide", who="ben") == 3


async def test_the_refusal_of_a_cancelled_send_does_not_end_the_updates(table, api):
    await abandon(table.send("struggle", who="ben"))
    await api.send({"action": "end"})
    updates = aiter(table)
    assert [(await anext(updates))["seq"] for _ in range(3)] == [0, 1, 2]


async def test_a_command_whose_id_cannot_be_read_is_still_refused(table):
    with pytest.raises(Refused, match="must be text"):
        await table.send("run", who="ada", id=7)


async def test_a_client_that_only_sends_keeps_the_latest_updates_and_one_that_iterates_misses_none(api, monkeypatch):
    monkeypatch.setattr(client, "_MAX_UNWATCHED", 20)
    await api.start()
    async with connect(str(api.client.make_url("/")), api.id, api.referee) as table:
        for _ in range(40):
            await table.send("run", who="ada", dice=HOLD)
        updates = aiter(table)
        assert (await anext(updates))["seq"] == 22
        for _ in range(30):
            await table.send("run", who="ada", dice=HOLD)
        assert [(await anext(updates))["seq"] for _ in range(49)] == list(range(23, 72))
