"""What a player's buttons warn of and mark, and how a last card reads."""

import json

import pytest

from pursuit.registry import RULESETS
from tests.places import hunt, item, offer, place, route, row, take, way
from tests.scripts import Played, do, play, runner, setup

CAUGHT = "They will reach you, and you may be caught."
LOST = "Everyone will be trailing. If the round ends so, the trail is lost."


def marks(played, field, who="ada"):
    return {each["label"]: each[field] for each in row(played, who)["buttons"] if field in each}


def wall(*runners, **failure):
    places = [place("wall", way("up", failure=failure), points=9)]
    return setup(*runners, ruleset="obstacles", places=places)


@pytest.mark.parametrize(
    ("hp", "gap", "failure", "warning"),
    [
        (3, 3, {"paces": -2, "damage": 2}, None),
        (2, 3, {"paces": -2, "damage": 2}, "You have 2 hp: you will go down."),
        (7, 3, {"damage": "1d6+1"}, "You have 7 hp: you may go down."),
        (8, 3, {"damage": "1d6+1"}, None),
        (2, 3, {"damage": "1d6+1"}, "You have 2 hp: you will go down."),
        (6, 2, {"paces": -2}, CAUGHT),
        (6, 2, {"paces": -2, "win": True}, None),
    ],
)
def test_falling_back_warns_of_going_down_and_of_being_caught(hp, gap, failure, warning):
    start = route(runner("ada", hp=hp), places=[place("gap", way(failure=failure))], gap=gap)
    assert marks(play(start, take("ada", "on")), "warning") == ({"Fall back": warning} if warning else {})


def test_a_warning_does_not_give_away_how_hard_a_force_strikes():
    def warnings(force):
        return marks(play(route(gap=2, pursuers=[force]), take("ada", "crowd")), "warning")

    swept = {"Fall back": "It will sweep over you, and you may go down."}
    assert warnings(runner("flood", sweeps="1")) == warnings(runner("flood", sweeps="9d6")) == swept


@pytest.mark.parametrize(("round_", "bens_gap", "warning"), [(3, 7, LOST), (3, 6, None), (2, 7, None)])
def test_a_hunter_is_warned_only_when_the_trail_would_be_lost(round_, bens_gap, warning):
    gaps = [do("set", who, changes={"gap": gap}) for who, gap in (("ada", 5), ("ben", bens_gap))]
    earlier = [take(who, "on", 12) for _ in range(1, round_) for who in ("ada", "ben")]
    played = play(hunt("ada", "ben", places=[], gap=6), *earlier, *gaps, take("ada", "on"))
    assert marks(played, "warning") == ({"Fall back": warning} if warning else {})


def test_keeping_a_roll_at_an_obstacle_warns_of_going_down():
    played = play(wall(runner("ada", hp=2, rerolls=1), damage=2), take("ada", "up", 5))
    assert marks(played, "warning") == {"Keep the roll": "You have 2 hp: you will go down."}


@pytest.mark.parametrize("start", [route, hunt])
@pytest.mark.parametrize("items", [[], [item("gold", 3)], [item("plate", 3, "armour")], [item("rope")]])
def test_with_no_stamina_nothing_says_push(start, items):
    ada = runner("ada", stamina=0, rerolls=1, items=items)
    played = Played(start(ada), take("ada", "crowd", **{"save:ada": 20}), do("stay", "ada"))
    assert row(played, "ada")["shortfall"] == 2
    assert "push" not in json.dumps(played.answers).lower() + str(*played.refusals).lower()


@pytest.mark.parametrize("start", [route("ada", "ben"), hunt("ada", "ben"), setup("ada", "ben"), wall("ada", "ben")])
def test_an_idea_is_marked_as_sent_until_its_stunt_is_marked_as_offered(start):
    ask = do("ask", "ada", text="I whistle")
    asked, offered = play(start, ask), play(start, ask, offer("ada"))
    assert marks(asked, "sent") == {"I have a better idea": "The referee has your idea."}
    assert "whistle" not in json.dumps(asked.card)
    assert (marks(offered, "sent"), marks(offered, "offered")) == ({}, {"Stunt": "A stunt for Ada"})
    assert marks(asked, "sent", "ben") == marks(offered, "offered", "ben") == {}


@pytest.mark.parametrize("ruleset", sorted(RULESETS))
def test_the_last_card_reads_as_an_ending_until_that_is_undone(ruleset):
    start = RULESETS[ruleset].sample["setup"]
    live, ended = play(start), play(start, do("end"))
    assert ended.card["title"] == ("Turn 1: the end" if ruleset == "journey" else "Round 1: the end")
    assert play(start, do("end"), do("undo")).card["title"] == live.card["title"] != ended.card["title"]


def test_nobody_is_left_to_act_among_obstacles_that_are_called_off():
    played = play(wall("ada", "ben"), take("ada", "up", 15), do("ask", "ben", text="I whistle"), do("end"))
    assert [(each["standing"], each["note"]) for each in played.card["rows"]] == [("Stopped", "6 hp")] * 2
    assert played.card["track"]["summary"] == "Called off."
