"""Prints how the ready-made chases play at Tense, for several parties. Exits with 1 if one misses a target."""

import sys
from contextlib import closing
from itertools import product
from statistics import fmean
from typing import NamedTuple

from pursuit.engine.copying import replace
from pursuit.engine.dice import Dice
from pursuit.library.setups import opening_of
from pursuit.library.shelf import PRESETS, built_in
from pursuit.odds.simulation import Trial, simulate
from pursuit.odds.tuning import tune
from pursuit.registry import RULESETS
from pursuit.rulesets.obstacles.tries import best_skill
from pursuit.storage.database import in_memory
from pursuit.tables.host import Host
from pursuit.views.tuning import LEVELS
from tests.benchmarks.parties import PLAYERS

RUNS = 2000
TENSE = LEVELS["tense"].target
CHASES = {name: preset for name, preset in built_in(PRESETS).items() if preset["ruleset"] in ("route", "hunt")}
OBSTACLE_CHASES = {name: preset for name, preset in built_in(PRESETS).items() if preset["ruleset"] == "obstacles"}
ROUTE_PARTIES = ("Sample", "Fifth edition")


class Targets(NamedTuple):
    rounds: tuple[float, float]
    last_place: float
    die: tuple[int, int]


TARGETS = {
    "route": Targets((4, 8), 0.9, (6, 16)),
    "hunt": Targets((4, 8), 0.5, (6, 16)),
    "obstacles": Targets((3.8, 7), 0.45, (3, 14)),
}


class Figures(NamedTuple):
    ruleset: str
    difficulty: int
    success: float
    rounds: float
    idle: float
    last_place: float
    die: float
    """What the die must show on a player's easiest rolled way, averaged over the players and the places."""

    def misses(self, slack=0.0):
        """The targets that were missed. `slack` widens the one for success, for a small sample."""
        wanted = TARGETS[self.ruleset]
        # A point of difficulty can move success by a fifth, so tuning can promise no nearer than a tenth.
        met = {
            "success": abs(self.success - TENSE) <= 0.1 + slack,
            "rounds": wanted.rounds[0] <= self.rounds <= wanted.rounds[1],
            "idle": self.idle < 0.1,
            "last place": self.last_place >= wanted.last_place,
            "die": wanted.die[0] <= self.die <= wanted.die[1],
        }
        return [target for target, reached in met.items() if not reached]


def setup_for(name, party="Sample"):
    return {"preset": name, RULESETS[built_in(PRESETS)[name]["ruleset"]].rules.side: PLAYERS[party]}


def trial(name, party="Sample"):
    return trial_of(setup_for(name, party))


def trial_of(setup):
    with closing(in_memory()) as db:
        host = Host(db)
        opening = opening_of(setup, host.library(host.make_table("Friday").id))
    return Trial(opening.rules, opening.players({}), opening.pursuers)


def tense(chase):
    """The difficulty that tuning finds when its clock stands still, and so on any machine."""
    return tune(chase.rules, chase.runners, chase.pursuers, TENSE, clock=lambda: 0.0).value


def figures(chase, difficulty, runs=RUNS):
    rules = replace(chase.rules, difficulty=difficulty)
    tally = simulate(replace(chase, rules=rules), runs, seed=1)
    begun, _ = rules.start(chase.runners, chase.pursuers, Dice())

    def bonus(one, way):
        return best_skill(way, one)[1] if rules.name == "obstacles" else rules.bonus(begun, one, way)

    needed = [
        min(way.dc + difficulty - bonus(one, way) for way in place.ways if way.dc is not None)
        for place in rules.places or rules.deck.places
        if place.ways
        for one in begun.runners
    ]
    return Figures(
        ruleset=rules.name,
        difficulty=difficulty,
        success=tally.survivors[len(chase.runners)] / runs,
        rounds=fmean(tally.rounds.elements()),
        idle=tally.idle_share,
        last_place=tally.last_place_share,
        die=fmean(needed),
    )


def main():
    print("| Chase | Party | Difficulty | Success | Rounds | Idle | Last place | Die | Missed |")
    print("|---" * 9 + "|")
    missed = False
    for name, party in [*product(CHASES, ROUTE_PARTIES), *product(OBSTACLE_CHASES, PLAYERS)]:
        chase = trial(name, party)
        row = figures(chase, tense(chase))
        missed |= bool(row.misses())
        print(
            f"| {built_in(PRESETS)[name]['name']} | {party} | {row.difficulty} | {row.success:.0%} | {row.rounds:.1f} "
            f"| {row.idle:.1%} | {row.last_place:.0%} | {row.die:.1f} | {', '.join(row.misses())} |",
            flush=True,
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
