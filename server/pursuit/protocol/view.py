"""The shape of a table's view, which every update and every answer to a command carries."""

from collections.abc import Sequence
from typing import Literal, NotRequired, Required, TypedDict

from pursuit.kit.shapes import Button, EventData, Input, Standing, Track
from pursuit.protocol.scene import Scene

OnAir = Literal["hidden", "chase", "ending", "sample", "nothing"]


class Figure(TypedDict):
    id: str
    name: str
    image: str | None
    ref: str | None


class Carried(TypedDict):
    id: str
    name: str
    slots: int


class LeftBehind(Carried):
    owner: str
    round: int
    uncharted: bool


class ParticipantData(Figure, total=False):
    """Each ruleset's page says which of the optional fields it gives."""

    place: str
    gap: int
    stamina: int
    constitution: int
    hp: int
    rerolls: int
    speed: int
    failures: int
    slots: int
    items: list[Carried]
    dragging: str | None
    shortfall: int
    feet: int
    exhaustion: int
    dashes: int


class RunnerData(ParticipantData):
    status: str
    actions: list[str]


class PursuerData(ParticipantData, total=False):
    status: str
    badge: str
    """On a card: what is drawn on their token."""
    silhouette: str
    actions: list[str]


class ChaseData(TypedDict, total=False):
    """Each ruleset's page says which of the optional fields it gives."""

    id: Required[str]
    ruleset: Required[str]
    round: Required[int]
    over: Required[bool]
    runners: Required[list[RunnerData]]
    pursuers: Required[list[PursuerData]]
    stance: str
    target: int
    left_behind: list[LeftBehind]
    obstacles: list[str]
    turn: int
    travelled: int
    distance: int
    hunted: bool
    tricks: int
    at: int
    points: int
    needed: int | None
    others: int | None
    outcome: Literal["won", "lost"] | None


class Row(Figure, Standing):
    status: str
    waiting: bool
    buttons: list[Button]
    tools: NotRequired[list[Button]]
    """The referee's buttons for this runner."""
    odds: NotRequired[str]
    odds_note: NotRequired[str]
    """`odds`, with what they are the odds of."""
    inputs: NotRequired[list[Input]]


class Card(TypedDict):
    id: str
    chase: str
    order: list[int]
    language: str
    """The table's. What was told before it changed stays as it was told."""
    live: bool
    title: str
    subtitle: str
    waiting: str
    track: Track | None
    pursuers: list[PursuerData]
    """The other side from the players: in a hunt, the quarry."""
    rows: list[Row]
    """The players."""
    story: list[EventData]
    buttons: list[Button]
    """The referee's."""
    summary: NotRequired[list[str]]
    """On the last card: how it ended, who got out, the closest call and the cost."""
    captors: NotRequired[dict[str, str]]
    """For each id that is held or caught, the id of whoever has them."""
    fights: NotRequired[list[list[str]]]
    """The ids of those who have turned to fight, by place. Their tokens gather round the first of each."""
    odds: NotRequired[str]
    """Those of a party that moves as one."""
    scene: NotRequired[Scene]
    """Only the newest card has one."""


class Fight(TypedDict):
    """Those with tokens who have come to blows."""

    names: str
    who: list[Figure]


class Desk(TypedDict):
    secrets: list[str]
    notes: list[str]
    buttons: list[Button]
    tools: list[Button]
    map: NotRequired[str]
    """The chase has a map, which the `map` operation gives. This changes whenever the map does."""
    fight: NotRequired[Fight]


class Overlay(TypedDict):
    hidden: bool
    layout: str
    theme: str
    scale: int
    sample: str
    metres: bool
    """For the sample's address, along with the view's `language`."""
    sound: bool
    terrain: str
    silhouette: str
    on_air: OnAir
    """Only a socket's updates can say `ending`."""
    notice: str
    """What is on air, in words."""


class View(TypedDict):
    language: str
    overlay: Overlay
    chase: ChaseData | None
    cards: list[Card]
    desk: NotRequired[Desk]
    notice: NotRequired[str]
    """Why there is no chase, if the table has one that cannot be shown."""


class Snapshot(TypedDict):
    seq: int
    view: View


class Answer(Snapshot):
    events: Sequence[EventData]
    public: "NotRequired[Answer]"
    """For the Foundry tab that leads: what everyone else is sent."""
