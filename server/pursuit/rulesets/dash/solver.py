"""The odds of `dash`, all simulated, and how its simulated players choose."""

import random

from pursuit.kit import Chances, Command, Dice, Event, Play, Solver, TooLarge, replace
from pursuit.rulesets.dash.guesses import guessed, usual_stride
from pursuit.rulesets.dash.rules import TURNS, Dash
from pursuit.rulesets.dash.state import DashChase, Player, running

_MARGIN = 20
"""The feet that a careful player allows for a complication."""


class DashSolver(Solver[Dash, DashChase, Player]):
    """The habit `run` is `advance`. A flight is won by each player alone, and a hunt by catching all of the quarry."""

    together = True
    as_a_party = True

    def succeeded(self, chase: DashChase, runner: Player) -> bool:
        if chase.hunt:
            return {one.status for one in chase.pursuers} == {"caught"}
        return runner.status == "escaped"

    def chances(self, chase: DashChase, runner: Player) -> Chances:
        # One who has stopped is saved if the pursuit gives out, and a hunt goes on without them.
        lost = chase.hunt and any(one.status == "escaped" for one in chase.pursuers)
        if not (chase.over or lost or runner.status in ("caught", "escaped")):
            raise TooLarge
        return Chances(float(self.succeeded(chase, runner)))

    def play_on(self, chase: DashChase, dice: Dice) -> tuple[DashChase, list[Event]] | None:
        if self.habit.name == "run":
            return super().play_on(chase, dice)
        play = Play(dice)
        turns = {one.id: TURNS[self._dashes(chase, one)] for one in chase.waiting}
        return self.rules.settle(self.rules.act_together(chase, turns, play), play), play.events

    def first_moves(self, chase: DashChase, runner: Player) -> dict[str, Command]:
        """Moving is left out, since its worth is the shot, which is settled at the table."""
        if not self.rules.actions(chase, runner):
            return {}
        moves = [Command("dash", runner.id), *[Command("dash", runner.id, {"count": 2})] * runner.cunning]
        return {move.odds_key: move for move in moves}

    def alone(self, chase: DashChase, runner: Player) -> tuple["DashSolver", DashChase]:
        return self, chase

    def guess_secrets(self, chase: DashChase, chance: random.Random) -> DashChase:
        return replace(chase, pursuers=tuple([guessed(one, chase.round - 1, chance) for one in chase.pursuers]))

    def _dashes(self, chase: DashChase, player: Player) -> int:
        """Dash as hard as they can, unless fewer Dashes are sure to make the catch, or to keep them out of sight."""
        foes, speed = running(chase.pursuers), self.rules.speed(player)
        reach = [one.feet + usual_stride(one) for one in foes] or [player.feet]
        wanted = max(reach) - player.feet + _MARGIN + (0 if chase.hunt else self.rules.sight)
        most = 1 + player.cunning
        return next((dashes for dashes in range(most) if speed * (1 + dashes) > wanted), most)
