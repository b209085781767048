"""How long a route lasts, and whether its places fit together."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from pursuit.kit import Code, Refusal, not_among, quoted, tr, tr_later
from pursuit.kit.places import Deck, Map, Place

ROUNDS = 6
HUNT_ROUNDS = 8
ROUNDS_TO_SAFETY = 20


def last_round(route: Sequence[Place], rounds: int | None, *, hunting: bool) -> int:
    """`rounds` is the option, if it was given."""
    return rounds or (ROUNDS_TO_SAFETY if any(place.safe for place in route) else HUNT_ROUNDS if hunting else ROUNDS)


def steps_from(starts: Iterable[str], onward: Mapping[str, Collection[str]]) -> dict[str, int]:
    """The fewest ways that it takes to come to each place from any of `starts`, nearest first."""
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for place in queue:
        for to in onward.get(place, ()):
            if to not in steps:
                steps[to] = steps[place] + 1
                queue.append(to)
    return steps


def steps_to_safety(map_: Map) -> dict[str, int]:
    """The fewest ways from each place to a safe one. A place with no way there is left out."""
    back: dict[str, list[str]] = {}
    for place in map_.places.values():
        for way in place.ways:
            back.setdefault(map_.exit(place, way).to or "", []).append(place.id)
    return steps_from([place.id for place in map_.places.values() if place.safe], back)


def check_route(route: Sequence[Place], deck: Deck) -> None:
    """Refuse a route whose places do not fit together, or clash with its deck's, naming the place at fault."""
    ids, in_deck = {place.id for place in route}, {place.id for place in (*deck.places, *deck.finales)}
    if route and route[0].safe:
        safe = tr("The first place, {place}, is safe. Start somewhere that is not.", place=quoted(route[0].name))
        raise Refusal(Code.INVALID, safe)
    for at, place in enumerate(route):
        if place.id in in_deck:
            clash = tr_later("The place {place} has the id {id}, as one in the deck does. Give it another.")
            raise Refusal(Code.INVALID, tr(clash, place=quoted(place.name), id=quoted(place.id)))
        for number, way in enumerate(place.ways):
            if way.to is not None and way.to not in ids:
                astray = tr_later("In the place {place}, the way {way} leads off the route.")
                fault = not_among(way.to, sorted(ids), "options", "places", at, "ways", number, "to")
                raise Refusal(Code.INVALID, tr(astray, place=quoted(place.name), way=quoted(way.name)), fault)
