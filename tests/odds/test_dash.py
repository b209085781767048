"""The odds and the tuning of `dash`, and its ready-made chase."""

from contextlib import closing
from itertools import count

import pytest

from pursuit.kit import Habit, replace
from pursuit.library.setups import opening_of
from pursuit.odds import sampling
from pursuit.odds.simulation import Trial, simulate
from pursuit.odds.tuning import tune
from pursuit.storage.database import in_memory
from pursuit.tables.host import Host
from pursuit.views.cards import add_odds
from tests.benchmarks.parties import FIFTH_EDITION
from tests.odds.asking import odds_after
from tests.rules.test_dash import dash, one, rule
from tests.scripts import do, play

PARTY = [each | {"walk": each["speed"] // 4, "cunning": each["name"] == "Rogue"} for each in FIFTH_EDITION]
LETTER = {"preset": "The king's letter", "runners": PARTY}


def trial(setup):
    with closing(in_memory()) as db:
        host = Host(db)
        opening = opening_of(setup, host.library(host.make_table("Friday").referee.table_id))
    return Trial(opening.rules, opening.players({}), opening.pursuers)


def tuned(chase, target, shown=None):
    ticks = count()
    return tune(chase.rules, chase.runners, chase.pursuers, target, shown, 400, lambda: next(ticks)).value


def figures(chase, gap, runs=400):
    """How often the whole party succeeds, and in how many rounds."""
    tally = simulate(replace(chase, rules=replace(chase.rules, gap=gap)), runs, seed=1)
    assert not tally.unfinished
    return tally.survivors[len(chase.runners)] / runs, sum(rounds * n for rounds, n in tally.rounds.items()) / runs


@pytest.mark.parametrize("kind", ["flee", "hunt"])
def test_tuning_moves_the_gap_the_right_way_and_fresh_chases_bear_it_out(kind):
    chase = trial(dash(*PARTY, foes=[one("spy", hp=27)], kind=kind, hazards="city", sight=30))
    easy, deadly = tuned(chase, 0.9), tuned(chase, 1 / 3)
    assert (easy > deadly) == (kind == "flee")
    assert [figures(chase, gap)[0] for gap in (easy, deadly)] == pytest.approx([0.9, 1 / 3], abs=0.15)
    assert tuned(chase, 1 / 3, shown=deadly) == deadly


def test_the_ready_made_chase_is_tense_for_a_party_of_level_3_and_lasts_a_few_rounds():
    chase = trial(LETTER)
    caught, rounds = figures(chase, tuned(chase, 2 / 3))
    assert caught == pytest.approx(2 / 3, abs=0.15)
    assert 3.5 < rounds < 8


def test_simulated_players_use_cunning_action():
    chase = trial(LETTER)
    assert figures(chase, 120)[0] > figures(replace(chase, habit=Habit("run")), 120)[0] + 0.2


@pytest.mark.parametrize("kind", ["flee", "hunt"])
def test_the_odds_on_a_card_know_none_of_the_other_sides_numbers(kind, monkeypatch):
    def odds(**numbers):
        start = dash(one("ada", cunning=True), foes=[one("spy", **numbers)], kind=kind, gap=60, sight=60)
        return odds_after(start, do("dash", "ada"))["ada"]

    monkeypatch.setattr(sampling, "MAX_RUNS", 60)
    plain = odds()
    assert plain == odds(walk=35, exhaustion=1, constitution=18, hp=90, skills={"stealth": 9, "perception": 9})
    assert plain["actions"].keys() == {"dash", "dash:2"}
    assert odds(walk=45)["escape"] < plain["escape"]


def test_hunters_share_their_odds_and_those_who_flee_do_not(monkeypatch):
    monkeypatch.setattr(sampling, "MAX_RUNS", 60)
    party, steps = (one("ada", walk=5), "ben", one("cy", walk=60), "dov"), (do("stop", "dov"), do("move", "ben"))
    hunt, flight = (odds_after(dash(*party, kind=kind, sight=60), *steps) for kind in ("hunt", "flee"))
    assert [each["escape"] for each in hunt.values()] == [1, 1, 1, 1]
    assert [round(each["escape"]) for each in flight.values()] == [0, 0, 1, 0]


def test_there_is_no_chance_of_catching_them_all_once_one_has_escaped():
    odds = odds_after(dash(foes=("spy", "thief"), kind="hunt"), rule("spy", status="escaped"))["ada"]
    assert (odds["escape"], odds["exact"]) == (0, True)


@pytest.mark.parametrize(
    ("kind", "foes", "note"),
    [
        ("flee", ["spy", "thief"], "~50% to escape"),
        ("hunt", ["spy"], "~50% to catch the quarry"),
        ("hunt", ["spy", "thief"], "~50% to catch them all"),
    ],
)
def test_a_row_says_what_its_odds_are_of(kind, foes, note):
    card = play(dash(foes=foes, kind=kind)).card
    add_odds(card, {"ada": {"escape": 0.5, "actions": {}, "simulated": True}})
    assert card["rows"][0]["odds_note"] == note


async def test_a_hunt_and_a_flight_are_each_tuned_in_their_own_words(api):
    for kind, words in (("hunt", "all their quarry"), ("flee", "Everyone")):
        answer = await api.ask("tune", {"setup": dash(kind=kind, hazards="city"), "level": "tense", "shown": 120})
        assert (words in answer["text"], answer["options"].keys()) == (True, {"gap"})
