"""A hazard table under Where, in a route or a hunt."""

import json
from base64 import b64encode

import pytest

from pursuit.kit.places.hazard_decks import HazardDeckSchema
from pursuit.library.shelf import DECKS, HAZARDS, PRESETS
from tests.places import DECK, hunt, notes, route
from tests.scripts import Played, do, play

BARREL = {"name": "Barrel", "text": "It rolls at you.", "dc": 11, "paces": -1, "stamina": -2, "damage": "1d6"}
FUMES = {"name": "The air turns…", "text": "The air turns green. DC 13 Constitution.", "dc": 13, "paces": -7}
CELLAR = {"name": "Cellar", "scenery": "dungeon", "entries": [{"name": "Drip", "paces": -1}, BARREL, FUMES]}
QUIET = {"name": "Quiet", "entries": [{"name": "Drip", "paces": -1}]}
FOES = [{"id": "it", "name": "It"}]


def drawing(deck, draw=1, rules=route):
    return rules(places=[], deck=deck) | {"dice": {"draw": [draw]}}


def part(answer):
    return answer["view"]["cards"][-1]["track"]["parts"][0]


@pytest.mark.parametrize("rules", [route, hunt])
def test_a_row_with_a_check_is_a_place_whose_price_comes_on_top_of_the_usual_loss(rules):
    played = play(drawing(CELLAR, rules=rules))
    assert (part(played.answers[-1])["text"], played.card["track"]["terrain"]) == ("It rolls at you.", "dungeon")
    plain, bold, slow = list(notes(played).values())[:3]
    assert plain.endswith("+1 pace, or −3, 1d6 damage and −2 stamina.")
    assert bold.endswith("+3 paces, or −3, 1d6 damage and −2 stamina.")
    assert slow == "No roll. −1 pace."


def test_a_failure_costs_what_the_row_says():
    steps = do("take", "ada", 10, way="through"), do("accept", "ada", {"damage:ada": 2})
    ada = play(route("ada", "ben", places=[], deck=CELLAR, gap=5) | {"dice": {"draw": [1]}}, *steps)["ada"]
    before = play(route())["ada"]
    assert (ada["gap"], before["hp"] - ada["hp"], before["stamina"] - ada["stamina"]) == (2, 2, 3)


def test_a_row_keeps_the_ability_that_it_names_and_its_opening_is_said_once():
    shown = part(play(drawing(CELLAR, 2)).answers[-1])
    assert shown["text"] == "…green. DC 13 Constitution."
    assert shown["ways"][0]["note"] == "Constitution 13 · +1 or −7 paces"


@pytest.mark.parametrize(
    ("skills", "added"),
    [
        (["farming lore"], ("farming lore",)),
        (["stealth", "wisdom save"], ("stealth", "wisdom save", "dexterity", "wisdom")),
    ],
)
def test_a_rows_own_skills_come_before_its_words(skills, added):
    deck = HazardDeckSchema().load(CELLAR | {"entries": [FUMES | {"skills": skills}]})
    assert deck.places[0].ways[0].skills == added


def test_a_table_with_no_check_is_refused():
    with pytest.raises(Exception, match="'Quiet' has no row with a check, and only those become places"):
        Played(drawing(QUIET))


async def test_a_deck_wins_a_shared_name_and_the_form_tells_the_two_apart(api, host):
    library = host.library(api.id)
    for table in (CELLAR, QUIET):
        library.put(HAZARDS, table)

    async def first_place(deck):
        name = part(await api.send(do("start", setup=drawing(deck))))["name"]
        await api.send(do("end"))
        return name

    assert await first_place("cellar") == "Barrel"
    library.put(DECKS, DECK | {"name": "Cellar"})
    assert [await first_place(name) for name in ("cellar", "Cellar (hazard table)")] == ["Lane1", "Barrel"]
    for form in (await api.ask("draft", {}))["rulesets"][:2]:
        offered = [choice["value"] for choice in form["options"][0]["choices"]]
        assert [name for name in offered if name[0].isupper()] == ["Cellar", "Cellar (hazard table)"]
    assert "has no row with a check" in (await api.send(do("start", setup=drawing("quiet"))))["message"]
    assert "Cellar (hazard table)" in (await api.send(do("start", setup=drawing("attic"))))["message"]


async def test_a_preset_holds_on_to_its_table_which_travels_inside_its_file(api, host):
    library = host.library(api.id)
    library.put(HAZARDS, CELLAR)
    preset = {"name": "Rats", "ruleset": "route", "options": {"deck": "Cellar (hazard table)"}, "pursuers": FOES}
    await api.ask("preset-put", {"preset": preset})
    assert "used by these presets: Rats" in (await api.ask("hazards-remove", {"name": "cellar"}))["message"]
    text = (await api.ask("preset-export", {"name": "Rats"}))["file"]["text"]
    assert json.loads(text)["options"]["deck"] == CELLAR

    library.remove(PRESETS, "Rats")
    library.remove(HAZARDS, "Cellar")
    await api.ask("preset-add", {"file": {"name": "rats.json", "base64": b64encode(text.encode()).decode()}})
    setup = {"preset": "Rats", "runners": [{"id": "ada", "name": "Ada"}], "dice": {"draw": [1]}}
    assert part(await api.send(do("start", setup=setup)))["name"] == "Barrel"


async def test_the_panels_count_the_places_up_to_the_limit(api, host):
    vast = {"name": "Vast", "entries": [BARREL | {"name": f"Barrel {number}"} for number in range(1, 251)]}
    for table, words in [(CELLAR, "it gives 2 places"), (QUIET, "cannot serve"), (vast, "first 200 of its 250 rows")]:
        host.library(api.id).put(HAZARDS, table)
        assert words in (await api.ask("hazards-show", {"name": table["name"]}))["notes"][-1]
    assert part(await api.send(do("start", setup=drawing("vast", 200))))["name"] == "Barrel 200"
    preview = await api.ask("hazards-read", {"text": "1. Barrel. DC 12 Dexterity or take 1d6 damage.\n2. Drip."})
    assert "it gives 1 place:" in preview["notes"][-1]
