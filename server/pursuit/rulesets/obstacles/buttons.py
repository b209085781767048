"""The buttons of `obstacles`. A player's own show the number that their die needs."""

from collections.abc import Iterator
from statistics import median_high

from pursuit.kit import Button, Input, Json, button, tr, tr_as, tr_later, tr_n
from pursuit.kit.checks import Degree, amount, face_needed, fall_warning
from pursuit.kit.edges import boost_buttons
from pursuit.kit.hazards import Damage
from pursuit.kit.words import capitalised, signed, skill_name
from pursuit.rulesets.obstacles.course import Course
from pursuit.rulesets.obstacles.state import Member, ObstacleChase, ObstacleStunt, ObstacleWay, Try
from pursuit.rulesets.obstacles.tries import UNTRAINED_LORE, best_skill, least_face

_DEGREES = tr_later(
    "Ten over the DC earns 2 points, and ten under loses 1. A 20 is one step better, and a 1 is one step worse."
)
_EDGES = tr_later(
    {"advantage": "Roll two dice, and keep the higher.", "disadvantage": "Roll two dice, and keep the lower."}
)
_STUNTS = tr_later({-5: "Easy stunt", 0: "Fair stunt", 5: "Hard stunt"})
"""By what each adds to the DC."""
_USUAL_DC = 15


def players_buttons(course: Course, chase: ObstacleChase, runner: Member, action: str) -> Iterator[Button]:
    place = course.obstacle(chase).id
    match action, runner.deciding:
        case "take", _:
            for way in course.obstacle(chase).ways:
                note, hint = _terms(way, runner, course.difficulty), "" if way.dc is None else tr(_DEGREES)
                drawn = button(way.name, action, note=note, hint=hint, way=way.id, place=place)
                need, skill = _in_brief(way, runner, course.difficulty)
                yield {**drawn, "need": need, "skill": skill}
        case "reroll", Try(roll=roll) if roll:
            left = tr_n("You have {n} reroll.", "You have {n} rerolls.", runner.rerolls)
            note = f"{_faces(roll.dc - roll.kept.modifier)} {left}"
            hint = tr("Spend a hero point or the like. The new roll stands.")
            yield button(tr("Roll again"), action, note=note, hint=hint)
        case "accept", Try() as tried:
            note = tr("The party loses 1 point." if tried.points else "No points.")
            if tried.damage != Damage():
                note += " " + tr("You take {damage} damage.", damage=amount(tried.damage))
            keep, warning = button(tr("Keep the roll"), action, note=note), fall_warning(tried.damage, runner.hp)
            yield {**keep, "warning": warning} if warning else keep
        case "pass", _:
            note, hint = tr("The party loses 1 point."), tr("For a turn that you spend on something else.")
            yield {**button(tr_as("button", "Pass"), action, note=note, hint=hint, place=place), "rare": True}
        case "boost", _:
            yield from boost_buttons(runner.boost)


def stunt_terms(runner: Member) -> str:
    """The note on the button for the runner's offer."""
    stunt = runner.offer
    assert isinstance(stunt, ObstacleStunt)
    terms, item = _terms(stunt, runner, 0), stunt.cost(runner)
    return f"{terms} {tr('Uses up {item}.', item=item)}" if item else terms


def stunt_offers(course: Course, chase: ObstacleChase) -> list[Button]:
    """Ready-made stunts, whose DCs lie round that of the obstacle's middling way."""
    dcs = [way.dc + course.difficulty for way in course.obstacle(chase).ways if way.dc is not None] or [_USUAL_DC]
    stunts: list[tuple[str, Json]] = []
    for change, name in _STUNTS.items():
        dc = min(max(median_high(dcs) + change, 1), 100)
        stunts.append((tr("DC {dc}. Points as for a way.", dc=dc), {"name": tr(name), "dc": dc}))
    stunts.append((tr("No roll. 1 point."), {"name": tr("It works"), "dc": None}))
    stunts.append((tr("No roll. 2 points."), {"name": tr("Just the thing"), "dc": None, "points": 2}))
    return [button(stunt["name"], "offer", note=note, stunt=stunt) for note, stunt in stunts]


def adjusting(course: Course, chase: ObstacleChase) -> list[Button]:
    """The referee's buttons for the points, and for where each side is. They name no obstacle, which may be secret."""
    places = {at: tr("At obstacle {number}", number=at + 1) for at in range(course.count)}
    places[course.count] = tr("Past the last obstacle")
    boxes = [_where("at", tr("The party"), places)]
    if chase.others is not None:
        behind = {
            at: tr_n("{n} obstacle short of the first", "{n} obstacles short of the first", -at)
            for at in range(min(chase.others, 0) - 1, 0)
        }
        boxes.append(_where("others", tr("The other side"), behind | places if course.kind == "flee" else places))
    boxes.append({"path": ["points"], "kind": "number", "label": tr("Points"), "min": 0, "blank": tr("same")})
    boxes.append({"path": ["reason"], "kind": "text", "label": tr("Why"), "blank": tr("optional")})
    move = button(tr("Move a side"), "adjust", hint=tr("Or set the points."))
    return [
        button(tr("Give a point"), "adjust", hint=tr("For a spell or a deed that takes no turn."), points_change=1),
        {**move, "inputs": boxes, "submit": tr_as("move a side", "Move")},
    ]


def skill_title(skill: str) -> str:
    """As in `Sleight of Hand`. A translation has its own capitals, and is given only the first."""
    if (shown := skill_name(skill)) != skill:
        return capitalised(shown)
    return " ".join(word if word in ("of", "save") else capitalised(word) for word in skill.split())


def _where(side: str, label: str, places: dict[int, str]) -> Input:
    choices = [(None, tr("No change")), *places.items()]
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
        return tr_n("No roll. +{n} point.", "No roll. +{n} points.", check.points)
    (skill, bonus), extra = best_skill(check, runner), runner.boost.bonus if runner.boost else Damage()
    if skill == UNTRAINED_LORE:
        source = tr("Lore {bonus}, untrained.", bonus=signed(bonus))
    elif skill:
        source = f"{skill_title(skill)} {signed(bonus)}."
    else:
        source = tr("No {skill}, so +0.", skill=skill_title(check.skills[0])) if check.skills else ""
    edge, damage = check.boosted(runner.boost).roll, check.failure.damage
    sentences = [
        source,
        _faces(face_needed(check.dc + difficulty - bonus, runner.boost)),
        extra.count and tr("Your {dice} is added.", dice=amount(extra)),
        edge and tr(_EDGES[edge]),
        damage != Damage() and tr("Failing costs {damage} damage.", damage=amount(damage)),
    ]
    return " ".join(each for each in sentences if each)


def _in_brief(way: ObstacleWay, runner: Member, difficulty: int) -> tuple[str, str]:
    """The least face that earns a point, and the skill that is rolled."""
    if way.dc is None:
        return tr("No roll"), ""
    skill, bonus = best_skill(way, runner)
    face = least_face(face_needed(way.dc + difficulty - bonus, runner.boost), Degree.SUCCESS)
    return f"{face}+" if face else tr("No chance"), skill_title(skill or "")


def _faces(needed: int) -> str:
    one, two = least_face(needed, Degree.SUCCESS), least_face(needed, Degree.CRITICAL_SUCCESS)
    if one is None:
        return tr("No roll is enough.")
    if one == 1:
        return tr("You cannot fail, and {face} earns 2 points.", face=two)
    if one == two:
        return tr("You need {face}, which earns 2 points.", face=two)
    return tr("You need {face}, or {higher} for 2 points." if two else "You need {face}.", face=one, higher=two)
