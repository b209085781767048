"""How each kind of chase ends, in words, and its summing-up."""

from typing import NamedTuple

from pursuit.kit import Look, SummingUp, banner, tr, tr_later, tr_n
from pursuit.kit.words import listed
from pursuit.rulesets.obstacles.course import Course
from pursuit.rulesets.obstacles.state import Ending, ObstacleChase

_MAX_NAMED = 2


class Words(NamedTuple):
    title: str
    line: str
    """Told as it happens."""
    scene: str


_BREATH = tr_later(
    "For a while there is no sound but your own breathing. You look back once more, and it is true: you are out."
)
_COLD = tr_later("You stand with your hands on your knees, and listen to nothing. There will be another day.")
_CAUGHT = tr_later("Nobody has the breath to say anything clever. The running is over, and the questions can begin.")
_OF_ANY_KIND = tr_later(
    {
        "unopposed": ("Unopposed", "Nobody is left on the other side.", "You slow to a walk. The road is your own."),
        "fallen": ("Nobody is left", "Nobody is left to go on.", "Legs fail, and the ground comes up to meet you."),
        None: ("Called off", "", "The chase breaks off here. What comes next is for the table to say."),
    }
)
_BY_KIND = tr_later(
    {
        ("flee", "through"): ("You got away", "That was the last obstacle. You are out!", _BREATH),
        ("flee", "clear"): ("You got away", "You are too far ahead to catch. Left behind: {foes}.", _BREATH),
        ("flee", "overtaken"): (
            "Caught",
            "The way is still blocked, and here they are: {foes}.",
            "Whatever happens now is on their terms.",
        ),
        ("hunt", "captured"): ("You have them", "You close the last few yards. Caught: {foes}!", _CAUGHT),
        ("hunt", "beaten"): ("They got away", "Out of the last door, and gone: {foes}.", _COLD),
        ("hunt", "outrun"): ("They got away", "The trail goes cold. Too far ahead to catch: {foes}.", _COLD),
        ("race", "through"): (
            "You won the race",
            "You are there first!",
            "There is just time to get your breath, and to look unhurried.",
        ),
        ("race", "beaten"): (
            "You lost the race",
            "There before you: {foes}.",
            "You arrive to find it all decided without you.",
        ),
        ("clock", "through"): (
            "In time",
            "That was the last obstacle. You are in time!",
            "Only now do you dare to think how close it was.",
        ),
        ("clock", "late"): ("Out of time", "The time has run out.", "You stop, since there is no more need to hurry."),
    }
)


def words_of(course: Course, ending: Ending | None, foes: str = "") -> Words:
    """With no `ending`, the referee has called the chase off. `foes` names the other side, for the `line`."""
    english = _BY_KIND[course.kind, ending] if ending and ending not in _OF_ANY_KIND else _OF_ANY_KIND[ending]
    return Words(*(tr(each, foes=foes) for each in english))


def sum_up(course: Course, chase: ObstacleChase) -> SummingUp:
    words, rounds = words_of(course, chase.ending), tr_n("{n} round", "{n} rounds", chase.round)
    facts = [
        tr_n(
            "You got through {passed} of {n} obstacle in {rounds}.",
            "You got through {passed} of {n} obstacles in {rounds}.",
            course.count,
            passed=chase.at,
            rounds=rounds,
        )
    ]
    most = max([runner.earned for runner in chase.runners], default=0)
    best = [runner.name for runner in chase.runners if runner.earned == most]
    if most > 0 and len(best) <= _MAX_NAMED and len(best) < len(chase.runners):
        values = {"names": listed(best), "points": tr_n("{n} point", "{n} points", most)}
        facts.append(
            tr_n("{names} did the most, with {points}.", "{names} did the most, with {points}.", len(best), **values)
        )
    if wounds := sum(runner.wounds for runner in chase.runners):
        facts.append(tr_n("It cost {n} hit point.", "It cost {n} hit points.", wounds))
    look = Look.DAWN if chase.won else Look.DOOM if chase.over else Look.STUNT
    scene = (chase.won and course.ending.strip()) or words.scene
    return SummingUp([scene, " ".join(facts)], banner(look, words.title, " ".join(facts)))
