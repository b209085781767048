"""The odds of a hunt, all simulated."""

from typing import Any

from pursuit.kit import Chances, Participant, Solver, TooLarge, replace
from pursuit.rulesets.route.solver import WaySolver
from pursuit.rulesets.route.state import RouteChase, RouteRunner


class HuntSolver(WaySolver):
    """The hunters succeed together, when all of the quarry who did not turn to fight are caught."""

    def succeeded(self, chase: RouteChase, runner: RouteRunner) -> bool:
        return {one.status for one in chase.pursuers} - {"engaged"} == {"caught"}

    def chances(self, chase: RouteChase, runner: RouteRunner) -> Chances:
        if not chase.over and all(one.status != "escaped" for one in chase.pursuers):
            raise TooLarge
        return Chances(float(self.succeeded(chase, runner)))

    def alone(self, chase: Any, runner: RouteRunner) -> tuple[Solver[Any, Any, Any], Any]:
        """The hunters' buttons tell the fastest quarry's speed, and nothing else of its numbers."""
        solver, known = super().alone(chase, runner)
        speed = max(one.speed for one in chase.at_large)
        quarry = tuple(replace(one, speed=speed, grapple=Participant.grapple) for one in known.pursuers)
        return solver, replace(known, pursuers=quarry)
