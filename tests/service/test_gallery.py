"""What the start form's gallery is sent."""

import pytest

from pursuit.library.shelf import PRESETS, built_in
from pursuit.registry import RULESETS
from tests.places import TOWN
from tests.scripts import runner

READY = {one["name"]: one for one in built_in(PRESETS).values()}
GHOULS = [runner(f"g{n}", name="Ghoul", silhouette="fiend") for n in range(3)]
OWN = {
    "Printed": {
        "ruleset": "obstacles",
        "options": {"places": [{"id": "a", "name": "A", "ways": [{"id": "b", "name": "B"}]}]},
    },
    "Fight": {"ruleset": "slots", "options": {}},
    "Town": {"ruleset": "route", "options": {"places": TOWN, "deck": "marsh (hazard table)"}},
}


async def posters(api):
    return {one["name"]: one for one in (await api.ask("draft", {}))["gallery"]}


@pytest.mark.parametrize("name", [*READY, *OWN])
async def test_a_poster_is_the_picture_that_the_chase_opens_with(api, name):
    preset = READY.get(name) or {"name": name, "pursuers": GHOULS} | OWN[name]
    await api.ask("preset-put", {"preset": preset})
    poster = (await posters(api))[name]
    setup = {"preset": name, RULESETS[preset["ruleset"]].rules.side: [runner("ada")]}
    scene = (await api.send({"action": "start", "setup": setup}))["view"]["cards"][-1]["scene"]
    [lane] = scene["lanes"]
    side = (lane["quarry"] if scene["hunt"] else lane["chaser"]) or {"silhouette": None, "count": 0}
    drawn = {"terrain": scene["terrain"], "hunt": scene["hunt"]} | {key: side[key] for key in ("silhouette", "count")}
    assert {key: poster[key] for key in drawn} == drawn
    assert (poster["own"], bool(poster["pitch"])) == (name in OWN, True)


async def test_a_poster_gives_the_kind_and_the_length_in_plain_words(api):
    facts = {name: (one["kind"], one["length"], one["game"]) for name, one in (await posters(api)).items()}
    assert facts["The Magpie"] == ("The party gives chase", "9 places", "")
    assert facts["The Race to the Bell Tower"] == ("A race", "6 obstacles", "Pathfinder 2e")
    assert facts["The king's letter"] == ("The party gives chase", "Open-ended", "Fifth edition")
    assert facts["Bog horror"] == ("The party flees", "1,200 m", "")


async def test_your_own_come_first_and_their_pitch_gives_no_ambush_away(api):
    foes = [*GHOULS, runner("lich", waits_at=TOWN[1]["id"])]
    await api.ask("preset-put", {"preset": {"name": "Zed", "pursuers": foes} | OWN["Town"]})
    first = next(iter((await posters(api)).values()))
    assert (first["name"], first["pitch"]) == ("Zed", "Ghoul ×3")


async def test_a_pitch_outlasts_saving_over_its_chase_and_travels_in_its_file(api):
    magpie = READY["The Magpie"]
    await api.ask(
        "preset-save", {"name": "The Magpie", "setup": magpie | {"options": magpie["options"] | {"tricks": 0}}}
    )
    assert (await posters(api))["The Magpie"]["pitch"] == magpie["pitch"]
    assert magpie["pitch"] in (await api.ask("preset-export", {"name": "The Magpie"}))["file"]["text"]


async def test_a_chase_from_the_gallery_does_not_change_the_rules_for_improvising(api):
    await api.send({"action": "start", "setup": {"ruleset": "paces", "runners": [runner("ada")], "pursuers": GHOULS}})
    await api.send({"action": "end"})
    await api.send({"action": "start", "setup": {"preset": "Minotaur's maze", "runners": [runner("ada")]}})
    await api.send({"action": "end"})
    draft = await api.ask("draft", {})
    assert draft["rules_by_side"] == {"runners": "paces", "pursuers": "hunt"}
    assert draft["grounds"]["route"]["option"] == "deck"
    assert {"value": "river", "label": "River", "terrain": "river"} in draft["grounds"]["route"]["choices"]
    assert draft["grounds"]["slots"]["option"] == "scenery"
