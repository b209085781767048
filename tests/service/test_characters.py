"""What a table remembers of its characters, and what its forms and recaps say of them."""

import re
from datetime import date

from tests.scripts import do, runner, setup

ITEMS = [{"id": name.lower(), "name": name} for name in ("Idol", "Rope", "Lamp")]


async def chase(api, ada, *steps, **options):
    await api.send(do("start", setup=setup(ada, **options)))
    for step in (*steps, do("end")):
        assert "code" not in await api.send(step)
    draft = await api.ask("draft", {})
    return draft["setup"]["runners"][0], draft["conditions"].get("ada", {})


async def test_wounds_add_up_over_chases_until_someone_starts_with_other_numbers(api):
    hurt = do("set", "ada", changes={"hp": 4}), do("set", "ada", changes={"hp": 1})
    ada, condition = await chase(api, runner("ada", hp=7), hurt[0])
    assert (ada["hp"], condition["lost"]) == (4, "Still wounded: 4 of 7 hp.")
    ada, condition = await chase(api, ada, hurt[1])
    assert (ada["hp"], condition["restore"]) == (1, {"hp": 7})
    ada, condition = await chase(api, ada | {"hp": 9})
    assert (ada["hp"], condition) == (9, {})


async def test_dropped_gear_stays_dropped_through_rules_that_ignore_it(api):
    ada, _ = await chase(api, runner("ada", items=ITEMS), do("drop", "ada", items=["idol"]), ruleset="slots")
    ada, _ = await chase(api, {"id": "ada", "name": "Ada"}, ruleset="rolloff")
    ada, condition = await chase(api, ada, do("drop", "ada", items=["lamp"]), ruleset="slots")
    assert ([item["name"] for item in ada["items"]], condition["lost"]) == (["Rope"], "Left behind: Idol and Lamp.")
    assert [item["name"] for item in condition["restore"]["items"]] == ["Idol", "Rope", "Lamp"]


async def test_the_rules_last_used_are_remembered_for_tokens_too(api):
    await chase(api, runner("ada"), ruleset="slots")
    for body in ({}, {"party": [{"id": "ada", "ref": "Actor.ada", "name": "Ada"}]}):
        assert (await api.ask("draft", body))["setup"]["ruleset"] == "slots"


async def test_a_refusal_gives_the_field_at_fault_as_data(api):
    refused = await api.send(do("start", setup=setup("ada", {"id": "nameless"})))
    assert refused["field"] == {"path": ["runners", 1, "name"], "problem": "is missing"}


async def test_recaps_have_a_date_their_rules_their_own_file_names_and_damage_from_being_gassed(api):
    recaps, before = [], date.today()
    for _ in range(2):
        await chase(api, runner("ada", stamina=0), do("run", "ada", {"run:ada": 12, "save:ada": 1}), gap=4)
        recaps.append((await api.ask("recap", {}))["file"])
    assert recaps[0]["name"] != recaps[1]["name"]
    assert recaps[0]["name"].startswith((f"recap-{before}", f"recap-{date.today()}"))
    assert re.search(r"Played on \d+ \w+ \d{4} at \d\d:\d\d \(Paces", recaps[0]["text"])
    assert "Ada is gassed. Save 1, needing 14: 1 damage." in recaps[0]["text"]


async def test_a_pack_joins_in_one_step_and_only_against_the_players(api):
    await api.start()
    rat = {"id": "rat", "name": "Rat"}
    chase = (await api.send(do("join", pursuer=rat, count=3)))["view"]["chase"]
    assert [one["id"] for one in chase["pursuers"]] == ["it", "rat", "rat#2", "rat#3"]
    assert (await api.send(do("join", runner=rat | {"id": "pet"}, count=2)))["code"] == "invalid"
    assert (await api.send(do("join", pursuer=rat | {"id": "more"}, count=100)))["code"] == "over_limit"
