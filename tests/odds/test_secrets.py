"""The odds follow what a player knows, and nothing else."""

import pytest

from pursuit.odds import sampling
from tests.odds.asking import odds_after
from tests.scripts import do, runner, setup

HUGE = {"name": "big", "entries": [{"name": "Avalanche", "damage": "20d100", "dc": 2}]}
PIT = {"name": "pit", "entries": [{"name": "Pit", "paces": -1}]}


@pytest.fixture(params=[PIT, HUGE], ids=["exact", "simulated"])
def hazards(request, monkeypatch):
    monkeypatch.setattr(sampling, "MAX_RUNS", 40)
    return request.param


def wound(face, hazards=PIT, **options):
    return setup(hazards=hazards, dice={"countdown:ada": [face]}, **options)


def hold(**dice):
    """A run that keeps the gap."""
    return do("run", "ada", {"run:ada": 12} | {f"{name}:ada": face for name, face in dice.items()})


def test_a_passed_and_a_failed_stealth_look_alike(hazards):
    passed, failed = (odds_after(wound(3, hazards), do("hide", "ada", {"stealth:ada": face})) for face in (1, 6))
    assert passed == failed


def test_countdowns_look_alike(hazards):
    assert odds_after(wound(3, hazards), hold(), hold()) == odds_after(wound(6, hazards), hold(), hold())


def test_a_halt_that_is_still_to_come_does_not_show(hazards):
    start = setup("ada", "ben", hazards=hazards, dice={"countdown:ada": [6]})
    assert odds_after(start, hold(), do("halt")) == odds_after(start, hold())


def test_stealth_rolled_in_the_open_does_show():
    start = setup(secret_stealth=False)
    passed, failed = (odds_after(start, do("hide", "ada", {"stealth:ada": face}))["ada"] for face in (1, 6))
    assert failed["actions"]["stay"] < passed["actions"]["stay"] == 1


def test_quiet_runs_make_a_hazard_likelier():
    rested = do("set", "ada", changes={"stamina": 10})
    fresh, overdue = odds_after(wound(6))["ada"], odds_after(wound(6), *[hold()] * 5, rested)["ada"]
    assert overdue["actions"]["run"] < fresh["actions"]["run"] - 0.03
    assert odds_after(wound(1, gap=4), hold(countdown=4), rested)["ada"] == fresh


def test_a_lure_does_not_improve_a_stealth_already_rolled():
    start = setup(runner("ada", speed=0), "ben", gap=2)
    ada = odds_after(start, do("hide", "ada"), do("lure", "ben", 15))["ada"]
    hid_at_2_and_searched_at_4 = 1 / 6 + 5 / 6 * 3 / 6
    assert ada["escape"] == pytest.approx(hid_at_2_and_searched_at_4)


def test_an_undo_takes_back_a_new_countdown():
    assert odds_after(wound(2), hold(), hold(countdown=6), do("undo")) == odds_after(wound(2), hold())


def test_corrections_and_their_undoing_are_followed():
    def amend(step, face):
        return {"action": "amend", "step": step, "dice": {"countdown:ada": [face]}}

    played = [wound(1, gap=5), hold(countdown=5), hold(), hold()]
    assert odds_after(*played, amend(1, 6)) == odds_after(wound(6, gap=5), hold(), hold(), hold())
    assert odds_after(*played, amend(1, 6), do("undo")) == odds_after(*played)
    assert odds_after(*played, amend(2, 3), amend(2, 4)) == odds_after(*played)


def test_a_latecomers_corrected_countdown_does_not_show():
    steps = [do("join", runner=runner("ben"), dice={"countdown:ben": 6}), do("run", "ben", 12), hold()]
    for face in (2, 3):
        assert odds_after(wound(6), *steps, do("amend", dice={"countdown:ben": face}, step=2)) == odds_after(
            wound(6), *steps
        )
