"""Exhaustion from `dash`, as a table remembers it."""

from contextlib import closing

import pytest

from pursuit.engine.stamina import Rise
from pursuit.storage.data_folder import open_folder
from pursuit.tables.host import Host
from pursuit.tables.keys import Role
from tests.cli.program import command
from tests.rules.test_dash import dash, one, rule
from tests.scripts import do, runner, setup

FLAG = rule("ada", dashes=0), do("dash", "ada", {"save:ada": 1})
NOTE = "Until they rest: Ada (exhaustion +1)."


async def chase(api, *steps, **numbers):
    """Returns the exhaustion with which Ada started."""
    started = await api.send(do("start", setup=dash(one("ada", **numbers), "ben", gap=150)))
    for step in (*steps, do("end")):
        assert "code" not in await api.send(step)
    return started["view"]["chase"]["runners"][0]["exhaustion"]


async def notes(api):
    return (await api.ask())["view"]["desk"]["notes"]


@pytest.mark.parametrize(("sheet", "level"), [(0, 2), (1, 3), (2, 3), (3, 3), (4, 4)])
def test_a_rise_is_added_to_a_sheet_unless_the_sheet_has_it(sheet, level):
    assert Rise(1, 3).over(sheet) == level


async def test_it_adds_up_from_chase_to_chase_until_any_rest(api):
    assert await chase(api, *FLAG, exhaustion=1) == 1
    draft = await api.ask("draft", {})
    assert (await notes(api), draft["setup"]["runners"][0]["exhaustion"]) == ([NOTE], 1)
    assert draft["conditions"]["ada"]["lasting"]["exhaustion"] == (
        "Until they rest, they start at exhaustion 2, unless their own number is higher. "
        "If that is less than 1, they start that much lower."
    )
    assert await chase(api, exhaustion=1) == 2
    assert await chase(api, *FLAG, exhaustion=1) == 2
    assert await notes(api) == ["Until they rest: Ada (exhaustion +2)."]
    rested = await api.send(do("rest"))
    assert [event["text"] for event in rested["events"]] == ["Ada rests, and is rid of the exhaustion from running."]
    assert (await notes(api), await chase(api, exhaustion=1)) == ([], 1)


@pytest.mark.parametrize(
    ("steps", "level"),
    [
        ([rule("ada", exhaustion=1)], 0),
        ([rule("ada", exhaustion=2), *FLAG], 1),
        ([*FLAG, rule("ada", exhaustion=3)], 1),
        ([*FLAG, rule("ada", exhaustion=3), rule("ada", exhaustion=1)], 1),
        ([*FLAG, rule("ada", exhaustion=2), do("dash", "ben"), *FLAG], 2),
        ([*FLAG, rule("ada", exhaustion=0)], 0),
    ],
)
async def test_only_what_the_rules_gave_is_remembered_less_what_a_ruling_took_off(api, steps, level):
    await chase(api, *steps)
    assert await chase(api) == level


async def test_a_level_that_the_player_marks_on_their_sheet_is_counted_once(api):
    await chase(api, *FLAG)
    assert await chase(api, *FLAG, exhaustion=1) == 1
    assert [await chase(api, exhaustion=marked) for marked in (1, 2)] == [2, 2]


async def test_it_goes_and_comes_back_with_an_undo_and_outlasts_a_restart_and_an_export(api, host, tmp_path):
    await chase(api, *FLAG)
    await api.send(do("sleep"))
    await api.send(do("undo"))
    assert await notes(api) == [NOTE]
    for words in (("export", tmp_path / "friday.pursuit"), ("import", tmp_path / "friday.pursuit")):
        assert command(*words, "--data", tmp_path / "data").exit_code == 0
    with closing(open_folder(tmp_path / "data")) as db:
        tables = [Host(db).table(host.keyring.first(each, Role.REFEREE)) for each in host.names()]
        assert [table.now.state.winded["ada"].lasting for table in tables] == [{"exhaustion": Rise(0, 1)}] * 2
    for _ in range(2):
        await api.send(do("undo"))
    await api.send(do("end"))
    assert await notes(api) == []


async def test_a_latecomer_brings_it_and_does_not_keep_it_past_a_rest(api):
    await chase(api, *FLAG)
    await api.send(do("start", setup=dash("ben")))
    joined = await api.send(do("join", runner=one("ada")))
    assert joined["view"]["chase"]["runners"][1]["exhaustion"] == 1
    for action in ("end", "rest"):
        await api.send(do(action))
    draft = await api.ask("draft", {})
    assert [each.get("exhaustion", 0) for each in draft["setup"]["runners"]] == [0, 0]


async def test_it_and_stamina_leave_each_other_alone(api):
    await chase(api, *FLAG)
    started = await api.send(do("start", setup=setup(runner("ada", constitution=14))))
    assert started["view"]["chase"]["runners"][0]["stamina"] == 14
    for step in (rule("ada", stamina=5), do("end")):
        await api.send(step)
    assert await chase(api, constitution=14) == 1
    assert await notes(api) == ["Still winded: Ada (stamina 5 of 14).", NOTE]


async def test_a_rest_on_a_journey_ends_it(api):
    await chase(api, *FLAG)
    for step in (do("start", setup=setup(ruleset="journey")), do("rest", dice={"encounter": 6}), do("end")):
        assert "code" not in await api.send(step)
    assert await chase(api) == 0


async def test_a_player_may_type_the_roll_for_a_dash_that_is_not_free_and_no_die_but_their_own(api):
    await api.ask("settings", {"typed_dice": True})
    await api.send(do("start", setup=dash("ada", "ben")))
    key = await api.seat("ada")
    assert (await api.send(do("dash", "ada", {"save:ada": 3}), key))["code"] == "forbidden"
    await api.send(rule("ada", dashes=0))
    for dice in ({"save:ada": [3, 20]}, {"save:spy": 1}, {"stealth:ada": 20}):
        assert (await api.send(do("dash", "ada", dice), key))["code"] == "forbidden"
    told = [event.get("text") for event in (await api.send(do("dash", "ada", {"save:ada": 3}), key))["events"]]
    assert told[-1] == "(Typed) An extra Dash. Constitution: rolled 3, needing 10. Ada is flagging: exhaustion 1."


async def test_only_the_roll_that_was_typed_is_marked_even_after_a_correction(api):
    await api.ask("settings", {"typed_dice": True})
    await api.send(do("start", setup=dash(one("ada", cunning=True), "ben")))
    await api.send(rule("ada", dashes=0))
    dashed = await api.send(do("dash", "ada", {"save:ada": 17}, count=2), await api.seat("ada"))
    amended = await api.send(do("amend", step=dashed["events"][0]["seq"], dice={"save:ada": [17, 12]}))
    for reply in (dashed, amended):
        saves = [event for event in reply["view"]["cards"][-1]["story"] if "rolls" in event]
        assert [event["text"].startswith("(Typed)") for event in saves] == [True, False]
