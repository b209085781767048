"""Bad places, decks and stunts are refused by name, and the built-in decks are fit to play."""

import pytest

from pursuit.engine.errors import Refusal
from pursuit.kit.places.fields import DECKS
from pursuit.library.shelf import built_in
from pursuit.rulesets.route.rules import Route
from tests.benchmarks import decks
from tests.places import MARKET, hunt, pack, place, route, way
from tests.scripts import do, play, refusal

BUILT_IN = {name: decks.deck(name) for name in built_in(DECKS)}


def deck(*places):
    return {"name": "mine", "places": list(places)}


@pytest.mark.parametrize(
    ("start", "words"),
    [
        (route(places=[place("pit", way(to="moon"))]), ["'Pit'", "'On'", "'moon'", "no place"]),
        (route(places=[place("pit", way(to="lane1"))]), ["'Pit'", "'lane1'", "no place of the route"]),
        (route(places=[place("pit", way(to="pit", apart=True))]), ["'Pit'", "both `to` and `apart`"]),
        (route(places=[place("pit", way(), way())]), ["'Pit'", "same id, 'on'"]),
        (route(places=[place("pit"), place("pit", name="Hole")]), ["'Pit' and 'Hole'", "same id"]),
        (route(places=[place("lane2")]), ["'Lane2'", "one in the deck"]),
        (route(places=[place("inn", safe=True)]), ["'Inn'", "is safe"]),
        (route(places=[place("pit", way(dc="hard"))]), ["'Pit'", "'On'", "dc must be a whole number"]),
        (route(places=[place("pit", way(failure={"damage": "lots"}))]), ["'Pit'", "damage must be"]),
        (route(places=[place("pit", way(success={"pace": 1}))]), ["'Pit'", "pace is not a known field"]),
        (route(places=[place("pit", *map(way, "abcde"))]), ["'Pit'", "limit of 4"]),
        (route(places=[place("pit", text="x" * 1001)]), ["'Pit'", "1,000 characters"]),
        (route(places=[{}] * 201), ["limit of 200"]),
        (route(deck=deck(place("inn", way(), safe=True))), ["'Inn'", "no safe place"]),
        (route(deck=deck(place("pit"))), ["'Pit'", "no dead end"]),
        (route(deck=deck(place("pit", way(to="market")))), ["'Pit'", "`to`"]),
        (route(deck=deck()), ["needs at least 1"]),
        (route(deck="moon"), ["no deck named 'moon'", "city, dungeon, forest, marsh"]),
        (route(pursuers=pack("wolf", 1, waits_at="yard")), ["At least one must give chase"]),
        (route(pursuers=pack("it", 1) + pack("wolf", 1, waits_at="moon")), ["Wolf waits at 'moon'"]),
        (hunt(places=[place("pit")]), ["'Pit'", "dead end"]),
    ],
)
def test_a_bad_setup_is_refused_with_the_place_and_the_cause(start, words):
    with pytest.raises(Refusal) as refused:
        play(start)
    assert [each for each in words if each not in refused.value.message] == [], refused.value.message


@pytest.mark.parametrize(
    ("stunt", "words"),
    [
        ({"way": "roof"}, "'Web' names the way 'roof', which Market lacks"),
        ({"item": "wand"}, "'Web' uses up 'wand', and Ada has no such item"),
        ({"roll": "lucky"}, "roll must be one of: advantage, disadvantage"),
        ({"success": {"paces": 8}}, "paces must be a whole number from -7 to 7"),
        ({"skills": ["a"] * 11}, "skills is past the limit of 10"),
    ],
)
def test_a_bad_stunt_is_refused_with_its_cause(stunt, words):
    assert words in refusal(route(places=[MARKET]), do("offer", "ada", stunt={"name": "Web"} | stunt)).message


@pytest.mark.parametrize("name", ["forest", "dungeon", "city", "marsh"])
def test_a_built_in_deck_offers_real_choices(name):
    places = BUILT_IN[name].places
    assert len({each.name for each in places}) >= 20
    assert 4 <= sum(each.cover for each in places) <= 6
    assert sum(way.apart for each in places for way in each.ways) == 1
    for each in places:
        skills = [way.skills[0] for way in each.ways if way.dc]
        assert each.text, each.name
        assert 2 <= len(each.ways) <= 3, each.name
        assert len(set(skills)) == len(skills), each.name


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize(("habit", "runs"), [("best", 400), ("run", 100)])
def test_a_built_in_deck_is_tense_and_stamina_matters(name, habit, runs):
    everyone, rounds = decks.figures(Route(deck=BUILT_IN[name]), habit, runs)
    assert 4 <= rounds <= 7
    assert 0.45 <= everyone <= 0.85
    assert decks.figures(Route(deck=BUILT_IN[name]), habit, 100, stamina=0)[0] <= everyone - 0.2
