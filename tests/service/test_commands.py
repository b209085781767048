import pytest

from pursuit.tables.host import Host
from pursuit.web.app import make_app
from tests.scripts import do, runner, setup
from tests.service.api import Api, bearer

RELAYED = {"as": {"user": "pat", "who": ["ada"]}}


async def test_each_accepted_command_raises_seq_by_one(api):
    assert (await api.ask())["seq"] == 0
    assert (await api.ask())["view"]["chase"] is None
    assert (await api.send(do("run", "ada")))["code"] == "no_chase"
    assert (await api.start())["seq"] == 1
    assert (await api.start())["code"] == "chase_running"
    assert (await api.send(do("end")))["seq"] == 2
    assert (await api.start())["seq"] == 3


async def test_a_repeated_id_gets_the_first_answer_even_after_play_has_moved_on(api):
    await api.start()
    first = await api.send(do("run", "ada", 12, id="once"))
    await api.send(do("run", "ada", 18))
    assert await api.send(do("run", "ada", 12, id="once")) == first
    assert (await api.send(do("sprint", "ada", 12, id="once")))["code"] == "id_reused"
    assert (await api.ask())["seq"] == 3


async def test_ids_are_counted_for_each_key_and_each_relayed_user(api):
    await api.start("ada", "ben", "cy", "di")
    answers = [
        await api.send(do("stay", "ada", id="1") | RELAYED),
        await api.send(do("stay", "ben", id="1") | {"as": {"user": "sam", "who": ["ben"]}}),
        await api.send(do("stay", "cy", id="1"), await api.seat("cy")),
        await api.send(do("stay", "di", id="1")),
    ]
    assert [answer["seq"] for answer in answers] == [2, 3, 4, 5]


@pytest.mark.parametrize("relayed", [False, True])
@pytest.mark.parametrize(
    "command",
    [do("run", "ben"), do("run", "ada", 20), do("advance"), do("halt"), do("end"), do("start", setup=setup())],
    ids=["another's runner", "own dice", "advance", "halt", "end", "start"],
)
async def test_what_a_player_may_not_do(api, command, relayed):
    await api.start("ada", "ben")
    refused = await (api.send(command | RELAYED) if relayed else api.send(command, await api.seat("ada")))
    assert (refused["status"], refused["code"], (await api.ask())["seq"]) == (403, "forbidden", 1)


async def test_a_relayed_player_gets_a_players_answer(api):
    await api.start("ada", "ben")
    answer = await api.send(do("hide", "ada") | RELAYED)
    assert answer["view"] == (await api.ask(key=api.overlay))["view"]
    assert [event["type"] for event in answer["events"]] == ["hide"]


async def test_only_the_referee_relays_and_the_overlay_only_reads(api):
    await api.start("ada", "ben")
    assert (await api.send(do("run", "ada") | RELAYED, await api.seat("ben")))["status"] == 403
    assert (await api.send(do("run", "ada"), api.overlay))["status"] == 403


async def test_a_button_from_a_moment_that_has_passed_is_refused(api):
    card = (await api.start())["view"]["cards"][-1]
    run, advance = card["rows"][0]["buttons"][0]["command"], card["buttons"][0]["command"]
    await api.send(do("run", "ada", 12))
    assert (await api.send(run))[
        "message"
    ] == "That button was for round 1, and it is now round 2. Use the newest card."
    assert (await api.send(advance))["code"] == "stale"
    await api.send(do("end"))
    await api.start()
    assert "earlier chase" in (await api.send(run))["message"]
    assert (await api.ask())["seq"] == 4


@pytest.mark.parametrize(
    ("start", "words"),
    [
        (setup(runner("ada", speed="fast")), "Ada: Speed must be a whole number from 0 to 1,000"),
        (setup(runner("ada", hp=True)), "HP must be a whole number"),
        (setup(runner("ada", hp=2.5)), "HP must be a whole number"),
        (setup(runner("ada", luck=1)), "luck is not a known field"),
        (setup(runner("ada", stamina=11)), "more than their constitution, 10"),
        (setup(runner("ada", name=" ")), "Row 1: Name cannot be blank"),
        (setup(runner("ada", name="\x1b[2J")), "cannot be shown"),
        (setup(runner("ada", name="x" * 201)), "limit of 200 characters"),
        (setup(runner("pursuer")), "id cannot be 'pursuer'"),
        (setup("ada", "ada"), "Ada cannot be in one chase twice"),
        (setup("ada", runner("ada", name="Ben")), "2 participants have the id 'ada'"),
        (setup(runner("ada", items=[{"id": "x", "name": "X"}] * 2)), "2 items have the id 'x'"),
        (setup(*(f"r{n}" for n in range(51))), "runners is past the limit of 50"),
        (setup(pursuers=[]), "someone on each side"),
        (setup(gap=7), "gap must be a whole number from 1 to 6"),
        (setup(fog=True), "options > fog is not a known field"),
        (setup(hazards="moon"), "no hazard table named 'moon'"),
        (setup(hazards=3), "Hazards must be a hazard table"),
        (setup(hazards={"name": "t", "entries": [{"name": "Pit", "damage": "lots"}]}), "Pit: Damage must be"),
        (setup(hazards={"name": "t", "entries": [{"name": "Pit"}] * 1001}), "limit of 1,000"),
        (setup(ruleset="tag"), "ruleset must be one of"),
        (setup() | {"options": []}, "options must be a JSON object"),
        (setup(dice={"distance": [7]}), "A d6 has no 7"),
        (setup(dice={"distance": 3}), "a list of faces"),
        ([], "setup must be a JSON object"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_setup_is_named_and_changes_nothing(api, start, words):
    refused = await api.send(do("start", setup=start))
    assert refused["status"] == (404 if "no hazard table" in words else 400)
    assert words in refused["message"]
    assert (await api.ask())["seq"] == 0


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 400),
        (b"\xff\xfe", 400),
        (b"[]", 400),
        (b"null", 400),
        (b'{"action": "halt"}', 400),
        (b'{"id": "1", "action": ["run"]}', 400),
        (b'{"id": "\\ud800", "action": "halt"}', 400),
        (b'{"id": "1", "action": "run"}', 400),
        (b'{"id": "1", "action": "run", "who": "zed"}', 400),
        (b'{"id": "1", "action": "halt", "expect_seq": 1' + b"0" * 30 + b"}", 400),
        (b"[" * 100_000, 400),
        (b" " * 1_000_001, 413),
    ],
    ids=lambda value: str(value)[:40],
)
async def test_a_bad_body_gets_a_4xx_and_changes_nothing(api, body, status):
    await api.start()
    reply = await api.client.post(f"{api.path}/commands", data=body, headers=bearer(api.referee))
    assert (reply.status, (await reply.json())["error"].keys() - {"field"}) == (status, {"code", "message"})
    assert (await api.ask())["seq"] == 1


async def test_a_flood_is_slowed_for_its_sender_alone(aiohttp_client, host, monkeypatch):
    monkeypatch.setattr("pursuit.tables.throttle.monotonic", lambda: 1000.0)
    async with Api(await aiohttp_client(make_app(Host(host.db))), host.key) as api:
        await api.start("ada", "ben")
        codes = [(await api.send(do("run", "ben") | RELAYED))["code"] for _ in range(31)]
        assert codes == ["forbidden"] * 30 + ["too_fast"]
        assert (await api.send(do("run", "ben") | {"as": {"user": "sam", "who": ["ben"]}}))["seq"] == 2
        monkeypatch.setattr("pursuit.tables.throttle.monotonic", lambda: 1000.1)
        assert (await api.send(do("run", "ada") | RELAYED))["seq"] == 3
