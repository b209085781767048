"""The seam between a ruleset and its audiences."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from pursuit.protocol import Json
from pursuit.rules.chase import Event, RunnerT
from pursuit.rules.ruleset import AnyRuleset, ChaseT

RulesT = TypeVar("RulesT", bound=AnyRuleset)


class Teller(ABC, Generic[RulesT, ChaseT, RunnerT]):
    """Tells one moment of a chase. Everything it returns is public, except `secrets` and events marked secret."""

    def __init__(self, rules: RulesT, chase: ChaseT) -> None:
        self.rules = rules
        self.chase = chase

    @abstractmethod
    def tell(self, event: Event) -> Iterable[Json]:
        """Put one of the rules' events into words."""

    @abstractmethod
    def facts(self) -> Json:
        """What this ruleset adds to the chase, for programs."""

    @abstractmethod
    def runner_facts(self, runner: RunnerT) -> Json:
        """What it adds to each runner."""

    @abstractmethod
    def situation(self) -> str:
        """The line under a live card's title."""

    @abstractmethod
    def track(self) -> Json | None:
        """The track on which rows have a `place`, if there is one."""

    @abstractmethod
    def row(self, runner: RunnerT) -> Json:
        """A runner's `standing`, `note` and token `badge`, and perhaps a `place` and a `meter`."""

    @abstractmethod
    def buttons(self, runner: RunnerT, action: str) -> Iterable[Json]:
        """The buttons for an action that the rules allow."""

    @abstractmethod
    def next_step(self) -> list[Json]:
        """The referee's buttons that move play on. They are drawn on the public card."""

    def referee_buttons(self) -> list[Json]:
        """The ruleset's other buttons, for the referee's desk."""
        return []

    def secrets(self) -> list[str]:
        return []


AnyTeller = Teller[Any, Any, Any]
