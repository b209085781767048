"""Easy, Tense and Deadly."""

from itertools import count

import pytest

from pursuit.kit.chances import Tuned
from pursuit.kit.places.decks import Place, Way
from pursuit.odds.simulation import Simulator
from pursuit.odds.tuning import tune
from pursuit.registry import RULESETS
from pursuit.rulesets.hunt.rules import Hunt
from pursuit.rulesets.route.rules import Route
from pursuit.views.tuning import LEVELS, expectation
from tests.benchmarks import decks

HEROIC = dict.fromkeys(["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"], 7)
TUNED = "Tuned to Tense for this party."


def tuned(rules, level, shown=None, runs=400, **changes):
    """With a clock that allows about so many chases, however slow the machine is."""
    ticks = count()
    return tune(rules, decks.party(**changes), decks.IT, LEVELS[level].target, shown, runs, lambda: next(ticks))


@pytest.mark.parametrize(("kind", "level"), [(Route, "easy"), (Route, "deadly"), (Hunt, "tense")])
def test_fresh_chases_bear_the_level_out_even_for_large_bonuses(kind, level):
    found = tuned(kind(deck=decks.deck("city")), level, skills=HEROIC)
    again, _ = decks.figures(kind(deck=decks.deck("city"), difficulty=found.value), runs=300, skills=HEROIC)
    assert found.value >= 3
    assert again == pytest.approx(LEVELS[level].target, abs=0.12)
    assert found.everyone == pytest.approx(again, abs=0.12)


def test_a_number_that_the_referee_has_seen_is_kept_while_it_is_near_enough():
    rules = Route(deck=decks.deck("city"))
    first = tuned(rules, "tense", runs=200).value
    kept = [tuned(rules, "tense", shown, runs=200).value == shown for shown in (first, first + 6, first - 6)]
    assert kept == [True, False, False]


def test_tuning_stops_on_time_however_slow_each_chase_is(monkeypatch):
    played, play = [], Simulator.play
    monkeypatch.setattr(Simulator, "play", lambda *arguments: played.append(1) or play(*arguments))
    tune(Route(deck=decks.deck("city")), decks.party(), decks.IT, 0.5, seconds=1.4, clock=lambda: len(played))
    assert len(played) == 2


def yards(number):
    ways = (Way(id="plain", name="Run", dc=12),)
    places = [Place(id=f"yard{n}", name="Yard", ways=ways) for n in range(number)]
    return Route(deck=decks.deck("city"), places=(*places, Place(id="inn", name="Inn", safe=True)))


def test_a_chase_too_short_to_be_deadly_keeps_rolls_that_can_be_made():
    found = tuned(yards(2), "deadly", speed=90)
    assert found.everyone > 0.5
    assert 12 < 12 + found.value <= 20


@pytest.mark.parametrize("shown", [None, 0, 8])
def test_a_chase_that_no_difficulty_would_change_is_left_as_it_is_written(shown):
    found = tuned(yards(1), "tense", shown, speed=90)
    assert (found.value, found.everyone) == (0, 1)


@pytest.mark.parametrize(
    ("ruleset", "everyone", "each", "runs", "words"),
    [
        (
            "route",
            0.66,
            [0.9, 0.9, 0.7],
            300,
            f"{TUNED} Everyone gets out about two times in three; Cleo is most at risk.",
        ),
        ("route", 0.66, [0.9, 0.8, 0.8], 300, f"{TUNED} Everyone gets out about two times in three."),
        ("hunt", 0.66, [0.66] * 3, 300, f"{TUNED} The hunters catch all their quarry about two times in three."),
        ("route", 1, [1] * 3, 300, "Everyone almost always gets out. That is the nearest it comes to Tense, so change"),
        ("route", 0.66, [0.9, 0.9, 0.7], 6, "This chase is too large to tune quickly"),
    ],
)
def test_what_the_referee_is_told(ruleset, everyone, each, runs, words):
    party = decks.party()
    found = Tuned(0, everyone, {one.id: chance for one, chance in zip(party, each, strict=True)}, runs)
    assert expectation(RULESETS[ruleset].tuning, LEVELS["tense"], party, found).startswith(words)
