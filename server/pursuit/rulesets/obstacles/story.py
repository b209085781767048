"""The events of `obstacles`, in words."""

from collections.abc import Iterator
from typing import Any

from pursuit.kit import Banner, Event, EventData, Look, Roll, Tone, banner, told, tr, tr_as, tr_later, tr_n
from pursuit.kit.checks import D20, Degree, result
from pursuit.kit.words import listed, sentence
from pursuit.rulesets.obstacles import state
from pursuit.rulesets.obstacles.course import Course
from pursuit.rulesets.obstacles.endings import words_of
from pursuit.rulesets.obstacles.state import Try

_VERDICTS = tr_later(
    {
        Degree.CRITICAL_SUCCESS: "A critical success: +2 points!",
        Degree.SUCCESS: "A success: +1 point.",
        Degree.FAILURE: "A failure: no points.",
        Degree.CRITICAL_FAILURE: "A critical failure: −1 point.",
    }
)
_NATURALS = tr_later({1: "A natural 1 is one step worse.", D20: "A natural 20 is one step better."})
_DECISIONS = tr_later({"accept": "{name} keeps the roll.", "reroll": "{name} rolls again."})


def narrate(event: Event, course: Course, foes: str) -> Iterator[EventData]:  # noqa: C901
    """`foes` names the other side."""
    match event:
        case state.Began(sweeps):
            title, text = _start(course, foes)
            threat = tr("Whenever it reaches you, each of you takes {damage} damage.", damage=sweeps) if sweeps else ""
            yield told("began", text=_joined(text, threat), banner=banner(Look.RUN, title, text))
        case state.Reached(obstacle, needed):
            takes = tr_n("It takes {n} point.", "It takes {n} points.", needed)
            text = _joined(sentence(obstacle.name), obstacle.text, takes)
            yield told(
                "place", text=text, name=obstacle.name, banner=banner(Look.PLACE, obstacle.name, takes, obstacle.text)
            )
            yield told("hazard", name=obstacle.name)
        case state.Faltered():
            yield _faltered(event)
        case state.Tried():
            yield from _tried(event)
        case state.Passed(runner, lost):
            text = tr("{name} passes: −1 point." if lost else "{name} passes, with no point to lose.", name=runner.name)
            yield told("pass", runner, text, tone="bad")
            yield told("pace", runner, change=-1, hp=runner.hp)
        case state.Overcame(obstacle):
            text = tr("Overcome: {obstacle}", obstacle=sentence(obstacle.name))
            notice = banner(Look.SLIP, tr_as("said of an obstacle", "Overcome"), obstacle.name)
            yield told("overcome", text=text, tone="good", banner=notice)
        case state.Carried(fallen, lost) if lost:
            names = listed([one.name for one in fallen])
            text = tr_n("Carrying {names} costs {n} point.", "Carrying {names} costs {n} points.", lost, names=names)
            yield told("carried", text=text, tone="bad")
        case state.Moved(at, others):
            if course.kind == "flee":
                others = min(others, at)
            moved = tr("The quarry runs on." if course.kind == "hunt" else "They move up.")
            yield told("others", text=f"{moved} {standing(course, at, others)}", gap=abs(at - others))
        case state.Swept(runner, force, damage, roll):
            text = tr("{force} sweeps over {name}: {damage} damage.", force=force.name, name=runner.name, damage=damage)
            notice = banner(Look.WOUND, force.name, tr("{damage} damage", damage=damage))
            yield told("hazard", runner, text, tone="bad", rolls=[roll], name=force.name, damage=damage, banner=notice)
        case state.Adjusted(chase, reason):
            yield told("adjust", text=reason or _adjusted(course, chase))
        case state.Ended(ending):
            tone: Tone = "good" if ending in state.WINS else "dire"
            yield told("ended", text=words_of(course, ending, foes).line, tone=tone)


def _start(course: Course, foes: str) -> tuple[str, str]:
    """The first banner's title, and the first line."""
    match course.kind:
        case "flee":
            title, side = tr_as("cry", "Run"), tr("Behind you: {foes}.", foes=foes)
            task = tr_n("Get through {n} obstacle, together.", "Get through {n} obstacles, together.", course.count)
        case "hunt":
            title, side = tr("After them"), tr("Ahead of you: {foes}.", foes=foes)
            task = tr_n(
                "You have {n} obstacle in which to catch up.",
                "You have {n} obstacles in which to catch up.",
                course.count,
            )
        case "race":
            title, side = tr("The race is on"), tr("Against you: {foes}.", foes=foes)
            task = tr_n("Be first through {n} obstacle.", "Be first through {n} obstacles.", course.count)
        case "clock":
            title, side = tr("Against the clock"), ""
            task = tr_n(
                "You have {rounds} to get through {n} obstacle.",
                "You have {rounds} to get through {n} obstacles.",
                course.count,
                rounds=tr_n("{n} round", "{n} rounds", course.last_round or 0),
            )
    return title, _joined(side, task)


def standing(course: Course, at: int, others: int) -> str:
    """Where the other side is, from the party's point of view."""
    if at == others:
        return tr("You are neck and neck." if course.kind == "race" else "There is nothing between you.")
    if at > others:
        return tr_n("You are {n} obstacle ahead.", "You are {n} obstacles ahead.", at - others)
    return tr_n("You are {n} obstacle behind.", "You are {n} obstacles behind.", others - at)


def _adjusted(course: Course, chase: state.ObstacleChase) -> str:
    if chase.at < course.count:
        ruling = tr_n(
            "The referee rules that you are at obstacle {number}, with {n} point.",
            "The referee rules that you are at obstacle {number}, with {n} points.",
            chase.points,
            number=chase.at + 1,
        )
    else:
        ruling = tr("The referee lets you through.")
    return ruling if chase.others is None else f"{ruling} {standing(course, chase.at, chase.others)}"


def _faltered(event: state.Faltered) -> EventData:
    runner, tried = event.runner, event.tried
    how = tr("A critical failure, unless they roll again." if tried.points else "A failure, unless they roll again.")
    text = _joined(_opening(runner, tried), _roll_words(tried), how, _used(tried))
    notice = banner(Look.BARGAIN, tried.name, tr("It fails. Will they roll again, or keep the roll?"))
    tale = _joined(_opening(runner, tried), tr("It goes wrong."), _used(tried))
    return told("short", runner, text, rolls=_dice(tried), banner=notice, tale=tale)


def _tried(event: state.Tried) -> Iterator[EventData]:
    runner, tried, fresh = event.runner, event.tried, event.action != "accept"
    decision, verdict = _DECISIONS.get(event.action), _verdict(event)
    opening, used = (tr(decision, name=runner.name), "") if decision else (_opening(runner, tried), _used(tried))
    hurt = tr("{name} takes {damage} damage.", name=runner.name, damage=event.damage) if event.damage else ""
    facts: dict[str, Any] = {"damage": event.damage, "tale": _joined(opening, verdict, hurt, used)}
    yield told(
        "reroll" if event.action == "reroll" else "stunt" if tried.stunt else "run",
        runner,
        _joined(opening, _roll_words(tried) if fresh else "", verdict, hurt, used),
        tone="bad" if tried.failed else "good",
        rolls=[*(_dice(tried) if fresh else ()), event.damage_roll],
        banner=_banner(event, _joined(verdict, tr("{damage} damage.", damage=event.damage) if event.damage else "")),
        **facts,
    )
    yield told("pace", runner, change=tried.points, hp=runner.hp)


def _verdict(event: state.Tried) -> str:
    points = event.tried.points
    if not event.tried.roll:
        return tr_n("It works: +{n} point.", "It works: +{n} points.", points)
    return tr("A critical failure, with no point to lose." if event.had + points < 0 else _VERDICTS[Degree(points)])


def _banner(event: state.Tried, detail: str) -> Banner:
    tried = event.tried
    if tried.stunt or (tried.roll and tried.points == Degree.CRITICAL_SUCCESS):
        return banner(Look.FUMBLE if tried.failed else Look.STUNT, tried.name, detail)
    return banner(Look.WOUND if event.damage else Look.HAZARD if tried.failed else Look.RUN, tried.name, detail)


def _opening(runner: state.Member, tried: Try) -> str:
    return tr("{name}: “{deed}”", name=runner.name, deed=sentence(tried.name))


def _roll_words(tried: Try) -> str:
    if not tried.roll:
        return ""
    counted = tried.roll.degree() != tried.roll.degree(naturals=False)
    return _joined(f"{result(tried.roll)}.", tr(_NATURALS[tried.roll.kept.faces[0]]) if counted else "")


def _used(tried: Try) -> str:
    return tr("Used up: {item}.", item=tried.used) if tried.used else ""


def _dice(tried: Try) -> list[Roll | None]:
    return tried.roll.dice if tried.roll else []


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
