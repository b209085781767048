"""The journey, and stamina between chases."""

import pytest

from tests.scripts import do, play, refusal, runner, setup

QUIET, FOUND = {"encounter": 3}, {"encounter": 2, "surprise": 6}


def journey(*runners, **options):
    return setup(*runners, ruleset="journey", **options)


def test_the_slowest_sets_the_pace_and_arrival_needs_no_check():
    start = journey(runner("ada", speed=120), runner("ben", speed=60), distance=200)
    assert play(start, do("travel", dice=QUIET)).card["subtitle"] == "120 m behind you, and 80 m to go."
    played = play(start, do("travel", dice=QUIET), do("travel", dice=FOUND))
    assert played.card["subtitle"] == "The journey is over. Ada and Ben arrived."
    assert (played.chase["over"], played.chase["travelled"]) == (True, 200)


def test_a_chase_changes_stamina_and_the_party_but_never_the_distance():
    start = journey("ada", runner("ben", hp=1), gap=5)
    steps = [do("travel", dice=FOUND), do("sprint", "ada", 18)]
    hunted = play(start, *steps)
    assert (hunted.card["title"], hunted.card["track"]["kind"]) == ("Turn 1, round 1", "gap")
    assert "being chased" in refusal(start, *steps, do("travel")).message
    steps.append(do("sprint", "ben", 1))
    back = play(start, *steps)
    assert (back.of("status"), back.card["title"], back.chase["travelled"]) == (["travelling", "down"], "Turn 2", 180)
    again = play(start, *steps, do("travel", dice=FOUND))
    assert (again.of("status"), again["ada"]["gap"], again["ada"]["stamina"]) == (["running", "down"], 5, 8)


def test_the_journey_ends_when_nobody_is_left():
    assert play(journey(runner("ada", hp=1)), do("travel", dice=FOUND), do("sprint", "ada", 1)).chase["over"]


def test_resting_on_the_road_restores_stamina_and_risks_an_encounter():
    played = play(journey(runner("ada", stamina=3)), do("rest", dice=FOUND))
    assert (played["ada"]["stamina"], played.chase["travelled"], played.chase["hunted"]) == (5, 0, True)
    assert play(journey(runner("ada", stamina=3)), do("sleep", dice=QUIET))["ada"]["stamina"] == 10


def test_the_check_is_secret():
    cards = [play(journey(), do("travel", dice={"encounter": face})).view["cards"][0]["story"] for face in (3, 6)]
    assert cards[0] == cards[1]


@pytest.mark.parametrize("step", [do("run", "ada"), do("advance"), do("halt")])
def test_nobody_runs_on_the_road(step):
    assert "Nothing is chasing" in refusal(journey(), step).message


def test_rulings_on_the_road():
    start = journey(runner("ada", hp=0), "ben")
    played = play(start, do("set", "ada", changes={"hp": 2}), do("join", runner=runner("cy")), do("remove", "it"))
    assert played.of("status") == ["travelling"] * 3
    assert not play(start, do("remove", "it"), do("travel", dice=FOUND)).chase["hunted"]
    assert "Ben has speed 0" in refusal(start, do("set", "ben", changes={"speed": 0}), do("travel")).message


@pytest.mark.parametrize(
    ("constitution", "gain"),
    [(3, 0), (5, 0), (6, 1), (8, 1), (9, 2), (12, 2), (13, 3), (15, 3), (16, 4), (17, 4), (18, 5)],
)
def test_a_rest_between_chases(constitution, gain):
    tired, fresh = runner("ada", constitution=constitution, stamina=0), runner("ada", constitution=constitution)
    steps = [do("end"), do("rest"), do("start", setup=setup(fresh))]
    assert play(setup(tired), *steps)["ada"]["stamina"] == gain


def test_stamina_is_remembered_through_other_chases_until_given_or_slept_off():
    steps = [do("sprint", "ada", 12), do("end"), do("start", setup=setup(ruleset="slots")), do("end")]
    assert play(setup(), *steps).view["desk"]["notes"] == ["Still winded: Ada (stamina 8 of 10)."]
    assert play(setup(), *steps, do("start", setup=setup()))["ada"]["stamina"] == 8
    assert play(setup(), *steps, do("start", setup=setup(runner("ada", stamina=9))))["ada"]["stamina"] == 9
    assert play(setup(), *steps, do("sleep"), do("start", setup=setup()))["ada"]["stamina"] == 10
    assert refusal(setup(), do("rest")).code == "not_allowed"
