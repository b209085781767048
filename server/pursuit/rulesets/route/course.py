"""How long a route lasts, and whether its places fit together."""

from collections.abc import Sequence

from pursuit.kit import Code, Refusal, quoted
from pursuit.kit.places import Deck, Place

ROUNDS = 6
ROUNDS_TO_SAFETY = 20


def last_round(route: Sequence[Place], rounds: int | None) -> int:
    """`rounds` is the option, if it was given."""
    return rounds or (ROUNDS_TO_SAFETY if any(place.safe for place in route) else ROUNDS)


def check_route(route: Sequence[Place], deck: Deck) -> None:
    """Refuse a route whose places do not fit together, or clash with its deck's, naming the place at fault."""
    ids, in_deck = {place.id for place in route}, {place.id for place in deck.places}
    if route and route[0].safe:
        raise Refusal(Code.INVALID, f"The first place, {quoted(route[0].name)}, is safe. Start somewhere that is not.")
    for place in route:
        if place.id in in_deck:
            clash = f"The place {quoted(place.name)} has the id {quoted(place.id)}, as one in the deck does."
            raise Refusal(Code.INVALID, f"{clash} Give it another.")
        for way in place.ways:
            if way.to is not None and way.to not in ids:
                astray = f"In the place {quoted(place.name)}, the way {quoted(way.name)} leads to {quoted(way.to)}"
                raise Refusal(Code.INVALID, f"{astray}, and no place of the route has that id.")
