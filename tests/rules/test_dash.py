"""What the worked cases of `dash` leave out: its cards, its secrets and its rulings."""

import json
import re

import pytest

from pursuit.cli.run import play_script
from pursuit.kit.hazards import load_hazards
from pursuit.kit.places.hazard_decks import SKILLS
from pursuit.library.shelf import HAZARDS, built_in
from tests.scripts import do, play, refusal

CART = {"name": "Cart", "dc": 12, "skills": ["acrobatics", "dexterity"], "feet": -10, "damage": 2}
STREET = {"name": "Street", "entries": [CART, {"name": "Nothing", "clear": True}]}


def one(who, **fields):
    return {"id": who, "name": who.title(), **fields}


def dash(*players, foes=("spy",), **options):
    """With no complications, and nobody out of sight."""
    runners, pursuers = ([one(each) if isinstance(each, str) else each for each in side] for side in (players, foes))
    options = {"hazards": None, "sight": 200} | options
    return {"ruleset": "dash", "options": options, "runners": runners or [one("ada")], "pursuers": pursuers}


def rule(who, **changes):
    return do("set", who, changes=changes)


def foe(played, number=0):
    return played.chase["pursuers"][number]


def notes(played):
    return {button["label"]: button["note"] for button in played.card["rows"][0]["buttons"]}


def test_a_player_reads_their_distance_their_dashes_and_what_one_more_would_risk():
    start = dash(one("ada", constitution=8, cunning=True), gap=40)
    row = (fresh := play(start)).card["rows"][0]
    assert (row["standing"], row["meter"]["value"], "prompt" in row) == ("40 ft ahead", 2, False)
    assert (notes(fresh)["Dash"], notes(fresh)["Dash twice"]) == ("60 ft · free", "90 ft · free")

    winded = play(start, do("dash", "ada"))
    assert (notes(winded)["Dash"], notes(winded)["Dash twice"]) == ("60 ft · free", "90 ft · you need 11")
    assert winded.card["rows"][0]["prompt"] == "A second Dash risks exhaustion 1: speed 25 ft, −2 on rolls."

    tired = play(start, do("dash", "ada"), do("dash", "ada", {"save:ada": 10}, count=2))
    row = tired.card["rows"][0]
    assert (row["standing"], row["note"]) == ("70 ft ahead", "6 hp · Exhaustion 1 (speed 25 ft, −2 on rolls)")
    assert (notes(tired)["Dash"], notes(tired)["Move"]) == ("50 ft · you need 13", "25 ft · keep your action")


@pytest.mark.parametrize(
    ("level", "note", "cost"),
    [
        (0, "60 ft · you need 10", "disadvantage on checks"),
        (1, "60 ft · you need 10 with disadvantage", "speed 15 ft, disadvantage on checks"),
        (2, "30 ft · you need 10 with disadvantage", "disadvantage on checks and saves"),
        (4, "30 ft · you need 10 with disadvantage", "you must stop"),
    ],
)
def test_the_risk_in_2014(level, note, cost):
    played = play(dash(one("ada", exhaustion=level), edition=2014), rule("ada", dashes=0))
    assert notes(played)["Dash"] == note
    assert played.card["rows"][0]["prompt"] == f"One more Dash risks exhaustion {level + 1}: {cost}."


def test_one_who_has_run_is_not_shown_past_a_quarry_that_has_yet_to_move():
    start = dash(one("ada", cunning=True), "ben", kind="hunt", gap=60, sight=90)
    before, after = play(start).card, play(start, do("dash", "ada", count=2)).card
    assert [row["standing"] for row in after["rows"]] == ["60 ft behind, then ran 90 ft", "60 ft behind"]
    assert [row["place"] for row in after["rows"]] == [9, 6]
    assert before["track"]["others"] == after["track"]["others"] == {"spy": 12}


def test_programs_hear_of_hazards_dashes_and_gaps():
    played = play(dash(hazards=STREET), do("dash", "ada", {"hazard:ada": 1, "run:ada": 11, "hazard:spy": 2}))
    heard = {event["type"]: event for event in played.events if event.get("who") == "ada"}
    assert (heard["hazard"]["name"], heard["hazard"]["damage"]) == ("Cart", 2)
    assert (heard["stamina"]["stamina"], heard["stamina"]["change"]) == (2, -1)
    assert [(event["gap"], event["change"]) for event in played.events if event["type"] == "pace"] == [
        (80, 50),
        (20, -60),
    ]


@pytest.mark.parametrize("kind", ["flee", "hunt"])
def test_players_see_where_the_other_side_is_and_none_of_its_numbers(kind):
    def seen(**numbers):
        dice = {"hazard:ada": 2, "hazard:spy": 1, "run:spy": 20, "save:spy": 20, "stealth:ada": 1, "stealth:spy": 1}
        start = dash(one("ada", constitution=20), foes=[one("spy", **numbers)], kind=kind, hazards=STREET, sight=10)
        played = play(start, *[do("dash", "ada", dice)] * 3)
        events = [event for event in played.events if not event.get("secret")]
        return re.sub(r'"[0-9a-f]{16}"', "an id", json.dumps([events, played.view["cards"]])), played

    (plain, _), (strong, played) = seen(constitution=6), seen(hp=77, skills={"perception": 4, "dexterity": 5})
    assert plain == strong
    assert played.card["pursuers"][0]["feet"] == foe(played)["feet"]
    assert "Spy: 77 hp, speed 30 ft, free Dashes 0, exhaustion 0." in played.view["desk"]["secrets"]


def test_a_boost_lapses_with_the_turn():
    steps = do("boost", "ada", bonus=5), do("dash", "ada", {"hazard:ada": 2, "hazard:spy": 2})
    played = play(dash(hazards=STREET), *steps, do("dash", "ada", {"hazard:ada": 1, "run:ada": 11, "hazard:spy": 2}))
    assert played["ada"]["hp"] == 4


def test_one_who_comes_with_no_hit_points_starts_with_one_and_the_referee_is_told():
    played = play(dash(one("ada", hp=0)))
    assert (played["ada"]["status"], played["ada"]["hp"]) == ("running", 1)
    assert "Ada had no hit points, and starts with 1." in played.view["desk"]["secrets"]


def test_rulings_set_feet_dashes_and_exhaustion_on_both_sides():
    changes = {"feet": 15, "dashes": 0, "exhaustion": 2}
    played = play(dash(gap=90), rule("ada", **changes | {"feet": 70}), rule("spy", **changes))
    assert (played.card["rows"][0]["standing"], played["ada"]["dashes"]) == ("55 ft ahead", 0)
    assert {name: foe(played)[name] for name in changes} == changes
    assert [event["text"] for event in played.card["story"][1:]] == [
        "A change for Ada: feet 70, dashes left 0, exhaustion 2.",
        "A change for Spy: feet 15.",
    ]
    assert "A change for Spy: dashes left 0, exhaustion 2." in played.view["desk"]["secrets"]
    assert refusal(dash(), rule("ada", exhaustion=6)).code == "invalid"


@pytest.mark.parametrize(
    ("changes", "lines"),
    [
        ({"status": "escaped"}, ["A change for Spy: escaped."]),
        ({"status": "stopped", "walk": 5}, ["A change for Spy: stopped."]),
        ({"hp": 0, "feet": 40}, ["A change for Spy: feet 40.", "Spy goes down!"]),
        ({"hp": 3}, []),
    ],
)
def test_players_are_told_what_a_ruling_has_made_of_one_of_several_quarry(changes, lines):
    played = play(dash(foes=("spy", "thief"), kind="hunt"), rule("spy", **changes))
    assert [event["text"] for event in played.card["story"][1:]] == lines


@pytest.mark.parametrize(
    ("kind", "ruling", "standing"),
    [
        ("flee", rule("spy", feet=50), "20 ft behind"),
        ("flee", rule("spy", feet=30), "Neck and neck"),
        ("hunt", rule("ada", feet=45), "15 ft ahead"),
    ],
)
def test_a_row_is_true_of_a_chaser_who_is_ruled_level_or_past(kind, ruling, standing):
    row = play(dash(kind=kind), ruling).card["rows"][0]
    assert (row["standing"], row["badge"], row["danger"]) == (standing, standing, 0.85)


def test_a_pack_has_the_same_numbers_on_the_desk_and_in_the_story_and_keeps_them():
    start = dash(foes=[one(who, name="Goblin") for who in "ab"], gap=90)
    joins = do("join", pursuer=one("c", name="Goblin"), count=2)
    played = play(start, joins, do("remove", "a"), do("dash", "ada"))
    names = ["Goblin 2", "Goblin 3", "Goblin 4"]
    assert [line.partition(":")[0] for line in played.view["desk"]["secrets"]] == names
    assert [event["text"] for event in played.events if event["type"] == "run"] == [
        f"{name} runs 60 feet." for name in names
    ]
    assert "Goblin ×2 joins the chase." in played.story


@pytest.mark.parametrize(("kind", "side"), [("flee", "chaser"), ("hunt", "quarry")])
def test_the_overlay_counts_only_those_who_are_still_in_the_chase(kind, side):
    start = dash(foes=[one(who, name="Goblin") for who in "abcd"], kind=kind)
    played = play(start, rule("a", hp=0), rule("b", status="stopped"))
    assert played.card["scene"]["lanes"][0][side]["label"] == "Goblin ×2"


def test_a_chase_that_is_called_off_prompts_nobody():
    winded = dash(), rule("ada", dashes=0)
    assert ["prompt" in play(*steps).card["rows"][0] for steps in (winded, (*winded, do("end")))] == [True, False]


def test_the_ending_is_true_of_a_hunter_who_has_collapsed():
    played = play(dash(kind="hunt"), do("dash", "ada"), rule("ada", hp=0))
    assert played.card["summary"] == [
        "Somewhere ahead, the footsteps fade. The trail is cold.",
        "The chase covered 60 feet.",
    ]


def test_a_corrected_constitution_corrects_the_dashes_left():
    assert play(dash(), do("dash", "ada"), rule("ada", constitution=14))["ada"]["dashes"] == 4


def test_a_shot_that_fells_the_quarry_ends_the_hunt_at_once():
    played = play(dash("ada", "ben", kind="hunt"), do("move", "ada"), rule("spy", hp_change=-9))
    assert (played.chase["over"], played.chase["round"], foe(played)["status"]) == (True, 1, "caught")
    assert played.card["subtitle"] == "The chase is over. Caught: Spy."


def test_a_felled_quarry_is_caught_when_the_round_ends_if_another_still_runs():
    start, shot = dash(foes=("spy", "thief"), kind="hunt"), rule("spy", hp=0)
    assert foe(play(start, shot))["status"] == "down"
    assert foe(play(start, shot, rule("spy", hp=2)))["status"] == "running"
    assert [each["status"] for each in play(start, shot, do("dash", "ada")).chase["pursuers"]] == ["caught", "running"]


@pytest.mark.parametrize("ruling", [rule("spy", hp=0), rule("spy", status="stopped"), do("remove", "spy")])
def test_with_nobody_after_them_even_the_fallen_get_away(ruling):
    assert play(dash("ada", "ben"), rule("ben", hp=0), ruling).of("status") == ["escaped", "escaped"]


def test_a_ruling_on_a_finished_chase_moves_nobody_unless_it_brings_someone_back():
    caught = dash(), do("move", "ada")
    assert foe(play(*caught, rule("ada", hp=3)))["feet"] == 60
    played = play(*caught, rule("ada", status="running", feet=80))
    assert (played.chase["round"], foe(played)["feet"], played.card["waiting"]) == (2, 60, "Waiting for Ada")


def test_latecomers_join_beside_the_last_of_their_side():
    joins = do("join", runner=one("cy")), do("join", pursuer=one("dog", walk=40), count=2)
    played = play(dash("ada", "ben"), do("advance"), do("dash", "ada"), do("dash", "ben"), do("dash", "ada"), *joins)
    assert played.of("feet") == [210, 150, 150]
    assert [(each["feet"], each["dashes"]) for each in played.chase["pursuers"]] == [(120, 1), (120, 3), (120, 3)]


def test_one_who_turns_to_fight_is_offered_to_the_combat_with_their_pursuers():
    start = dash(one("ada", ref="Actor.a"), one("ben", ref="Actor.b"), foes=[one("spy", ref="Actor.s")])
    assert "fight" not in play(start).view["desk"]
    assert play(start, do("stop", "ada")).view["desk"]["fight"]["names"] == "Ada and Spy"
    assert play(start, do("stop", "ada"), do("dash", "ben")).card["captors"] == {"ada": "spy"}


def test_a_correction_takes_back_a_level_of_exhaustion_and_the_ground_that_it_cost():
    steps = rule("ada", dashes=0), do("dash", "ada", {"save:ada": 9}), do("move", "ada")
    assert play(dash(gap=90), *steps)["ada"]["feet"] == 175
    played = play(dash(gap=90), *steps, do("amend", step=3, dice={"save:ada": 10}))
    assert (played["ada"]["feet"], played["ada"]["exhaustion"]) == (180, 0)


def test_the_recap_tells_the_story_without_the_dice():
    steps = [do("dash", "ada", {"hazard:ada": 1, "run:ada": 3, "hazard:spy": 2})]
    recap = play_script({"setup": dash(hazards=STREET, gap=10), "steps": steps}).recap
    assert "- “Cart.” Ada loses 10 feet and takes 2 damage. Ada dashes 50 feet.\n" in recap
    assert "- Spy runs Ada down!\n" in recap


@pytest.mark.parametrize("name", built_in(HAZARDS))
def test_a_built_in_table_serves_as_complications(name):
    abilities = {skill: ability for ability, skills in SKILLS.items() for skill in skills}
    table = load_hazards(built_in(HAZARDS)[name])
    for entry in table.entries:
        assert bool(entry.skills) == (entry.dc is not None), entry.name
        assert entry.feet or not entry.paces, entry.name
        match entry.skills:
            case (skill, ability):
                assert abilities[skill] == ability
            case (save,):
                assert save.removesuffix(" save") in SKILLS.keys() - {save}
    bites = [(one.feet or 0) * one.weight * (1 if one.dc is None else (one.dc - 1) / 20) for one in table.entries]
    assert sum(bites) / table.sides == pytest.approx(-4.5, abs=1)


def test_the_badge_of_one_who_is_further_off_says_by_how_much():
    played = play(dash(foes=["spy", one("dwarf", walk=25)]), do("dash", "ada"))
    assert [each.get("badge") for each in played.card["pursuers"]] == [None, "+10 ft"]


def test_in_a_hunt_a_new_player_joins_the_chase_and_marks_count_back_from_the_quarry():
    played = play(dash(kind="hunt", sight=30), do("join", runner=one("cy")))
    assert played.story[-1] == "Cy joins the chase."
    assert played.card["scene"]["marks"][0] == {"along": 0.917, "label": "5 ft", "state": ""}
