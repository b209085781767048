"""A route that may be half written: what is read of it, and its map."""

from functools import partial

from marshmallow import EXCLUDE, fields

from pursuit.engine.chase import MAX_PURSUERS, Participant
from pursuit.kit.fields import BoundedList, Record, Schema, choice, flag, many, nested, text, whole
from pursuit.kit.places import Map
from pursuit.kit.places.decks import MAX_PLACES, MAX_ROUNDS, Place, Way
from pursuit.kit.shapes import Json
from pursuit.kit.words import packs
from pursuit.protocol.maps import RouteMap
from pursuit.registry import RULESETS
from pursuit.views.route_map import route_map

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
    sweeps = fields.Raw(allow_none=True)


class SketchedSetupSchema(_Sketch):
    ruleset = choice(RULESETS, required=True)
    options = nested(SketchedOptionsSchema)
    pursuers = BoundedList(nested(SketchedPursuerSchema), MAX_PURSUERS)


class MapRequestSchema(Schema):
    setup = nested(SketchedSetupSchema)


def sketch_map(setup: Json) -> RouteMap:
    """The map of a loaded `SketchedSetupSchema`, with its ruleset's warnings."""
    spec, options, pursuers = RULESETS[setup["ruleset"]], setup.get("options", {}), setup.get("pursuers", ())
    route = options.get("places", ())
    places = list(map(Map(route).mapped, route))
    for place in places if "waits_at" in spec.pursuer_fields else ():
        place["waiting"] = packs(one for one in pursuers if one.waits_at == place["id"])
    warnings = spec.editor.warnings(route, pursuers, options.get("rounds")) if spec.editor else []
    return {**route_map(places), "warnings": warnings}
