"""Stunts, in every ruleset that has them."""

import pytest

from tests.places import hunt, item, notes, pack, route, row
from tests.scripts import do, play, refusal, runner, setup

ADA = runner("ada", skills={"arcana": 3}, items=[item("scroll")])
WEB = {"name": "I cast Web", "skills": ["Arcana"], "dc": 14, "item": "scroll", "success": {"paces": 2, "party": 1}}
IDLE = {"name": "Wait", "dc": None, "success": {}}
STARTS = {"route": route(ADA, "ben"), "hunt": hunt(ADA, "ben"), "paces": setup(ADA, "ben")}
JOURNEY = setup(ADA, "ben", ruleset="journey", pursuers=pack("wolf", 1))
SET_UPON = do("travel", dice={"encounter": 1})
everywhere = pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)


def offer(stunt=WEB, **changes):
    return do("offer", "ada", stunt=stunt | changes)


@everywhere
def test_the_player_sees_the_stakes_and_the_story_uses_their_words(start):
    offered = notes(play(start, offer()))
    assert next(iter(offered.items())) == (
        "I cast Web",
        "Arcana, you need 11. +2 paces and +1 pace for the others, or −2. Uses up Scroll.",
    )
    played = play(start, offer(), do("attempt", "ada", 11))
    assert played.story[-1] == "Ada: “I cast Web.” Rolled 11, needing 11. It works: +2 paces. Used up: Scroll."
    assert [event["type"] for event in played.answers[-1]["events"]] == ["stunt", "pace"]


@everywhere
def test_an_idea_is_for_the_referee_and_takes_no_turn(start):
    before, played = play(start), play(start, do("ask", "ada", text="I spike the door"))
    assert played.view["desk"]["secrets"][-1] == "Ada has an idea: I spike the door."
    assert "spike" not in str(played.card)
    assert (row(played, "ada")["note"], notes(played)) == ("6 hp · has an idea", notes(before))


@everywhere
def test_an_offer_lapses_with_the_round_and_a_late_idea_waits_for_the_next(start):
    steps = [
        offer(),
        do("stay", "ada"),
        do("ask", "ada", text="Later"),
        do("ask", "ben", text="Now"),
        do("stay", "ben"),
    ]
    played = play(start | {"options": start["options"] | {"gap": 3}}, *steps)
    assert "I cast Web" not in notes(played)
    assert [each["note"] for each in played.card["rows"]] == ["6 hp · has an idea", "6 hp"]


@everywhere
def test_what_a_stunt_does_for_the_others_is_one_line(start):
    steps = [do("join", **{"pursuer" if start["ruleset"] == "hunt" else "runner": runner("cy")}), offer()]
    played = play(
        start,
        *steps,
        do("attempt", "ada", 20),
        *(do("offer", who, stunt=IDLE) for who in ("ben", "cy")),
        do("attempt", "ben"),
        do("attempt", "cy"),
    )
    assert "Thanks to Ada: +1 pace for Ben and Cy." in played.story


def test_a_hunter_is_shown_beside_the_quarry_that_they_caught():
    played = play(STARTS["hunt"], offer(success={"win": True}), do("attempt", "ada", 20), do("stay", "ben"))
    assert (row(played, "ada")["standing"], row(played, "ada")["place"]) == ("Caught Thief", 0)


def test_a_stunt_needs_its_item_to_the_last():
    refused = refusal(STARTS["route"], offer(), do("drop", "ada", items=["scroll"]), do("attempt", "ada"))
    assert "no longer has" in refused.message


def test_a_stunt_can_roll_larger_damage_dice_than_the_hazards_do():
    steps = [offer(failure={"damage": "1d12"}), do("attempt", "ada", {"run:ada": 1, "damage:ada": 11})]
    assert play(setup(ADA | {"hp": 20}, "ben", hazards="forest"), *steps)["ada"]["hp"] == 9


def test_a_journey_has_stunts_only_while_it_is_chased():
    assert refusal(JOURNEY, offer()).code == refusal(JOURNEY, do("ask", "ada", text="Web")).code == "not_allowed"
    steps = [SET_UPON, offer(success={"remove": 1}), do("attempt", "ada", 20), do("stay", "ben")]
    played = play(JOURNEY, *steps)
    assert (played.of("status"), played.chase["pursuers"]) == (["travelling", "travelling"], [])
