"""Rounds in which each runner takes one action, in any order, and then the pursuer has its phase."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar

from pursuit.engine.chase import OUT, Cast, Chase, Command, Participant, Play, RoundOpened, Runner, RunnerT
from pursuit.engine.copying import replace
from pursuit.engine.dice import toward_zero
from pursuit.engine.errors import Code, Refusal
from pursuit.engine.rules import Rules
from pursuit.language import tr


@dataclass(frozen=True)
class Turn:
    """What a runner did this round. Only a run roll has a `total`, and can have `failed`."""

    action: str
    total: int | None = None
    failed: bool = False


@dataclass(frozen=True, kw_only=True)
class TurnChase(Chase[RunnerT]):
    turns: dict[str, Turn] = field(default_factory=dict)

    @property
    def waiting(self) -> list[RunnerT]:
        return [runner for runner in self.runners if runner.status not in OUT and runner.id not in self.turns]

    @property
    def pack_speed(self) -> int:
        return max([pursuer.speed for pursuer in self.pursuers] or [0])

    def speed_modifier(self, runner: Runner) -> int:
        return toward_zero(runner.speed - self.pack_speed, 10)


TurnChaseT = TypeVar("TurnChaseT", bound=TurnChase[Any])


def runner_fields(participant: Participant, status: str = "running") -> dict[str, Any]:
    """A new runner's fields. One who starts at 0 hp is down."""
    return vars(participant) | {"status": status if participant.hp else "down"}


class RoundRules(Rules[TurnChaseT, RunnerT]):
    """Rules under which a round ends by itself, once every runner has had a turn."""

    def sits_out(self, chase: TurnChaseT, runner: RunnerT) -> Refusal | None:
        if runner.id in chase.turns and runner.in_chase:
            message = tr("{name} has acted this round. Wait for the others.", name=runner.name)
            return Refusal(Code.ALREADY_ACTED, message)
        return super().sits_out(chase, runner)

    def settle(self, chase: TurnChaseT, play: Play) -> TurnChaseT:
        if chase.waiting:
            return chase
        chase = replace(self.close_round(chase, play), turns={})
        if chase.over:
            return chase
        play.emit(RoundOpened(chase.round + 1))
        return self.open_round(replace(chase, round=chase.round + 1), play)

    def begin(self, runners: Cast, pursuers: Cast, play: Play) -> TurnChaseT:
        return self.open_round(super().begin(runners, pursuers, play), play)

    def close_round(self, chase: TurnChaseT, play: Play) -> TurnChaseT:
        """The pursuer's phase."""
        return chase

    def open_round(self, chase: TurnChaseT, play: Play) -> TurnChaseT:
        """Fix whatever holds for the whole of the new round."""
        return chase


class TurnRules(RoundRules[TurnChaseT, RunnerT]):
    """Rules under which a turn changes only the runner who takes it, unless `act` is overridden."""

    referee_actions: ClassVar[tuple[str, ...]] = ("advance",)

    def act(self, chase: TurnChaseT, runner: RunnerT, command: Command, play: Play) -> TurnChaseT:
        runner, turn = self.take_turn(chase, runner, command.action, play)
        return replace(chase.with_runner(runner), turns={**chase.turns, runner.id: turn})

    def referee(self, chase: TurnChaseT, command: Command, play: Play) -> TurnChaseT:
        return self.advance(chase, play)

    def advance(self, chase: TurnChaseT, play: Play) -> TurnChaseT:
        """Act for everyone who has not. Where the order matters, each finds the chase as the last one left it."""
        if not self.order_matters:
            return self.act_together(chase, {runner.id: self.habit(runner) for runner in chase.waiting}, play)
        while (waiting := chase.waiting) and not chase.over:
            chase = self.act(chase, waiting[0], Command(self.habit(waiting[0]), waiting[0].id), play)
        return chase

    def act_together(self, chase: TurnChaseT, actions: Mapping[str, str], play: Play) -> TurnChaseT:
        """Resolve allowed actions, by runner id. No turn depends on another, so the chase is copied only once."""
        runners, turns = list(chase.runners), dict(chase.turns)
        for place, runner in enumerate(chase.runners):
            if runner.id in actions:
                runners[place], turns[runner.id] = self.take_turn(chase, runner, actions[runner.id], play)
        return replace(chase, runners=tuple(runners), turns=turns)

    def habit(self, runner: RunnerT) -> str:
        """The action that `advance` takes for this runner. It must be one that they may take."""
        return self.runner_actions[0]

    @abstractmethod
    def take_turn(self, chase: TurnChaseT, runner: RunnerT, action: str, play: Play) -> tuple[RunnerT, Turn]:
        """Return the runner as their action leaves them, and their turn."""
