"""What lies ahead, as far as the players can tell. The odds on their cards are played out on this."""

from collections import Counter
from itertools import cycle
from typing import Any

from pursuit.kit import replace
from pursuit.kit.places import Place, as_built_in, built_in_decks
from pursuit.rulesets.route.course import last_round
from pursuit.rulesets.route.state import RouteChase
from pursuit.rulesets.route.ways import WayRules


def foreseen(rules: WayRules[Any], chase: RouteChase) -> tuple[WayRules[Any], RouteChase]:
    """Rules in which the places where the runners stand lead on into a built-in deck, and the chase to go with them.

    There is a safe place only if the players have been told how far off it is.
    """
    deck = as_built_in(rules.deck) or built_in_decks()["forest"]
    present = list(dict.fromkeys(one.place for one in chase.runners))
    deck = replace(
        deck,
        places=tuple(place for place in deck.places if place.id not in present),
        finales=tuple(place for place in deck.finales if place.id not in present),
    )
    usual = rules.last_round if rules.laid_open else last_round((), rules.rounds, hunting=rules.forward < 0)
    rounds = max(usual, chase.round)
    if steps := _told_steps(rules, chase):
        # No id that passes validation holds this character.
        ids = [f"\0{step}" for step in range(steps + 1)]
        ahead = [
            _leading(replace(place, id=ids[step]), ids[step + 1])
            for step, place in zip(range(1, steps), cycle(deck.places), strict=False)
        ]
        here = [_leading(_as_open(rules, chase, place), ids[1]) for place in present]
        route = (*here, *ahead, Place(id=ids[-1], name="", safe=True))
        return replace(rules, places=route, deck=deck, rounds=rounds), replace(chase, drawn=())
    # As places of the deck that are used up, they lead to drawn ones and not to each other.
    deck = replace(deck, places=(*deck.places, *(_parting(rules, _as_open(rules, chase, place)) for place in present)))
    return replace(rules, places=(), deck=deck, rounds=rounds), replace(chase, drawn=tuple(present))


def _told_steps(rules: WayRules[Any], chase: RouteChase) -> int:
    """How many places on the round's title says that safety lies, or 0 if it does not say."""
    steps = min([rules.to_safety[one.place] for one in chase.active if one.place in rules.to_safety], default=0)
    return steps if rules.known and chase.round + steps <= rules.last_round else 0


def _as_open(rules: WayRules[Any], chase: RouteChase, place: str) -> Place:
    return replace(rules.map.places[place], ways=tuple(rules.open_ways(chase, place)))


def _leading(place: Place, to: str) -> Place:
    return replace(place, ways=tuple(replace(way, to=to, apart=False) for way in place.ways))


def _parting(rules: WayRules[Any], place: Place) -> Place:
    """The players see which ways part from the others, but not where any leads."""
    exits = {way.id: rules.map.exit(place, way) for way in place.ways}
    main = [way_out for way_out, _ in Counter(exits.values()).most_common(1)]
    return replace(place, ways=tuple(replace(way, to=None, apart=exits[way.id] not in main) for way in place.ways))
