"""From any moment of a round to the solved openings of the next, on what the player knows."""

from typing import NamedTuple

import numpy as np

from pursuit.kit import Chances
from pursuit.kit.grabs import breaks_free, grip
from pursuit.rulesets.paces import chart
from pursuit.rulesets.paces.chart import D6
from pursuit.rulesets.paces.odds.moves import Matchup
from pursuit.rulesets.paces.odds.solution import FLUSHED_TO, SEARCH, SOLUTIONS, Solution, survives_grab
from pursuit.rulesets.paces.rules import Paces
from pursuit.rulesets.paces.state import PacesChase, PacesRunner


class Known(NamedTuple):
    """Where a runner stands. The odds see nothing else, which is what keeps the secrets out of them."""

    stance: str
    status: str
    hp: int
    quiet_runs: int
    stamina: int
    gap: int
    found: bool = False
    unseen: float = 0.0
    """The chance that a hider's Stealth succeeded."""


def known(rules: Paces, chase: PacesChase, runner: PacesRunner) -> Known:
    unseen = 0.0
    if runner.status == "hiding":
        unseen = _stealth(runner.hid_at or runner.gap) if rules.secret_stealth else runner.unseen
    return Known(
        chase.stance, runner.status, runner.hp, runner.quiet_runs, runner.stamina, runner.gap, runner.found, unseen
    )


def solve(
    rules: Paces, chase: PacesChase, runner: PacesRunner, deadline: float | None = None, *, only_runs: bool = False
) -> Solution:
    """Solve a lone runner's chase: for best play, or with `only_runs` for one who never sprints or hides."""
    matchup = Matchup(
        modifier=chase.speed_modifier(runner),
        mobile=runner.speed > 0,
        constitution=runner.constitution,
        save=runner.save,
        grip=grip(chase, runner),
        hazards=rules.hazards,
        secret_stealth=rules.secret_stealth,
        naturals=rules.naturals,
        strict_grab=rules.strict_grab,
        only_runs=only_runs,
    )
    return SOLUTIONS.get(matchup, max(runner.hp, 1), deadline)


def chances(rules: Paces, chase: PacesChase, runner: PacesRunner, deadline: float | None) -> Chances:
    outlook = Outlook(solve(rules, chase, runner, deadline), known(rules, chase, runner))
    if turn := chase.turns.get(runner.id):
        return Chances(outlook.having_done(turn.action))
    actions = {action: outlook.after(action) for action in rules.actions(chase, runner) if action != "attempt"}
    return Chances(max(actions.values()), actions)


class Outlook:
    """The rest of this round keeps the pursuer's stance. From the next, the runner is alone and it is chasing."""

    def __init__(self, solution: Solution, known: Known) -> None:
        self._solution, self._known, self._hp = solution, known, min(known.hp, solution.hp)
        here = self._hp, known.quiet_runs, known.stamina
        self._run, self._sprint, self._best = solution.run[here], solution.sprint[here], solution.best[here]

    def after(self, action: str) -> float:
        return min(float(self._after(action)), 1.0)

    def having_done(self, action: str) -> float:
        """The runner has acted, and the pursuer's phase is still to come."""
        known = self._known
        if known.status == "held":
            return self.after("struggle")
        if known.status == "hiding" and known.gap:
            return self.after("stay") if action == "stay" else float(self._hidden(known.unseen))
        return float(self._in_the_open(known.gap))

    def _after(self, action: str) -> float:
        known, chasing = self._known, self._known.stance == "chasing"
        match action:
            case "struggle":
                return breaks_free(self._solution.matchup.grip) * float(self._best[1])
            case "hide" if self._solution.matchup.secret_stealth:
                return self._hidden(_stealth(known.gap))
            case "hide":
                return _stealth(known.gap) + (1 - _stealth(known.gap)) * self._hidden(0)
            case "stay" if known.status == "hiding" and known.gap:
                return self._hidden(known.unseen) if known.stance == "holding" else self._searched(known.unseen)
            case "stay":
                return self._in_the_open(max(known.gap - chart.PURSUER_PACES * chasing, 0))
            case "run" | "sprint" if chasing:
                return float((self._run if action == "run" else self._sprint)[known.gap])
        position = (np.array([[each]]) for each in (known.quiet_runs, known.stamina, known.gap))
        way = self._solution.moves.outcomes(action if chasing else "unchased", *position)
        return float(self._solution.after(way, self._hp)[0])

    def _moving(self, gap: int) -> float:
        return float(max(self._run[gap], self._sprint[gap]))

    def _in_the_open(self, gap: int) -> float:
        if gap == 0:
            return survives_grab(self._solution.matchup.grip) * float(self._best[1])
        return self._moving(gap) if self._known.found else float(self._best[gap])

    def _searched(self, unseen: float) -> float:
        found = (1 - unseen) * float(SEARCH[self._known.gap])
        return 1 - found + found * self._moving(FLUSHED_TO[self._known.gap])

    def _hidden(self, unseen: float) -> float:
        return max(self._searched(unseen), self._moving(self._known.gap))


def _stealth(gap: int) -> float:
    return max(chart.stealth_chance(gap), 0) / D6
