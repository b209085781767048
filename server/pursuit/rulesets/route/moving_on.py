"""The end of a route's round, from the moment when everyone moves on: forks, ambushes and getting clear."""

from collections.abc import Collection, Mapping, Sequence

from pursuit.kit import Play, replace
from pursuit.kit.checks import MAX_GAP
from pursuit.kit.places import Exit, Finale, Map
from pursuit.rulesets.route.dragging import put
from pursuit.rulesets.route.events import Ambushed, FinaleEnded, GotClear, Shifted, Split
from pursuit.rulesets.route.state import Arrival, Foe, RouteChase, RouteRunner, by_place

AMBUSH_GAP = 2


def outrun(chase: RouteChase, short_of_safety: Collection[str], play: Play) -> RouteChase:
    """The first half of step 8. Nobody outruns the pursuit in the places that are `short_of_safety`."""
    for place, runners in by_place(chase.active).items():
        if all(one.gap == MAX_GAP for one in runners) and place not in short_of_safety and not chase.lying_in(place):
            chase = get_clear(chase, runners, "outran", play)
    return chase


def move_on(chase: RouteChase, map_: Map, play: Play, *, rounds_left: int, together: bool) -> RouteChase:
    """The rest of step 8, and steps 9 to 12."""
    if rounds_left <= 0:
        through = [one for one in chase.runners if one.status == "running" and one.way]
        chase = get_clear(chase, through, "outlasted", play)
    origins = {runner.id: runner.place for runner in chase.runners}
    chase = _follow_ways(chase, map_, play, finale=rounds_left == 1)
    chase = spring_ambushes(_divide_pursuers(chase, origins, together, play), map_, play)
    if any(map(chase.threats, chase.active)):
        return chase
    return get_clear(chase, chase.active, "unfollowed", play)


def get_clear(chase: RouteChase, runners: Sequence[RouteRunner], cause: str, play: Play) -> RouteChase:
    """These runners escape together, with anyone that they drag."""
    escaped = [replace(runner, status="escaped") for runner in runners]
    if escaped:
        play.emit(GotClear(escaped, cause))
    for runner in escaped:
        chase = put(chase, runner, play)
    return chase


def end_finale(chase: RouteChase, map_: Map, play: Play) -> RouteChase:
    """Tell the finale's ending, the first time that someone has got away from it."""
    for runner in () if chase.finale_told else chase.runners:
        if runner.status == "escaped" and isinstance(place := map_.places[runner.place], Finale):
            play.emit(FinaleEnded(place))
            return replace(chase, finale_told=True)
    return chase


def spring_ambushes(chase: RouteChase, map_: Map, play: Play) -> RouteChase:
    for place, runners in by_place(chase.active).items():
        if foes := chase.foes_in(place, "waiting"):
            play.emit(Ambushed(map_.places[place], foes, runners))
            chase = chase.with_foes(replace(foe, status="chasing") for foe in foes)
            for runner in runners:
                if runner.gap > AMBUSH_GAP:
                    nearer = replace(runner, gap=AMBUSH_GAP)
                    play.emit(Shifted(nearer, AMBUSH_GAP - runner.gap, "ambush"))
                    chase = put(chase, nearer, play).with_brush(nearer, AMBUSH_GAP)
    return chase


def _follow_ways(chase: RouteChase, map_: Map, play: Play, *, finale: bool) -> RouteChase:
    groups: dict[tuple[str, Exit], list[RouteRunner]] = {}
    for runner in chase.runners:
        place = map_.places[runner.place]
        if runner.status in ("running", "held", "down") and (way := place.way(runner.way)):
            groups.setdefault((place.id, map_.exit(place, way)), []).append(runner)
    exits: Sequence[Exit] = [way_out for _, way_out in groups]
    exits = map_.with_finale(exits, play) if finale else exits
    for ((origin, _), runners), way_out in zip(groups.items(), exits, strict=True):
        place, drawn = map_.follow(way_out, chase.drawn, play)
        movers = [replace(one, place=place.id) for one in runners if not (place.safe and one.status == "held")]
        if movers:
            arrival = Arrival(chase.round + 1, place.id, origin, tuple([one.id for one in movers]))
            chase = replace(chase, drawn=drawn, trail=(*chase.trail, arrival))
        if place.safe:
            chase = get_clear(chase, movers, "safe", play)
        else:
            for runner in movers:
                chase = put(chase, runner, play)
    return chase


def _divide_pursuers(chase: RouteChase, origins: Mapping[str, str], together: bool, play: Play) -> RouteChase:
    """`origins` gives the place in which each runner began the round."""
    active, moved = chase.active, list[Foe]()
    for origin in dict.fromkeys([origins[runner.id] for runner in active]):
        nearest_first = sorted([one for one in active if origins[one.id] == origin], key=lambda one: one.gap)
        parts = by_place(nearest_first)
        places = list(parts)[:1] if together else list(parts)
        chasers = enumerate(chase.foes_in(origin, "chasing"))
        dealt = [replace(foe, place=places[number % len(places)]) for number, foe in chasers]
        for runner in nearest_first:
            if runner.status == "held" and (holder := chase.foe(runner.holder)):
                dealt.append(replace(holder, place=runner.place))
        if len(parts) > 1:
            play.emit(
                Split(
                    [
                        (part, [foe for foe in dealt if foe.place == place or foe.sweeps])
                        for place, part in parts.items()
                    ]
                )
            )
        moved += dealt
    return chase.with_foes(moved)
