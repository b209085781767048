"""The shapes of what a ruleset gives to be drawn. The published schemas and the JavaScript types come from these."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, Required, TypedDict

from pursuit.kit.banners import Banner

Json = dict[str, Any]
Tone = Literal["good", "bad", "dire"]


class RollData(TypedDict):
    name: str
    sides: int
    faces: Sequence[int]
    modifier: int
    total: int
    dropped: NotRequired[bool]
    """Of two dice under advantage or disadvantage, it is the one that does not count."""


class EventData(TypedDict, total=False):
    """Something that happened. One with no `text` is for programs, and no card shows it."""

    type: Required[str]
    seq: int
    round: int
    who: str
    text: str
    tone: Tone
    rolls: list[RollData]
    secret: bool
    change: int
    shortfall: int
    gap: int
    stamina: int
    hp: int
    name: str
    damage: int
    title: str
    typed: bool
    replayed: bool
    step: int
    items: list[str]
    banner: Banner
    tale: str
    """A recap tells this in place of `text`, and under the heading `name` if there is one."""
    idea: str
    climax: bool
    """Of a command's lines, it is the one to show where there is room for few."""


class Choice(TypedDict):
    value: Any
    label: str
    weight: NotRequired[int]
    group: NotRequired[str]
    """A menu lists it under this heading, with its neighbours that have the same."""


class Input(TypedDict, total=False):
    """One box of a form."""

    path: Required[list[str]]
    """Where its value goes in what the form sends."""
    kind: Required[
        Literal[
            "text",
            "number",
            "toggle",
            "choice",
            "many",
            "faces",
            "words",
            "bonuses",
            "list",
            "summary",
            "file",
            "lines",
            "hazards",
        ]
    ]
    label: Required[str]
    hint: str
    value: Any
    min: int
    max: int
    blank: str
    """What an empty box stands for."""
    nullable: bool
    """An emptied box sends null, since sending nothing would mean its `value`."""
    choices: list[Choice]
    names: dict[str, str]
    """For skills and kinds of item: what is shown and typed for each id. `{topic} lore` is any other Lore."""
    among: str
    """An option of the setup whose entries are further choices. While it has none, this box is not shown."""
    rare: bool
    """A table of participants folds it away."""
    secret: bool
    """Hide secrets hides this box and, if it has `among`, any participant who has a value in it."""
    idea_of: str
    """The id of a runner whose `idea` fills in this box, if one arrives while it is shown."""
    rolled: int
    """How many faces this box's die has shown this round. When that changes, the box is emptied."""
    need: int
    """What the weights of the ticked choices should add up to."""
    inputs: "list[Input]"
    """Those of each entry in a list."""
    ids: bool
    """Each entry in the list needs an id."""
    known: list[Json]
    """Participants. A newcomer who is given the name of one becomes that one."""
    counts: str
    """A name such as `Ghoul x6` is sent as `Ghoul`, with the number in this field of what the form sends."""


class Button(TypedDict, total=False):
    """It sends a `command`, or calls an `operation` with a `body`. Its `inputs` add to either."""

    label: Required[str]
    note: str
    hint: str
    command: Json
    operation: str
    body: Json
    inputs: list[Input]
    submit: str
    odds: str
    need: str
    """What the die must show, as in `11+`, for where a way is printed once and there is no room for the `note`."""
    skill: str
    """The one that this runner would roll, shown with `need`."""
    rare: bool
    """It is seldom wanted, and is folded away with the others that are."""
    group: str
    """It is folded away under this heading, with the others that have it."""
    offered: str
    """It is a stunt, which is drawn apart under these words, as in `A stunt for Ada`."""
    warning: str
    """How pressing it could put the runner out of the chase."""
    sent: str
    """What became of the last thing sent with this form. The sender's own page adds the words that they typed."""


class Meter(TypedDict):
    label: str
    value: int
    max: int
    text: NotRequired[str]
    """Shown in place of the three, as in `2 of 3 points`."""


class Standing(TypedDict):
    """What a ruleset says of a runner on the card."""

    standing: str
    note: str
    badge: str
    """Drawn on their token."""
    place: NotRequired[float]
    """Along the track."""
    prompt: NotRequired[str]
    meter: NotRequired[Meter]
    danger: NotRequired[float]
    """From 0 to 1, where `place` does not tell it. From 0.7, the pursuer is upon them."""
    shortfall: NotRequired[int]
    """What their roll lacks, while they bargain."""
    carried_by: NotRequired[str]


class OpenWay(TypedDict):
    id: str
    name: str
    note: str
    """The stakes, in a few words."""
    branch: int
    """Ways that differ in this lead to different places."""
    who: list[str]
    """Those who have taken it this round."""


class PartyPart(TypedDict):
    """Those of the party who are in one place."""

    id: str
    name: str
    text: str
    who: list[str]
    foes: list[str]
    behind: str
    """The foes, in words."""
    ways: list[OpenWay]
    trail: list[str]
    """The names of the places on the way here, oldest first."""
    pictured: NotRequired[list[str]]
    """Whom the track's picture shows here, in place of `who`. It leaves out a place with nobody to show."""


class MappedWay(TypedDict):
    name: str
    to: str | None
    leads: str
    """Where it leads, in words."""


class MappedPlace(TypedDict):
    """A place on the referee's map. `who`, `foes` and `waiting` are in words, and empty if there is nobody."""

    id: str
    name: str
    kind: Literal["place", "safe", "dead_end", "drawn"]
    cover: bool
    finale: NotRequired[bool]
    ways: list[MappedWay]
    reached: bool
    left_for: list[str]
    """The places to which someone has gone from here."""
    who: str
    foes: str
    waiting: str


class Track(TypedDict):
    kind: Literal["gap", "target", "obstacles", "road", "course"]
    length: int
    goal: str
    feet: NotRequired[float]
    """To a place. Without it, tokens stay where they are."""
    others: NotRequired[dict[str, float]]
    """The place of each of the other side, by id, on `obstacles` or a `course`. Both sides then run the same way."""
    together: NotRequired[bool]
    """The party moves as one, so a card draws its place and its odds once."""
    summary: NotRequired[str]
    """The gist of the card's subtitle, for onlookers, in place of who is in most danger or how each fared."""
    steps: NotRequired[list[str]]
    terrain: NotRequired[str]
    heroes: NotRequired[str]
    """The players' side: `pursuers` in a hunt."""
    parts: NotRequired[list[PartyPart]]
    meter: NotRequired[Meter]
    """One that the whole party shares."""
