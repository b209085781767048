"""The built-in decks are varied, offer real choices, and are tense for the sample party."""

import re
from collections import Counter
from itertools import product

import pytest

from pursuit.kit.places import built_in_decks
from pursuit.rulesets.route.choices import Footing, way_worth
from pursuit.rulesets.route.rules import Route
from tests.benchmarks import decks, ready_made

each_deck = pytest.mark.parametrize("deck", built_in_decks().values(), ids=built_in_decks())

SKILLS = {
    "strength": ["athletics"],
    "dexterity": ["acrobatics", "sleight of hand", "stealth"],
    "constitution": [],
    "intelligence": ["arcana", "history", "investigation", "nature", "religion"],
    "wisdom": ["animal handling", "insight", "medicine", "perception", "survival"],
    "charisma": ["deception", "intimidation", "performance", "persuasion"],
}
CALLINGS = {"scholar": SKILLS["intelligence"], "talker": SKILLS["charisma"], "sneak": ["sleight of hand", "stealth"]}
FOOTINGS = [
    Footing(ground, stamina, hp, free_paces=0, room=room, hunting=hunting)
    for ground, stamina, hp, room, hunting in product((1, 2, 4, 6), (1, 4, 10), (2, 6), (0, 4), (False, True))
]


def every_place(deck):
    return (*deck.places, *deck.finales)


def is_bold(way):
    return way.success.paces >= 2


def shape(place):
    """Coarse, so that another DC or another price does not pass for variety."""

    def kind(way):
        if way.apart or way.success.party > 0:
            return "apart" if way.apart else "help"
        if way.dc is None:
            return "rest" if way.success.stamina > 0 else "slow" if way.success.paces < 0 else "toll"
        return "bold" if is_bold(way) else "plain" if way.success.paces else "careful"

    return tuple(sorted(map(kind, place.ways)))


def best_ways(place, bonus):
    """The ids of the ways that are best on some footing, for someone who adds `bonus(way)`."""
    return {
        max(place.ways, key=lambda way: way_worth(way, footing, (way.dc or 0) - bonus(way))).id for footing in FOOTINGS
    }


@each_deck
def test_it_has_thirty_places_with_some_cover_and_one_way_apart(deck):
    assert len({place.name for place in deck.places}) == 30
    assert 6 <= sum(place.cover for place in deck.places) <= 9
    assert sum(way.apart for place in every_place(deck) for way in place.ways) == 1


@each_deck
def test_every_place_has_a_text_and_two_or_three_ways_that_fit_a_button(deck):
    for place in every_place(deck):
        assert place.text, place.name
        assert 2 <= len(place.ways) <= 3, place.name
        assert max(len(way.name) for way in place.ways) <= 36, place.name


@each_deck
def test_every_place_still_offers_a_choice_as_an_obstacle_which_keeps_only_its_rolls(deck):
    assert [place.name for place in deck.places if sum(way.dc is not None for way in place.ways) < 2] == []


@each_deck
def test_it_has_scenery_of_its_own(deck):
    assert deck.scenery == deck.name


@each_deck
def test_each_roll_in_a_place_names_another_skill_and_then_its_ability(deck):
    for place in every_place(deck):
        rolls = [way.skills for way in place.ways if way.dc]
        assert len(set(rolls)) == len(rolls), place.name
        for *skill, ability in rolls:
            assert skill in [[], *([each] for each in SKILLS[ability])], place.name


@each_deck
def test_no_shape_is_more_than_a_third_of_the_places(deck):
    ((commonest, times),) = Counter(map(shape, deck.places)).most_common(1)
    assert times <= len(deck.places) / 3, commonest


@each_deck
def test_athletics_and_acrobatics_are_at_most_two_bold_ways_in_five(deck):
    for places in (deck.places, every_place(deck)):
        bold = [way.skills[0] for place in places for way in place.ways if is_bold(way)]
        assert bold.count("athletics") + bold.count("acrobatics") <= 0.4 * len(bold)


@each_deck
@pytest.mark.parametrize("calling", CALLINGS)
def test_a_scholar_a_talker_and_a_sneak_each_have_their_moments(deck, calling):
    theirs = [way for place in every_place(deck) for way in place.ways if set(way.skills) & set(CALLINGS[calling])]
    assert len(theirs) >= 6
    assert sum(map(is_bold, theirs)) >= 3


@each_deck
def test_no_way_is_a_trap_for_someone_whom_it_suits(deck):
    """A way `apart` is left out, since its worth is in losing the pursuer, which the score does not count."""
    traps = [
        way.name
        for place in every_place(deck)
        for way in place.ways
        if not way.apart and way.id not in best_ways(place, lambda other, way=way: 2 if other is way else -2)
    ]
    assert traps == []


@each_deck
def test_no_way_is_always_best_for_the_sample_party(deck):
    party, automatic = decks.party(), []
    for place in every_place(deck):
        best = [
            best_ways(place, lambda way, one=one: (one.speed - decks.IT[0].speed) // 10 + way.skill_bonus(one))
            for one in party
        ]
        automatic += [place.name] if len(set().union(*best)) == 1 else []
    assert automatic == []


@each_deck
def test_a_finale_must_be_rolled_for_and_its_ending_suits_either_side(deck):
    """Ground gained counts for nothing in a route's last round, so cover or a sure way would be the only choice."""
    assert len(deck.finales) >= 3
    for finale in deck.finales:
        assert not finale.cover, finale.name
        assert all(way.dc for way in finale.ways), finale.name
        assert 1 <= finale.ending.count(".") <= 3, finale.name
        assert not re.search(r"\b(you|your|they|them|their)\b", finale.ending, re.IGNORECASE), finale.name


@each_deck
@pytest.mark.parametrize(("habit", "runs"), [("best", 300), ("run", 100)])
def test_it_is_tense_and_stamina_matters(deck, habit, runs):
    everyone, rounds = decks.figures(Route(deck=deck), habit, runs)
    assert 4 <= rounds <= 7
    assert 0.45 <= everyone <= 0.85
    assert decks.figures(Route(deck=deck), habit, 100, stamina=0)[0] <= everyone - 0.2


@each_deck
def test_as_obstacles_it_is_as_hard_as_the_others(deck):
    found = ready_made.figures(decks.as_obstacles(deck.name, "Fifth edition"), difficulty=-3, runs=300)
    assert 0.55 <= found.success <= 0.78
    assert 3 <= found.rounds <= 5
