"""Exact odds in `slots`, for one try. Given enough rounds of combat anyone gets away, so later tries do not count."""

from collections.abc import Iterator
from math import prod

from pursuit.kit import Chances, Command, Dice, Event, Prospect, Solver, at_least, replace
from pursuit.rulesets.slots.rules import Slots
from pursuit.rulesets.slots.state import SlotsChase, SlotsRunner

MAX_DROPPED = 100
"""The list of chances stops at this many slots, or sooner when dropping more would not help."""


class SlotsSolver(Solver[Slots, SlotsChase, SlotsRunner]):
    def chances(self, chase: SlotsChase, runner: SlotsRunner) -> Chances:
        if bearer := chase.bearer(runner):
            return Chances(_chances(self.rules, chase, bearer).escape)
        return _chances(self.rules, chase, runner) if runner.in_chase else super().chances(chase, runner)

    def prospect(self, chase: SlotsChase, runner: SlotsRunner) -> Prospect:
        return Prospect(against(fresh_targets(self.rules, chase), self.rules.bonus(chase, runner), self.rules.die))

    def play_on(self, chase: SlotsChase, dice: Dice) -> tuple[SlotsChase, list[Event]]:
        return self.rules.apply(chase, next(self._bargains(chase), Command("advance")), dice)

    def _bargains(self, chase: SlotsChase) -> Iterator[Command]:
        for runner in chase.active:
            if runner.status == "running" and not runner.dragging and (fallen := chase.fallen):
                yield Command("drag", runner.id, {"target": fallen[0].id})
            if runner.status == "cornered" and self.habit.name == "best":
                yield from _cheapest_way_out(self.rules, chase, runner)


def _chances(rules: Slots, chase: SlotsChase, runner: SlotsRunner) -> Chances:
    """`escape` pays any price. Each action's chance is for paying that price and no other."""
    fighting = runner.status == "fighting"
    targets = fresh_targets(rules, chase) if fighting else {rules.target(chase): 1.0}
    trying = replace(runner, uncharted=False) if fighting else runner
    strayed = replace(trying, uncharted=True)

    def chance(one: SlotsRunner, dropped: int = 0) -> float:
        if one.status == "cornered":
            return float(not rules.shortfall(chase, one, dropped))
        return against(targets, rules.bonus(chase, one, dropped), rules.die)

    load = chase.load(runner)
    most = chance(trying, load)
    dropping = {0: chance(trying)}
    while dropping[len(dropping) - 1] < most and len(dropping) <= MAX_DROPPED:
        dropping[len(dropping)] = chance(trying, len(dropping))

    prices = {"flee": dropping[0], "uncharted": chance(strayed), "release": chance(replace(trying, dragging=None))}
    prices |= {"fight": 0.0} | ({"drop": 1.0} if runner.status == "cornered" else {})
    actions = {action: prices[action] for action in rules.actions(chase, runner) if action in prices}
    return Chances(chance(strayed, load), actions, dropping)


def against(targets: dict[int, float], bonus: int, die: int) -> float:
    return min(sum(chance * at_least(target - bonus, die) for target, chance in targets.items()), 1.0)


def fresh_targets(rules: Slots, chase: SlotsChase) -> dict[int, float]:
    """The chance of each target before the pursuers have rolled."""
    bonuses = [rules.on_die(pursuer.bonus) for pursuer in rules.rollers(chase)]

    def at_most(target: int) -> float:
        return prod(1 - at_least(target + 1 - bonus, rules.die) for bonus in bonuses)

    totals = range(max(bonuses) + 1, max(bonuses) + rules.die + 1)
    return {target: at_most(target) - at_most(target - 1) for target in totals}


def _cheapest_way_out(rules: Slots, chase: SlotsChase, runner: SlotsRunner) -> Iterator[Command]:
    """The uncharted way if that, with dropping, can be enough; then the smallest things first."""
    items = sorted((item for item in chase.gear(runner) if item.slots), key=lambda item: item.slots)
    needed = rules.slots_needed(chase, runner)
    if needed > sum(item.slots for item in items) + rules.uncharted_bonus * (not runner.uncharted):
        return
    if not runner.uncharted and rules.uncharted_bonus:
        yield Command("uncharted", runner.id)
        return
    dropped = []
    while needed > 0:
        item = next((item for item in items if item.slots == needed), items[0])
        items.remove(item)
        dropped.append(item.id)
        needed -= item.slots
    yield Command("drop", runner.id, {"items": dropped})
