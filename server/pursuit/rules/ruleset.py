"""The seam between a ruleset and the rest of Pursuit."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from pursuit.rules.chase import Chase, Command, Event, Participant, Play, RunnerT
from pursuit.rules.dice import Dice
from pursuit.rules.errors import Code, Refusal, quoted

ChaseT = TypeVar("ChaseT", bound=Chase[Any])
Cast = Sequence[Participant]


class Ruleset(ABC, Generic[ChaseT, RunnerT]):
    """A subclass is a frozen dataclass whose fields are the ruleset's options."""

    name: ClassVar[str]
    chase_type: ClassVar[type[Chase[Any]]]
    runner_actions: ClassVar[tuple[str, ...]]
    referee_actions: ClassVar[tuple[str, ...]]

    def start(self, runners: Cast, pursuers: Cast, dice: Dice) -> tuple[ChaseT, list[Event]]:
        check_cast([*runners, *pursuers])
        dice.check(self.dice(runners, pursuers))
        play = Play(dice)
        return self.begin(runners, pursuers, play), play.events

    def apply(self, chase: ChaseT, command: Command, dice: Dice) -> tuple[ChaseT, list[Event]]:
        """Carry out one command, or raise `Refusal` before any die is rolled."""
        if chase.over:
            raise Refusal(Code.CHASE_OVER, "This chase is over. The referee can start another.")
        dice.check(self.dice(chase.runners, chase.pursuers) if dice.given else {})
        play = Play(dice)
        if command.action in self.runner_actions:
            runner = chase.runner(command.who)
            if refusal := self.objection(chase, runner, command.action):
                raise refusal
            chase = self.act(chase, runner, command, play)
        elif command.action in self.referee_actions:
            chase = self.referee(chase, command, play)
        else:
            known = ", ".join(self.runner_actions + self.referee_actions)
            raise Refusal(
                Code.NOT_ALLOWED, f"There is no {command.action} in a {self.name} chase. Use one of: {known}."
            )
        return self.settle(chase, play), play.events

    def actions(self, chase: ChaseT, runner: RunnerT) -> list[str]:
        """What this runner may do now. It asks the code that refuses, so the two cannot disagree."""
        return [action for action in self.runner_actions if not self.objection(chase, runner, action)]

    def objection(self, chase: ChaseT, runner: RunnerT, action: str) -> Refusal | None:
        """Why this runner may not take this action now. It must never depend on a secret."""
        if not runner.in_chase:
            return Refusal(Code.NOT_ALLOWED, f"{runner.name} is out of the chase ({runner.status}).")
        reason = self.why_not(chase, runner, action)
        return Refusal(Code.NOT_ALLOWED, reason) if reason else None

    @abstractmethod
    def why_not(self, chase: ChaseT, runner: RunnerT, action: str) -> str | None:
        """The ruleset's own objection, for a runner who is in the chase."""

    @abstractmethod
    def dice(self, runners: Cast, pursuers: Cast) -> dict[str, int]:
        """Every die that a chase of these participants can roll, with its sides."""

    @abstractmethod
    def begin(self, runners: Cast, pursuers: Cast, play: Play) -> ChaseT:
        """Make the opening rolls."""

    @abstractmethod
    def act(self, chase: ChaseT, runner: RunnerT, command: Command, play: Play) -> ChaseT:
        """Resolve one of `runner_actions`, already known to be allowed."""

    @abstractmethod
    def referee(self, chase: ChaseT, command: Command, play: Play) -> ChaseT:
        """Resolve one of `referee_actions`."""

    @abstractmethod
    def settle(self, chase: ChaseT, play: Play) -> ChaseT:
        """Run whatever follows a command by itself, such as the end of the round."""


AnyRuleset = Ruleset[Any, Any]


def dice_of(ids: Iterable[str], sides: dict[str, int]) -> dict[str, int]:
    """Give each id one die of each kind."""
    return {f"{kind}:{who}": size for who in ids for kind, size in sides.items()}


def check_cast(cast: Cast) -> None:
    ids = {"participants": [one.id for one in cast], "items": [item.id for one in cast for item in one.items]}
    for kind, taken in ids.items():
        for repeated, times in Counter(taken).most_common(1):
            if times > 1:
                raise Refusal(Code.INVALID, f"{times} {kind} have the id {quoted(repeated)}. Give each its own.")
