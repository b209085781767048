"""What Old-School Essentials, Basic Fantasy and Dolmenwood share: their modifiers, and skills rolled as chances."""

import math
import re
from collections.abc import Iterable, Mapping

from pursuit.kit.sheets import score_modifier

_MAX_TRAINING = 5
_TALENTS = (
    ("stealth", "dexterity", re.compile(r"\bhid(e|ing)\b|silent|stealth|stalking")),
    ("athletics", "strength", re.compile(r"climb")),
    ("acrobatics", "dexterity", re.compile(r"acrobat|tightrope|tumbl")),
    ("perception", "wisdom", re.compile(r"\bhear|listen|alertness|search|secret door")),
    ("survival", "wisdom", re.compile(r"track|survival|forag")),
    ("sleight of hand", "dexterity", re.compile(r"pocket|legerdemain|sleight")),
    ("thievery", "dexterity", re.compile(r"lock|remove (treasure )?trap|disarm")),
)


def old_school_modifier(score: float | None) -> int | None:
    """Return the modifier, from −3 to +3, for a score of 3 to 18. A blank score or 0 has none."""
    return score_modifier(int(score)) if score else None


def trained_skills(chances: Iterable[tuple[str, float]], abilities: Mapping[str, float | None]) -> dict[str, float]:
    """Return the skills that old-school talents stand for, given each talent's name and its chance from 0 to 1.

    Such a talent comes on top of what anyone can do, so it adds a point to its ability for each started 20%. Talents
    that are no use in a chase are left out.
    """
    skills: dict[str, float] = {}
    for name, chance in chances:
        for skill, ability, pattern in _TALENTS:
            if chance > 0 and pattern.search(name.lower()):
                bonus = (abilities.get(ability) or 0) + math.ceil(round(min(chance, 1) * _MAX_TRAINING, 6))
                skills[skill] = max(bonus, skills.get(skill, bonus))
    return skills
