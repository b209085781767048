"""What the players can tell of the other side from watching it run."""

import random
from statistics import median_high

from pursuit.kit import replace
from pursuit.rulesets.dash.state import MAX_EXHAUSTION, Creature, Foe

_CONSTITUTIONS = (10, 12, 14)
_SKILLS = (0, 2, 4)
_HIT_POINTS = (10, 20, 40)


def usual_stride(foe: Foe) -> int:
    """The feet that it seems to cover in a round. Until it has shown otherwise, that is what most people do."""
    return median_high([2 * Creature.walk, *foe.strides])


def guessed(foe: Foe, turns: int, chance: random.Random) -> Foe:
    """One who has been seen to do the same in so many turns, with everyday numbers in place of its own."""
    guess = Foe(
        id=foe.id,
        name=foe.name,
        status=foe.status,
        feet=foe.feet,
        strides=foe.strides,
        walk=usual_stride(foe) // 2,
        constitution=chance.choice(_CONSTITUTIONS),
        hp=chance.choice(_HIT_POINTS),
        skills={"perception": chance.choice(_SKILLS), "stealth": chance.choice(_SKILLS)},
    )
    failed = sum(chance.getrandbits(1) for _ in range(turns - guess.free_dashes))
    return replace(guess, dashes=max(0, guess.free_dashes - turns), exhaustion=min(failed, MAX_EXHAUSTION - 1))
