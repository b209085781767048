"""Exact odds in `slots`, for one try. Given enough rounds of combat anyone gets away, so later tries do not count."""

from dataclasses import replace
from math import prod

from pursuit.odds.chances import Chances
from pursuit.odds.dice import at_least
from pursuit.rules.slots.ruleset import Slots
from pursuit.rules.slots.state import SlotsChase, SlotsRunner

MOST_DROPPED = 100
"""The list of chances stops at this many slots, or sooner when dropping more would not help."""


def chances(rules: Slots, chase: SlotsChase, runner: SlotsRunner) -> Chances:
    """`escape` pays any price. Each action's chance is for paying that price and no other."""
    fighting = runner.status == "fighting"
    targets = fresh_targets(rules, chase) if fighting else {rules.target(chase): 1.0}
    trying = replace(runner, uncharted=False) if fighting else runner
    strayed = replace(trying, uncharted=True)

    def chance(one: SlotsRunner, dropped: int = 0) -> float:
        if one.status == "cornered":
            return float(not rules.shortfall(chase, one, dropped))
        return against(targets, rules.bonus(chase, one, dropped), rules.die)

    load = sum(item.slots for _, item in chase.carried(runner))
    most = chance(trying, load)
    dropping = {0: chance(trying)}
    while dropping[len(dropping) - 1] < most and len(dropping) <= MOST_DROPPED:
        dropping[len(dropping)] = chance(trying, len(dropping))

    prices = {"flee": dropping[0], "uncharted": chance(strayed), "release": chance(replace(trying, dragging=None))}
    prices |= {"fight": 0.0} | ({"drop": 1.0} if runner.status == "cornered" else {})
    actions = {action: prices[action] for action in rules.actions(chase, runner) if action in prices}
    return Chances(chance(strayed, load), actions, dropping)


def against(targets: dict[int, float], bonus: int, die: int) -> float:
    return min(sum(chance * at_least(target - bonus, die) for target, chance in targets.items()), 1.0)


def fresh_targets(rules: Slots, chase: SlotsChase) -> dict[int, float]:
    """The chance of each target before the pursuers have rolled."""
    bonuses = [rules.on_die(pursuer.bonus) for pursuer in chase.pursuers]

    def at_most(target: int) -> float:
        return prod(1 - at_least(target + 1 - bonus, rules.die) for bonus in bonuses)

    totals = range(max(bonuses) + 1, max(bonuses) + rules.die + 1)
    return {target: at_most(target) - at_most(target - 1) for target in totals}
