"""`pursuit simulate`."""

import json
import subprocess
import sys

import pytest

from pursuit.cli.simulate import simulate
from pursuit.engine.errors import Refusal
from pursuit.kit.chances import margin
from pursuit.odds.display import histogram
from tests.odds.asking import invoke
from tests.scripts import runner, setup

PARTY = setup(runner("ada", speed=120), runner("ben", speed=60), gap=2)


def figures(*arguments):
    return json.loads(invoke(simulate, "--json", *arguments).stdout)


def test_a_seed_gives_one_result_however_many_processes_share_the_work():
    alone, shared = (figures(PARTY, "--runs", 250, "--processes", processes) for processes in (1, 2))
    assert alone == shared
    assert alone["setups"] != figures(PARTY, "--runs", 250, "--seed", 2)["setups"]


@pytest.mark.parametrize("ruleset", ["paces", "journey", "slots", "gauntlet", "rolloff"])
def test_every_ruleset_is_played_to_its_end(ruleset):
    (report,) = figures({"setup": setup("ada", "ben", ruleset=ruleset)}, "--runs", 60)["setups"]
    assert (report["runs"], report["unfinished"], sum(report["rounds"]["counts"].values())) == (60, 0, 60)
    assert 0 < report["everyone"]["escape"] <= min(each["escape"] for each in report["runners"])
    assert report["rounds"]["mean"] > (20 if ruleset == "rolloff" else 1)


def test_two_habits_are_compared():
    both = figures(PARTY, "--runs", 300, "--habit", "run", "--habit", "lure")
    assert [(side["habit"], side["lurer"]) for side in both["setups"]] == [("run", None), ("lure", "ada")]
    ben = both["difference"]["runners"][1]
    assert ben["escape"] > ben["margin"]


def test_damage_is_counted():
    thorns = {"name": "thorns", "entries": [{"name": "Thorns", "damage": 2}]}
    start = setup(runner("ada", speed=400), gap=4, hazards=thorns)
    (report,) = figures(start, "--runs", 20, "--habit", "sprint")["setups"]
    assert (report["runners"][0]["damage"], report["rounds"]["mean"]) == ({"mean": 2, "counts": {"2": 20}}, 1)
    assert report["hazards"] == {"checks": 20, "paces": 0, "stamina": 0, "damage": 2}


def test_resting_makes_a_journey_longer():
    start = setup(runner("ada", stamina=0), ruleset="journey", encounter=0, distance=180)
    assert [figures(start, "--runs", 1, *rest)["setups"][0]["rounds"]["mean"] for rest in ([], ["--rest"])] == [1, 4]


@pytest.mark.parametrize(
    "start", [setup(runner("ada", bonus=-100), ruleset="slots"), setup(runner("ada", speed=0), ruleset="journey")]
)
def test_a_chase_that_cannot_end_is_cut_off(start):
    assert "2 runs did not end" in invoke(simulate, start, "--runs", 2).stdout


def test_two_setups_are_shown_side_by_side():
    text = invoke(simulate, PARTY, setup(runner("ada", name="[/Ada]"), "cy"), "--runs", 50).stdout
    for expected in ("a, best: paces, 50 runs", "Side by side", "[/Ada]", "Ben", "Cy", "Everyone", "█"):
        assert expected in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([setup(ruleset="slots"), "--habit", "sprint"], "have no sprint"),
        ([PARTY, "--habit", "lure", "--lurer", "zed"], "Use one of: ada, ben"),
        ([setup("ada", "ada")], "a.json: Ada cannot be in one chase twice"),
    ],
)
def test_bad_input_is_refused(arguments, message):
    with pytest.raises(Refusal, match=message):
        invoke(simulate, *arguments)


def test_a_margin_is_never_zero():
    assert (margin(0.5, 10_000), margin(1, 100)) == pytest.approx((0.0098, 0.037), abs=1e-4)


def test_a_histogram_shows_whatever_happened_at_all():
    assert histogram({0: 1000, 1: 500, 3: 1}) == "0 █▄ ▁ 3"


def test_the_service_loads_neither_numpy_nor_rich():
    code = "import sys, pursuit.cli.odds, pursuit.cli.simulate, pursuit.service.odds_scheduler; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "rich"} & set(loaded)
