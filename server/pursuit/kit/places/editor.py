"""What the editor asks of a ruleset that has places."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NotRequired, TypedDict

from pursuit.engine.chase import Cast
from pursuit.kit.places.decks import MAX_WAYS, Place
from pursuit.kit.shapes import Input, Json
from pursuit.language import tr, tr_later

PLACE_WORDS = tr_later(
    {
        "title": "Places",
        "count": "{count} places",
        "one": "1 place",
        "new": "New place",
        "name": "Name of the place",
        "none": "There is no route, so every place is drawn from the deck.",
        "add": "Add a place",
        "insert": "Insert a place after",
        "up": "Move this place up",
        "down": "Move this place down",
        "delete": "Delete this place",
        "faulty": "This place {problem}.",
        "unfinished": "This place is not finished.",
        "no_way": "Dead end",
    }
)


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
    unrolled: NotRequired[bool]
    """It is shown only for a way that has none."""


@dataclass(frozen=True, kw_only=True)
class PlaceEditor:
    """The editor has boxes for a place's name and text, and for a way's name, DC and skills. This gives the rest.

    Its texts are English, marked with `tr_later`, and the editor translates them.
    """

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
    """A way may say where it leads, a place may be safe, and there is a map."""
    outline: Callable[[Json], list[str]] | None = None
    """The lines that stand for a place that is being typed, while it is shut."""
    skills: str = ""
    """An example of a way's skills. With one they are typed, and not picked from a list."""
    leading: Sequence[str] = ()
    """The options that are never folded away."""
    words: Mapping[str, str] = field(default_factory=dict)
    """Other labels, for rules that call a place something else. The keys are those of `PLACE_WORDS`."""
    safe: str = tr_later("Safe: reaching it is escape")
    """The label of the box that makes a place safe."""
    warnings: Callable[[Sequence[Place], Cast, int | None], list[MapWarning]] = lambda *_: []
    """From a route that may be half written, the other side, and the option `rounds`."""

    def counted(self, places: int) -> str:
        """As in `8 places`, in these rules' own words. It is empty for none."""
        words = PLACE_WORDS | dict(self.words)
        return tr(words["one" if places == 1 else "count"], count=places) if places else ""
