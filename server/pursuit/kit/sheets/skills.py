"""Abilities and skills as bonuses on a d20."""

ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
"""The six abilities' names, by their usual abbreviations."""


def percentile_bonus(percent: float) -> float:
    """Return the bonus with which a d20 reaches 11 that often: a point for each 5 over or under 50."""
    return (percent - 50) / 5
