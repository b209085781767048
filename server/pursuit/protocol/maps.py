"""The drawing of a route, as the `map` operation gives it."""

from typing import Literal, TypedDict

from pursuit.kit.places import MapWarning
from pursuit.kit.shapes import MappedWay


class MapLabel(TypedDict):
    """Something written in a box, under the place's name."""

    kind: Literal["who", "foes", "waiting", "ways"]
    text: str
    lines: int
    """How many lines the box has room for."""


class MapBox(TypedDict):
    id: str | None
    """None for a place that is yet to be drawn."""
    name: str
    kind: Literal["place", "safe", "dead_end", "drawn", "deck"]
    note: str
    """What kind of place it is, in words."""
    reached: bool
    labels: list[MapLabel]
    ways: list[MappedWay]
    x: int
    y: int
    width: int
    height: int


class MapArrow(TypedDict):
    """All the ways from one box to another."""

    name: str
    points: list[list[int]]
    kind: Literal["way", "taken", "deck"]


class RouteMap(TypedDict):
    """Measures are in pixels, from the top left."""

    width: int
    height: int
    places: list[MapBox]
    ways: list[MapArrow]
    warnings: list[MapWarning]
