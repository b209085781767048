"""The built-in presets for `obstacles`. tests/benchmarks/ready_made.py measures them more closely."""

from collections import Counter

import pytest

from pursuit.kit.sheets import ABILITIES
from pursuit.rulesets.obstacles.tries import best_skill, expected_points
from tests.benchmarks.parties import PATHFINDER_SKILLS, PLAYERS
from tests.benchmarks.ready_made import OBSTACLE_CHASES, figures, setup_for, trial
from tests.rules.test_decks import SKILLS
from tests.scripts import Played, do

each_chase = pytest.mark.parametrize("name", OBSTACLE_CHASES)
TENSE_AT = {
    "down the devil's stair": (0, 1, 7, 3, -1),
    "the only antidote": (-2, -1, 5, 1, -3),
    "the race to the bell tower": (-1, 1, 6, 3, -1),
    "the runaway wagon": (0, 1, 7, 3, 0),
}
"""The difficulties that the benchmark finds for each party, since tuning is too slow to repeat here."""
PATHFINDER = {"perception", "fortitude", "reflex", "will", "sailing lore"}.union(*PATHFINDER_SKILLS.values())
FIFTH_EDITION = {f"{ability} save" for ability in SKILLS}.union(*SKILLS.values())


def rolled_ways(name):
    return [way for place in trial(name).rules.places for way in place.ways if way.dc is not None]


def test_there_is_one_of_each_kind():
    assert sorted(trial(name).rules.kind for name in OBSTACLE_CHASES) == ["clock", "flee", "hunt", "race"]


@each_chase
def test_it_has_five_to_seven_obstacles_with_a_text_and_ways_that_fit_a_button(name):
    places = trial(name).rules.places
    assert 5 <= len(places) <= 7
    for place in places:
        assert place.text, place.name
        assert 3 <= len(place.ways) <= 4, place.name
        assert max(len(way.name) for way in place.ways) <= 36, place.name


@each_chase
def test_it_leaves_its_difficulty_and_its_points_to_suit_the_party(name):
    assert "difficulty" not in OBSTACLE_CHASES[name]["options"]
    assert {place.points for place in trial(name).rules.places} == {None}


@each_chase
def test_every_roll_names_a_skill_of_each_game_and_then_an_ability(name):
    for way in rolled_ways(name):
        *skills, ability = way.skills
        assert set(skills) <= PATHFINDER | FIFTH_EDITION, way.name
        assert set(skills) & PATHFINDER, way.name
        assert set(skills) & FIFTH_EDITION, way.name
        assert ability in ABILITIES.values(), way.name


@each_chase
def test_its_ways_vary_and_a_few_can_hurt(name):
    ways = rolled_ways(name)
    skills = Counter(way.skills[0] for way in ways)
    assert len(skills) >= 14
    assert max(skills.values()) <= 4
    assert 3 <= sum(way.failure.damage.mean > 0 for way in ways) <= len(ways) / 4


@each_chase
def test_one_way_needs_no_roll_and_the_referee_has_a_note_of_its_price(name):
    (place,) = (place for place in trial(name).rules.places if any(way.dc is None for way in place.ways))
    assert place.notes


@each_chase
@pytest.mark.parametrize("party", ["Fifth edition", "Pathfinder"])
def test_no_roll_is_best_for_everyone_and_everyone_has_their_moments(name, party):
    chase, moments = trial(name, party), Counter()
    for place in chase.rules.places:
        ways = [way for way in place.ways if way.dc is not None]
        best = {one.id: max(ways, key=lambda way, one=one: expected_points(way, one, 0)) for one in chase.runners}
        assert len(set(best.values())) >= 2, place.name
        moments.update(one.id for one in chase.runners if best_skill(best[one.id], one)[1] >= 3)
    assert min(moments[one.id] for one in chase.runners) >= 3


@each_chase
def test_it_plays_to_its_end(name):
    played = Played(setup_for(name), *[do("advance")] * 9)
    assert played.chase["over"]
    assert {refusal.code for refusal in played.refusals} == {"chase_over"}


@each_chase
def test_at_tense_a_party_of_any_game_or_size_sees_most_of_it(name):
    for party, difficulty in zip(PLAYERS, TENSE_AT[name], strict=True):
        found = figures(trial(name, party), difficulty, runs=300)
        assert not found.misses(slack=0.05), (party, found)
