"""The odds follow what a player knows, and nothing else."""

import pytest

from pursuit.odds import sampling, standing
from tests.odds.asking import chase_of, odds_after, place, way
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


YARD = place("yard", way("plain", 14, 1), way("bold", 17, 3), cover=True)
CLIFF, LANE, INN = place("cliff", way("leap", 30, 1)), place("lane", way("walk", None, 1)), place("inn", safe=True)
ATTACK = do("offer", "ada", stunt={"name": "Attack", "dc": 5, "success": {"harm": "2d6"}})


@pytest.fixture
def seen(monkeypatch):
    """The odds of Ada and Ben, who begin in the yard."""
    monkeypatch.setattr(standing, "SIMULATED_ROUNDS", 400)

    def seen(ahead, *steps, **setting):
        ada = runner("ada", stamina=5, items=[{"id": "pie", "name": "Pie", "kind": "food"}])
        odds = odds_after(chase_of([YARD, *ahead], ada, runner("ben", stamina=5), gap=3, **setting), *steps)
        assert any(0 < chance < 1 for one in odds.values() for chance in one["actions"].values())
        return odds

    return seen


@pytest.mark.parametrize("ruleset", ["route", "hunt"])
@pytest.mark.parametrize("steps", [[ATTACK], [ATTACK, do("attempt", "ada", {"run:ada": 20, "harm:ada": [3, 3]})]])
def test_a_foes_hit_points_do_not_show_even_through_an_attack(seen, ruleset, steps):
    frail, tough, deathless = (
        seen([], *steps, ruleset=ruleset, foes=[runner("it", **hp)]) for hp in ({"hp": 1}, {"hp": 99}, {})
    )
    assert frail == tough == deathless


@pytest.mark.parametrize("ruleset", ["route", "hunt"])
def test_neither_what_lies_ahead_nor_whether_it_is_safe_shows(seen, ruleset):
    assert seen([INN], ruleset=ruleset) == seen([CLIFF, LANE, INN], ruleset=ruleset) == seen([], ruleset=ruleset)


@pytest.mark.parametrize("ruleset", ["route", "hunt"])
def test_a_known_way_shows_how_far_safety_is_and_nothing_of_the_places_between(seen, ruleset):
    known = {"ruleset": ruleset, "known": True}
    far = [place(f"lane{number}", way("walk", None, 1)) for number in range(4)]
    assert seen([*far, CLIFF, INN], **known) == seen([*far, LANE, INN], **known) != seen([*far, INN], **known)


@pytest.mark.parametrize("known", [False, True])
def test_an_ambush_does_not_show(seen, known):
    ahead = [LANE, CLIFF, place("ford", way("wade", 12, 1)), INN]
    lurking = [runner("lurker", speed=200, waits_at="lane", shoots="2d6"), runner("it")]
    assert seen(ahead, foes=lurking, known=known, difficulty=4) == seen(ahead, known=known, difficulty=4)


def test_what_a_pack_wants_and_how_it_divides_do_not_show(seen):
    drop = do("drop", "ada", items=["pie"])
    greedy = [runner("it", wants=["food"]), runner("slow", speed=30)]
    assert seen([], drop, foes=greedy, together=True) == seen([], drop, foes=[runner("it"), runner("slow")])


def test_a_friends_stealth_does_not_show(seen):
    assert seen([], do("hide", "ada", {"stealth:ada": 1})) == seen([], do("hide", "ada", {"stealth:ada": 6}))


def test_obstacles_that_are_not_reached_do_not_show(monkeypatch):
    monkeypatch.setattr(sampling, "MAX_RUNS", 60)

    def odds(here, ahead):
        places = [place("a", way("w", here, 1)), place("b", way("w", ahead, 1)) | {"points": ahead}]
        return odds_after(setup("ada", "ben", ruleset="obstacles", places=places))

    assert odds(12, 1) == odds(12, 30) != odds(18, 1)
    assert odds(12, 1)["ada"]["escape"] == odds(12, 1)["ben"]["escape"]
