"""A place as the referee's map shows it."""

from pursuit.engine.places import Map, Place, Way
from pursuit.kit.shapes import MappedPlace, MappedWay

UNNAMED = "Unnamed place"


def mapped(map_: Map, place: Place) -> MappedPlace:
    """The place before anyone has come to it. It may be half written."""
    return {
        "id": place.id,
        "name": _name(place),
        "kind": "safe" if place.safe else "place" if place.ways else "dead_end",
        "cover": place.cover,
        "ways": [] if place.safe else [_way(map_, place, way) for way in place.ways],
        "reached": False,
        "left_for": [],
        "who": "",
        "foes": "",
        "waiting": "",
    }


def _name(place: Place) -> str:
    return place.name.strip() or UNNAMED


def _way(map_: Map, place: Place, way: Way) -> MappedWay:
    if (to := map_.exit(place, way).to) is None:
        leads = "a drawn place of its own" if way.apart else "a drawn place"
    else:
        leads = _name(map_.places[to]) if to in map_.places else "nowhere"
    return {"name": way.name.strip() or "Unnamed way", "to": to, "leads": leads}
