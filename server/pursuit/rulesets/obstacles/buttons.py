"""The buttons of `obstacles`. A player's own show the number that their die needs."""

from collections.abc import Iterator
from statistics import median_high

from pursuit.kit import Button, Input, Json, button
from pursuit.kit.checks import Degree, amount, face_needed, fall_warning
from pursuit.kit.edges import boost_buttons
from pursuit.kit.hazards import Damage
from pursuit.kit.words import count, signed
from pursuit.rulesets.obstacles.course import Course
from pursuit.rulesets.obstacles.state import Member, ObstacleChase, ObstacleStunt, ObstacleWay, Try
from pursuit.rulesets.obstacles.tries import UNTRAINED_LORE, best_skill, least_face

_DEGREES = "Ten over the DC earns 2 points, and ten under loses 1. A 20 is one step better, and a 1 is one step worse."
_EDGES = {"advantage": "Roll two dice, and keep the higher.", "disadvantage": "Roll two dice, and keep the lower."}
_STUNT_DCS = {"Easy": -5, "Fair": 0, "Hard": 5}
_USUAL_DC = 15


def players_buttons(course: Course, chase: ObstacleChase, runner: Member, action: str) -> Iterator[Button]:
    place = course.obstacle(chase).id
    match action, runner.deciding:
        case "take", _:
            for way in course.obstacle(chase).ways:
                note, hint = _terms(way, runner, course.difficulty), "" if way.dc is None else _DEGREES
                drawn = button(way.name, action, note=note, hint=hint, way=way.id, place=place)
                need, skill = _in_brief(way, runner, course.difficulty)
                yield {**drawn, "need": need, "skill": skill}
        case "reroll", Try(roll=roll) if roll:
            note = f"{_faces(roll.dc - roll.kept.modifier)} You have {count(runner.rerolls, 'reroll')}."
            yield button("Roll again", action, note=note, hint="Spend a hero point or the like. The new roll stands.")
        case "accept", Try() as tried:
            loss = "The party loses 1 point." if tried.points else "No points."
            hurt = f" You take {amount(tried.damage)} damage." if tried.damage != Damage() else ""
            keep, warning = button("Keep the roll", action, note=loss + hurt), fall_warning(tried.damage, runner.hp)
            yield {**keep, "warning": warning} if warning else keep
        case "pass", _:
            hint = "For a turn that you spend on something else."
            yield {**button("Pass", action, note="The party loses 1 point.", hint=hint, place=place), "rare": True}
        case "boost", _:
            yield from boost_buttons(runner.boost)


def stunt_terms(runner: Member) -> str:
    """The note on the button for the runner's offer."""
    stunt = runner.offer
    assert isinstance(stunt, ObstacleStunt)
    return _terms(stunt, runner, 0) + (f" Uses up {item}." if (item := stunt.cost(runner)) else "")


def stunt_offers(course: Course, chase: ObstacleChase) -> list[Button]:
    """Ready-made stunts, whose DCs lie round that of the obstacle's middling way."""
    dcs = [way.dc + course.difficulty for way in course.obstacle(chase).ways if way.dc is not None] or [_USUAL_DC]
    stunts: list[tuple[str, Json]] = []
    for name, change in _STUNT_DCS.items():
        dc = min(max(median_high(dcs) + change, 1), 100)
        stunts.append((f"DC {dc}. Points as for a way.", {"name": f"{name} stunt", "dc": dc}))
    stunts.append(("No roll. 1 point.", {"name": "It works", "dc": None}))
    stunts.append(("No roll. 2 points.", {"name": "Just the thing", "dc": None, "points": 2}))
    return [button(stunt["name"], "offer", note=note, stunt=stunt) for note, stunt in stunts]


def adjusting(course: Course, chase: ObstacleChase) -> list[Button]:
    """The referee's buttons for the points, and for where each side is. They name no obstacle, which may be secret."""
    places = {at: f"At obstacle {at + 1}" for at in range(course.count)} | {course.count: "Past the last obstacle"}
    boxes = [_where("at", "The party", places)]
    if chase.others is not None:
        behind = {at: f"{count(-at, 'obstacle')} short of the first" for at in range(min(chase.others, 0) - 1, 0)}
        boxes.append(_where("others", "The other side", behind | places if course.kind == "flee" else places))
    boxes.append({"path": ["points"], "kind": "number", "label": "Points", "min": 0, "blank": "same"})
    boxes.append({"path": ["reason"], "kind": "text", "label": "Why", "blank": "optional"})
    return [
        button("Give a point", "adjust", hint="For a spell or a deed that takes no turn.", points_change=1),
        {**button("Move a side", "adjust", hint="Or set the points."), "inputs": boxes, "submit": "Move"},
    ]


def skill_name(skill: str) -> str:
    return " ".join(word if word in ("of", "save") else word.capitalize() for word in skill.split())


def _where(side: str, label: str, places: dict[int, str]) -> Input:
    choices = [(None, "No change"), *places.items()]
    return {
        "path": [side],
        "kind": "choice",
        "label": label,
        "value": None,
        "choices": [{"value": value, "label": words} for value, words in choices],
    }


def _terms(check: ObstacleWay | ObstacleStunt, runner: Member, difficulty: int) -> str:
    """As in `Athletics +7. You need 8, or 18 for 2 points.`"""
    if check.dc is None:
        return f"No roll. +{count(check.points, 'point')}."
    (skill, bonus), extra = best_skill(check, runner), runner.boost.bonus if runner.boost else Damage()
    if skill:
        source = (
            f"Lore {signed(bonus)}, untrained." if skill == UNTRAINED_LORE else f"{skill_name(skill)} {signed(bonus)}."
        )
    else:
        source = f"No {skill_name(check.skills[0])}, so +0." if check.skills else ""
    sentences = [
        source,
        _faces(face_needed(check.dc + difficulty - bonus, runner.boost)),
        extra.count and f"Your {amount(extra)} is added.",
        _EDGES.get(check.boosted(runner.boost).roll or ""),
        check.failure.damage != Damage() and f"Failing costs {amount(check.failure.damage)} damage.",
    ]
    return " ".join(each for each in sentences if each)


def _in_brief(way: ObstacleWay, runner: Member, difficulty: int) -> tuple[str, str]:
    """The least face that earns a point, and the skill that is rolled."""
    if way.dc is None:
        return "No roll", ""
    skill, bonus = best_skill(way, runner)
    face = least_face(face_needed(way.dc + difficulty - bonus, runner.boost), Degree.SUCCESS)
    return f"{face}+" if face else "No chance", "Lore" if skill == UNTRAINED_LORE else skill_name(skill or "")


def _faces(needed: int) -> str:
    one, two = least_face(needed, Degree.SUCCESS), least_face(needed, Degree.CRITICAL_SUCCESS)
    if one is None:
        return "No roll is enough."
    if one == 1:
        return f"You cannot fail, and {two} earns 2 points."
    if one == two:
        return f"You need {two}, which earns 2 points."
    return f"You need {one}, or {two} for 2 points." if two else f"You need {one}."
