"""The odds of `obstacles`, all simulated, and how its simulated players choose."""

from itertools import cycle
from typing import Any

from pursuit.kit import Chances, Command, Dice, Event, Habit, Play, Solver, TooLarge, replace
from pursuit.rulesets.obstacles.rules import Obstacles
from pursuit.rulesets.obstacles.state import Member, ObstacleChase
from pursuit.rulesets.obstacles.tries import expected_points


class ObstacleSolver(Solver[Obstacles, ObstacleChase, Member]):
    """The habit `run` is `advance`. `best` takes the way worth the most points, and rerolls any failure."""

    together = True
    as_a_party = True

    def __init__(self, rules: Obstacles, habit: Habit | None = None, deadline: float | None = None) -> None:
        super().__init__(rules, habit, deadline)
        self._best: dict[tuple[str, str], Command] = {}

    def succeeded(self, chase: ObstacleChase, runner: Member) -> bool:
        return chase.won

    def chances(self, chase: ObstacleChase, runner: Member) -> Chances:
        if not chase.over:
            raise TooLarge
        return Chances(float(chase.won))

    def play_on(self, chase: ObstacleChase, dice: Dice) -> tuple[ObstacleChase, list[Event]] | None:
        if self.habit.name == "run":
            return super().play_on(chase, dice)
        play = Play(dice)
        while not chase.over and (waiting := chase.waiting):
            runner = chase.decider or waiting[0]
            chase = self.rules.act(chase, runner, self._choose(chase, runner), play)
        return self.rules.settle(chase, play), play.events

    def first_moves(self, chase: ObstacleChase, runner: Member) -> dict[str, Command]:
        """None: the party shares one fate, and each button already shows the number that it needs."""
        return {}

    def alone(self, chase: ObstacleChase, runner: Member) -> tuple[Solver[Any, Any, Any], Any]:
        """The obstacles to come are taken to be like those met so far, with the usual points."""
        met = [self.rules.obstacles[each] for each in chase.path[: chase.at + 1]]
        guesses = cycle(replace(each, points=None) for each in met)
        row = met + [next(guesses) for _ in range(self.rules.count - len(met))]
        places = tuple(replace(each, id=str(at)) for at, each in enumerate(row))
        path = tuple(each.id for each in places[: len(met)])
        return type(self)(replace(self.rules, places=places), self.habit, self.deadline), replace(chase, path=path)

    def reached_last_place(self, chase: ObstacleChase) -> bool:
        return chase.at >= self.rules.count - 1

    def _choose(self, chase: ObstacleChase, runner: Member) -> Command:
        if runner.deciding:
            return Command("reroll" if runner.rerolls else "accept", runner.id)
        obstacle = self.rules.obstacle(chase)
        if (key := (obstacle.id, runner.id)) not in self._best:
            way = max(obstacle.ways, key=lambda way: expected_points(way, runner, self.rules.difficulty))
            self._best[key] = Command("take", runner.id, {"way": way.id})
        return self._best[key]
