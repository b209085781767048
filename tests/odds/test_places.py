"""How simulated players get through routes and hunts, and what is counted of it."""

import json
import random

import pytest

from pursuit.cli.simulate import simulate
from pursuit.engine.chase import Command
from pursuit.engine.copying import replace
from pursuit.engine.dice import Dice
from pursuit.odds import standing
from pursuit.odds.playing import play_out, solver_for
from tests.odds.asking import about, chase_of, invoke, odds_after, place, trial, way
from tests.scripts import do, runner, setup

STROLL = way("stroll", None, 0)
INN = place("inn", safe=True)
STREET = [place(name, STROLL) for name in ("a", "b", "c")]
PLAIN = way("plain", 12, 1)


def figures(start):
    (report,) = json.loads(invoke(simulate, "--json", "--runs", 3, start).stdout)["setups"]
    return report["idle"], report["last_place"]


def begun(start, **changes):
    """The solver, and a new chase with changes to its runners, by id."""
    one = trial(start)
    chase, _ = one.rules.start(one.runners, one.pursuers, Dice(chance=random.Random(0)))
    for who, fields in changes.items():
        chase = chase.with_runner(replace(chase.runner(who), **fields))
    return solver_for(one.rules), chase


def choice(start, **changes):
    solver, chase = begun(start, **changes)
    return solver.choose(chase, chase.runner("ada")).odds_key


def test_idle_rounds_are_those_that_begin_with_a_player_out_of_the_chase():
    dive = way("dive", None, 0) | {"success": {"damage": 1}}
    route = [place("weir", dive), *STREET, INN]
    assert figures(chase_of(route, runner("ada", hp=1), "ben")) == (3 / 8, 1)


def test_one_who_turns_to_fight_is_neither_idle_nor_out():
    solver, chase = begun(chase_of([*STREET, INN], "ada", "ben", foes=[runner("it"), runner("other")]))
    chase, _ = solver.rules.apply(chase, Command("engage", None, {"fighters": ["ada"]}), Dice())
    played = play_out(solver, chase, Dice())
    assert (played.rounds, played.idle) == (3, 0)
    assert [solver.succeeded(played.chase, one) for one in played.chase.runners] == [False, True]


@pytest.mark.parametrize("ruleset", ["route", "hunt"])
@pytest.mark.parametrize(
    ("route", "rounds", "reached"),
    [([*STREET, INN], 3, 1), ([*STREET, INN], 1, 0), (STREET, 3, 1), (STREET, 1, 0)],
)
def test_the_last_place_of_a_route_is_the_last_in_which_a_round_is_played(ruleset, route, rounds, reached):
    assert figures(chase_of(route, ruleset=ruleset, rounds=rounds))[1] == reached


@pytest.mark.parametrize(("paces", "reached"), [(0, 1), (4, 0)])
def test_the_last_place_of_a_deck_is_its_last_rounds(paces, reached):
    deck = {"name": "lanes", "places": [place("lane", way("on", None, paces))]}
    assert figures(chase_of([], deck=deck))[1] == reached


def test_the_text_gives_both_figures_but_no_last_place_where_there_are_no_places():
    both = invoke(simulate, "--runs", 3, chase_of([*STREET, INN]), chase_of([*STREET, INN], rounds=1)).stdout
    assert (both.count("Idle rounds"), both.count("Last place reached"), both.count("-100.0%")) == (3, 3, 1)
    assert figures(setup()) == (0, None)
    assert "Last place" not in invoke(simulate, "--runs", 3, setup()).stdout


@pytest.mark.parametrize(("ruleset", "front", "back"), [("route", 7, 2), ("hunt", 0, 5)])
def test_one_who_is_out_in_front_takes_a_risk_only_for_a_friend_who_is_behind(ruleset, front, back):
    start = chase_of([place("wall", STROLL, way("bold", 8, 3))], "ada", "ben", ruleset=ruleset)
    assert choice(start, ada={"gap": front}, ben={"gap": back}) == "take:bold"
    assert choice(start, ada={"gap": front}, ben={"gap": front}) == "take:stroll"


@pytest.mark.parametrize(
    ("changes", "action"),
    [
        ({"gap": 2}, "reroll"),
        ({"gap": 5}, "accept"),
        ({"gap": 2, "stamina": 9}, "push"),
        ({"gap": 2, "face": 0}, "accept"),
    ],
)
def test_a_reroll_is_kept_for_a_failure_that_matters(changes, action):
    short = {"way": "plain", "shortfall": 5, "face": 7, "stamina": 0, "rerolls": 1}
    assert choice(chase_of([place("wall", PLAIN)]), ada=short | changes) == action


def test_nobody_hides_and_leaves_friends_unless_desperate():
    start, spent = chase_of([place("hedge", PLAIN, cover=True)], "ada", "ben", gap=6), {"stamina": 0, "hp": 1}
    assert choice(start) == "take:plain"
    assert choice(start, ada=spent) == choice(start, ben={"status": "caught"}) == "hide"
    assert choice(chase_of([place("cellar", cover=True)], "ada", "ben")) == "hide"
    flood = start | {"pursuers": [{"id": "flood", "name": "The flood", "sweeps": "1d6"}]}
    assert choice(flood, ada=spent) == "take:plain"


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(standing, "SIMULATED_ROUNDS", 1500)


def last_leap(*party, **options):
    """One round, in which a failure is the end of a runner with 1 hp."""
    leap = way("leap", 11, 1, failure={"damage": 1})
    return chase_of([place("gap", leap)], *party, rounds=1, **options)


@pytest.mark.usefixtures("hurried")
def test_a_lead_of_7_is_no_escape_while_a_friend_is_behind():
    lane, ada = [place("lane", way("on", None, 1))], runner("ada", hp=1, stamina=1, save=20)
    alone = odds_after(chase_of(lane, ada, gap=6))
    together = odds_after(chase_of(lane, ada, "ben", gap=6), do("set", "ben", changes={"gap": 1}))
    assert together["ada"]["escape"] < 0.9 < alone["ada"]["escape"] == 1


@pytest.mark.usefixtures("hurried")
def test_the_odds_count_a_friends_help():
    def ben(paces):
        flood = [runner("flood", sweeps=9)]
        start = chase_of([place("wall", way("on", None, -2))], "ada", "ben", foes=flood, gap=2, rounds=1)
        stunt = {"name": "Haul", "dc": None, "success": {"paces": paces}}
        steps = do("set", "ada", changes={"gap": 7}), do("offer", "ada", stunt=stunt), do("attempt", "ada")
        return odds_after(start, *steps)["ben"]["escape"]

    assert (ben(0), ben(3)) == (0, 1)


@pytest.mark.usefixtures("hurried")
def test_a_waiting_boost_a_reroll_and_a_free_stunt_have_their_own_odds():
    start = last_leap(runner("ada", hp=1, stamina=1))
    boosted = odds_after(start, do("boost", "ada", bonus=5))["ada"]
    assert boosted["actions"] == {"take:leap": about(0.75, boosted["runs"])}

    short = odds_after(last_leap(runner("ada", hp=1, stamina=1, rerolls=1)), do("take", "ada", 2, way="leap"))["ada"]
    assert short["actions"] == {"reroll": about(0.5, short["runs"]), "accept": 0}

    stunt = {"name": "Second wind", "dc": None, "free": True, "success": {"stamina": 4}}
    free = odds_after(start, do("offer", "ada", stunt=stunt))["ada"]
    assert free["actions"] == {"attempt": about(0.7, free["runs"]), "take:leap": about(0.5, free["runs"])}


@pytest.mark.usefixtures("hurried")
def test_a_hunt_goes_on_without_the_quarry_who_turned_to_fight():
    start = chase_of([place("roof", STROLL), INN], "ada", "ben", ruleset="hunt", foes=[runner("it"), runner("pal")])
    net = do("offer", "ben", stunt={"name": "Net", "dc": None, "success": {"win": True}})
    assert odds_after(start, do("engage", fighters=["ada", "pal"]), net)["ben"]["actions"]["attempt"] == 1
