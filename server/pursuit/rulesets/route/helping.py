"""What a round's checks have earned against the other side and for friends, handed out when it ends."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from pursuit.kit import Play, replace
from pursuit.kit.checks import MAX_GAP
from pursuit.kit.stunts import give_party_paces
from pursuit.rulesets.route.dragging import RouteChaseT, put
from pursuit.rulesets.route.events import Hauled, Struck
from pursuit.rulesets.route.state import Foe, RouteChase, RouteRunner, by_place


def help_friends(chase: RouteChaseT, forward: int, play: Play) -> RouteChaseT:
    """Give the `party` paces, and then the spare ones."""
    for party in by_place(chase.runners).values():
        for helped in give_party_paces(party, play, forward=forward):
            chase = put(chase, helped, play)
    turns = count(chase.round)
    for helper in chase.runners:
        given: Counter[str] = Counter()
        while given.total() < helper.spare and (friend := hindmost(chase, helper.place, forward)):
            chase = put(chase, friend.shifted(forward), play)
            given[friend.id] += 1
        for who, paces in given.items():
            play.emit(Hauled(helper, chase.runner(who), paces * forward, next(turns)))
    return chase


def hindmost(chase: RouteChase, place: str, forward: int) -> RouteRunner | None:
    """The one there who would be given a spare pace, if anyone has room for it."""
    best = MAX_GAP if forward > 0 else 0
    behind = [one for one in chase.runners if one.status == "running" and one.place == place and one.gap != best]
    return min(behind, key=lambda one: one.gap * forward, default=None)


def harms(chase: RouteChase) -> Iterator[tuple[RouteRunner, int]]:
    """Each blow that was earned this round, with its earner, in roster order."""
    return ((one, effects.harm.plus) for one in chase.runners for effects in one.earnings if effects.harm.plus)


def strike(runner: RouteRunner, foe: Foe, damage: int, fate: str, play: Play) -> Foe:
    """Return the foe after a blow. If that leaves it at 0 hp, its status is `fate`."""
    if foe.mortal:
        foe = replace(foe, hp=max(0, foe.hp - damage), status=foe.status if damage < foe.hp else fate)
    play.emit(Struck(runner, foe, damage, foe.status == fate))
    return foe
