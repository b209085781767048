"""The odds of a hunt, all simulated."""

from typing import Any

from pursuit.kit import Chances, Participant, Solver, TooLarge, replace
from pursuit.rulesets.route.solver import WaySolver
from pursuit.rulesets.route.state import RouteChase, RouteRunner


class HuntSolver(WaySolver):
    """The hunters succeed together, when all of the quarry are caught."""

    def succeeded(self, chase: RouteChase, runner: RouteRunner) -> bool:
        return all(one.status == "caught" for one in chase.pursuers)

    def chances(self, chase: RouteChase, runner: RouteRunner) -> Chances:
        if not chase.over:
            raise TooLarge
        return Chances(float(self.succeeded(chase, runner)))

    def alone(self, chase: Any, runner: RouteRunner) -> tuple[Solver[Any, Any, Any], Any]:
        """The whole party plays on. Their buttons tell the fastest quarry's speed, and nothing else of its numbers."""
        solver, known = super().alone(chase, runner)
        speed = max(one.speed for one in chase.at_large)
        quarry = tuple(replace(one, speed=speed, grapple=Participant.grapple) for one in chase.pursuers)
        return solver, replace(known, pursuers=quarry)

    def round_cost(self) -> int:
        return 5
