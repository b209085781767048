"""What the referee is warned of in a route, held to how the route really plays."""

import pytest

from pursuit.library.editor.sketches import SketchedSetupSchema
from pursuit.registry import RULESETS
from pursuit.rulesets.route.warnings import route_warnings
from tests.benchmarks.ready_made import trial
from tests.places import hunt, pack, place, route, way
from tests.rules.test_ready_made import each_chase
from tests.scripts import Played, do

SAFE = place("day", safe=True)


def warnings(setup):
    read = SketchedSetupSchema().load(setup)
    options = read["options"]
    return route_warnings(
        options["places"], read["pursuers"], options.get("rounds"), hunting=setup["ruleset"] == "hunt"
    )


def kinds(setup):
    return [(warning["kind"], warning["place"]) for warning in warnings(setup)]


def line(length):
    return [place(f"p{number}", way(dc=None, success={"paces": 0})) for number in range(1, length + 1)]


@each_chase
def test_a_ready_made_chase_has_none(name):
    chase = trial(name)
    assert RULESETS[chase.rules.name].editor.warnings(chase.rules.places, chase.pursuers, chase.rules.rounds) == []


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        ([], []),
        ([place("a", way())], []),
        ([place("a", way(apart=True), way("back", to="a"))], []),
        ([place("a", way()), place("b", way(to="a"), way("out")), SAFE], []),
        ([place("a", way(to="day")), place("b", way()), SAFE], [("unreachable", "b")]),
        ([place("a", way(apart=True)), SAFE], [("unreachable", "day")]),
        ([place("a", way()), place("inn", way(), safe=True), SAFE], [("unreachable", "day")]),
        ([place("a", way(), way("out", to="day")), place("b"), SAFE], [("dead_end", "b")]),
        ([place("a", way()), place("b")], [("no_way_out", "a"), ("dead_end", "b")]),
        ([place("a")], [("dead_end", "a")]),
        ([place("a", way()), place("b", way(to="a"))], [("no_way_out", "a")]),
        ([place("a", way(), way("out", to="day")), place("b", way(to="b")), SAFE], [("no_way_out", "b")]),
        ([place("a", way(to="gone"), way("out")), SAFE], [("broken_way", "a")]),
        ([place("a", way(), safe=True), SAFE], [("safe_start", "a")]),
        ([*line(6), place("pit")], [("too_far", "pit")]),
        ([*line(5), place("pit")], [("no_way_out", "p1"), ("dead_end", "pit")]),
        ([*line(19), SAFE], []),
        ([*line(20), SAFE], [("too_far", "day")]),
    ],
)
def test_each_fault_is_found_at_its_place(places, expected):
    assert kinds(route(places=places)) == expected


@pytest.mark.parametrize("at", ["p1", "p2", "p3", "p4", "day", "attic"])
@pytest.mark.parametrize("rounds", [1, 3, 4, None])
def test_an_ambush_is_warned_of_exactly_when_it_is_never_sprung(at, rounds):
    pursuers = [*pack("ghoul", 1), *pack("skeleton", 2, waits_at=at)]
    setup = route(places=[*line(4), SAFE, place("attic", way())], pursuers=pursuers, rounds=rounds)
    played = Played(setup, *[do("advance")] * 5)
    assert played.chase["over"]
    assert kinds(setup).count(("ambush", at)) == (played.chase["pursuers"][-1]["status"] == "waiting")


@pytest.mark.parametrize("make", [route, hunt])
@pytest.mark.parametrize("rounds", [2, 3, 4])
def test_a_place_is_too_far_exactly_when_the_rounds_end_first(make, rounds):
    setup = make(places=line(3), rounds=rounds)
    played = Played(setup, *[do("advance")] * 4)
    assert bool(kinds(setup)) == all(
        answer["view"]["cards"][-1]["track"]["parts"][0]["id"] != "p3" for answer in played.answers
    )


def test_the_words_name_the_place_and_suit_the_side():
    places = [place("gate", way(), way("out", to="day")), place("well", name=" "), place("attic", way()), SAFE]
    pursuers = [*pack("skeleton", 3, waits_at="attic"), *pack("lich", 1, waits_at="gone")]
    assert [warning["text"] for warning in warnings(route(places=places, pursuers=pursuers))] == [
        "There is a dead end at place 2: runners have no way on. Give it a way, or make it safe.",
        "Nobody can reach 'Attic': no way leads there from the start.",
        "The ambush at 'Attic' is never met: nobody can get there.",
        "'Lich' waits at a place that is not in the route. Choose another.",
    ]
    assert "the quarry is caught there" in warnings(hunt(places=places))[0]["text"]


def test_a_hunt_has_eight_rounds_in_which_to_reach_its_places():
    assert (kinds(hunt(places=line(8))), kinds(hunt(places=line(9)))) == ([], [("too_far", "p9")])
    assert kinds(route(places=line(8))) == [("too_far", "p7")]


def test_cover_is_no_use_against_a_force():
    places = [place("shed", way(), cover=True), SAFE]
    assert kinds(route(places=places, pursuers=pack("flood", 1, sweeps="1d6"))) == [("force", "shed")]
    assert kinds(route(places=places, pursuers=pack("archer", 1, shoots="1d6"))) == []
