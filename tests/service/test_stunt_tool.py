"""The referee's Stunt button, and its ready-made outcomes."""

import pytest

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
        ("route", 2, 2, ["Gain ground", "Hold them up", "Take one out", "Help the others", "Get away"]),
        ("paces", 2, 2, ["Gain ground", "Hold them up", "Take one out", "Help the others", "Get away"]),
        ("paces", 1, 1, ["Gain ground", "Hold them up", "Take it out", "Get away"]),
        ("hunt", 2, 1, ["Gain ground", "Hold them up", "Bring one down", "Help the others"]),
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
    boxes, command = {each["path"][1]: each for each in panel["inputs"]}, panel["buttons"][0]["command"]
    assert boxes.pop("words")["value"] == "I cast Web"
    command["stunt"]["words"] = "I cast Web"
    assert [choice["label"] for choice in boxes["skills"]["choices"]] == ["None", "Arcana +4", "Athletics −1"]
    for field, box in boxes.items():
        for choice in box["choices"][1:]:
            assert "seq" in await api.send(command | {"stunt": command["stunt"] | {field: choice["value"]}})
    assert (await api.ask("stunt", {"who": "ada"}))["inputs"][0]["value"] == "I cast Web"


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
