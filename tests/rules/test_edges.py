"""Boosts and rerolls, as players see them. The worked cases hold their arithmetic."""

import pytest

from tests.places import hunt, notes, offer, route, row, take
from tests.scripts import do, play, refusal, runner, setup

LUCKY = runner("ada", rerolls=2)


def boosts(played):
    return [(each["group"], each["label"]) for each in row(played, "ada")["buttons"] if "group" in each]


@pytest.mark.parametrize("start", [route(), hunt()])
def test_boosts_are_one_group_and_the_bargain_offers_no_advantage(start):
    assert boosts(play(start)) == [("Boost", label) for label in ("+1d4", "+1d6", "+2", "Advantage", "Your own")]
    short = take("ada", "crowd", 5)
    assert [label for _, label in boosts(play(start, short))] == ["+1d4", "+1d6", "+2", "Your own"]
    assert boosts(play(start, short, do("boost", "ada", bonus=1))) == []


@pytest.mark.parametrize(
    ("boost", "words", "note"),
    [
        ({"bonus": 2}, "+2", "You need 10."),
        ({"bonus": " +2"}, "+2", "You need 10."),
        ({"bonus": "−1"}, "−1", "You need 13."),
        ({"bonus": "+D8"}, "+1d8", "You need 12 with +1d8."),
        ({"bonus": "1d4", "roll": "advantage"}, "+1d4 and advantage", "You need 12 with advantage and +1d4."),
    ],
)
def test_a_waiting_boost_is_told_and_shows_on_the_buttons(boost, words, note):
    played = play(route(), do("boost", "ada", **boost))
    assert played.story[-1] == f"Ada takes a boost: {words}."
    assert boosts(played)[0][0] == f"Boost: {words}"
    assert notes(played)["Crowd"].startswith(note)


@pytest.mark.parametrize(
    "boost", [{}, {"reason": "Luck"}, *({"bonus": bad} for bad in (0, 11, "d0", "lots", True, 1.5))]
)
def test_a_boost_that_is_none_is_refused(boost):
    assert refusal(route(), do("boost", "ada", **boost)).message.startswith("Bonus ")


def test_the_story_does_the_arithmetic_of_a_boost_and_a_reroll():
    guidance = do("boost", "ada", bonus="1d4", reason="Guidance")
    steps = [guidance, take("ada", "crowd", 2, **{"boost:ada": 3}), do("reroll", "ada", 6)]
    played = play(route(LUCKY, "ben"), *steps, do("boost", "ada", {"boost:ada": 4}, bonus="1d6"))
    assert played.story[2:] == [
        "Ada calls on Guidance: +1d4.",
        "Ada: Crowd. Rolled 2, needing 9 after a boost of 3: 7 short.",
        "Ada spends a reroll. Rolled 6, needing 9.",
        "Ada is still 3 short.",
        "Ada takes a boost: +1d6, which comes to 4.",
        "It is enough, and Ada makes it: +1 pace.",
    ]
    assert row(played, "ada")["note"] == "6 hp · 1 reroll"


def test_a_hopeless_roll_offers_the_reroll_and_then_only_falling_back():
    start, short = route(runner("ada", rerolls=1, stamina=1)), take("ada", "crowd", 2)
    played = play(start, short)
    assert row(played, "ada")["prompt"] == "10 short. Reroll, or fall back."
    assert notes(played)["Reroll"] == "You need 12. You have 1 reroll."
    assert (
        row(play(start, short, do("reroll", "ada", 1)), "ada")["prompt"]
        == "11 short. There is nothing left to pay with."
    )


def test_a_boost_waits_through_a_stunt_with_no_roll_and_lapses_with_the_round():
    steps = [do("boost", "ada", bonus=2), offer("ada", free=True), do("attempt", "ada")]
    assert boosts(play(route(), *steps))[0][0] == "Boost: +2"
    assert boosts(play(route(), *steps, do("stay", "ada")))[0][0] == "Boost"


@pytest.mark.parametrize(("face", "rerolls", "gap"), [(15, 2, 4), (1, 1, 4)])
def test_correcting_the_first_roll_gives_a_needless_reroll_back_and_keeps_a_needed_one(face, rerolls, gap):
    steps = [take("ada", "crowd", 5), do("reroll", "ada", 18), do("amend", step=2, dice={"run:ada": face})]
    ada = play(route(LUCKY, "ben"), *steps)["ada"]
    assert (ada["rerolls"], ada["gap"]) == (rerolls, gap)


def test_an_undo_says_whose_move_it_was_and_names_no_foe():
    waiting = [runner("it"), runner("troll", waits_at="yard")]
    steps = [take("ada", "crowd", 5), do("reroll", "ada", 18), do("undo"), do("remove", "troll"), do("undo")]
    played = play(route(LUCKY, "ben", pursuers=waiting), *steps)
    undos = [event["text"] for event in played.events if event["type"] == "undo"]
    assert undos == ["The referee takes back Ada's move.", "The referee takes that back."]
    assert played["ada"]["rerolls"] == 2


@pytest.mark.parametrize("stunt", [{"free": True}, {"success": {"harm": 3}}, {"failure": {"harm": "1d4"}}])
def test_paces_takes_no_free_stunt_and_no_harm(stunt):
    assert "no stunt is free or does harm" in refusal(setup(), offer("ada", **stunt)).message


def test_an_offer_to_everyone_reaches_those_who_have_yet_to_act_and_uses_up_only_the_named_runners_item():
    ada = runner("ada", items=[{"id": "rope", "name": "Rope"}])
    everyone = offer("ada", item="rope") | {"everyone": True}
    played = play(route(ada, "ben", "cy"), take("cy", "fountain"), everyone)
    assert [notes(played, who).get("Stunt") for who in ("ada", "ben", "cy")] == [
        "No roll. +1 pace. Uses up Rope.",
        "No roll. +1 pace.",
        None,
    ]
