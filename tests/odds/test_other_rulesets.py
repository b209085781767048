"""`slots`, `gauntlet` and `rolloff`, and the text of `pursuit odds`."""

import pytest

from pursuit.cli.odds import odds
from pursuit.odds import sampling
from pursuit.odds.forecast import forecast
from pursuit.odds.simulation import simulate
from pursuit.rulesets.gauntlet import solver as gauntlet
from tests.odds.asking import about, invoke, odds_after, trial
from tests.scripts import do, runner, setup


def laden(who="ada", things=4, **fields):
    return runner(who, slots=6, items=[{"id": f"{who}{n}", "name": "Thing"} for n in range(things)], **fields)


def flight(*runners, target=15, **options):
    return setup(*runners, ruleset="slots", dice={"chase:it": [target]}, **options)


def test_slots_before_the_roll():
    ada = odds_after(flight(laden()))["ada"]
    assert ada["dropping"] == pytest.approx([0.40, 0.45, 0.50, 0.55, 0.60])
    assert ada["actions"] == pytest.approx({"flee": 0.40, "uncharted": 0.65, "fight": 0})
    assert ada["escape"] == pytest.approx(0.85)


def test_slots_on_a_small_die():
    assert odds_after(flight(laden(), die=6, target=5))["ada"]["dropping"] == pytest.approx(
        [2 / 6, 3 / 6, 3 / 6, 3 / 6, 4 / 6]
    )


@pytest.mark.parametrize(("face", "dropping", "escape"), [(11, [0, 0, 1], 1), (5, [0], 1), (3, [0], 0)])
def test_slots_when_cornered(face, dropping, escape):
    ada = odds_after(flight(laden()), do("flee", "ada", face))["ada"]
    assert (ada["dropping"], ada["escape"]) == (dropping, escape)


def test_the_dragged_share_their_bearers_odds():
    both = odds_after(flight(laden(), laden("ben", 2, incapacitated=True)), do("drag", "ada", target="ben"))
    assert both["ben"]["escape"] == both["ada"]["escape"]
    assert both["ada"]["actions"]["release"] - both["ada"]["actions"]["flee"] == pytest.approx(0.1)


def test_the_next_try_at_slots_agrees_with_the_real_rules():
    pack = [{"id": "it", "name": "It", "bonus": 5}, {"id": "dog", "name": "Dog"}]
    start = setup(laden(), ruleset="slots", pursuers=pack)
    ada = odds_after(start, do("fight", "ada"))["ada"]
    for habit, exact in (("run", ada["dropping"][0]), ("best", ada["escape"])):
        assert simulate(trial(start, habit), 600, seed=1).rounds[1] / 600 == about(exact, 600)


def test_a_short_gauntlet_by_hand():
    start = setup(ruleset="gauntlet", rounds=1, failures=1, hazards=None)
    fails, grip, loses_initiative = 11 / 20, 190 / 400, 15 / 36
    caught = fails * grip * (loses_initiative + (1 - loses_initiative) * grip)
    assert odds_after(start)["ada"]["actions"] == pytest.approx({"run": 1 - caught})


def test_a_gauntlet_agrees_with_the_real_rules():
    one = trial(setup(runner("ada", speed=70), ruleset="gauntlet", failures=2, obstacles=[{"name": "Wall", "dc": 18}]))
    (exact,) = forecast(one.rules, one.runners, one.pursuers, seconds=600)
    assert exact.runs is None
    assert simulate(one, 2000, seed=1).escapes["ada"] / 2000 == about(exact.escape, 2000)


@pytest.mark.parametrize("steps", [[do("run", "ada", 1)], [do("set", "ada", changes={"status": "held"})]])
def test_mid_gauntlet_agrees_with_the_real_rules(steps, monkeypatch):
    start = setup("ada", "ben", ruleset="gauntlet", failures=1, rounds=3, dice={"obstacle": [1]})
    exact = odds_after(start, *steps)["ada"]
    monkeypatch.setattr(sampling, "MAX_RUNS", 600)
    monkeypatch.setattr(gauntlet, "MAX_WORK", 0)
    monkeypatch.setattr(gauntlet, "_solve", gauntlet._solve.__wrapped__)
    sampled = odds_after(start, *steps)["ada"]
    assert (exact["exact"], sampled["exact"]) == (True, False)
    assert sampled["escape"] == about(exact["escape"], 600)


def test_a_rolloff_is_simulated_and_the_text_says_so(monkeypatch):
    monkeypatch.setattr(sampling, "MAX_RUNS", 30)
    text = invoke(odds, {"setup": setup(runner("ada", speed=200), ruleset="rolloff", gap=150)}).stdout
    assert text.startswith("Ada: 100% to escape (simulated: 30 runs, ±11.4%)\n")


def test_the_text_lists_each_action_and_each_useful_drop():
    assert invoke(odds, {"setup": flight(laden(things=2))}).stdout.splitlines() == [
        "Ada: 85% to escape this try",
        "  flee            50%",
        "  uncharted       75%",
        "  fight            0%",
        "  drop 1 slot     55%",
        "  drop 2 slots    60%",
    ]


def test_a_refused_step_is_reported_apart_from_the_odds():
    result = invoke(odds, "--json", {"setup": setup(), "steps": [do("struggle", "ada")]})
    assert result.stderr.startswith("Step 1 was refused")
    assert result.stdout.startswith('{"runners"')
