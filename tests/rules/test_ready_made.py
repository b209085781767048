"""The built-in presets for `route` and `hunt`. tests/benchmarks/ready_made.py measures them more closely."""

from collections import Counter
from itertools import product

import pytest

from pursuit.rulesets.route.choices import Footing, way_worth
from tests.benchmarks.ready_made import CHASES, ROUTE_PARTIES, figures, setup_for, trial
from tests.scripts import Played, do

each_chase = pytest.mark.parametrize("name", CHASES)
HUNTS = [name for name, preset in CHASES.items() if preset["ruleset"] == "hunt"]
TENSE_AT = {
    "before the drum": (-3, 4),
    "the collapsing mine": (1, 8),
    "the crypt of saint orm": (0, 6),
    "the duke's masquerade": (-1, 6),
    "hounds on the fen": (-1, 7),
    "the magpie": (-3, 4),
    "one cup from the hoard": (-2, 6),
    "the woodsman's wood": (2, 8),
}
"""The difficulties that the benchmark finds for each party, since tuning is too slow to repeat here."""


def test_there_are_eight_and_two_are_hunts():
    assert sorted(preset["ruleset"] for preset in CHASES.values()) == ["hunt"] * 2 + ["route"] * 6


@each_chase
def test_every_place_can_be_reached_by_a_route_that_forks_and_ends_in_safety(name):
    rules = trial(name).rules
    leads = {place.id: {rules.map.exit(place, way).to for way in place.ways} for place in rules.places}
    assert 5 <= len(leads) <= 10
    assert set().union(*leads.values()) == {place.id for place in rules.places[1:]}
    assert any(len(places) > 1 for places in leads.values())
    assert [place.id for place in rules.places if not place.ways] == [place.id for place in rules.places if place.safe]


@each_chase
def test_it_leaves_its_difficulty_to_be_tuned(name):
    assert "difficulty" not in CHASES[name]["options"]


@each_chase
def test_it_plays_to_its_end(name):
    played = Played(setup_for(name), *[do("advance")] * 21)
    assert played.chase["over"]
    assert {refusal.code for refusal in played.refusals} == {"chase_over"}


@each_chase
def test_its_safe_place_has_a_closing_text_of_several_sentences(name):
    (safe,) = (place for place in trial(name).rules.places if place.safe)
    assert safe.text.count(".") >= 2


def test_the_mine_is_a_force():
    (cave_in,) = trial("the collapsing mine").pursuers
    assert cave_in.sweeps
    assert (cave_in.silhouette, cave_in.max_hp) == ("force", None)


def test_someone_has_a_bow_from_the_start():
    assert any(foe.shoots and not foe.waits_at for foe in trial("the duke's masquerade").pursuers)


def test_only_the_terrors_cannot_be_hurt_and_the_rest_fall_to_a_few_blows():
    foes = [foe for name in CHASES for foe in trial(name).pursuers]
    terrors = {"The Cave-In", "The Horned Rider", "The Woodsman", "Old Cinder"}
    assert {foe.name for foe in foes if foe.max_hp is None} == terrors
    assert max(foe.max_hp or 0 for foe in foes) <= 30


@pytest.mark.parametrize("name", HUNTS)
def test_each_trick_has_its_own_words(name):
    rules = trial(name).rules
    assert len(set(rules.trick_words.splitlines())) == rules.tricks > 0


@each_chase
def test_its_ways_vary_in_skill_and_in_stakes(name):
    ways = [way for place in trial(name).rules.places for way in place.ways]
    skills = Counter(way.skills[0] for way in ways if way.skills)
    assert len(skills) >= 10
    assert skills["athletics"] + skills["acrobatics"] <= len(ways) * 0.4
    assert len({(way.success, way.failure) for way in ways}) >= 7


@each_chase
def test_at_tense_everyone_plays_to_the_end(name):
    for party, difficulty in zip(ROUTE_PARTIES, TENSE_AT[name], strict=True):
        found = figures(trial(name, party), difficulty, runs=100)
        assert not found.misses(slack=0.12), (party, found)


@each_chase
def test_no_way_is_always_best(name):
    """Over both parties' speeds and skills, near and far, fresh and winded, whole and hurt."""
    footings = [Footing(*numbers, free_paces=0, room=2) for numbers in product((1, 3, 6), (1, 10), (2, 6))]
    best = {place.name: set() for place in trial(name).rules.places if place.ways}
    for party, difficulty in zip(ROUTE_PARTIES, TENSE_AT[name], strict=True):
        chase = trial(name, party)
        for place, one, footing in product(chase.rules.places, chase.runners, footings):
            edge = int((one.speed - chase.pursuers[0].speed) / 10) - difficulty
            scores = {
                way.id: way_worth(way, footing, (way.dc or 0) - edge - way.skill_bonus(one)) for way in place.ways
            }
            if scores:
                first, second, *_ = sorted(scores, key=scores.get, reverse=True)
                best[place.name] |= {first} if scores[first] > scores[second] else set()
    assert [place for place, ways in best.items() if len(ways) < 2] == []
