"""The odds of `paces`, and how its simulated players choose."""

import random

from pursuit.kit import Chances, Dice, Event, Habit, Play, Prospect, Solver, TooLarge, replace
from pursuit.rulesets.paces import chart
from pursuit.rulesets.paces.chart import D6
from pursuit.rulesets.paces.odds.outlook import Known, Outlook, chances, known, solve
from pursuit.rulesets.paces.odds.solution import Solution
from pursuit.rulesets.paces.rules import Paces
from pursuit.rulesets.paces.state import PacesChase, PacesRunner

_MAX_CHOICES = 100_000
_WORTH_HIDING = 4


class PacesSolver(Solver[Paces, PacesChase, PacesRunner]):
    habits = ("run", "sprint", "best", "lure")

    def __init__(self, rules: Paces, habit: Habit | None = None, deadline: float | None = None) -> None:
        super().__init__(rules, habit, deadline)
        self._solutions: dict[str, Solution] = {}
        self._choices: dict[tuple[str, Known], str] = {}

    def chances(self, chase: PacesChase, runner: PacesRunner) -> Chances:
        return chances(self.rules, chase, runner, self.deadline) if runner.in_chase else super().chances(chase, runner)

    def prospect(self, chase: PacesChase, runner: PacesRunner) -> Prospect:
        rules, best, plainly = self.rules, 0.0, 0.0
        gaps = [rules.gap] if rules.gap else range(2, D6 + 1)
        only_running = solve(rules, chase, runner, self.deadline, only_runs=True)
        for gap in gaps:
            placed, surprised = replace(runner, gap=gap), chart.SURPRISED_ON / D6 * (gap >= chart.SURPRISE_GAP)
            for stance, share in (("stopped", surprised), ("chasing", 1 - surprised)):
                alone = replace(chase, runners=(placed,), stance=stance, lurers=())
                best += share * chances(rules, alone, placed, self.deadline).escape
                if runner.speed:
                    plainly += share * Outlook(only_running, known(rules, alone, placed)).after("run")
        return Prospect(min(best / len(gaps), 1.0), plainly=min(plainly / len(gaps), 1.0) if runner.speed else None)

    def play_on(self, chase: PacesChase, dice: Dice) -> tuple[PacesChase, list[Event]] | None:
        if self.habit.name == "run":
            return super().play_on(chase, dice)
        play, actions = Play(dice), {runner.id: self._choose(chase, runner) for runner in chase.waiting}
        return self.rules.settle(self.rules.act_together(chase, actions, play), play), play.events

    def guess_secrets(self, chase: PacesChase, chance: random.Random) -> PacesChase:
        for runner in chase.runners:
            belief = known(self.rules, chase, runner)
            countdown = chance.randint(1, D6 - belief.quiet_runs) if self.rules.hazards else 0
            chase = chase.with_runner(replace(runner, countdown=countdown, unseen=chance.random() < belief.unseen))
        return replace(chase, halted=False)

    def _choose(self, chase: PacesChase, runner: PacesRunner) -> str:
        rules = self.rules
        if self.habit.name == "sprint":
            return rules.habit(runner) if rules.why_not(chase, runner, "sprint") else "sprint"
        if runner.id == self.habit.lurer and not rules.why_not(chase, runner, "lure"):
            return "lure"
        key = runner.id, known(rules, chase, runner)
        if (choice := self._choices.get(key)) is None:
            if len(self._choices) == _MAX_CHOICES:
                self._choices.clear()
            choice = self._choices[key] = self._best(chase, runner, key[1])
        return choice

    def _best(self, chase: PacesChase, runner: PacesRunner, known: Known) -> str:
        if runner.id not in self._solutions and runner.id not in self.guessing:
            try:
                self._solutions[runner.id] = solve(self.rules, chase, runner, self.deadline)
            except TooLarge:
                self.guessing.add(runner.id)
        actions = [action for action in self.rules.actions(chase, runner) if action != "lure"]
        if runner.id in self.guessing:
            return _rule_of_thumb(actions, known)
        outlook = Outlook(self._solutions[runner.id], known)
        # Hiding and then moving is as good as moving, so ties must go to the first listed, or nobody would move.
        return max(actions, key=lambda action: round(outlook.after(action), 9))


def _rule_of_thumb(actions: list[str], known: Known) -> str:
    if known.status == "hiding":
        return "stay"
    hide = ["hide"] if known.gap >= _WORTH_HIDING else []
    sprint = ["sprint"] if known.stamina >= chart.STAMINA["sprint"] or known.hp > 1 else []
    return next(action for action in (*hide, *sprint, "run", "hide", "stay", "struggle") if action in actions)
