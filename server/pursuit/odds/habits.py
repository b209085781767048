"""How simulated players choose. Like real ones, they never see a secret."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pursuit.odds.chances import TooLarge
from pursuit.odds.paces.outlook import Known, Outlook, known, solve
from pursuit.odds.paces.solver import Solution
from pursuit.odds.recall import BLANK, Memories
from pursuit.rules import rest
from pursuit.rules.chase import Chase, Command
from pursuit.rules.journey import Journey, JourneyChase
from pursuit.rules.paces import chart
from pursuit.rules.paces.ruleset import Paces
from pursuit.rules.paces.state import PacesChase, PacesRunner
from pursuit.rules.rolloff import Rolloff
from pursuit.rules.ruleset import AnyRuleset
from pursuit.rules.slots.ruleset import Slots
from pursuit.rules.slots.state import SlotsChase, SlotsRunner

_MOST_CHOICES = 100_000
_WORTH_HIDING = 4


@dataclass(frozen=True)
class Habit:
    name: str = "best"
    """`run`, `sprint`, `best` or `lure`."""
    lurer: str | None = None
    rests: bool = False
    """On a journey, the party rests while that would help anyone who is under half stamina."""


class Players:
    """Plays one party, whose sheets stay the same, through any number of chases."""

    def __init__(self, rules: AnyRuleset, habit: Habit, deadline: float | None = None) -> None:
        self._rules, self._habit, self._deadline = rules, habit, deadline
        self._solutions: dict[str, Solution | None] = {}
        self._choices: dict[tuple[str, Known], str] = {}

    @property
    def guessing(self) -> set[str]:
        """Those whose best play was too large to solve, and who follow a rule of thumb."""
        return {who for who, solution in self._solutions.items() if solution is None}

    def commands(self, chase: Any, memories: Memories) -> list[Command]:
        """The next few commands, which are good in this order whatever their dice show."""
        rules = self._rules
        if isinstance(rules, Journey) and not chase.hunted_since:
            return self._on_the_road(rules, chase)
        if isinstance(rules, Paces) and self._habit.name != "run":
            return [Command(self._choose(rules, chase, runner, memories), runner.id) for runner in chase.waiting]
        if isinstance(rules, Slots):
            return [next(self._bargains(rules, chase), Command("advance"))]
        return [Command("finish" if isinstance(rules, Rolloff) else "advance")]

    def _on_the_road(self, rules: Journey, chase: JourneyChase) -> list[Command]:
        winded = (runner for runner in chase.left if 2 * runner.stamina < runner.constitution)
        if self._habit.rests and any(rest.recover(runner, "rest")[1].change for runner in winded):
            return [Command("rest")]
        return [Command("travel")] if rules.stride(chase) else []

    def _choose(self, rules: Paces, chase: PacesChase, runner: PacesRunner, memories: Memories) -> str:
        if self._habit.name == "sprint":
            return rules.habit(runner) if rules.why_not(chase, runner, "sprint") else "sprint"
        if runner.id == self._habit.lurer and not rules.why_not(chase, runner, "lure"):
            return "lure"
        key = runner.id, known(rules, chase, runner, memories.get(runner.id, BLANK))
        if key not in self._choices:
            if len(self._choices) == _MOST_CHOICES:
                self._choices.clear()
            self._choices[key] = self._best(rules, chase, runner, key[1])
        return self._choices[key]

    def _best(self, rules: Paces, chase: PacesChase, runner: PacesRunner, known: Known) -> str:
        if runner.id not in self._solutions:
            try:
                self._solutions[runner.id] = solve(rules, chase, runner, self._deadline)
            except TooLarge:
                self._solutions[runner.id] = None
        actions = [action for action in rules.actions(chase, runner) if action != "lure"]
        if (solution := self._solutions[runner.id]) is None:
            return _rule_of_thumb(actions, known)
        outlook = Outlook(solution, known)
        # Hiding and then moving is as good as moving, so ties must go to the first listed, or nobody would move.
        return max(actions, key=lambda action: round(outlook.after(action), 9))

    def _bargains(self, rules: Slots, chase: SlotsChase) -> Iterator[Command]:
        for runner in chase.left:
            if runner.status == "running" and not runner.dragging and (fallen := chase.fallen):
                yield Command("drag", runner.id, target=fallen[0].id)
            if runner.status == "cornered" and self._habit.name in ("best", "lure"):
                yield from _cheapest_way_out(rules, chase, runner)


def _rule_of_thumb(actions: list[str], known: Known) -> str:
    if known.status == "hiding":
        return "stay"
    hide = ["hide"] if known.gap >= _WORTH_HIDING else []
    sprint = ["sprint"] if known.stamina >= chart.STAMINA["sprint"] or known.hp > 1 else []
    return next(action for action in (*hide, *sprint, "run", "hide", "stay", "struggle") if action in actions)


def _cheapest_way_out(rules: Slots, chase: SlotsChase, runner: SlotsRunner) -> Iterator[Command]:
    """The uncharted way if that, with dropping, can be enough; then the smallest things first."""
    items = sorted((item for _, item in chase.carried(runner) if item.slots), key=lambda item: item.slots)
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
    yield Command("drop", runner.id, items=dropped)


def got_out(chase: Chase[Any]) -> list[bool]:
    return [runner.status in ("escaped", "arrived") for runner in chase.runners]
