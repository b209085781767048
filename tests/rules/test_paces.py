"""What the worked cases leave out."""

import pytest

from tests.scripts import do, play, refusal, runner, setup

HELD = {"grapple:pursuer": 20, "grapple:ada": 1}
EVADED = {"grapple:pursuer": 1, "grapple:ada": 20, "grapple:ben": 20}


def table(**entry):
    return {"name": "test", "entries": [{"name": "Pit", **entry}]}


def test_a_result_shows_its_arithmetic_and_reads_like_a_scene():
    played = play(setup(runner("ada", speed=120), gap=4), do("run", "ada", 11))
    assert played.story[-1] == "11 + 3 = 14. Ada holds their lead: 4 paces, about 120 feet. Stamina 9."
    assert [(event["type"], event.get("who")) for event in played.answers[1]["events"]] == [
        ("stamina", "ada"),
        ("pace", "ada"),
        ("round", None),
    ]


def test_a_sprint_that_a_strict_grab_cuts_short_is_told_as_a_loss():
    played = play(setup(gap=1, strict_grab=True), do("sprint", "ada", {"run:ada": 5} | HELD))
    assert "Rolled 5. Ada sprints and loses 1 pace: within its reach. Stamina 8." in played.story


@pytest.mark.parametrize(("speed", "face", "gap"), [(81, 12, 3), (80, 12, 2), (99, 11, 2), (100, 11, 3)])
def test_the_speed_modifier_drops_its_fraction_toward_zero(speed, face, gap):
    assert play(setup(runner("ada", speed=speed)), do("run", "ada", face))["ada"]["gap"] == gap


def test_a_pack_has_its_best_speed_and_its_best_grapple():
    pack = [{"id": "a", "name": "Wolf", "speed": 120}, {"id": "b", "name": "Wolf", "speed": 30, "grapple": 5}]
    played = play(
        setup(gap=1, pursuers=pack), do("run", "ada", {"run:ada": 14, "grapple:pursuer": 6, "grapple:ada": 10})
    )
    assert played.story[-1] == "Wolf pack lunges at Ada. Grapple 10 against its 6 + 5 = 11. Ada is held!"


@pytest.mark.parametrize(
    ("ben", "grabbed"), [(do("run", "ben", 4), "ben"), (do("run", "ben", 5), "ada"), (do("stay", "ben"), "ben")]
)
def test_one_grab_goes_to_the_lowest_total_then_by_the_roster(ben, grabbed):
    played = play(setup("ada", "ben", gap=1), ben, do("run", "ada", {"run:ada": 5, **EVADED}))
    assert [event["who"] for event in played.events if event["type"] == "grab"] == [grabbed]
    assert played.of("gap") == [1, 1]


def test_a_lure_pulls_a_friend_out_of_reach_before_the_grab():
    played = play(setup("ada", "ben", gap=1), do("run", "ben", 2), do("lure", "ada", 20))
    assert (played.of("gap"), played.of("status")) == ([1, 2], ["running", "running"])


def test_a_lurer_who_drops_draws_nobody_off():
    lure = do("lure", "ada", {"run:ada": 15, "save:ada": 1})
    played = play(setup(runner("ada", hp=1, stamina=0), "ben"), lure, do("run", "ben", 12))
    assert (played["ada"]["status"], played["ben"]["gap"]) == ("down", 3)


def test_who_may_lure_is_fixed_when_the_round_begins():
    first_round = [do("run", "ada", 18), do("run", "ben", 12)]
    assert play(setup("ada", "ben"), *first_round, do("sprint", "ben", 20)).of("gap") == [4, 6]
    assert "nearest" in refusal(setup("ada", "ben"), *first_round, do("sprint", "ben", 20), do("lure", "ada")).message
    assert refusal(setup(), do("lure", "ada")).code == "not_allowed"


def test_it_does_not_search_while_it_has_someone_to_chase():
    hide = do("hide", "ada", {"stealth:ada": 6})
    played = play(setup("ada", "ben"), hide, do("run", "ben", 12), do("stay", "ada"), do("run", "ben", 12))
    assert (played["ada"]["status"], played["ada"]["gap"]) == ("hiding", 3)


def test_a_stopped_pursuer_searches_and_a_found_runner_may_hide_after_moving():
    steps = [do("hide", "ada", {"stealth:ada": 6}), do("halt"), do("run", "ben", 12), do("stay", "ada")]
    found = [*steps, do("stay", "ben", {"search:ada": 1})]
    assert play(setup("ada", "ben", gap=5), *found)["ada"]["actions"] == ["run", "sprint", "lure", "stay"]
    assert (
        "hide" in play(setup("ada", "ben", gap=5), *found, do("run", "ada", 12), do("run", "ben", 12))["ada"]["actions"]
    )


@pytest.mark.parametrize(("stealth", "verdict"), [(1, "skill"), (6, "luck")])
def test_search_is_always_rolled_and_the_referee_learns_why_they_escaped(stealth, verdict):
    played = play(setup(), do("hide", "ada", {"stealth:ada": stealth}), do("stay", "ada", {"search:ada": 5}))
    assert played.view["desk"]["secrets"][-1] == f"Search 5, needing 4 or less: Ada escapes by {verdict}."


def test_open_stealth_is_told_on_the_card():
    played = play(setup("ada", "ben", secret_stealth=False), do("hide", "ada", {"stealth:ada": 6}))
    assert played.card["story"][-1]["text"] == "Stealth 6, needing 2 or less: Ada is badly hidden."


@pytest.mark.parametrize(("speed", "face", "gap"), [(30, 20, 5), (30, 2, 2), (150, 19, 4), (150, 1, 1)])
def test_only_naturals_reach_the_ends_of_the_table(speed, face, gap):
    assert play(setup(runner("ada", speed=speed), naturals=True), do("run", "ada", face))["ada"]["gap"] == gap


def test_advance_acts_for_each_by_their_state():
    start = setup("ada", "ben", runner("cy", speed=0), "di", gap=4)
    played = play(start, do("hide", "ben"), do("advance", dice={"run:ada": 12, "run:di": 2}))
    assert (played.of("gap"), played.of("stamina")) == ([4, 4, 2, 3], [9, 10, 10, 9])
    held = [
        do("run", "ada", {"run:ada": 2, **HELD}),
        do("advance", dice={"initiative:pursuer": 2, "initiative:ada": 1}),
    ]
    assert play(setup(gap=1), *held)["ada"]["status"] == "caught"


def test_a_halt_after_someone_has_acted_waits_for_the_next_round():
    steps = [do("run", "ada", 12), do("halt")]
    assert play(setup("ada", "ben"), *steps).chase["stance"] == "chasing"
    assert play(setup("ada", "ben"), *steps, do("run", "ben", 12)).chase["stance"] == "stopped"


@pytest.mark.parametrize(
    ("damage", "faces", "hp"), [(2, [], 4), ("1d4", [3], 3), ("2D4 + 1", [1, 2], 2), ("d4-3", [1], 6)]
)
def test_hazard_damage(damage, faces, hp):
    played = play(setup(hazards=table(damage=damage)), do("sprint", "ada", {"run:ada": 12, "damage:ada": faces}))
    assert played["ada"]["hp"] == hp


def test_a_hazard_cannot_lift_stamina_past_constitution():
    assert play(setup(hazards=table(stamina=9)), do("sprint", "ada", 12))["ada"]["stamina"] == 10


def test_dropping_at_the_edge_of_escape_is_down():
    assert play(setup(gap=6, hazards=table(damage=6)), do("sprint", "ada", 20))["ada"]["status"] == "down"


def test_sprints_and_a_stopped_pursuer_leave_the_countdown_alone():
    start = setup(gap=2, hazards=table(), dice={"countdown:ada": [2]})
    played = play(start, do("sprint", "ada", 2), do("halt"), do("run", "ada", 2), do("run", "ada", 12))
    assert [event["round"] for event in played.events if event["type"] == "hazard"] == [1]
    assert played.view["desk"]["secrets"] == ["Runs until the next hazard: Ada 1."]


def test_a_damage_face_is_not_refused_for_the_hazard_that_happens_to_come_up():
    hazards = {"name": "test", "entries": [{"name": "Small", "damage": "1d4"}, {"name": "Big", "damage": "1d8"}]}
    sprint = do("sprint", "ada", {"run:ada": 12, "hazard:ada": 1, "damage:ada": 8})
    assert play(setup(hazards=hazards), sprint)["ada"]["hp"] == 2


def test_ending_early_leaves_everyone_where_they_stood():
    played = play(setup(), do("end"))
    assert (played.chase["over"], played["ada"]["status"], played["ada"]["actions"]) == (True, "running", [])
    assert refusal(setup(), do("end"), do("run", "ada")).code == "chase_over"
