"""The seam between a ruleset and its audiences."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic

from pursuit.engine.chase import ChaseT, Event, Participant, RunnerT
from pursuit.engine.rules import RulesT
from pursuit.kit.banners import Banner
from pursuit.kit.shapes import Button, EventData, Json, MappedPlace, Standing, Track
from pursuit.kit.words import button, listed, pack
from pursuit.language import tr, tr_n

_FATES: dict[str, Callable[[int, str], str]] = {
    "arrived": lambda n, names: tr_n("{names} arrived.", "{names} arrived.", n, names=names),
    "escaped": lambda n, names: tr_n("{names} escaped.", "{names} escaped.", n, names=names),
    "caught": lambda n, names: tr_n("{names} was caught.", "{names} were caught.", n, names=names),
    "down": lambda n, names: tr_n("{names} is down.", "{names} are down.", n, names=names),
    "engaged": lambda n, names: tr_n("{names} turned to fight.", "{names} turned to fight.", n, names=names),
}


@dataclass(frozen=True, kw_only=True)
class StuntSetting:
    """What the referee's ready-made stunts depend on."""

    pursuers: int
    """How many a stunt could stop or, in a hunt, how many tricks it could foil."""
    has_company: bool
    ways: Mapping[str, str] = field(default_factory=dict)
    """The names of the ways that it could count as taking, by id."""
    target: Participant | None = None
    """Secret: the one on whom `harm` would fall, under rules that take it."""
    can_be_free: bool = False
    offers: Sequence[Button] = ()
    """The ruleset's own `offer` buttons, in place of those that deal in paces."""


@dataclass(frozen=True)
class SummingUp:
    """What is said of a chase once it is over, besides who got out."""

    lines: Sequence[str] = ()
    """For the last card and the recap."""
    banner: Banner | None = None


@dataclass(frozen=True)
class Sequel:
    """The chase that starts from a fight."""

    options: Json
    """As a setup gives them."""
    players: Sequence[Participant]
    foes: Sequence[Participant]


class Presenter(ABC, Generic[RulesT, ChaseT, RunnerT]):
    """Tells one moment of a chase. All that it returns is public, but for whatever says that it is secret."""

    called_off = False
    """The referee has ended the chase, which `chase` does not show."""

    def __init__(self, rules: RulesT, chase: ChaseT) -> None:
        self.rules = rules
        self.chase = chase

    def hides(self, participant: Participant) -> bool:
        """Whether the players must learn nothing of this participant."""
        return False

    @cached_property
    def foes(self) -> Sequence[Participant]:
        """Those of the other side whom the players know of."""
        return [one for one in self.chase.pursuers if not self.hides(one)]

    @cached_property
    def pursuer(self) -> str:
        return pack(self.foes)

    @abstractmethod
    def narrate(self, event: Event) -> Iterable[EventData]:
        """Put one of the ruleset's own events into words. Pursuit tells the kit's events itself."""

    @abstractmethod
    def situation(self) -> str:
        """The line under a live card's title."""

    @abstractmethod
    def track(self) -> Track:
        """The track on which rows have a `place`."""

    @abstractmethod
    def row(self, runner: RunnerT) -> Standing:
        """A runner's `standing`, `note` and token `badge`, and perhaps a `place`, a `meter` and a `prompt`."""

    @abstractmethod
    def buttons(self, runner: RunnerT, action: str) -> Iterable[Button]:
        """The buttons for an action that the rules allow."""

    def title(self) -> str:
        return tr("Round {round}", round=self.chase.round)

    def last_title(self) -> str:
        """It takes the place of the last round's title, once the chase is over."""
        return tr("Round {round}: the end", round=self.chase.round)

    def runner_facts(self, runner: RunnerT) -> Json:
        """What this ruleset adds to each runner, for programs."""
        return {}

    def facts(self) -> Json:
        """What this ruleset adds to the chase, for programs."""
        return {}

    def foe_facts(self, foe: Any, *, secrets: bool = False) -> Json:
        """What this ruleset adds to each of the other side, for programs. `secrets` is set for the referee."""
        return {}

    def headline(self) -> str:
        """Names the chase, in its recap and in a list of chases."""
        party = listed([runner.name for runner in self.chase.runners]) or tr("Nobody")
        return tr("{party}, chased by {foes}", party=party, foes=self.pursuer)

    def outcome(self) -> str:
        """The line under the title, once the chase is over."""
        return " ".join([tr("The chase is over."), *self.fates()])

    def summing_up(self) -> SummingUp:
        """It is asked for when the chase has ended by itself, and when the referee has called it off."""
        return SummingUp()

    def fates(self) -> Iterator[str]:
        """A sentence for each way in which runners left the chase."""
        for status, fate in _FATES.items():
            if names := [runner.name for runner in self.chase.runners if runner.status == status]:
                yield fate(len(names), listed(names))

    def aside_buttons(self, runner: RunnerT) -> list[Button]:
        """The buttons for `Rules.aside_actions`, shown to a runner who has yet to act."""
        return []

    def referee_map(self) -> list[MappedPlace]:
        """Secret: every place that matters, with who is in it. The first is the start."""
        return []

    def map_version(self) -> int | None:
        """Secret: a number that changes when `referee_map` does, or None if there is no map. Every command asks."""
        return None

    def next_step(self) -> list[Button]:
        """The referee's buttons that move play on. They are drawn on the public card."""
        hint = tr("Everyone who has not acted does the obvious thing.")
        return [button(tr("Act for the rest"), "advance", hint=hint)]

    def referee_buttons(self) -> list[Button]:
        """The ruleset's other buttons, for the referee's desk."""
        return []

    def clever_buttons(self) -> list[Button]:
        """Buttons for the action `clever`: one for everyone, and one for each runner."""
        label, hint = tr("Clever escape"), tr("A cut rope bridge, or foes who do not follow.")
        alone = [button(label, "clever", note=one.name, hint=hint, who=one.id) for one in self.chase.active]
        return [button(label, "clever", note=tr("everyone"), hint=hint), *(alone if len(alone) > 1 else [])]

    def fugitives(self) -> Sequence[Participant]:
        """Those whom the referee could let get away."""
        return [runner for runner in self.chase.runners if runner.status != "escaped"]

    def stunt_setting(self, runner: RunnerT) -> StuntSetting | None:
        """None unless the referee can offer this runner a stunt now."""
        return None

    def fighters(self) -> Sequence[Participant]:
        """Those of both sides who have come to blows, for a combat in Foundry. It is empty until someone has."""
        engaged = [runner for runner in self.chase.runners if runner.status in ("caught", "fighting")]
        return [*engaged, *self.foes] if engaged else []

    def fights(self) -> Sequence[Sequence[Participant]]:
        """The `fighters` who go into Foundry's combat unasked, by place. Their tokens gather round each one's first."""
        return []

    def sequel(self, options: Json) -> Sequel | None:
        """Secret: what Run again starts once the chase is over, if anything. `options` are its setup's."""
        return None

    def captors(self) -> dict[str, str]:
        """For each id that is held or caught, whose grip it is in. Their tokens stand side by side."""
        captives = [runner.id for runner in self.chase.runners if runner.status in ("held", "caught")]
        return {who: foe.id for who in captives for foe in self.foes[:1]}

    def foe_badge(self, foe: Any) -> str:
        """What is drawn on the token of one of the other side, if anything."""
        return ""

    def shows_odds(self) -> bool:
        """Whether the card has a use for the runners' odds just now."""
        return True

    def secrets(self) -> list[str]:
        return []

    def records(self) -> list[str]:
        """What the chase has left behind it, for the desk and the recap."""
        return []


AnyPresenter = Presenter[Any, Any, Any]
