"""`set`, `join` and `remove`."""

import pytest

from pursuit.registry import RULESETS
from tests.scripts import do, play, refusal, runner, setup


def anywhere(ruleset, *runners):
    return setup(*runners, ruleset=ruleset, **({"gap": 100} if ruleset == "rolloff" else {}))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_scenario_19_the_party_splits_and_someone_joins_late(ruleset):
    played = play(anywhere(ruleset, "ada", "ben"), do("remove", "ben"), do("join", runner=runner("cy")))
    assert (played.of("id"), played.chase["over"], played.chase["round"]) == (["ada", "cy"], False, 1)
    assert played["cy"]["actions"] == played["ada"]["actions"]
    assert played.chase["id"] == played.answers[0]["view"]["chase"]["id"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_ruling_can_end_a_chase_and_reopen_it(ruleset):
    steps = [do("set", "ada", changes={"status": "caught"})]
    assert play(anywhere(ruleset), *steps).chase["over"]
    assert not play(anywhere(ruleset), *steps, do("set", "ada", changes={"status": "running"})).chase["over"]


@pytest.mark.parametrize("ruleset", ["paces", "slots", "gauntlet", "rolloff"])
def test_with_no_pursuer_left_everyone_escapes(ruleset):
    assert play(anywhere(ruleset, "ada", "ben"), do("remove", "it")).of("status") == ["escaped", "escaped"]


def test_a_ruling_that_leaves_nobody_to_act_ends_the_round():
    assert play(setup("ada", "ben"), do("run", "ada", 12), do("remove", "ben")).chase["round"] == 2


def test_a_latecomer_joins_beside_the_hindmost_and_acts_this_round():
    played = play(setup("ada", "ben"), do("run", "ada", 2), do("join", runner=runner("cy")), do("run", "ben", 12))
    assert (played["cy"]["gap"], played.card["waiting"]) == (2, "Waiting for Cy")


@pytest.mark.parametrize(
    ("rulings", "expected"),
    [
        ([{"hp": 0}], {"status": "down"}),
        ([{"hp": 0}, {"hp": 3}], {"status": "running", "hp": 3}),
        ([{"gap": 7}], {"status": "escaped"}),
        ([{"gap": 7}, {"status": "running"}], {"status": "running", "gap": 6}),
        ([{"gap": 7}, {"gap": 2}], {"status": "running", "gap": 2}),
        ([{"constitution": 4}], {"stamina": 4}),
        ([{"speed": 0}], {"actions": ["hide", "stay"]}),
        ([{"status": "held"}], {"actions": ["struggle"]}),
    ],
)
def test_what_follows_from_a_change(rulings, expected):
    ada = play(setup("ada", "ben"), *(do("set", "ada", changes=changes) for changes in rulings))["ada"]
    assert {name: ada[name] for name in expected} == expected


def test_a_change_to_a_runner_is_told_and_one_to_the_pursuer_is_not():
    played = play(setup(), do("set", "ada", changes={"hp": 2, "gap": 5}), do("set", "it", changes={"grapple": 9}))
    assert played.card["story"][-1]["text"] == "A change for Ada: gap 5, hp 2."


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (do("set", "ada", changes={}), "names nothing to change"),
        (do("set", "ada", changes={"id": "x"}), "id is not a known field"),
        (do("set", "ada", changes={"unseen": True}), "unseen is not a known field"),
        (do("set", "ada", changes={"gap": 8}), "from 0 to 7"),
        (do("set", "ada", changes={"status": "cornered"}), "status cannot be 'cornered'. Use one of: running"),
        (do("set", "ada", changes={"stamina": 11}), "more than their constitution"),
        (do("set", "it", changes={"gap": 2}), "It has no gap"),
        (do("remove", "zed"), "who cannot be 'zed'"),
        (do("join"), "either a runner or a pursuer"),
        (do("join", pursuer=runner("ada")), "Ada cannot be in one chase twice"),
    ],
)
def test_bad_rulings(step, words):
    assert words in refusal(setup(), step).for_author


def test_joining_cannot_pass_the_limit():
    assert refusal(setup(*(f"r{n}" for n in range(50))), do("join", runner=runner("cy"))).code == "over_limit"


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(
    "ruling",
    [
        do("set", "ada", changes={"hp": 2}),
        do("set", "it", changes={"speed": 60}),
        do("remove", "ben"),
        do("join", runner=runner("cy")),
    ],
    ids=["runner", "pursuer", "remove", "join"],
)
def test_a_reason_is_told_in_place_of_the_bare_change(ruleset, ruling):
    played = play(anywhere(ruleset, "ada", "ben"), ruling | {"reason": "A <beam> falls."})
    before, after = (answer["view"]["cards"][-1]["story"] for answer in played.answers)
    assert [event["text"] for event in after[len(before) :]] == ["A <beam> falls."]


@pytest.mark.parametrize("ruleset", ["paces", "slots", "gauntlet", "rolloff"])
def test_the_referee_can_let_someone_get_away(ruleset):
    let_go = do("set", "ada", changes={"status": "escaped"}, reason="Ada turns to mist.")
    played = play(anywhere(ruleset, "ada", "ben"), let_go)
    assert played.of("status") == ["escaped", "running"]
    assert [event["text"] for event in played.card["story"][-2:]] == ["Ada turns to mist.", "Ada has escaped!"]


@pytest.mark.parametrize(
    ("ruleset", "changes", "note"),
    [
        ("paces", {"slots": 3}, "These rules do not use slots, so Ada runs as before."),
        ("slots", {"speed": 30, "stamina": 2}, "These rules do not use stamina and speed, so Ada runs as before."),
        ("journey", {"status": "held"}, "These rules cannot change Ada's status just now."),
        ("journey", {"gap": 2}, "These rules cannot change Ada's gap just now."),
    ],
)
def test_a_ruling_that_does_nothing_is_not_announced_and_the_referee_is_told(ruleset, changes, note):
    played = play(anywhere(ruleset), do("set", "ada", changes=changes))
    assert not [event for event in played.card["story"] if event["type"] == "set"]
    assert played.view["desk"]["secrets"][-1] == note


def test_a_runner_set_back_to_cornered_stays_cornered():
    start = setup(runner("ada", slots=5), "ben", ruleset="slots", dice={"chase:it": [10]})
    ada = play(start, do("flee", "ada", 20), do("set", "ada", changes={"status": "cornered"}))["ada"]
    assert (ada["status"], ada["shortfall"]) == ("cornered", 1)
