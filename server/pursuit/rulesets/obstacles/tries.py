"""Rolling a way or a stunt for points."""

from functools import lru_cache
from unicodedata import normalize

from pursuit.kit import Participant, Play, Roll, replace
from pursuit.kit.checks import D20, Check, CheckRoll, Degree
from pursuit.rulesets.obstacles.state import Member, ObstacleStunt, ObstacleWay, Try

UNTRAINED_LORE = "lore"
"""The skill that stands in for any Lore that a character lacks."""
_IN_THE_FIFTH_EDITION = {
    "fortitude": "constitution save",
    "reflex": "dexterity save",
    "will": "wisdom save",
    "diplomacy": "persuasion",
    "thievery": "sleight of hand",
    "society": "history",
}


def best_skill(check: Check, roller: Participant) -> tuple[str | None, int]:
    """The skill of theirs with which they do best, and its bonus. It is None and 0 if they have a number for none."""
    skills = [skill if skill in roller.skills else _stand_in(skill, roller) for skill in check.skills]
    known = [(skill, roller.skills[skill]) for skill in skills if skill in roller.skills]
    return max(known, key=lambda each: each[1], default=(None, 0))


def _stand_in(skill: str, roller: Participant) -> str:
    if not skill.endswith(f" {UNTRAINED_LORE}"):
        return _IN_THE_FIFTH_EDITION.get(skill, skill)
    return next((own for own in roller.skills if _letters(own) == _letters(skill)), UNTRAINED_LORE)


@lru_cache(maxsize=4096)
def _letters(skill: str) -> str:
    """A sheet, a book and a link each punctuate a Lore in their own way."""
    return "".join(filter(str.isalnum, normalize("NFKD", skill)))


@lru_cache(maxsize=1024)
def degrees(needed: int) -> tuple[Degree, ...]:
    """What each face of a d20 is worth, from the 1 up, if `needed` is the DC less all bonuses."""
    rolls = (Roll("", D20, (face,)) for face in range(1, D20 + 1))
    return tuple(CheckRoll((roll,), roll, needed).degree() for roll in rolls)


def least_face(needed: int, degree: Degree) -> int | None:
    """The lowest face that does at least this well, if any does."""
    return next((face for face, worth in enumerate(degrees(needed), 1) if worth >= degree), None)


def expected_points(way: ObstacleWay, roller: Participant, difficulty: int) -> float:
    if way.dc is None:
        return way.points
    worth = degrees(way.dc + difficulty - best_skill(way, roller)[1])
    # Of the 400 pairs of faces, 2n − 1 have n as their higher one.
    weights = {None: [D20] * D20, "advantage": range(1, 2 * D20, 2), "disadvantage": range(2 * D20 - 1, 0, -2)}
    return sum(points * weight for points, weight in zip(worth, weights[way.roll], strict=True)) / D20**2


def attempt(check: ObstacleWay | ObstacleStunt, runner: Member, difficulty: int, play: Play) -> Try:
    roll = check.make(runner.id, best_skill(check, runner)[1], play, difficulty, runner.boost)
    points = int(roll.degree()) if roll else check.points
    return Try(name=check.name, roll=roll, points=points, damage=check.failure.damage)


def rolled_again(tried: Try, runner: Member, play: Play) -> Try:
    """One new face, with the same bonuses."""
    assert tried.roll
    face = play.roll(f"run:{runner.id}", D20, tried.roll.kept.modifier)
    roll = CheckRoll((face,), face, tried.roll.dc)
    return replace(tried, roll=roll, points=int(roll.degree()))
