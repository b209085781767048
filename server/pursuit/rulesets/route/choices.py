"""How sensible simulated players choose on a route or in a hunt.

It is a rule of thumb and not best play. Each outcome is scored in paces, from the party's own numbers and the place
where they stand, so that no secret can count.
"""

from typing import NamedTuple

from pursuit.kit.checks import D20, MAX_GAP, Effects
from pursuit.kit.places import Way

_DOWN = -12.0
_FLEEING = (-3.0, 1.0, 2.2, 3.3, 4.3, 5.2, 6.0, 6.8)
"""By ground. At 0 the pursuer grabs, and a long lead is no escape."""
_HUNTING = (0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 9.0)
"""By ground. A hunter at the back plays on, and one at the front grapples."""
_WIN = 12.0
_SPARE_PACE = 1.0
_HIT_POINT = 0.3
_SPARE_STAMINA = 0.3
_NEEDED_STAMINA = 0.7
_ROUNDS_AHEAD = 3
"""They keep stamina for this many rounds, since they do not know how many are left."""
_WORTH_A_REROLL = 4.0
"""More than is lost by failing a plain way with ground in hand."""
MOST_ROOM = 4


class Footing(NamedTuple):
    """A player's position. `ground` runs from 0, the worst end of the track, to 7, whichever side they are on."""

    ground: int
    stamina: int
    hp: int
    free_paces: int
    room: int = 0
    """How many spare paces their friends in this place could use, up to `MOST_ROOM`."""
    hunting: bool = False


def worth(effects: Effects, footing: Footing, pushed: int = 0) -> float:
    """The score of suffering these effects, having spent `pushed` stamina."""
    damage = effects.damage.mean
    if damage >= footing.hp:
        return _DOWN
    ground = max(footing.ground + effects.paces + footing.free_paces, 0)
    position = _WIN if effects.win else (_HUNTING if footing.hunting else _FLEEING)[min(ground, MAX_GAP)]
    helped = min(max(ground - MAX_GAP, 0), footing.room) * _SPARE_PACE + min(effects.party, footing.room)
    stamina = max(0, footing.stamina - pushed + effects.stamina)
    reserve = min(stamina, _ROUNDS_AHEAD) * _NEEDED_STAMINA + max(0, stamina - _ROUNDS_AHEAD) * _SPARE_STAMINA
    return position + helped + reserve - damage * _HIT_POINT + effects.remove


def should_push(way: Way, footing: Footing, shortfall: int) -> bool:
    return shortfall <= footing.stamina and worth(way.success, footing, shortfall) > worth(way.failure, footing)


def should_reroll(way: Way, footing: Footing, needed: int) -> bool:
    """Whether failing this way matters, and a new die that must show `needed` could save it."""
    stake = worth(way.success, footing) - worth(way.failure, footing)
    return needed <= D20 + footing.stamina and (stake >= _WORTH_A_REROLL or is_desperate(way, footing))


def is_desperate(way: Way, footing: Footing) -> bool:
    """Whether failing this way is bad enough to be worth gear."""
    grabbed = not footing.hunting and footing.ground + way.failure.paces + footing.free_paces <= 0
    return grabbed or worth(way.failure, footing) == _DOWN


def way_worth(way: Way, footing: Footing, needed: int) -> float:
    """The mean score of a way whose die must show `needed`, pushing wherever that pays. Its 1 stamina is yet to pay."""
    footing = footing._replace(stamina=max(0, footing.stamina - 1))
    if way.dc is None:
        return worth(way.success, footing)
    failure = worth(way.failure, footing)
    passing = min(max(D20 + 1 - needed, 0), D20)
    total = passing * worth(way.success, footing) + (D20 - passing) * failure
    for short in range(max(needed - D20, 1), min(needed - 1, footing.stamina) + 1):
        total += max(worth(way.success, footing, short) - failure, 0)
    return total / D20
