"""The rules, played many times, against exact odds that were worked out independently."""

import random

import pytest

from pursuit.rules.chase import Command, Participant
from pursuit.rules.dice import Dice
from pursuit.rules.paces.ruleset import Paces

RUNS = 1500


@pytest.mark.parametrize(
    ("speed", "habit", "gap", "exact"), [(120, "run", 1, 0.2679), (90, "run", 6, 0.3439), (90, "sprint", 1, 0.4596)]
)
def test_chance_of_escape(speed, habit, gap, exact):
    rules, chance, escapes = Paces(gap=gap), random.Random(1), 0
    ada = Participant(id="ada", name="Ada", speed=speed, constitution=12, stamina=12)
    it = Participant(id="it", name="It", speed=90, grapple=4)
    for _ in range(RUNS):
        chase = rules.start([ada], [it], Dice({"surprise": [6]}))[0]
        while not chase.over:
            action = "struggle" if chase.stance == "holding" else habit
            chase = rules.apply(chase, Command(action, "ada"), Dice(chance=chance))[0]
        escapes += chase.runners[0].status == "escaped"
    assert escapes / RUNS == pytest.approx(exact, abs=3 * (exact * (1 - exact) / RUNS) ** 0.5)
