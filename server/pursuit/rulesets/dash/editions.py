"""What exhaustion does in each edition, and so what each of a chase's three d20 rolls needs."""

from collections.abc import Sequence
from typing import NamedTuple

from pursuit import kit
from pursuit.kit.checks import D20, Check, CheckRoll
from pursuit.kit.edges import Boost
from pursuit.kit.hazards import Hazard
from pursuit.rulesets.dash.state import MAX_EXHAUSTION, Creature

_EXTRA_DASH_DC = 10
_PASSIVE = 10
_COVER = {"good": 1, "poor": -1}
_EDGES = {"advantage": 1, "disadvantage": -1}


class Test(NamedTuple):
    """A d20 that must reach `dc`. An `edge` above 0 is advantage, and one below it disadvantage."""

    dc: int
    bonus: int
    edge: int

    @property
    def face(self) -> int:
        """What the die must show."""
        return self.dc - self.bonus

    def roll(self, die: str, who: str, play: kit.Play, boost: Boost | None = None) -> CheckRoll:
        extra, boost_roll = boost.add(who, play) if boost else (0, None)
        edge = self.edge + (_EDGES.get(boost.roll or "", 0) if boost else 0)
        rolls = tuple([play.roll(f"{die}:{who}", D20, self.bonus + extra) for _ in range(2 if edge else 1)])
        kept = (min if edge < 0 else max)(rolls, key=lambda roll: roll.total) if edge else rolls[0]
        return CheckRoll(rolls, kept, self.dc, boost_roll)


def speed(edition: int, creature: Creature) -> int:
    if creature.exhaustion >= MAX_EXHAUSTION:
        return 0
    if edition == 2014:
        return creature.walk // 2 if creature.exhaustion >= 2 else creature.walk
    return max(0, creature.walk - 5 * creature.exhaustion)


def skill_for(hazard: Hazard, creature: Creature) -> str | None:
    """The best of a complication's skills that the creature has."""
    return Check(name=hazard.name, skills=hazard.skills).skill_of(creature)


def complication(edition: int, creature: Creature, hazard: Hazard, dc: int) -> Test:
    bonus = max([creature.skills[skill] for skill in hazard.skills if skill in creature.skills], default=0)
    is_save = any(skill.endswith(" save") for skill in hazard.skills)
    return _exhausted(edition, creature, dc, bonus, from_level=3 if is_save else 1)


def extra_dash(edition: int, creature: Creature) -> Test:
    bonus = creature.modifier if edition == 2014 else creature.skills.get("constitution save", creature.modifier)
    return _exhausted(edition, creature, _EXTRA_DASH_DC, bonus)


def stealth(edition: int, creature: Creature, chasers: Sequence[Creature], cover: str | None) -> Test:
    """It must beat the best passive Perception, and not merely reach it."""
    dc = _PASSIVE + max([one.skills.get("perception", 0) for one in chasers]) + 1
    test = _exhausted(edition, creature, dc, creature.skills.get("stealth", 0))
    return test._replace(edge=test.edge + _COVER[cover]) if cover else test


def _exhausted(edition: int, creature: Creature, dc: int, bonus: int, from_level: int = 1) -> Test:
    if edition == 2014:
        return Test(dc, bonus, -(creature.exhaustion >= from_level))
    return Test(dc, bonus - 2 * creature.exhaustion, 0)
