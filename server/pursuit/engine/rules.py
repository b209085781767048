"""The seam between a ruleset and the rest of Pursuit."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, TypeVar

from pursuit.engine import rulings
from pursuit.engine.chase import (
    Cast,
    Chase,
    ChaseT,
    Command,
    Event,
    Outwitted,
    Participant,
    Play,
    RoundOpened,
    RunnerT,
)
from pursuit.engine.copying import replace
from pursuit.engine.dice import Dice
from pursuit.engine.errors import Code, Refusal
from pursuit.language import tr, tr_later


class Rules(rulings.Rulings[ChaseT, RunnerT]):
    """A subclass is a frozen dataclass whose fields are the ruleset's options."""

    name: ClassVar[str]
    chase_type: ClassVar[type[Chase[Any]]]
    runner_actions: ClassVar[tuple[str, ...]]
    referee_actions: ClassVar[tuple[str, ...]]
    aside_actions: ClassVar[tuple[str, ...]] = ()
    """What a player may send at any moment of a chase. These take no turn, and `actions` does not list them."""
    participant_type: ClassVar[type[Participant]] = Participant
    """What both sides arrive as. A subclass adds the ruleset's own numbers, each with a default."""
    order_matters: ClassVar[bool] = False
    """One player's turn can change what another's does in the same round."""
    tiring: ClassVar[bool] = False
    """It spends stamina, which the table then remembers."""
    lasting: ClassVar[tuple[str, ...]] = ()
    """Numbers of `participant_type`. What the rules add to a player's is added in later chases too, until they rest."""

    @property
    def forward(self) -> int:
        """What gaining ground adds to a player's gap: 1 when they flee, and -1 when they give chase."""
        return 1 if self.side == "runners" else -1

    @classmethod
    def needs_foes(cls, options: Mapping[str, Any]) -> bool:
        """Whether a setup with these loaded options must have any `pursuers`."""
        return True

    def start(self, runners: Cast, pursuers: Cast, dice: Dice) -> tuple[ChaseT, list[Event]]:
        self.check_cast(runners, pursuers)
        if dice.given:
            dice.check(self.dice(runners, pursuers))
        play = Play(dice)
        play.emit(RoundOpened(1))
        return self.begin(runners, pursuers, play), play.events

    def apply(self, chase: ChaseT, command: Command, dice: Dice) -> tuple[ChaseT, list[Event]]:
        """Carry out one command, or raise `Refusal` before any die is rolled."""
        if dice.given:
            runners, pursuers = (
                [*chase.runners, command.arguments.get("runner")],
                [*chase.pursuers, command.arguments.get("pursuer")],
            )
            dice.check(self.dice([one for one in runners if one], [one for one in pursuers if one]))
        play = Play(dice)
        if command.action in rulings.ACTIONS:
            chase = rulings.rule(self, chase, command, play)
        elif chase.over:
            raise Refusal(Code.CHASE_OVER, tr("This chase is over. The referee can start another."))
        elif command.action in self.runner_actions:
            runner = chase.runner(command.who)
            if refusal := self.objection(chase, runner, command.action):
                raise refusal
            chase = self.act(chase, runner, command, play)
        elif command.action in self.aside_actions:
            chase = self.aside(chase, command, play)
        elif command.action in self.referee_actions:
            chase = self.referee(chase, command, play)
        else:
            known = ", ".join(self.runner_actions + self.aside_actions + self.referee_actions)
            message = tr_later("The {ruleset} rules have no {action}. Use one of: {known}.")
            raise Refusal(Code.NOT_ALLOWED, tr(message, ruleset=self.name, action=command.action, known=known))
        return self.settle(chase, play), play.events

    def aside(self, chase: ChaseT, command: Command, play: Play) -> ChaseT:
        """Resolve one of `aside_actions`."""
        raise NotImplementedError

    def run_faces(self, chase: ChaseT, runner: RunnerT) -> int:
        """The most times that one of this runner's choices would now roll `run:ID`: 2 where there is advantage."""
        return 1

    def own_dice(self, chase: ChaseT, runner: RunnerT) -> dict[str, int]:
        """The dice that this runner's player may now roll for real, each with the most faces that they may type."""
        return {f"run:{runner.id}": self.run_faces(chase, runner)}

    def short_by(self, chase: ChaseT, runner: RunnerT) -> int:
        """What this runner's roll lacks while they bargain over it, and otherwise 0."""
        return 0

    def actions(self, chase: ChaseT, runner: RunnerT) -> list[str]:
        """What this runner may do now. It asks the code that refuses, so the two cannot disagree."""
        if self.sits_out(chase, runner):
            return []
        return [action for action in self.runner_actions if not self.why_not(chase, runner, action)]

    def objection(self, chase: ChaseT, runner: RunnerT, action: str) -> Refusal | None:
        """Why this runner may not take this action now. It must never depend on a secret."""
        if refusal := self.sits_out(chase, runner):
            return refusal
        reason = self.why_not(chase, runner, action)
        return Refusal(Code.NOT_ALLOWED, reason) if reason else None

    def sits_out(self, chase: ChaseT, runner: RunnerT) -> Refusal | None:
        """Why this runner may do nothing at all just now."""
        if runner.in_chase:
            return None
        return Refusal(Code.NOT_ALLOWED, tr("{name} is out of the chase.", name=runner.name))

    def clever(self, chase: ChaseT, command: Command, play: Play) -> ChaseT:
        """A clever escape, for one runner or for everyone still in the chase."""
        runners = [chase.runner(command.who)] if command.who else chase.active
        if runners[0].status == "escaped":
            raise Refusal(Code.NOT_ALLOWED, tr("{name} has already escaped.", name=runners[0].name))
        play.emit(Outwitted(command.arguments.get("reason", "")))
        return self.let_go(chase, runners, play)

    def why_not(self, chase: ChaseT, runner: RunnerT, action: str) -> str | None:
        """The ruleset's own objection, for a runner who is not sitting out."""
        return None

    def begin(self, runners: Cast, pursuers: Cast, play: Play) -> ChaseT:
        """Make the chase, with its opening rolls. By default, each runner is enlisted in turn."""
        chase: Any = self.chase_type(runners=(), pursuers=tuple(pursuers))
        begun: ChaseT = replace(chase, runners=tuple(self.enlist(chase, one, play) for one in runners))
        return begun

    @abstractmethod
    def dice(self, runners: Cast, pursuers: Cast) -> dict[str, int]:
        """Every die that a chase of these participants can roll, with its sides."""

    @abstractmethod
    def act(self, chase: ChaseT, runner: RunnerT, command: Command, play: Play) -> ChaseT:
        """Resolve one of `runner_actions`, already known to be allowed."""

    @abstractmethod
    def referee(self, chase: ChaseT, command: Command, play: Play) -> ChaseT:
        """Resolve one of `referee_actions`."""

    @abstractmethod
    def settle(self, chase: ChaseT, play: Play) -> ChaseT:
        """Run whatever follows a command by itself, such as the end of the round."""


AnyRules = Rules[Any, Any]
RulesT = TypeVar("RulesT", bound=AnyRules)


def dice_of(ids: Iterable[str], sides: dict[str, int]) -> dict[str, int]:
    """Give each id one die of each kind."""
    return {f"{kind}:{who}": size for who in ids for kind, size in sides.items()}
