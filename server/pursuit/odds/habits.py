"""How simulated players choose. Like real ones, they never see a secret."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, cast

from pursuit.odds.chances import TooLarge
from pursuit.odds.paces.outlook import Known, Outlook, known, solve
from pursuit.odds.paces.solver import Solution
from pursuit.odds.recall import BLANK, Memories
from pursuit.rules import rest
from pursuit.rules.chase import Chase, Command, Event, Play
from pursuit.rules.dice import Dice
from pursuit.rules.journey import Journey, JourneyChase
from pursuit.rules.paces import chart
from pursuit.rules.paces.ruleset import Paces
from pursuit.rules.paces.state import PacesChase, PacesRunner
from pursuit.rules.rolloff import RolloffChase
from pursuit.rules.ruleset import AnyRuleset
from pursuit.rules.slots.ruleset import Slots
from pursuit.rules.slots.state import SlotsChase, SlotsRunner

_MOST_CHOICES = 100_000
_WORTH_HIDING = 4
_ADVANCE = Command("advance")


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

    def play_on(self, chase: Any, memories: Memories, dice: Dice) -> tuple[Chase[Any], list[Event]] | None:
        """One round, or one command. None when the party can go no further."""
        rules, command = self._rules, None
        if isinstance(chase, JourneyChase) and not chase.hunted_since:
            command = self._on_the_road(cast(Journey, rules), chase)
        elif isinstance(chase, PacesChase) and self._habit.name != "run":
            paces, play = cast(Paces, rules), Play(dice)
            actions = {runner.id: self._choose(paces, chase, runner, memories) for runner in chase.waiting}
            return paces.settle(paces.act_together(chase, actions, play), play), play.events
        elif isinstance(chase, SlotsChase):
            command = next(self._bargains(cast(Slots, rules), chase), _ADVANCE)
        else:
            command = Command("finish") if isinstance(chase, RolloffChase) else _ADVANCE
        return rules.apply(chase, command, dice) if command else None

    def _on_the_road(self, rules: Journey, chase: JourneyChase) -> Command | None:
        winded = (runner for runner in chase.left if 2 * runner.stamina < runner.constitution)
        if self._habit.rests and any(rest.recover(runner, "rest")[1].change for runner in winded):
            return Command("rest")
        return Command("travel") if rules.stride(chase) else None

    def _choose(self, rules: Paces, chase: PacesChase, runner: PacesRunner, memories: Memories) -> str:
        if self._habit.name == "sprint":
            return rules.habit(runner) if rules.why_not(chase, runner, "sprint") else "sprint"
        if runner.id == self._habit.lurer and not rules.why_not(chase, runner, "lure"):
            return "lure"
        key = runner.id, known(rules, chase, runner, memories.get(runner.id, BLANK))
        if (choice := self._choices.get(key)) is None:
            if len(self._choices) == _MOST_CHOICES:
                self._choices.clear()
            choice = self._choices[key] = self._best(rules, chase, runner, key[1])
        return choice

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
