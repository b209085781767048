"""Prints how the ready-made routes and hunts play at Tense, for two parties. Exits with 1 if one misses a target."""

import sys
from contextlib import closing
from statistics import fmean
from typing import NamedTuple

from pursuit.engine.copying import replace
from pursuit.engine.dice import Dice
from pursuit.kit.sheets import ABILITIES
from pursuit.library.setups import opening_of
from pursuit.library.shelf import PARTIES, PRESETS, built_in
from pursuit.odds.simulation import Trial, simulate
from pursuit.odds.tuning import tune
from pursuit.registry import RULESETS
from pursuit.storage.database import in_memory
from pursuit.tables.host import Host
from pursuit.views.tuning import LEVELS

RUNS = 2000
TENSE = LEVELS["tense"].target
CHASES = {name: preset for name, preset in built_in(PRESETS).items() if "places" in preset["options"]}


def character(name, *, feet, scores, hp, con_save, trained, gear, rerolls=0):
    """As the dnd5e reader gives one. Untrained skills are left out, since every way also names their ability."""
    abilities = dict(zip(ABILITIES.values(), scores, strict=True))
    skills = {ability: (score - 10) // 2 for ability, score in abilities.items()} | trained
    return {
        "id": name.lower(),
        "name": name,
        "speed": feet * 4,
        "constitution": abilities["constitution"],
        "hp": hp,
        "save": 15 - con_save,
        "grapple": skills.get("athletics", skills["strength"]),
        "rerolls": rerolls,
        "slots": 10,
        "skills": skills,
        "items": [{"id": f"{name}:{item}", "name": item, "slots": slots} for item, slots in gear.items()],
    }


FIFTH_EDITION = [
    character(
        "Fighter",
        feet=30,
        scores=(16, 13, 15, 9, 12, 11),
        hp=28,
        con_save=4,
        trained={"athletics": 5, "intimidation": 2, "perception": 3, "survival": 3},
        gear={"Chain mail": 2, "Shield and longsword": 1, "Explorer's pack": 2},
    ),
    character(
        "Rogue",
        feet=30,
        scores=(8, 17, 13, 12, 10, 15),
        hp=21,
        con_save=1,
        trained={"acrobatics": 5, "deception": 4, "perception": 2, "persuasion": 4, "sleight of hand": 7, "stealth": 7},
        gear={"Leather armour": 1, "Burglar's pack": 4},
        rerolls=1,
    ),
    character(
        "Cleric",
        feet=25,
        scores=(13, 8, 16, 10, 16, 12),
        hp=30,
        con_save=3,
        trained={"insight": 5, "medicine": 5, "persuasion": 3, "religion": 2},
        gear={"Scale mail": 2, "Shield and mace": 1, "Priest's pack": 1},
    ),
    character(
        "Wizard",
        feet=30,
        scores=(8, 14, 14, 17, 12, 10),
        hp=20,
        con_save=2,
        trained={"arcana": 5, "history": 5, "insight": 3, "investigation": 5},
        gear={"Scholar's pack": 1, "Staff and spellbook": 1},
    ),
]
PLAYERS = {"Sample": built_in(PARTIES)["sample party"]["runners"], "Fifth edition": FIFTH_EDITION}


class Figures(NamedTuple):
    hunt: bool
    difficulty: int
    success: float
    rounds: float
    idle: float
    last_place: float
    die: float
    """What the die must show on a player's easiest rolled way, averaged over the players and the places."""

    def misses(self, slack=0.0):
        """The targets that were missed. `slack` widens the one for success, for a small sample."""
        # A point of difficulty can move success by a fifth, so tuning can promise no nearer than a tenth.
        met = {
            "success": abs(self.success - TENSE) <= 0.1 + slack,
            "rounds": 4 <= self.rounds <= 8,
            "idle": self.idle < 0.1,
            "last place": self.last_place >= (0.5 if self.hunt else 0.9),
            "die": 6 <= self.die <= 16,
        }
        return [target for target, reached in met.items() if not reached]


def setup_for(name, party="Sample"):
    return {"preset": name, RULESETS[CHASES[name]["ruleset"]].rules.side: PLAYERS[party]}


def trial(name, party="Sample"):
    with closing(in_memory()) as db:
        host = Host(db)
        opening = opening_of(setup_for(name, party), host.library(host.make_table("Friday").id))
    return Trial(opening.rules, opening.players({}), opening.pursuers)


def tense(chase):
    """The difficulty that tuning finds when its clock stands still, and so on any machine."""
    return tune(chase.rules, chase.runners, chase.pursuers, TENSE, clock=lambda: 0.0).value


def figures(chase, difficulty, runs=RUNS):
    rules = replace(chase.rules, difficulty=difficulty)
    tally = simulate(replace(chase, rules=rules), runs, seed=1)
    begun, _ = rules.start(chase.runners, chase.pursuers, Dice())
    needed = [
        min(way.dc + difficulty - rules.bonus(begun, one, way) for way in place.ways if way.dc is not None)
        for place in rules.places
        if place.ways
        for one in begun.runners
    ]
    return Figures(
        hunt=rules.name == "hunt",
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
    for name, preset in CHASES.items():
        for party in PLAYERS:
            chase = trial(name, party)
            row = figures(chase, tense(chase))
            missed |= bool(row.misses())
            print(
                f"| {preset['name']} | {party} | {row.difficulty} | {row.success:.0%} | {row.rounds:.1f} "
                f"| {row.idle:.1%} | {row.last_place:.0%} | {row.die:.1f} | {', '.join(row.misses())} |",
                flush=True,
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
