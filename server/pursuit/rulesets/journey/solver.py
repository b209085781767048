"""The odds of a journey, and how its simulated party travels."""

from dataclasses import fields
from typing import Any

from pursuit.kit import Chances, Command, Dice, Event, Prospect, Solver, TooLarge
from pursuit.kit.checks import recover
from pursuit.rulesets.journey.rules import Journey
from pursuit.rulesets.paces.moving import Options
from pursuit.rulesets.paces.rules import Paces
from pursuit.rulesets.paces.solver import PacesSolver
from pursuit.rulesets.paces.state import PacesChase, PacesRunner


class JourneySolver(PacesSolver):
    """On the road, the odds are of arriving. In a chase, they are of escaping it."""

    rules: Journey
    max_rounds = 2000
    together = True

    def chances(self, chase: PacesChase, runner: PacesRunner) -> Chances:
        if runner.status == "travelling":
            raise TooLarge
        return super().chances(chase, runner)

    def prospect(self, chase: PacesChase, runner: PacesRunner) -> Prospect:
        raise TooLarge

    def alone(self, chase: Any, runner: PacesRunner) -> tuple[Solver[Any, Any, Any], Any]:
        solver, alone = super().alone(chase, runner)
        if chase.hunted_since:
            paces = Paces(**{option.name: getattr(self.rules, option.name) for option in fields(Options)})
            solver = PacesSolver(paces, self.habit, self.deadline)
        return solver, alone

    def play_on(self, chase: Any, dice: Dice) -> tuple[PacesChase, list[Event]] | None:
        if chase.hunted_since:
            return super().play_on(chase, dice)
        winded = (runner for runner in chase.active if 2 * runner.stamina < runner.constitution)
        if self.habit.rests and any(recover(runner, "rest")[1].change for runner in winded):
            return self.rules.apply(chase, Command("rest"), dice)
        return self.rules.apply(chase, Command("travel"), dice) if self.rules.stride(chase) else None
