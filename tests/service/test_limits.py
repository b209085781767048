"""Each limit lets in its last, refuses the next, and is named."""

import base64

import pytest

from tests.scripts import do, runner, setup


def cast(number, side="r"):
    return [runner(f"{side}{n}") for n in range(number)]


def items(number):
    return [{"id": str(n), "name": "Coin"} for n in range(number)]


SETUPS = {
    50: lambda number: setup(*cast(number)),
    100: lambda number: setup(pursuers=cast(number, "p")),
    300: lambda number: setup(runner("ada", items=items(number)), ruleset="slots"),
    200: lambda number: setup(runner("ada", name="é" * number)),
    1000: lambda number: setup(hazards={"name": "Long", "entries": [{"name": "Root"}] * number}),
}


@pytest.mark.parametrize("limit", SETUPS)
async def test_a_setups_limits(api, limit):
    refused = await api.send(do("start", setup=SETUPS[limit](limit + 1)))
    assert (refused["code"], f"limit of {limit:,}" in refused["message"]) == ("over_limit", True)
    assert (await api.send(do("start", setup=SETUPS[limit](limit))))["seq"] == 1


async def test_joining_and_changing_cannot_get_round_them(api):
    await api.send(do("start", setup=setup(*cast(50), pursuers=cast(100, "p"))))
    changes = [{"items": items(301)}, {"name": "x" * 201}]
    late = [do("join", runner=runner("late")), do("join", pursuer=runner("late"))]
    for command in [*late, *(do("set", "r0", changes=each) for each in changes)]:
        assert (await api.send(command))["code"] == "over_limit"


async def test_a_message_of_more_than_1_mb(api):
    refused = await api.send(do("start", setup="x" * 1_000_000))
    assert (refused["status"], "1 MB a message" in refused["message"]) == (413, True)


@pytest.mark.parametrize(("size", "words"), [(5_000_000, "Added"), (5_000_001, "limit of 5 MB"), (6_000_000, "5 MB")])
async def test_a_file_of_more_than_5_mb(api, size, words):
    content = b'{"name": "Padded", "entries": [{"name": "Root"}]}'.ljust(size)
    file = {"name": "padded.json", "base64": base64.b64encode(content).decode()}
    assert words in (await api.ask("hazards-add", {"file": file}))["message"]


async def test_200_sockets_a_table(api):
    sockets = [await api.join(api.overlay) for _ in range(201)]
    assert sockets[199].first["type"] == "update"
    assert "limit of 200 open pages" in sockets[200].first["error"]["message"]
    await sockets[0].connection.close()
    assert (await api.join()).first["type"] == "update"
