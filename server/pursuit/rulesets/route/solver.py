"""The odds of a route, all simulated, and how its simulated players choose."""

import random
from functools import cached_property
from typing import Any

from pursuit.kit import Command, Dice, Event, Habit, Participant, Play, Solver, replace
from pursuit.kit.checks import MAX_GAP
from pursuit.kit.gear import suggested_drop
from pursuit.kit.places import Way
from pursuit.rulesets.route import choices
from pursuit.rulesets.route.choices import Footing
from pursuit.rulesets.route.foresight import foreseen
from pursuit.rulesets.route.rules import stealth_chance
from pursuit.rulesets.route.state import RouteChase, RouteRunner
from pursuit.rulesets.route.ways import WayRules

_MAX_REMEMBERED = 100_000
_WEIGHED = ("attempt", "hide", "reroll", "push", "accept")
"""The actions besides `take` whose buttons always show odds."""
_WORTH_HIDING = 5
_WORTH_HIDING_WINDED = 3
_LAST_LEGS = 1
"""With no stamina and this few hit points, the next way may well put a runner down."""


class WaySolver(Solver[WayRules[Any], Any, RouteRunner]):
    """The habit `run` is `advance`. `best` weighs each way, push and reroll, and keeps its gear. Nobody boosts.

    `drop` is `best`, but gives up gear rather than be grabbed at or go down.
    """

    habits = ("run", "best", "drop")
    together = True
    as_a_party = True

    def __init__(self, rules: WayRules[Any], habit: Habit | None = None, deadline: float | None = None) -> None:
        super().__init__(rules, habit, deadline)
        self._worths: dict[tuple[str, str, int, Footing], float] = {}

    def play_on(self, chase: RouteChase, dice: Dice) -> tuple[RouteChase, list[Event]] | None:
        if self.habit.name == "run":
            return super().play_on(chase, dice)
        play = Play(dice)
        while waiting := chase.waiting:
            chase = self.rules.act(chase, waiting[0], self.choose(chase, waiting[0]), play)
        return self.rules.settle(chase, play), play.events

    def choose(self, chase: RouteChase, runner: RouteRunner) -> Command:
        rules = self.rules
        footing = self._footing(chase, runner)
        if runner.shortfall and (way := rules.place_of(runner).way(runner.way)):
            return self._bargain(chase, runner, way, footing)
        if ways := rules.ways(chase, runner):
            best = max(ways, key=lambda way: self._worth(runner.place, way, rules.bonus(chase, runner, way), footing))
            return Command("take", runner.id, {"way": best.id})
        return Command("stay", runner.id)

    def first_moves(self, chase: RouteChase, runner: RouteRunner) -> dict[str, Command]:
        actions = self.rules.actions(chase, runner)
        moves = [Command(action, runner.id) for action in actions if action in _WEIGHED]
        if "take" in actions:
            moves += [Command("take", runner.id, {"way": way.id}) for way in self.rules.ways(chase, runner)]
        if "take" not in actions:
            moves += [Command(action, runner.id) for action in actions if action in ("struggle", "stay")]
        return {move.odds_key: move for move in moves}

    def alone(self, chase: RouteChase, runner: RouteRunner) -> tuple[Solver[Any, Any, Any], Any]:
        """The whole party plays on, as far as the players can tell. No foe can be harmed, or wants anything."""
        rules, chase = foreseen(self.rules, chase)
        foes = [replace(foe, hp=Participant.hp, max_hp=None, wants=()) for foe in chase.pursuers]
        return type(self)(rules, self.habit, self.deadline), chase.with_foes(foes)

    def reached_last_place(self, chase: RouteChase) -> bool:
        """With no prepared route, it is the place of the last round."""
        if not self.rules.places:
            return chase.round >= self.rules.last_round
        return not self._last_places.isdisjoint(chase.reached)

    @cached_property
    def _last_places(self) -> set[str]:
        """The safe places, or else the final one; and those whose every way leads to one where no round is played."""
        rules, route = self.rules, self.rules.places
        ends = [place for place in route if place.safe] or [route[-1]]
        unplayed = {place.id for place in ends if place.safe or (rules.forward < 0 and not place.ways)}
        last = [one for one in route if one.ways and {rules.map.exit(one, way).to for way in one.ways} <= unplayed]
        return {place.id for place in (*ends, *last)}

    def _footing(self, chase: RouteChase, runner: RouteRunner) -> Footing:
        hunting = self.rules.forward < 0
        best, room = 0 if hunting else MAX_GAP, 0
        for one in chase.runners:
            if one.status == "running" and one.place == runner.place and one.id != runner.id:
                room += abs(best - one.gap)
        ground, free_paces = MAX_GAP - abs(best - runner.gap), self.rules.free_paces(chase, runner)
        return Footing(ground, runner.stamina, runner.hp, free_paces, min(room, choices.MOST_ROOM), hunting)

    def _bargain(self, chase: RouteChase, runner: RouteRunner, way: Way, footing: Footing) -> Command:
        if choices.should_push(way, footing, runner.shortfall):
            return Command("push", runner.id)
        if runner.rerolls and runner.face and choices.should_reroll(way, footing, runner.face + runner.shortfall):
            return Command("reroll", runner.id)
        if self.habit.name == "drop" and runner.shortfall > runner.stamina and choices.is_desperate(way, footing):
            items = suggested_drop(chase.gear(runner), runner.shortfall - runner.stamina)
            if items:
                return Command("drop", runner.id, {"items": [item.id for item in items]})
        return Command("accept", runner.id)

    def _worth(self, place: str, way: Way, bonus: int, footing: Footing) -> float:
        key = place, way.id, bonus, footing
        if (score := self._worths.get(key)) is None:
            if len(self._worths) == _MAX_REMEMBERED:
                self._worths.clear()
            needed = (way.dc or 0) + self.rules.difficulty - bonus
            score = self._worths[key] = choices.way_worth(way, footing, needed)
        return score


class RouteSolver(WaySolver):
    def choose(self, chase: RouteChase, runner: RouteRunner) -> Command:
        if runner.status == "held":
            return Command("struggle", runner.id)
        if self._would_hide(chase, runner) and not self.rules.why_not(chase, runner, "hide"):
            return Command("hide", runner.id)
        return super().choose(chase, runner)

    def alone(self, chase: RouteChase, runner: RouteRunner) -> tuple[Solver[Any, Any, Any], Any]:
        """Of the pursuers in a place, the players' buttons tell only the speed of the fastest."""
        party = tuple(one for one in chase.runners if one.in_chase or one.status == "down")
        speeds = {foe.id: max(one.speed for one in foes) for foes in map(chase.threats, party) for foe in foes}
        seen = tuple(replace(foe, speed=speeds[foe.id]) for foe in chase.pursuers if foe.id in speeds)
        solver, chase = super().alone(replace(chase, runners=party, pursuers=seen), runner)
        return type(self)(replace(solver.rules, together=False), self.habit, self.deadline), chase

    def guess_secrets(self, chase: RouteChase, chance: random.Random) -> RouteChase:
        for runner in chase.runners:
            if runner.status == "hiding":
                chase = chase.with_runner(replace(runner, unseen=chance.randint(1, 6) <= stealth_chance(runner)))
        return chase

    def _would_hide(self, chase: RouteChase, runner: RouteRunner) -> bool:
        """Only with no way on, on their last legs, or with no friend left to run with."""
        if not self.rules.place_of(runner).cover:
            return False
        if not self.rules.ways(chase, runner):
            return True
        if runner.gap < (_WORTH_HIDING if runner.stamina > 1 else _WORTH_HIDING_WINDED):
            return False
        friends = any(one.status in ("running", "held") and one.id != runner.id for one in chase.runners)
        return not friends or (not runner.stamina and runner.hp <= _LAST_LEGS)
