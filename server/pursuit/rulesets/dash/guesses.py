"""What the players can tell of the other side from watching it run."""

from statistics import median_high

from pursuit.rulesets.dash.state import Creature, Foe


def usual_stride(foe: Foe) -> int:
    """The feet that it seems to cover in a round. Until it has shown otherwise, that is what most people do."""
    return median_high([2 * Creature.walk, *foe.strides])
