"""Exact odds in `paces`: against figures worked out independently, and against the real rules."""

import random
from collections import Counter

import numpy as np
import pytest

from pursuit.cli.run import play_script
from pursuit.engine.chase import Participant, Play
from pursuit.engine.copying import replace
from pursuit.engine.dice import Dice
from pursuit.kit.chances import TooLarge
from pursuit.kit.hazards import load_hazards
from pursuit.library.shelf import HAZARDS, built_in
from pursuit.odds import sampling
from pursuit.odds.playing import solver_for
from pursuit.odds.simulation import simulate
from pursuit.odds.standing import odds_of
from pursuit.rulesets.paces import moving
from pursuit.rulesets.paces.odds import outlook, solution
from pursuit.rulesets.paces.odds.moves import hazard_effects
from tests.odds.asking import about, odds_after, trial
from tests.scripts import do, runner, setup

IT = [{"id": "it", "name": "It", "grapple": 4}]
BEST = {90: [0.5430, 0.8752, 0.9358, 0.9800, 0.9929, 0.9994], 60: [0.1981, 0.4431, 0.6436, 0.8583, 0.9576, 0.9946]}
HARSH = {
    "name": "harsh",
    "entries": [
        {"name": "Pit", "dc": 12, "paces": -2, "damage": "1d3-1", "weight": 2},
        {"name": "Bog", "stamina": -2},
        {"name": "Slope", "paces": 2, "stamina": 3},
    ],
}


def lone(speed, gap):
    return setup(runner("ada", speed=speed, constitution=12), pursuers=IT, gap=gap)


@pytest.mark.parametrize("speed", BEST)
def test_best_play_matches_the_published_table(speed):
    escapes = [odds_after(lone(speed, gap))["ada"]["escape"] for gap in range(1, 7)]
    assert escapes == pytest.approx(BEST[speed], abs=5e-5)


@pytest.mark.parametrize(
    ("speed", "habit", "gap", "exact"), [(120, "run", 1, 0.2679), (90, "run", 6, 0.3439), (90, "sprint", 1, 0.4596)]
)
def test_fixed_habits_match_the_published_table(speed, habit, gap, exact):
    assert simulate(trial(lone(speed, gap), habit), 800, seed=1).escapes["ada"] / 800 == about(exact, 800)


@pytest.mark.parametrize(
    ("fields", "options"),
    [
        ({}, {"hazards": "forest", "gap": 2}),
        ({"hp": 2, "stamina": 2, "save": 17}, {"hazards": HARSH, "gap": 2, "strict_grab": False}),
        ({"speed": 40, "hp": 3, "grapple": 9}, {"hazards": HARSH, "naturals": True, "secret_stealth": False}),
        ({"speed": 0}, {"gap": 4, "dice": {"surprise": [1]}}),
    ],
)
def test_best_play_on_the_real_rules_escapes_as_often_as_promised(fields, options):
    start = setup(runner("ada", **fields), pursuers=IT, **options)
    exact = odds_after(start)["ada"]["escape"]
    assert simulate(trial(start), 2000, seed=1).escapes["ada"] / 2000 == about(exact, 2000)


FRAIL = runner("ada", hp=2, stamina=3, speed=70)


@pytest.mark.parametrize(
    "steps",
    [
        [do("halt")],
        [do("hide", "ada"), do("run", "ben", 14)],
        [do("hide", "ada"), do("run", "ben", 14), do("halt"), do("stay", "ada")],
        [do("run", "ada", {"run:ada": 1, "countdown:ada": 6})],
        [do("set", "ada", changes={"status": "held"})],
    ],
    ids=["stopped", "hiding", "awaiting the search", "within reach", "held"],
)
def test_each_action_mid_chase_agrees_with_the_real_rules(steps, monkeypatch):
    monkeypatch.setattr(sampling, "MAX_RUNS", 500)
    start = setup(FRAIL, "ben", pursuers=IT, hazards=HARSH, gap=2, dice={"countdown:ada": [3], "countdown:ben": [6]})
    played = play_script({"setup": start, "steps": steps})
    assert not any(refusal for refusal, _ in played.results)
    record = played.state.record
    exact = odds_of(record.rules, record.chase)["ada"]
    sampled = sampling.chances(solver_for(record.rules), record.chase, [record.chase.runner("ada")], 10**6)["ada"]
    assert sampled.actions == {action: about(chance, 500) for action, chance in exact.actions.items()}
    assert sampled.escape == about(exact.escape, 500)


@pytest.mark.parametrize("action", ["run", "sprint", "lure", "unchased"])
def test_one_move_turns_out_as_it_does_in_the_real_rules(action):
    one = trial(setup(runner("ada", stamina=1, hp=9, speed=80), gap=1, hazards=HARSH))
    chase, _ = one.rules.start(one.runners, one.pursuers, Dice())
    chase = replace(chase, stance="stopped" if action == "unchased" else "chasing")
    chance, seen = random.Random(1), Counter()
    for _ in range(4000):
        ada = replace(chase.runners[0], countdown=chance.randint(1, 2))
        after, _ = moving.move(one.rules, chase, ada, action, Play(Dice(chance=chance)))
        seen[ada.hp - after.hp, after.stamina, after.gap] += 1 / 4000

    solution, expected = outlook.solve(one.rules, chase, chase.runners[0]), Counter()
    way = solution.moves.outcomes(action, np.array([[4]]), np.array([[1]]), np.array([[1]]))
    for share, position, damage in zip(way.chance[0], way.position[0], way.damage, strict=True):
        expected[damage, *np.unravel_index(position, solution.matchup.shape)[1:]] += share
    assert {end: seen[end] for end in expected | seen} == {end: about(expected[end], 3000) for end in expected | seen}


def test_those_who_are_out_have_no_actions():
    odds = odds_after(setup("ada", runner("ben", hp=0), "cy", gap=6), do("run", "ada", 20))
    assert [(odds[who]["escape"], odds[who]["actions"]) for who in ("ada", "ben")] == [(1, {}), (0, {})]


def test_a_hunted_traveller_has_the_odds_of_a_chase():
    hunted = odds_after(setup(ruleset="journey"), do("travel", dice={"encounter": 1}))
    assert hunted == odds_after(setup())


def test_a_huge_store_of_hit_points_is_still_exact():
    ada = odds_after(setup(runner("ada", hp=10_000, constitution=3)))["ada"]
    assert ada["exact"]
    assert ada["escape"] > odds_after(setup(runner("ada", hp=1, constitution=3)))["ada"]["escape"]


def test_what_is_too_large_is_simulated_and_said_to_be(monkeypatch):
    monkeypatch.setattr(sampling, "MAX_RUNS", 50)
    avalanche = {"name": "big", "entries": [{"name": "Avalanche", "damage": "20d100"}]}
    ada = odds_after(setup(runner("ada", hp=10_000), hazards=avalanche))["ada"]
    assert (ada["exact"], ada["runs"], set(ada["actions"])) == (False, 50, {"run", "sprint", "hide", "stay"})
    assert 0 < ada["margin"] < 0.2


def test_the_cache_is_bounded_and_remembers_failures(monkeypatch):
    monkeypatch.setattr(solution, "MAX_CACHED", 3)
    one = trial(setup(runner("ada", hp=2, constitution=1)))
    chase, _ = one.rules.start(one.runners, one.pursuers, Dice())
    matchup, cache = outlook.solve(one.rules, chase, chase.runners[0]).matchup, solution.Solutions()
    for save in range(6):
        last = cache.get(replace(matchup, save=save), 2)
    assert len(cache) == 3
    assert cache.get(last.matchup, 1, deadline=0) is last

    monkeypatch.setattr(solution, "MAX_CACHED", 100)
    monkeypatch.setattr(solution, "MAX_CACHED_BYTES", 10 * cache.bytes // 3)
    for save in range(20):
        cache.get(replace(matchup, save=save), 1)
    assert len(cache) < 20
    assert cache.bytes <= solution.MAX_CACHED_BYTES

    for most in (0, 10**9):
        monkeypatch.setattr(solution, "MAX_WORK", most)
        with pytest.raises(TooLarge):
            cache.get(replace(matchup, save=99), 1)


def test_past_its_patience_the_solver_gives_way_to_simulation(monkeypatch):
    monkeypatch.setattr(sampling, "MAX_RUNS", 5)
    monkeypatch.setattr("pursuit.odds.standing.GRACE", 600)
    rules, it = trial(setup()).rules, Participant(id="it", name="It")
    chase, _ = rules.start([Participant(id="ada", name="Ada", save=77)], [it], Dice())
    assert odds_of(rules, chase, patience=-1)["ada"].runs == 5


@pytest.mark.parametrize("name", built_in(HAZARDS))
def test_a_built_in_table_costs_about_half_a_pace_and_a_quarter_of_a_hit_point(name):
    effects = hazard_effects(load_hazards(built_in(HAZARDS)[name]), modifier=0)
    paces, _, damage = np.array(list(effects.values())) @ np.array(list(effects))
    assert (paces, damage) == (pytest.approx(-0.5, abs=0.1), pytest.approx(0.25, abs=0.06))
