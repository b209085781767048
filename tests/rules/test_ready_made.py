"""The built-in presets that have a prepared route."""

from contextlib import closing
from itertools import product

import pytest

from pursuit.library.setups import opening_of
from pursuit.library.shelf import PARTIES, PRESETS, built_in
from pursuit.odds.simulation import Trial, simulate
from pursuit.registry import RULESETS
from pursuit.rulesets.route.choices import Footing, way_worth
from pursuit.storage.database import in_memory
from pursuit.tables.host import Host
from tests.benchmarks import decks
from tests.scripts import Played, do

CHASES = {name: preset for name, preset in built_in(PRESETS).items() if "places" in preset["options"]}
each_chase = pytest.mark.parametrize("name", CHASES)


def setup_for(name):
    return {"preset": name, RULESETS[CHASES[name]["ruleset"]].rules.side: built_in(PARTIES)["sample party"]["runners"]}


def opening(name):
    with closing(in_memory()) as db:
        host = Host(db)
        return opening_of(setup_for(name), host.library(host.make_table("Friday").id))


def test_there_are_eight_and_two_are_hunts():
    assert sorted(preset["ruleset"] for preset in CHASES.values()) == ["hunt"] * 2 + ["route"] * 6


@each_chase
def test_every_place_can_be_reached_by_a_route_that_forks_and_ends_in_safety(name):
    rules = opening(name).rules
    leads = {place.id: {rules.map.exit(place, way).to for way in place.ways} for place in rules.places}
    assert 5 <= len(leads) <= 10
    assert set().union(*leads.values()) == {place.id for place in rules.places[1:]}
    assert any(len(places) > 1 for places in leads.values())
    assert [place.id for place in rules.places if not place.ways] == [place.id for place in rules.places if place.safe]


@each_chase
def test_it_plays_to_its_end(name):
    played = Played(setup_for(name), *[do("advance")] * 21)
    assert played.chase["over"]
    assert {refusal.code for refusal in played.refusals} == {"chase_over"}


@each_chase
def test_it_is_tense_for_the_sample_party(name):
    chase = opening(name)
    tally = simulate(Trial(chase.rules, decks.party(), chase.pursuers), 200, seed=1)
    assert 0.45 <= tally.survivors[3] / tally.runs <= 0.85


@each_chase
def test_no_way_is_always_best(name):
    """Over the sample party's speeds and skills, near and far, fresh and winded, whole and hurt."""
    chase = opening(name)
    rules, speed = chase.rules, chase.pursuers[0].speed
    footings = [Footing(*numbers, free_paces=0) for numbers in product((1, 3, 6), (1, 10), (2, 6))]
    for place in (place for place in rules.places if place.ways):
        best = set()
        for one, footing in product(decks.party(), footings):
            edge = (one.speed - speed) // 10 - rules.difficulty
            scores = {
                way.id: way_worth(way, footing, (way.dc or 0) - edge - way.skill_bonus(one)) for way in place.ways
            }
            first, second, *_ = sorted(scores, key=scores.get, reverse=True)
            best |= {first} if scores[first] > scores[second] else set()
        assert len(best) > 1, place.name
