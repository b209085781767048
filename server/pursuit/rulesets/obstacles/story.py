"""The events of `obstacles`, in words."""

from collections.abc import Iterator
from typing import Any

from pursuit.kit import Banner, Event, EventData, Look, Roll, Tone, banner, told
from pursuit.kit.checks import D20, Degree, result
from pursuit.kit.words import count, listed, sentence
from pursuit.rulesets.obstacles import state
from pursuit.rulesets.obstacles.course import Course
from pursuit.rulesets.obstacles.endings import ENDINGS
from pursuit.rulesets.obstacles.state import Try

_VERDICTS = {
    Degree.CRITICAL_SUCCESS: "A critical success: +2 points!",
    Degree.SUCCESS: "A success: +1 point.",
    Degree.FAILURE: "A failure: no points.",
    Degree.CRITICAL_FAILURE: "A critical failure: −1 point.",
}
_OPENINGS = {
    "flee": ("Run", "Behind you: {foes}. Get through {obstacles}, together."),
    "hunt": ("After them", "Ahead of you: {foes}. You have {obstacles} in which to catch up."),
    "race": ("The race is on", "Against you: {foes}. Be first through {obstacles}."),
    "clock": ("Against the clock", "You have {rounds} to get through {obstacles}."),
}


def narrate(event: Event, course: Course, foes: str) -> Iterator[EventData]:  # noqa: C901
    """`foes` names the other side."""
    match event:
        case state.Began(sweeps):
            title, words = _OPENINGS[course.kind]
            rounds, obstacles = count(course.last_round or 0, "round"), count(course.count, "obstacle")
            text = words.format(foes=foes, obstacles=obstacles, rounds=rounds)
            threat = f"Whenever it reaches you, each of you takes {sweeps} damage." if sweeps else ""
            yield told("began", text=_joined(text, threat), banner=banner(Look.RUN, title, text))
        case state.Reached(obstacle, needed):
            takes = f"It takes {count(needed, 'point')}."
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
            text = f"{runner.name} passes: −1 point." if lost else f"{runner.name} passes, with no point to lose."
            yield told("pass", runner, text, tone="bad")
            yield told("pace", runner, change=-1, hp=runner.hp)
        case state.Overcame(obstacle):
            notice = banner(Look.SLIP, "Overcome", obstacle.name)
            yield told("overcome", text=f"Overcome: {sentence(obstacle.name)}", tone="good", banner=notice)
        case state.Carried(fallen, lost) if lost:
            names = listed([one.name for one in fallen])
            yield told("carried", text=f"Carrying {names} costs {count(lost, 'point')}.", tone="bad")
        case state.Moved(at, others):
            if course.kind == "flee":
                others = min(others, at)
            moved = "The quarry runs on." if course.kind == "hunt" else "They move up."
            yield told("others", text=f"{moved} {standing(course, at, others)}", gap=abs(at - others))
        case state.Swept(runner, force, damage, roll):
            text = f"{force.name} sweeps over {runner.name}: {damage} damage."
            notice = banner(Look.WOUND, force.name, f"{damage} damage")
            yield told("hazard", runner, text, tone="bad", rolls=[roll], name=force.name, damage=damage, banner=notice)
        case state.Adjusted(chase, reason):
            yield told("adjust", text=reason or _adjusted(course, chase))
        case state.Ended(ending):
            tone: Tone = "good" if ending in state.WINS else "dire"
            yield told("ended", text=ENDINGS[course.kind, ending].line.format(foes=foes), tone=tone)


def standing(course: Course, at: int, others: int) -> str:
    """Where the other side is, from the party's point of view."""
    apart = count(abs(at - others), "obstacle")
    if at == others:
        return "You are neck and neck." if course.kind == "race" else "There is nothing between you."
    return f"You are {apart} ahead." if at > others else f"You are {apart} behind."


def _adjusted(course: Course, chase: state.ObstacleChase) -> str:
    where = f"at obstacle {chase.at + 1}, with {count(chase.points, 'point')}"
    ruling = f"The referee rules that you are {where}." if chase.at < course.count else "The referee lets you through."
    return ruling if chase.others is None else f"{ruling} {standing(course, chase.at, chase.others)}"


def _faltered(event: state.Faltered) -> EventData:
    runner, tried = event.runner, event.tried
    how = "A critical failure, unless they roll again." if tried.points else "A failure, unless they roll again."
    text = _joined(_opening(runner, tried), _roll_words(tried), how, _used(tried))
    notice = banner(Look.BARGAIN, tried.name, "It fails. Will they roll again, or keep the roll?")
    tale = _joined(_opening(runner, tried), "It goes wrong.", _used(tried))
    return told("short", runner, text, rolls=_dice(tried), banner=notice, tale=tale)


def _tried(event: state.Tried) -> Iterator[EventData]:
    runner, tried, fresh = event.runner, event.tried, event.action != "accept"
    opening = {"accept": f"{runner.name} keeps the roll.", "reroll": f"{runner.name} rolls again."}.get(event.action)
    used = "" if opening else _used(tried)
    opening = opening or _opening(runner, tried)
    verdict = _VERDICTS[Degree(tried.points)] if tried.roll else f"It works: +{count(tried.points, 'point')}."
    if event.had + tried.points < 0:
        verdict = "A critical failure, with no point to lose."
    hurt = f"{runner.name} takes {event.damage} damage." if event.damage else ""
    facts: dict[str, Any] = {"damage": event.damage, "tale": _joined(opening, verdict, hurt, used)}
    yield told(
        "reroll" if event.action == "reroll" else "stunt" if tried.stunt else "run",
        runner,
        _joined(opening, _roll_words(tried) if fresh else "", verdict, hurt, used),
        tone="bad" if tried.failed else "good",
        rolls=[*(_dice(tried) if fresh else ()), event.damage_roll],
        banner=_banner(event, _joined(verdict, f"{event.damage} damage." if event.damage else "")),
        **facts,
    )
    yield told("pace", runner, change=tried.points, hp=runner.hp)


def _banner(event: state.Tried, detail: str) -> Banner:
    tried = event.tried
    if tried.stunt or (tried.roll and tried.points == Degree.CRITICAL_SUCCESS):
        return banner(Look.FUMBLE if tried.failed else Look.STUNT, tried.name, detail)
    return banner(Look.WOUND if event.damage else Look.HAZARD if tried.failed else Look.RUN, tried.name, detail)


def _opening(runner: state.Member, tried: Try) -> str:
    return f"{runner.name}: “{sentence(tried.name)}”"


def _roll_words(tried: Try) -> str:
    if not tried.roll:
        return ""
    natural = {1: "A natural 1 is one step worse.", D20: "A natural 20 is one step better."}
    counted = tried.roll.degree() != tried.roll.degree(naturals=False)
    return _joined(f"{result(tried.roll)}.", natural[tried.roll.kept.faces[0]] if counted else "")


def _used(tried: Try) -> str:
    return f"Used up: {tried.used}." if tried.used else ""


def _dice(tried: Try) -> list[Roll | None]:
    return tried.roll.dice if tried.roll else []


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
