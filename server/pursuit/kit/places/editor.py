"""What the editor asks of a ruleset that has places."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypedDict

from pursuit.engine.chase import Cast
from pursuit.kit.places.decks import MAX_WAYS, Place
from pursuit.kit.shapes import Input, Json


class MapWarning(TypedDict):
    """Something in a route that is allowed, and is probably a mistake."""

    kind: str
    place: str | None
    text: str


class Stakes(TypedDict):
    """Terms that one click gives to a way."""

    label: str
    check: Json
    """Its `dc`, and every field that the `outcomes` edit."""


class Outcome(TypedDict):
    """A group of a way's boxes. Each `path` starts at the way."""

    label: str
    inputs: list[Input]
    rolled: bool
    """It is shown only for a way that has a DC."""


@dataclass(frozen=True, kw_only=True)
class PlaceEditor:
    """The editor has boxes for a place's name and text, and for a way's name, DC and skills. This gives the rest."""

    place: Sequence[Input] = ()
    outcomes: Sequence[Outcome]
    stakes: Sequence[Stakes]
    """The first is what a way has unless it says otherwise."""
    describe: Callable[[Json], str]
    """What is at stake on a way that is being typed, in words. It returns nothing for one that it cannot read."""
    new_ways: Sequence[Json]
    """Those that a new place starts with."""
    max_ways: int = MAX_WAYS
    forks: bool = False
    """A way may say where it leads, and a place may be safe."""
    safe: str = "Safe: reaching it is escape"
    """The label of the box that makes a place safe."""
    warnings: Callable[[Sequence[Place], Cast, int | None], list[MapWarning]] = lambda *_: []
    """From a route that may be half written, the other side, and the option `rounds`."""
