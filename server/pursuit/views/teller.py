"""The seam between a ruleset and its audiences."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Generic, TypeVar

from pursuit.protocol import Json
from pursuit.rules.chase import Event, RunnerT
from pursuit.rules.ruleset import AnyRuleset, ChaseT
from pursuit.views.words import button, pack

RulesT = TypeVar("RulesT", bound=AnyRuleset)


class Teller(ABC, Generic[RulesT, ChaseT, RunnerT]):
    """Tells one moment of a chase. Everything it returns is public, except `secrets` and events marked secret."""

    def __init__(self, rules: RulesT, chase: ChaseT) -> None:
        self.rules = rules
        self.chase = chase

    @cached_property
    def pursuer(self) -> str:
        return pack(self.chase.pursuers)

    @abstractmethod
    def tell(self, event: Event) -> Iterable[Json]:
        """Put one of the ruleset's own events into words. Those that rulesets share are told in `story`."""

    @abstractmethod
    def runner_facts(self, runner: RunnerT) -> Json:
        """What this ruleset adds to each runner, for programs."""

    @abstractmethod
    def situation(self) -> str:
        """The line under a live card's title."""

    @abstractmethod
    def track(self) -> Json:
        """The track on which rows have a `place`."""

    @abstractmethod
    def row(self, runner: RunnerT) -> Json:
        """A runner's `standing`, `note` and token `badge`, and perhaps a `place`, a `meter` and a `prompt`."""

    @abstractmethod
    def buttons(self, runner: RunnerT, action: str) -> Iterable[Json]:
        """The buttons for an action that the rules allow."""

    def title(self) -> str:
        return f"Round {self.chase.round}"

    def facts(self) -> Json:
        """What this ruleset adds to the chase, for programs."""
        return {}

    def next_step(self) -> list[Json]:
        """The referee's buttons that move play on. They are drawn on the public card."""
        return [button("Act for the rest", "advance", hint="Everyone who has not acted does the obvious thing.")]

    def referee_buttons(self) -> list[Json]:
        """The ruleset's other buttons, for the referee's desk."""
        return []

    def secrets(self) -> list[str]:
        return []

    def records(self) -> list[str]:
        """What the chase has left behind it, for the desk and the recap."""
        return []


AnyTeller = Teller[Any, Any, Any]
