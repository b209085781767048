"""Bad places, decks and stunts are refused by name."""

import pytest

from pursuit.engine.errors import Refusal
from tests.places import MARKET, hunt, pack, place, route, way
from tests.scripts import do, play, refusal


def deck(*places):
    return {"name": "mine", "places": list(places)}


@pytest.mark.parametrize(
    ("start", "words"),
    [
        (route(places=[place("pit", way(to="moon"))]), ["'Pit'", "'On'", "'moon'", "leads off the route"]),
        (route(places=[place("pit", way(to="lane1"))]), ["'Pit'", "'lane1'", "leads off the route"]),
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
        (route(deck="moon"), ["no deck named 'moon'", "city, dungeon, forest, marsh, river, road"]),
        (route(pursuers=pack("wolf", 1, waits_at="yard")), ["At least one must give chase"]),
        (route(pursuers=pack("it", 1) + pack("wolf", 1, waits_at="moon")), ["Wolf waits at", "'moon'"]),
        (hunt(places=[place("pit")]), ["'Pit'", "dead end"]),
    ],
)
def test_a_bad_setup_is_refused_with_the_place_and_the_cause(start, words):
    with pytest.raises(Refusal) as refused:
        play(start)
    assert [each for each in words if each not in refused.value.for_author] == [], refused.value.for_author


@pytest.mark.parametrize(
    ("stunt", "words"),
    [
        ({"way": "roof"}, "Market lacks. Choose another. (stunt > way cannot be 'roof'"),
        ({"item": "wand"}, "stunt > item cannot be 'wand'"),
        ({"roll": "lucky"}, "roll must be one of: advantage, disadvantage"),
        ({"success": {"paces": 8}}, "paces must be a whole number from -7 to 7"),
        ({"skills": ["a"] * 11}, "skills is past the limit of 10"),
    ],
)
def test_a_bad_stunt_is_refused_with_its_cause(stunt, words):
    assert words in refusal(route(places=[MARKET]), do("offer", "ada", stunt={"name": "Web"} | stunt)).for_author
