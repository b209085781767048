"""The `map` operation: a route that may be half written, and its drawing."""

from typing import Any, Literal, TypedDict

from marshmallow import EXCLUDE, post_load, validates_schema

from pursuit.engine.chase import MAX_PURSUERS, Participant
from pursuit.engine.places import MAX_PLACES, MAX_ROUNDS, MAX_WAYS, Place, Way
from pursuit.engine.route_warnings import WarningKind
from pursuit.kit.fields import BoundedList, Schema, choice, flag, nested, text, whole
from pursuit.kit.place_fields import check_ids
from pursuit.kit.shapes import Json, MappedWay
from pursuit.registry import RULESETS


class _Sketch(Schema):
    """Reads only what the map shows, so that a mistake anywhere else does not stop it being drawn."""

    class Meta:
        unknown = EXCLUDE


class SketchedWaySchema(_Sketch):
    name = text(blank=True, load_default="")
    to = text(blank=True, allow_none=True)
    apart = flag()

    @post_load
    def build(self, data: Json, **_: Any) -> Way:
        return Way(id="", **data)


class SketchedPlaceSchema(_Sketch):
    id = text(required=True)
    name = text(blank=True, load_default="")
    ways = BoundedList(nested(SketchedWaySchema), MAX_WAYS)
    cover = flag()
    safe = flag()

    @post_load
    def build(self, data: Json, **_: Any) -> Place:
        return Place(ways=tuple(data.pop("ways", ())), **data)


class SketchedOptionsSchema(_Sketch):
    places = BoundedList(nested(SketchedPlaceSchema), MAX_PLACES)
    rounds = whole(1, MAX_ROUNDS, allow_none=True)

    @validates_schema
    def distinct_places(self, data: Json, **_: Any) -> None:
        check_ids(data.get("places", ()), "places")


class SketchedPursuerSchema(_Sketch):
    name = text(blank=True, load_default="")
    waits_at = text(blank=True, allow_none=True)

    @post_load
    def build(self, data: Json, **_: Any) -> Participant:
        return Participant(id="", **data)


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


class MapWarning(TypedDict):
    kind: WarningKind
    place: str | None
    text: str


class RouteMap(TypedDict):
    """Measures are in pixels, from the top left."""

    width: int
    height: int
    places: list[MapBox]
    ways: list[MapArrow]
    warnings: list[MapWarning]
