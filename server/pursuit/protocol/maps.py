"""The `map` operation: a route that may be half written, and its drawing."""

from functools import partial
from typing import Literal, TypedDict

from marshmallow import EXCLUDE

from pursuit.engine.chase import MAX_PURSUERS, Participant
from pursuit.kit.fields import BoundedList, Record, Schema, choice, flag, many, nested, text, whole
from pursuit.kit.places import MapWarning
from pursuit.kit.places.decks import MAX_PLACES, MAX_ROUNDS, Place, Way
from pursuit.kit.shapes import MappedWay
from pursuit.registry import RULESETS

_MAX_WAYS = 8
"""Under any ruleset."""


class _Sketch(Schema):
    """Reads only what the map shows, so that a mistake anywhere else does not stop it being drawn."""

    class Meta:
        unknown = EXCLUDE


class SketchedWaySchema(_Sketch, Record):
    builds = partial(Way, id="")

    name = text(blank=True, load_default="")
    to = text(blank=True, allow_none=True)
    apart = flag()


class SketchedPlaceSchema(_Sketch, Record):
    builds = Place

    id = text(required=True)
    name = text(blank=True, load_default="")
    ways = many(SketchedWaySchema, _MAX_WAYS)
    cover = flag()
    safe = flag()


class SketchedOptionsSchema(_Sketch):
    places = many(SketchedPlaceSchema, MAX_PLACES, distinct=True)
    rounds = whole(1, MAX_ROUNDS, allow_none=True)


class SketchedPursuerSchema(_Sketch, Record):
    builds = partial(Participant, id="")

    name = text(blank=True, load_default="")
    waits_at = text(blank=True, allow_none=True)


class SketchedSetupSchema(_Sketch):
    ruleset = choice(RULESETS, required=True)
    options = nested(SketchedOptionsSchema)
    pursuers = BoundedList(nested(SketchedPursuerSchema), MAX_PURSUERS)


class MapRequestSchema(Schema):
    setup = nested(SketchedSetupSchema)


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
