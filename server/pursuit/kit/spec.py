"""The one object that describes a ruleset to the rest of Pursuit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, get_args, get_type_hints

from pursuit.engine.chase import Participant, Side
from pursuit.engine.rules import AnyRules
from pursuit.kit.fields import Schema, parse_json
from pursuit.kit.places import PlaceEditor
from pursuit.kit.presenter import AnyPresenter
from pursuit.kit.shapes import Json
from pursuit.kit.solver import AnySolver, Solver
from pursuit.language import tr_later


@dataclass(frozen=True, kw_only=True)
class Action:
    """What an action takes and rolls. Players may send those in `Rules.runner_actions`, for their own runners."""

    arguments: type[Schema] = Schema
    """Its fields reach the rules as `Command.arguments`. A referee's action that takes a `who` declares it here."""
    rolls: bool = False
    """It rolls the runner's own die, `run:ID`, so the card offers a box for a real one."""
    pays: bool = False
    """In a bargain it pays for the shortfall. If a correction makes that larger, the player chooses again."""
    again: bool = False
    """Its roll replaces an earlier one, so a correction that spares the bargain leaves it out."""
    summary: str = ""
    """What the Undo button calls it, if its name will not do."""


@dataclass(frozen=True, kw_only=True)
class OddsWords:
    """How a ruleset's odds are worded. Mark with `tr_later` all but the chances, which are for a terminal."""

    likely: str = tr_later("{name} escapes {how_often}")
    """A forecast, as in `about one time in five`."""
    sure: str = tr_later("{name} {how_often} escapes")
    """A forecast, as in `almost always`."""
    chance: str = "{name}: {chance} to escape"
    chance_while: Mapping[str, str] = field(default_factory=dict)
    """In place of `chance`, by the runner's status."""
    heading: str = tr_later("Escapes")
    loss: str = "damage"
    """The cost that a simulation's table shows: `damage` or `dropped`."""
    hunting: "OddsWords | None" = None
    """In place of these, where the rules' options have the players give chase."""

    def when(self, *, hunt: bool) -> "OddsWords":
        return self.hunting if self.hunting and hunt else self


@dataclass(frozen=True, kw_only=True)
class Tuning:
    """The option that Easy, Tense and Deadly set, from a difficulty: a whole number, with 0 as the usual."""

    option: str
    easiest: int
    hardest: int
    values: Sequence[int] = ()
    """The option's value at each difficulty from `easiest` to `hardest`, if it is not the difficulty itself."""
    ceiling: Callable[[Any, Any], int] | None = None
    """From the rules and a chase that has just begun, the highest difficulty that is still worth playing."""
    likely: str = tr_later("Everyone gets out {how_often}")
    sure: str = tr_later("Everyone {how_often} gets out")
    at_risk: str = tr_later("{name} is most at risk")
    """Leave it empty where the party shares one fate."""
    missed: str = tr_later("That is the nearest it comes to {level}, so change the gap, speeds or length too.")
    hunting: "Tuning | None" = None
    """In place of this, where the rules' options have the players give chase. It sets the same option."""

    def value_at(self, difficulty: int) -> int:
        return self.values[difficulty - self.easiest] if self.values else difficulty

    def difficulty_of(self, value: int) -> int:
        """The difficulty whose value is nearest to this one."""
        return min(range(self.easiest, self.hardest + 1), key=lambda each: abs(self.value_at(each) - value))


@dataclass(frozen=True, kw_only=True)
class Billing:
    """What the gallery says of a chase, besides its name, its pitch and its kind."""

    length: str = tr_later("Open-ended")
    """A chase with places of its own has those counted instead."""
    game: str = ""
    """The game whose chase rules these follow."""
    scenery: str | None = None
    """If the chase names none, this is drawn in place of its deck's or its hazard table's."""


@dataclass(frozen=True, kw_only=True, eq=False)
class RulesetSpec:
    """Publish one under the entry point group `pursuit.rulesets`."""

    rules: type[AnyRules]
    presenter: type[AnyPresenter]
    title: str
    short_title: str = ""
    """For lists. By default it is the name, with a capital."""
    sample: Json
    """A script with fixed dice, which the overlay plays as a preview."""
    options: type[Schema] = Schema
    """Loads the fields of `rules`. Those with a label appear in the start dialog."""
    actions: Mapping[str, Action] = field(default_factory=dict)
    """Only those that take arguments or roll need an entry."""
    dice_labels: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """By kind, such as `save`: what the box for one of `Rules.own_dice` asks when it takes one face, and several."""
    runner_fields: tuple[str, ...] = ()
    """The participant's fields that the rules read of a runner, in the order in which forms show them."""
    pursuer_fields: tuple[str, ...] = ()
    foes_always_have_hp: bool = False
    """One of the other side who is given no `hp` has the usual number, and can be harmed."""
    participant: type[Schema] = Schema
    """The fields that `Rules.participant_type` adds, and any usual ones for which these rules have another range."""
    editable: type[Schema] = Schema
    """The ruleset's own fields of a runner or a pursuer that the referee may change, besides `status`."""
    solver: str | None = None
    """A `Solver` subclass, as `module:name`. It is imported only where odds are worked out."""
    odds_words: OddsWords = field(default_factory=OddsWords)
    tuning: Tuning | None = None
    editor: PlaceEditor | None = None
    """For a ruleset whose option `places` holds a prepared route."""
    billing: Callable[[Json], Billing] = lambda _: Billing()
    """From a preset's options, as JSON, with the usual value of each that has a label."""
    rank: int = 50
    """Lists of rulesets put the lowest first."""
    locales: Path | None = None
    """The folder of this ruleset's own catalogues, such as `de.po`."""

    def __post_init__(self) -> None:
        own = self.rules.participant_type
        if unknown := self.participant().fields.keys() - own.__dataclass_fields__.keys():
            raise TypeError(f"{self.rules.__name__}.participant_type has no field {min(unknown)}.")
        # A state is read back by its annotations, so the other side would lose its own numbers in a restart.
        if own is not Participant and not issubclass(
            get_args(get_type_hints(self.rules.chase_type)["pursuers"])[0], own
        ):
            raise TypeError(f"{self.rules.chase_type.__name__} must declare `pursuers: tuple[{own.__name__}, ...]`.")

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def player_fields(self) -> tuple[str, ...]:
        """What a form asks of one of the party: `runner_fields`, with their full hit points beside the present."""
        return tuple(each for name in self.runner_fields for each in ((name, "max_hp") if name == "hp" else (name,)))

    @property
    def foe_fields(self) -> tuple[str, ...]:
        """What a form asks of one of the other side."""
        return (*self.pursuer_fields, "silhouette")

    @property
    def foe_side(self) -> Side:
        """The side of a setup that the players are not on."""
        return "pursuers" if self.rules.side == "runners" else "runners"

    def action(self, name: str) -> Action:
        return self.actions.get(name, _PLAIN)

    def odds_words_for(self, rules: AnyRules) -> OddsWords:
        return self.odds_words.when(hunt=rules.forward < 0)

    def tuning_for(self, rules: AnyRules) -> Tuning | None:
        return self.tuning.hunting if self.tuning and self.tuning.hunting and rules.forward < 0 else self.tuning

    def load_solver(self) -> type[AnySolver]:
        return resolve_name(self.solver) if self.solver else Solver


_PLAIN = Action()


def sample_in(package: str) -> Json:
    """Read the `sample.json` in a package."""
    sample: Json = parse_json(files(package).joinpath("sample.json").read_bytes())
    return sample
