"""Rulings on a route and in a hunt."""

from tests.places import MARKET, hunt, item, notes, pack, place, route, way
from tests.scripts import do, play, refusal, runner

GRABBED = do("stay", "ada", {"grapple:it": 20, "grapple:ada": 1})


def change(who, **changes):
    return do("set", who, changes=changes)


def foes(played, field):
    return [each[field] for each in played.chase["pursuers"]]


def test_a_pursuer_can_be_moved_and_called_off():
    played = play(route(pursuers=pack("wolf", 2)), change("wolf1", place="yard"), change("wolf2", status="gone"))
    assert (foes(played, "place")[0], foes(played, "status")) == ("yard", ["chasing", "gone"])
    assert notes(played)["Crowd"] == "You need 12. +3 paces, or no change."
    assert "choose one of: Market, Fork" in refusal(route(), change("it", place="moon")).message
    assert "choose one of: Chasing" in refusal(route(), change("it", status="running")).message


def test_with_every_pursuer_gone_everyone_escapes():
    assert play(route("ada", "ben"), change("it", status="gone")).of("status") == ["escaped", "escaped"]


def test_a_runner_who_is_moved_takes_their_burden_and_loses_their_bargain():
    steps = [do("drag", "ada", target="ben"), do("take", "ada", 10, way="crowd"), change("ada", place="fork")]
    played = play(route("ada", runner("ben", hp=0)), *steps)
    assert (played.of("place"), played.of("shortfall")) == (["fork", "fork"], [None, None])
    assert "A change for Ada: place Fork." in played.story


def test_a_runner_who_is_moved_to_safety_escapes():
    assert play(route("ada", "ben"), change("ada", place="temple")).of("status") == ["escaped", "running"]


def test_the_paralysed_can_be_carried_at_once_and_run_again_when_cured():
    steps = [change("ben", incapacitated=True), do("drag", "ada", target="ben")]
    assert play(route("ada", "ben"), *steps)["ada"]["dragging"] == "ben"
    cured = play(route("ada", "ben"), *steps, change("ben", incapacitated=False))
    assert (cured["ada"]["dragging"], cured["ben"]["status"]) == (None, "running")


def test_one_who_is_ruled_held_gets_a_holder_and_a_struggle():
    played = play(route("ada", "ben"), do("take", "ada", 12, way="crowd"), change("ada", status="held"))
    assert (played["ada"]["actions"], played["ada"]["gap"]) == (["struggle", "boost"], 1)
    assert foes(played, "status") == ["holding"]


def test_taking_out_a_holder_frees_its_captive():
    start = route(gap=1, pursuers=[{"id": "it", "name": "It"}, *pack("wolf", 1)])
    assert play(start, GRABBED)["ada"]["status"] == "held"
    assert play(start, GRABBED, do("remove", "it"))["ada"]["status"] == "running"


def test_a_ruling_after_the_end_does_not_play_the_last_round_again():
    start = route(runner("ada", hp=0), "ben", gap=6, rounds=1)
    ended = play(start, do("take", "ben", 20, way="crowd"), *[change("ben", hp=hp) for hp in (3, 2, 1)])
    assert (ended.chase["over"], ended["ada"]["status"], ended["ada"]["gap"]) == (True, "down", 4)


def test_latecomers_join_beside_the_hindmost():
    fork = place("fork", way("left", to="market"), way("right", apart=True))
    steps = [do("take", "ada", 20, way="left"), do("take", "ben", 1, way="right")]
    newcomers = [do("join", runner=runner("cy")), do("join", pursuer={"id": "wolf", "name": "Wolf"})]
    played = play(route("ada", "ben", places=[fork, MARKET]), *steps, *newcomers)
    assert (played["cy"]["place"], played["cy"]["gap"]) == (played["ben"]["place"], 1)
    assert foes(played, "place")[-1] == played["ben"]["place"] != "market"


def test_a_hunt_takes_latecomers_on_the_sides_that_the_protocol_names():
    played = play(
        hunt(), do("join", pursuer={"id": "cy", "name": "Cy"}), do("join", runner={"id": "f", "name": "Fence"})
    )
    assert (played.of("id"), foes(played, "id"), foes(played, "speed")) == (["thief", "f"], ["ada", "cy"], [90, 90])
    assert played.story[-2:] == ["Cy joins the chase.", "Fence joins the chase."]


def test_a_ruling_on_a_place_moves_the_whole_hunt():
    played = play(hunt("ada", "ben"), change("ada", place="yard"))
    assert foes(played, "place") == ["yard", "yard"]
    assert play(hunt(), change("thief", place="cellar")).of("status") == ["caught"]


def test_a_hunt_ends_and_reopens_by_ruling():
    caught = change("thief", status="caught")
    assert play(hunt(), caught).card["subtitle"] == "The hunt is over. Caught: Thief."
    reopened = play(hunt(runner("ada", items=[item("net")])), caught, change("thief", status="running"))
    assert (reopened.chase["over"], foes(reopened, "actions")) == (False, [["take", "stay", "drop", "boost"]])
    assert play(hunt(), change("ada", gap=7)).of("status") == ["running"]
    assert play(hunt(), change("ada", status="lost")).of("status") == ["escaped"]
