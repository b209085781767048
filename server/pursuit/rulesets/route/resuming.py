"""Run again: what is left of a route after a fight."""

from collections.abc import Sequence

from pursuit.kit import Json, Participant, Sequel, replace
from pursuit.rulesets.route.course import steps_from
from pursuit.rulesets.route.state import Foe, RouteChase


def sequel(chase: RouteChase, fighters: Sequence[Participant], options: Json) -> Sequel | None:
    """The fighters and their fallen go on from where the first is. A force still comes, and ambushes ahead wait."""
    ids = {one.id for one in fighters}
    places = [one.place for one in chase.runners if one.id in ids]
    players = [one for one in chase.runners if one.id in ids or (one.status == "down" and one.place in places)]
    chasers = [one for one in chase.pursuers if one.id in ids or (one.sweeps and one.status == "chasing")]
    if not (players and chasers):
        return None
    route = _onward(options.get("places", []), places[0])
    ahead = {place["id"] for place in route}
    waiting = [one for one in chase.pursuers if one.status == "waiting" and one.waits_at in ahead]
    foes: list[Foe] = [*(replace(one, waits_at=None) for one in chasers), *waiting]
    others = {name: value for name, value in options.items() if name != "places"}
    return Sequel(others | ({"places": route} if route else {}), players, foes)


def _onward(route: list[Json], start: str) -> list[Json]:
    """The places that can be reached from `start`, with it first.

    There are none from a drawn place or a dead end. Nor are there if a way leads to a place that is listed earlier,
    since a route starts at its first place, and its order says where its ways lead.
    """
    ids = [place["id"] for place in route]
    leads = {
        place["id"]: [
            to
            for way in ([] if place.get("safe") else place.get("ways", []))
            if (to := None if way.get("apart") else way.get("to") or following)
        ]
        for place, following in zip(route, [*ids[1:], None], strict=False)
    }
    reached = steps_from([start], leads)
    left = [place for place in route if place["id"] in reached]
    return left if left and left[0]["id"] == start and left[0].get("ways") and not left[0].get("safe") else []
