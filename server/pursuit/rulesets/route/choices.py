"""How sensible simulated players choose on a route or in a hunt.

It is a rule of thumb and not best play. Each outcome is scored in paces, from the player's own numbers and the place
where they stand, so that no secret can count.
"""

from typing import NamedTuple

from pursuit.kit.checks import D20, MAX_GAP, Effects
from pursuit.kit.places import Way

_DOWN = -12.0
_BEHIND = -3.0
"""For losing the last of one's ground: within the pursuer's reach, or off the quarry's trail."""
_THERE = 2.0
_HIT_POINT = 0.3
_SPARE_STAMINA = 0.3
_NEEDED_STAMINA = 0.7
_ROUNDS_AHEAD = 3
"""They keep stamina for this many rounds, since they do not know how many are left."""


class Footing(NamedTuple):
    """A player's position. `ground` runs from 0, the worst end of the track, to 7, whichever side they are on."""

    ground: int
    stamina: int
    hp: int
    free_paces: int


def worth(effects: Effects, footing: Footing, pushed: int = 0) -> float:
    """The score of suffering these effects, having spent `pushed` stamina."""
    damage = effects.damage.mean
    if damage >= footing.hp:
        return _DOWN
    ground = MAX_GAP if effects.win else footing.ground + effects.paces + footing.free_paces
    position = MAX_GAP + _THERE if ground >= MAX_GAP else _BEHIND if ground <= 0 else ground
    stamina = max(0, footing.stamina - pushed + effects.stamina)
    reserve = min(stamina, _ROUNDS_AHEAD) * _NEEDED_STAMINA + max(0, stamina - _ROUNDS_AHEAD) * _SPARE_STAMINA
    return position + reserve - damage * _HIT_POINT + effects.party + effects.remove


def should_push(way: Way, footing: Footing, shortfall: int) -> bool:
    return shortfall <= footing.stamina and worth(way.success, footing, shortfall) > worth(way.failure, footing)


def is_desperate(way: Way, footing: Footing) -> bool:
    """Whether failing this way is bad enough to be worth gear."""
    return footing.ground + way.failure.paces + footing.free_paces <= 0 or worth(way.failure, footing) == _DOWN


def way_worth(way: Way, footing: Footing, needed: int) -> float:
    """The mean score of a way whose die must show `needed`, pushing wherever that pays. Its 1 stamina is yet to pay."""
    footing = footing._replace(stamina=max(0, footing.stamina - 1))
    if way.dc is None:
        return worth(way.success, footing)
    failure = worth(way.failure, footing)
    shortfalls = (max(0, needed - face) for face in range(1, D20 + 1))
    scores = [
        max(worth(way.success, footing, short), failure if short else _DOWN) if short <= footing.stamina else failure
        for short in shortfalls
    ]
    return sum(scores) / D20
