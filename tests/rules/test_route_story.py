"""What is told of help, blows, tricks and endings on a route and in a hunt."""

import json

import pytest

from pursuit.cli.run import play_script
from tests.places import DECK, MARKET, TOWN, hunt, item, offer, pack, place, route, row, take, way
from tests.scripts import do, play, refusal, runner

GATE = place("gate", way(), text="It is closing.", ending="The gate comes down.")
WITH_FINALE = DECK | {"finales": [GATE]}
HOME = [place("street", way()), place("home", safe=True, text="The bolt slides across.")]
FLOOD = [{"id": "flood", "name": "The flood", "sweeps": 9}]
LEAP = take("ada", "awnings", 20)


def gap(who, paces):
    return do("set", who, changes={"gap": paces})


def last_banner(played):
    return next(event["banner"] for event in played.events if event["type"] == "over")


def test_spare_paces_are_told_as_help():
    played = play(route("ada", "cleo"), gap("ada", 6), LEAP, take("cleo", "fountain"))
    assert "Ada: Take the awnings. Rolled 20, needing 15: +1 pace, and 2 to spare." in played.story
    assert "Ada hauls Cleo over the worst of it: +2 paces." in played.story


@pytest.mark.parametrize(
    ("start", "prompt"),
    [
        (route("ada", "cleo"), "Nobody gets away alone. Paces that you gain now go to Cleo."),
        (route("ada", runner("cleo", hp=0)), "Nobody gets away alone, and Cleo needs help."),
        (route(places=[]), "If everyone here ends the round this far ahead, you are away."),
        (route(known=True), "Far ahead, but they will follow you all the way to safety."),
    ],
)
def test_one_at_seven_is_told_why_they_are_still_here(start, prompt):
    assert row(play(start, gap("ada", 7)), "ada")["prompt"] == prompt


def test_a_card_does_not_show_whether_a_safe_place_lies_ahead():
    cards = [play(route(places=places), gap("ada", 7)).card for places in (TOWN, [MARKET])]
    told = [(card["title"], card["subtitle"], card["rows"][0]["prompt"]) for card in cards]
    assert told[0] == told[1]


@pytest.mark.parametrize(
    ("start", "title"),
    [
        (route(places=[]), "Round 1 of 6"),
        (hunt(places=[]), "Round 1 of 8"),
        (route(), "Round 1"),
        (route(rounds=5), "Round 1 of 5"),
        (route(known=True), "Round 1: 3 places to safety"),
        (route(known=True, rounds=2), "Round 1 of 2"),
        (route(places=HOME, known=True), "Round 1: safety is next"),
        (hunt(known=True), "Round 1: 3 places left to catch up"),
    ],
)
def test_the_title_says_how_far_there_is_to_go_where_that_is_no_secret(start, title):
    assert play(start).card["title"] == title


def test_an_ambush_names_who_met_it_and_is_the_climax():
    foes = [runner("it"), *pack("troll", 2, waits_at="fork")]
    played = play(route("ada", "ben", pursuers=foes), LEAP, take("ben", "crowd", 20))
    assert [event["text"] for event in played.events if event.get("climax")] == [
        "Ambush! Ada and Ben run straight into Troll ×2."
    ]


def test_getting_clear_is_the_climax_of_the_last_round():
    (climax,) = (event for event in play(route(rounds=1), LEAP).events if event.get("climax"))
    assert climax["text"].endswith("Ada gets clear!")


def test_one_at_seven_is_in_less_danger_than_the_rest():
    assert play(route("ada", "ben", "cy"), gap("ada", 7)).card["scene"]["summary"] == "In most danger: Ben and Cy"


def test_players_are_told_of_a_blow_but_not_whether_the_foe_has_hit_points():
    def seen(**fields):
        steps = [offer("ada", success={"harm": "1d8"}), do("attempt", "ada", {"harm:ada": 5})]
        script = {"setup": route(pursuers=[runner("wolf", **fields)]), "steps": steps}
        played = play_script(script)
        answer = played.results[-1][1]
        return [event.get("text") for event in answer["events"]], answer["view"]["cards"][-1]["pursuers"], answer

    (told, foes, answer), without = seen(hp=37), seen()
    assert "Ada hits Wolf for 5. Wolf keeps coming." in told
    assert (told, foes) == without[:2]
    assert "Wolf has 32 of 37 hp." in answer["view"]["desk"]["secrets"]
    assert "hp" not in json.dumps(foes)


@pytest.mark.parametrize(
    ("start", "fate"), [(route(pursuers=pack("wolf", 2)), "gone"), (hunt(quarry=pack("wolf", 2)), "caught")]
)
def test_a_ruling_gives_a_foe_hit_points_and_it_follows_them(start, fate):
    def wolf(*points):
        chase = play(start, *(do("set", "wolf1", changes={"hp": hp}) for hp in points)).chase
        return next(one for one in chase["runners"] + chase["pursuers"] if one["id"] == "wolf1")

    assert "hp" not in wolf()
    assert wolf(6)["hp"] == 6
    assert wolf(6, 0)["status"] == fate
    assert wolf(6, 0, 3)["status"] == wolf()["status"]


def test_everyone_is_told_of_a_foe_whom_a_ruling_brings_to_no_hit_points_unless_it_lies_in_wait():
    foes = [runner("it"), runner("wolf", hp=5), runner("troll", hp=5, waits_at="yard")]
    played = play(route(pursuers=foes), *(do("set", who, changes={"hp_change": -9}) for who in ("wolf", "troll")))
    assert [event["text"] for event in played.card["story"]][1:] == ["Wolf goes down!"]


def test_one_who_falls_on_the_way_to_safety_is_not_said_to_run_in():
    home = [place("street", way(failure={"damage": 9})), HOME[1]]
    played = play(route("ada", "ben", places=home), take("ada", "on", 1), take("ben", "on", 20))
    assert played.story[-1].endswith("Ada falls the last yard, and is safe. Ben gets clear!")


def test_a_force_has_no_company_and_holds_nobody():
    assert "only pursuer" in refusal(route(pursuers=FLOOD), do("join", pursuer=runner("wolf"))).message
    assert play(route(pursuers=FLOOD), do("set", "ada", changes={"status": "held"}))["ada"]["status"] == "running"


def test_each_trick_has_its_own_words_until_they_run_out():
    close = [gap("ada", 1), take("ada", "on", 20)]
    played = play(hunt(places=[], tricks=2, trick_words="\nShe throws her cloak\n"), *close, *close)
    first, second = (event["text"] for event in played.events if event["type"] == "trick")
    assert first == "Ada is within reach! She throws her cloak. Nobody is nearer than 4 paces now."
    assert "cloak" not in second


@pytest.mark.parametrize("chase", [route, hunt])
def test_a_safe_places_text_and_a_finales_ending_are_each_told_once(chase):
    on = take("ada", "on", 12)
    assert " ".join(play(chase(places=HOME), on).story).count("Home. The bolt slides across.") == 1
    assert play(chase(places=[], deck=WITH_FINALE, rounds=2), on, on).story.count("The gate comes down.") == 1


def test_a_finales_ending_is_told_for_one_who_gets_away_by_a_stunt():
    steps = [take("ada", "on", 12), offer("ada", success={"win": True}), do("attempt", "ada")]
    assert play(route(places=[], deck=WITH_FINALE, rounds=2), *steps).story[-1] == "The gate comes down."


def test_the_last_card_and_banner_sum_up():
    party = [runner("ada", items=[item("gold", 3)]), "ben"]
    steps = [take("ada", "crowd", 9), do("drop", "ada", items=["gold"]), take("ben", "awnings", 1)]
    played = play(route(*party, rounds=1), *steps)
    facts = [
        "The closest call: Ben was 1 pace ahead at Market.",
        "It cost 2 hit points and 2 stamina. Left on the way: Gold.",
    ]
    assert played.card["subtitle"] == "The chase is over. Ada and Ben escaped."
    assert played.card["summary"][1:] == facts
    assert (last_banner(played)["title"], last_banner(played)["detail"]) == ("Everyone got out", " ".join(facts))


def test_each_way_of_ending_has_its_own_sentences():
    dead_end, win = [place("cellar")], [offer("ada", success={"win": True}), do("attempt", "ada")]
    endings = [
        ("Everyone got out", play(route("ada", "ben", rounds=1), LEAP, take("ben", "fountain"))),
        ("Ada got out", play(route(), *win)),
        ("Ada got out", play(route("ada", "ben", places=dead_end), *win, do("stay", "ben"))),
        ("Nobody got out", play(route(places=dead_end), do("stay", "ada"))),
        ("Nobody got out", play(route(pursuers=FLOOD, gap=1), do("stay", "ada"))),
        ("Nobody got out", play(route(runner("ada", hp=1)), take("ada", "awnings", 1))),
        ("Called off", play(route(), do("end"))),
        ("It comes to blows", play(route(), do("engage"))),
        ("You have them", play(hunt(), *win)),
        ("Some got away", play(hunt(quarry=["thief", "fence"], rounds=1), *win)),
        ("Got away", play(hunt(rounds=1), do("stay", "ada"))),
    ]
    assert [last_banner(played)["title"] for _, played in endings] == [title for title, _ in endings]
    assert len({played.card["summary"][0] for _, played in endings}) == len(endings)


def test_a_recap_names_the_chase_and_tells_every_turn_under_its_way():
    start = route("ada", "ben", "cy", rounds=1) | {"origin": {"name": "Market day", "revision": "1"}}
    steps = [take("ada", "crowd", 9), take("ben", "crowd", 12), take("cy", "awnings", 1), do("push", "ada")]
    recap = play_script({"setup": start, "steps": steps}).recap
    assert recap.startswith("# Market day\n\n## The chase\n\n- Ada, Ben and Cy, chased by It.\n")
    assert (
        "- “Crowd.” Ada comes up 3 short. Ben makes it by a hair: +1 pace. "
        "It takes 3 stamina, but Ada makes it: +1 pace.\n"
        "- “Take the awnings.” Cy could hardly have done worse: −2 paces. Cy pays for it: 2 damage.\n"
    ) in recap
