"""A scene: the picture of a chase that the overlay, Foundry's strip and the phone all draw.

Positions called `along` run from 0, at the pursuer's end of the track, to 1.
"""

from typing import TypedDict

from pursuit.kit.banners import Banner


class Actor(TypedDict):
    """How to draw the card's row that has this `id`."""

    id: str
    name: str
    """The whole name, numbered if someone else has the same one."""
    short: str
    """Whole words of `name`, for where that does not fit. Like `initials`, it is nobody else's."""
    initials: str
    colour: int
    """Counts round a palette."""
    state: str
    """The row's status, or `carried`."""
    standing: str
    """A word or two, for where the row's standing does not fit."""
    along: float | None
    danger: float
    peril: bool
    """The pursuer is upon them."""
    tag: str
    """Marks whoever is in most danger or, in a hunt, nearest to the quarry. Otherwise it is empty."""


class Side(TypedDict):
    """A silhouette, which stands for all of one side in a lane."""

    label: str
    silhouette: str
    count: int
    """How many of them have this silhouette."""
    caught: bool
    pictured: list[str]
    """The ids of the card's pursuers whose portraits may take the silhouette's place."""
    along: float
    near: float
    """How large it looms, from 0 to 1."""


class Signpost(TypedDict):
    name: str
    note: str
    apart: bool
    """It leads somewhere other than the first way does."""
    who: list[str]
    """Those who have taken this way."""


class Lane(TypedDict):
    """One part of the party, on a track of its own."""

    name: str
    who: list[str]
    """One who left the chase in a place that is no longer shown is in no lane."""
    chaser: Side | None
    quarry: Side | None
    ways: list[Signpost]


class Mark(TypedDict):
    along: float
    label: str
    state: str
    """An obstacle is `passed`, `now` or `ahead`. Other marks have no state."""


class TrailStep(TypedDict):
    name: str
    """Empty where several places have been left out."""
    here: bool
    next: "list[TrailStep]"
    """More than one is a fork."""


class Bargain(TypedDict):
    who: str
    banner: Banner


class Scene(TypedDict):
    terrain: str
    region: str
    """The terrain in words. It is empty if `where` says the same."""
    where: str
    hunt: bool
    """The players give chase."""
    mood: str
    danger: float
    """From 0 to 1, for the heartbeat."""
    summary: str
    """Who is in most danger, or how the chase ended. It is empty while nobody is in danger."""
    cast: list[Actor]
    marks: list[Mark]
    lanes: list[Lane]
    trail: list[TrailStep]
    bargains: list[Bargain]
