"""The referee's Stunt button, and its ready-made outcomes."""

import pytest

from tests.places import offer
from tests.scripts import do, runner

ADA = runner("ada", skills={"arcana": 4, "athletics": -1}, items=[{"id": "oil", "name": "Flask of oil"}])
PACK = [runner("it"), runner("other")]


def row(answer, who):
    return next(each for each in answer["view"]["cards"][-1]["rows"] if each["id"] == who)


async def start(api, ruleset, party, others):
    sides = (others, party) if ruleset == "hunt" else (party, others)
    setup = {"ruleset": ruleset, "options": {"gap": 3}, "runners": sides[0], "pursuers": sides[1]}
    return await api.send(do("start", setup=setup))


@pytest.mark.parametrize(
    ("ruleset", "party", "others", "labels"),
    [
        ("route", 2, 2, ["Gain ground", "Hold them up", "Take one out", "Help the others", "Get away", "Attack"]),
        ("paces", 2, 2, ["Gain ground", "Hold them up", "Take one out", "Help the others", "Get away"]),
        ("paces", 1, 1, ["Gain ground", "Hold them up", "Take it out", "Get away"]),
        ("hunt", 2, 1, ["Gain ground", "Hold them up", "Bring one down", "Help the others", "Foil a trick", "Attack"]),
    ],
)
async def test_two_clicks_offer_each_outcome_that_fits(api, ruleset, party, others, labels):
    (tool,) = row(await start(api, ruleset, [ADA, runner("ben")][:party], PACK[:others]), "ada")["tools"]
    panel = await api.ask(tool["operation"], tool["body"])
    assert [button["label"] for button in panel["buttons"]] == labels
    for button in panel["buttons"]:
        offered = row(await api.send(button["command"]), "ada")["buttons"]
        assert [each["label"] for each in offered if each["command"]["action"] == "attempt"] == [button["label"]]


async def test_a_players_idea_words_the_stunt_and_every_choice_is_accepted(api):
    await start(api, "route", [ADA, runner("ben")], PACK)
    await api.send(do("ask", "ada", text="I cast Web"), await api.seat("ada"))
    panel = await api.ask("stunt", {"who": "ada"})
    boxes = {each["path"][1]: each for each in panel["inputs"] if each["kind"] != "toggle"}
    command = panel["buttons"][0]["command"]
    assert boxes.pop("words")["value"] == "I cast Web"
    command["stunt"]["words"] = "I cast Web"
    assert [choice["label"] for choice in boxes["skills"]["choices"]] == ["None", "Arcana +4", "Athletics −1"]
    for field, box in boxes.items():
        for choice in box["choices"][1:]:
            assert "seq" in await api.send(command | {"stunt": command["stunt"] | {field: choice["value"]}})
    assert (await api.ask("stunt", {"who": "ada"}))["inputs"][0]["value"] == "I cast Web"


async def test_the_switches_are_shown_only_where_they_can_be_used(api):
    async def switches():
        return [
            each["label"] for each in (await api.ask("stunt", {"who": "ada"}))["inputs"] if each["kind"] == "toggle"
        ]

    await start(api, "route", [ADA, runner("ben")], PACK)
    assert await switches() == ["Free", "Everyone"]
    for step in (offer("ada", free=True), do("attempt", "ada"), do("stay", "ben")):
        await api.send(step)
    assert await switches() == []
    await api.send(do("end"))
    await start(api, "paces", [ADA, runner("ben")], PACK)
    assert await switches() == ["Everyone"]


@pytest.mark.parametrize(("fields", "warned"), [({}, True), ({"hp": 6}, False)])
async def test_attack_says_when_its_target_has_no_hit_points(api, fields, warned):
    await start(api, "route", [ADA], [runner("it", **fields)])
    (damage,) = (await api.ask("stunt", {"who": "ada"}))["buttons"][-1]["inputs"]
    assert ("no hit points" in damage["hint"]) == warned


async def test_reopening_the_tool_keeps_only_what_was_typed_even_if_that_is_a_buttons_label(api):
    await start(api, "route", [ADA], PACK)
    command = (await api.ask("stunt", {"who": "ada"}))["buttons"][0]["command"]
    for words in ("", "Get away"):
        offered = await api.send(command | {"stunt": command["stunt"] | {"words": words}})
        assert row(offered, "ada")["buttons"][0]["label"] == (words or "Gain ground")
        assert (await api.ask("stunt", {"who": "ada"}))["inputs"][0]["value"] == words


async def test_there_is_no_stunt_for_one_who_has_acted_or_under_rules_without_them(api):
    await api.start("ada", "ben")
    assert "tools" not in row(await api.send(do("run", "ada", 12)), "ada")
    assert "already rolled or acted" in (await api.ask("stunt", {"who": "ada"}))["message"]
    await api.send(do("end"))
    assert (await api.ask("stunt", {"who": "ben"}))["code"] == "no_chase"
    for ruleset in ("slots", "journey"):
        assert "tools" not in row(await api.start(ruleset=ruleset), "ada")
        assert (await api.ask("stunt", {"who": "ada"}))["code"] == "not_allowed"
        await api.send(do("end"))


async def test_the_skill_menu_begins_with_what_the_runner_is_trained_in(api):
    skills = {"athletics": 3, "strength": 3, "dexterity": 1, "stealth": 3, "wisdom save": 4, "sailing lore": 5}
    await api.start(runner("ada", skills=skills))
    (menu,) = (box for box in (await api.ask("stunt", {"who": "ada"}))["inputs"] if box["label"] == "Skill")
    assert [(each.get("group"), each["label"]) for each in menu["choices"]] == [
        (None, "None"),
        ("Ada's own skills", "Sailing lore +5"),
        ("Ada's own skills", "Stealth +3"),
        ("Abilities", "Dexterity +1"),
        ("Abilities", "Strength +3"),
        ("Saves", "Wisdom save +4"),
        ("Other skills", "Athletics +3"),
    ]
