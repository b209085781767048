import pytest

from pursuit.engine.errors import Refusal
from tests.scripts import do, play, refusal, setup

HELD = {"grapple:pursuer": 20, "grapple:ada": 1}
FREED = {"initiative:pursuer": 1, "initiative:ada": 1, "grapple:pursuer": 1, "grapple:ada": 1}


def gauntlet(*runners, **options):
    return setup(*runners, ruleset="gauntlet", **{"hazards": None} | options)


def test_whoever_is_free_after_five_rounds_has_escaped():
    steps = [do("run", "ada", face) for face in (11, 12, 11, 12, 12)]
    assert play(gauntlet(), *steps[:4]).card["title"] == "Round 5 of 5"
    played = play(gauntlet(), *steps)
    assert (played["ada"]["status"], played["ada"]["failures"], played.chase["round"]) == ("escaped", 2, 5)


def test_the_third_failure_and_each_later_one_brings_a_grab():
    evades = {"grapple:pursuer": 1, "grapple:ada": 20}
    played = play(gauntlet(), *(do("run", "ada", {"run:ada": face, **evades}) for face in (2, 2, 2, 15, 2)))
    assert [event["round"] for event in played.events if event["type"] == "grab"] == [3, 5]


def test_the_held_must_struggle_even_after_the_last_round():
    start, steps = (
        gauntlet("ada", "ben", rounds=1, failures=1),
        [do("run", "ben", 3), do("run", "ada", {"run:ada": 2, **HELD})],
    )
    assert play(start, *steps).of("status") == ["held", "escaped"]
    assert refusal(start, *steps, do("run", "ada")).code == "not_allowed"
    assert play(start, *steps, do("struggle", "ada", FREED)).of("status") == ["escaped", "escaped"]


def test_there_is_no_grab_in_a_round_that_began_with_someone_held():
    steps = [
        do("run", "ben", 15),
        do("run", "ada", {"run:ada": 2, **HELD}),
        do("struggle", "ada", FREED),
        do("run", "ben", 2),
    ]
    played = play(gauntlet("ada", "ben", failures=1), *steps)
    assert [event["who"] for event in played.events if event["type"] == "grab"] == ["ada"]


def test_obstacles_come_from_the_list_then_the_table_without_repeats():
    table = {"name": "t", "entries": [{"name": "Pit", "weight": 9}, {"name": "Shortcut", "paces": 1}, {"name": "Wall"}]}
    start = gauntlet(obstacles=["Fence", {"name": "River", "dc": 16}], hazards=table)
    played = play(start, *[do("run", "ada", {"run:ada": 15, "obstacle": 1})] * 4)
    assert played.chase["obstacles"] == ["Fence", "River", "Pit", "Wall", "Open ground"]
    assert played["ada"]["failures"] == 1


def test_an_obstacle_cannot_be_open_ground_and_need_a_roll():
    with pytest.raises(Refusal, match="is open ground, and so can have no check"):
        play(gauntlet(obstacles=[{"name": "Field", "clear": True, "dc": 14}]))
