"""What a ruleset can tell the odds: exact answers where it has them, and how simulated players choose."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from pursuit.engine.chase import ChaseT, Command, Event, RunnerT
from pursuit.engine.copying import replace
from pursuit.engine.dice import Dice
from pursuit.engine.rules import RulesT
from pursuit.kit.chances import Chances, Prospect, TooLarge

_ADVANCE = Command("advance")


@dataclass(frozen=True)
class Habit:
    """How simulated players choose, as `pursuit simulate` was told."""

    name: str = "best"
    lurer: str | None = None
    rests: bool = False
    """The party rests while that would help anyone who is under half stamina."""


class Solver(Generic[RulesT, ChaseT, RunnerT]):
    """Serves one party, whose sheets stay the same, through any number of chases.

    As it stands it solves nothing, and plays every round by `advance`. No answer or choice may depend on a secret.
    """

    habits: ClassVar[tuple[str, ...]] = ("run", "best")
    max_rounds: ClassVar[int] = 200
    """Some setups never end. Whoever is left after this many rounds has not escaped."""
    together: ClassVar[bool] = False
    """A forecast plays the whole party, and not each runner alone."""
    as_a_party: ClassVar[bool] = False
    """`alone` keeps the whole party, so one simulated chase can serve several runners' odds."""

    def __init__(self, rules: RulesT, habit: Habit | None = None, deadline: float | None = None) -> None:
        """After `deadline`, by `time.monotonic`, nothing slow should be begun."""
        self.rules, self.habit, self.deadline = rules, habit or Habit(), deadline
        self.guessing: set[str] = set()
        """The ids of those whose best play was too large to solve, and who follow a rule of thumb."""

    def chances(self, chase: ChaseT, runner: RunnerT) -> Chances:
        """A runner's exact odds from here. Raises `TooLarge` to have them simulated."""
        if runner.in_chase:
            raise TooLarge
        return Chances(float(self.succeeded(chase, runner)))

    def prospect(self, chase: ChaseT, runner: RunnerT) -> Prospect:
        """A runner's exact odds over all opening rolls. `chase` has just begun. Raises `TooLarge` to be simulated."""
        raise TooLarge

    def play_on(self, chase: ChaseT, dice: Dice) -> tuple[ChaseT, list[Event]] | None:
        """Play one round or one command. None means that the party can go no further."""
        return self.rules.apply(chase, _ADVANCE, dice)

    def succeeded(self, chase: ChaseT, runner: RunnerT) -> bool:
        return runner.status in ("escaped", "arrived")

    def reached_last_place(self, chase: ChaseT) -> bool | None:
        """Whether a chase that has been played out came to its last place. None where the rules have no places."""
        return None

    def alone(self, chase: ChaseT, runner: RunnerT) -> "tuple[AnySolver, Any]":
        """The solver and the chase with which to simulate one runner's odds."""
        return self, chase if self.rules.order_matters else replace(chase, runners=(runner,))

    def guess_secrets(self, chase: ChaseT, chance: random.Random) -> ChaseT:
        """Replace each secret with a fresh draw from what the players believe."""
        return chase

    def first_moves(self, chase: ChaseT, runner: RunnerT) -> dict[str, Command]:
        """The choices whose odds are simulated, by the key that their buttons show the odds under."""
        return {action: Command(action, runner.id) for action in self.rules.actions(chase, runner)}

    def extra_rounds(self, events: Sequence[Event]) -> int:
        """The rounds that these events stand for, and that the chase's `round` does not count."""
        return 0

    def round_cost(self) -> int:
        """How many ordinary rounds one of these takes as long as."""
        return 1


AnySolver = Solver[Any, Any, Any]
