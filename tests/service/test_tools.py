"""Typed dice, presets, panels and recaps."""

import re

import pytest
from markdown_it import MarkdownIt

from pursuit.library.shelf import PRESETS, built_in
from pursuit.registry import RULESETS
from pursuit.tables.host import Host
from pursuit.views.narration import narrate
from tests.scripts import do, runner, setup


async def test_typed_dice_are_marked_and_limited_to_the_players_own_run(api, host):
    await api.start(runner("ada", speed=120), "ben")
    key, overlay = await api.seat("ada"), await api.join(api.overlay)
    await api.ask("settings", {"typed_dice": True})
    update = await overlay.next()
    assert (update["seq"], update["view"]["cards"][0]["rows"][0]["inputs"][0]["path"]) == (1, ["dice", "run:ada"])
    for dice in ({"run:ben": 20}, {"stealth:ada": 1}, {"run:ada": [20, 20]}):
        assert (await api.send(do("run", "ada", dice), key))["code"] == "forbidden"
    pace = (await api.send(do("run", "ada", 14), key))["events"][1]
    assert (pace["typed"], pace["text"][:20]) == (True, "(Typed) 14 + 3 = 17.")
    assert Host(host.db).table(host.keyring.find(api.id, key)).now.settings["typed_dice"]


async def test_a_typed_die_is_marked_on_a_plug_ins_event_that_has_no_words(api, monkeypatch):
    def narrate_without_words(*arguments):
        return [{name: value for name, value in each.items() if name != "text"} for each in narrate(*arguments)]

    await api.start()
    await api.ask("settings", {"typed_dice": True})
    monkeypatch.setattr("pursuit.tables.play.narrate", narrate_without_words)
    pace = (await api.send(do("run", "ada", 14), await api.seat("ada")))["events"][1]
    assert (pace["typed"], "text" in pace) == (True, False)


@pytest.mark.parametrize("name", built_in(PRESETS))
async def test_every_built_in_preset_starts(api, name):
    side = RULESETS[built_in(PRESETS)[name]["ruleset"]].rules.side
    answer = await api.send(do("start", setup={"preset": name.upper(), side: [runner("ada")]}))
    assert answer["view"]["chase"]["ruleset"] == built_in(PRESETS)[name]["ruleset"]


async def test_a_saved_preset_starts_a_chase_and_dresses_next_weeks_token(api):
    wolf = {"id": "w", "name": "Wolf", "speed": 150, "ref": "Scene.old.Token.w"}
    await api.ask("preset-save", {"name": "The Wolf", "setup": setup(pursuers=[wolf], gap=2, naturals=True)})
    start = {"preset": "the wolf", "options": {"gap": 1}, "runners": [runner("ada")]}
    chase = (await api.send(do("start", setup=start)))["view"]["chase"]
    assert (chase["pursuers"][0]["name"], chase["pursuers"][0]["ref"], chase["runners"][0]["gap"]) == ("Wolf", None, 1)

    token = {"id": "t", "ref": "Scene.new.Token.t", "name": "Fang", "targeted": True}
    (pursuer,) = (await api.ask("draft", {"tokens": [token]}))["presets"][-1]["pursuers"]
    assert (pursuer["name"], pursuer["speed"], pursuer["ref"]) == ("Fang", 150, "Scene.new.Token.t")

    await api.ask("preset-remove", {"name": "THE WOLF"})
    assert (await api.ask("preset-remove", {"name": "The Wolf"}))["status"] == 404
    assert "built in" in (await api.ask("preset-remove", {"name": "Tireless automaton"}))["message"]


@pytest.mark.parametrize("bad", [setup(gap=9), setup(hazards="moon"), {}])
async def test_a_bad_preset_is_not_saved(api, bad):
    assert (await api.ask("preset-save", {"name": "Bad", "setup": bad}))["status"] in (400, 404)
    assert len((await api.ask("draft", {}))["presets"]) == len(built_in(PRESETS))


async def test_the_draft_says_who_is_still_winded(api):
    await api.start(runner("ada", constitution=14, stamina=5))
    draft = await api.ask("draft", {"party": [{"id": "ada", "ref": "Actor.ada", "name": "Ada"}]})
    assert draft["conditions"] == {"ada": {"winded": "Stamina 5/14", "stamina": 5}}
    assert draft["setup"]["runners"][0]["constitution"] == 14


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_every_tool_opens_and_its_forms_can_be_sent_as_drawn(api, ruleset):
    await api.start("ada", "ben", ruleset=ruleset, **({"gap": 100} if ruleset == "rolloff" else {}))
    tools = (await api.ask())["view"]["desk"]["tools"]
    panels = {tool["body"]["name"]: await api.ask(tool["operation"], tool["body"]) for tool in tools[:-1]}
    for button in panels["set"]["buttons"][:3]:
        changes = {each["path"][1]: each["value"] for each in button["inputs"] if each["path"][0] == "changes"}
        changes = {name: value for name, value in changes.items() if (name, value) != ("hp", None)}
        assert "seq" in await api.send(button["command"] | {"changes": changes})
    join = panels["join"]["buttons"][0]["command"]
    assert len((await api.send(join | {"runner": join["runner"] | {"name": "Cy"}}))["view"]["chase"]["runners"]) == 3


async def test_a_recap_keeps_the_secrets_unless_asked_and_tells_only_what_stands(api):
    first = (await api.start(gap=4))["view"]["chase"]["id"]
    for step in [
        do("run", "ada", 20),
        do("undo"),
        do("hide", "ada", {"stealth:ada": 5}),
        do("stay", "ada", {"search:ada": 4}),
    ]:
        await api.send(step)
    await api.start("ben")
    assert (await api.ask("recap", {}))["title"] == "Ben, chased by It"
    text = (await api.ask("recap", {"chase": first}))["file"]["text"]
    assert re.sub(r"on \d+ \w+ \d+ at [\d:]+", "then", text) == (
        "# Ada, chased by It\n\n## The chase\n\n- Played then (Paces: a slasher chase).\n\n"
        "## Round 1\n\n- It is 4 paces, about 120 feet, behind. Run!\n- Ada dives for cover, and hopes.\n\n"
        "## Round 2\n\n- Ada keeps very still.\n- It searches, and passes by. Ada has escaped!\n\n"
        "## How it ended\n\n- The chase is over. Ada escaped.\n\n"
        "## For the character sheets\n\n- Ada: Escaped · Stamina 10 of 10 · 6 hp\n"
    )
    revealed = (await api.ask("recap", {"chase": first, "secrets": True}))["file"]["text"]
    assert "- Secret: Search 4, needing 3 or less: Ada escapes by luck." in revealed


@pytest.mark.parametrize("name", ["<b>[x](http://a.example)</b> *y* `z` &amp;", "1. one\n# two", "- - -", "+ a_b_"])
async def test_names_stay_text_in_a_markdown_recap(api, name):
    await api.start(runner("ada", name=name))
    tokens = MarkdownIt().parse((await api.ask("recap", {}))["file"]["text"])
    inline = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for children in inline for child in children} == {"text"}
    assert "".join(child.content for child in inline[-1]).startswith(" ".join(name.split()) + ": 3 paces")
