"""How each kind of chase ends, in words, and its summing-up."""

from typing import NamedTuple

from pursuit.kit import Look, SummingUp, banner
from pursuit.kit.words import count, listed
from pursuit.rulesets.obstacles.course import Course
from pursuit.rulesets.obstacles.state import ObstacleChase

_MAX_NAMED = 2


class Words(NamedTuple):
    title: str
    line: str
    """Told as it happens. `{foes}` names the other side."""
    scene: str


_BREATH = "For a while there is no sound but your own breathing. You look back once more, and it is true: you are out."
_COLD = "You stand with your hands on your knees, and listen to nothing. There will be another day."
_CAUGHT = "Nobody has the breath to say anything clever. The running is over, and the questions can begin."
_UNOPPOSED = Words("Unopposed", "Nobody is left on the other side.", "You slow to a walk. The road is your own.")
_FALLEN = Words("Nobody is left", "Nobody is left to go on.", "Legs fail, and the ground comes up to meet you.")
_CALLED_OFF = Words("Called off", "", "The chase breaks off here. What comes next is for the table to say.")
ENDINGS = {
    ("flee", "through"): Words("You got away", "That was the last obstacle. You are out!", _BREATH),
    ("flee", "clear"): Words("You got away", "You are too far ahead to catch. Left behind: {foes}.", _BREATH),
    ("flee", "overtaken"): Words(
        "Caught", "The way is still blocked, and here they are: {foes}.", "Whatever happens now is on their terms."
    ),
    ("hunt", "captured"): Words("You have them", "You close the last few yards. Caught: {foes}!", _CAUGHT),
    ("hunt", "beaten"): Words("They got away", "Out of the last door, and gone: {foes}.", _COLD),
    ("hunt", "outrun"): Words("They got away", "The trail goes cold. Too far ahead to catch: {foes}.", _COLD),
    ("race", "through"): Words(
        "You won the race", "You are there first!", "There is just time to get your breath, and to look unhurried."
    ),
    ("race", "beaten"): Words(
        "You lost the race", "There before you: {foes}.", "You arrive to find it all decided without you."
    ),
    ("clock", "through"): Words(
        "In time", "That was the last obstacle. You are in time!", "Only now do you dare to think how close it was."
    ),
    ("clock", "late"): Words("Out of time", "The time has run out.", "You stop, since there is no more need to hurry."),
}
ENDINGS |= {
    (kind, ending): words
    for kind, _ in ENDINGS
    for ending, words in {"unopposed": _UNOPPOSED, "fallen": _FALLEN}.items()
}


def words_of(course: Course, chase: ObstacleChase) -> Words:
    """Those of a chase that has ended, by itself or by the referee's word."""
    return ENDINGS[course.kind, chase.ending] if chase.ending else _CALLED_OFF


def sum_up(course: Course, chase: ObstacleChase) -> SummingUp:
    words = words_of(course, chase)
    facts = [f"You got through {chase.at} of {count(course.count, 'obstacle')} in {count(chase.round, 'round')}."]
    most = max([runner.earned for runner in chase.runners], default=0)
    best = [runner.name for runner in chase.runners if runner.earned == most]
    if most > 0 and len(best) <= _MAX_NAMED and len(best) < len(chase.runners):
        facts.append(f"{listed(best)} did the most, with {count(most, 'point')}.")
    if wounds := sum(runner.wounds for runner in chase.runners):
        facts.append(f"It cost {count(wounds, 'hit point')}.")
    look = Look.DAWN if chase.won else Look.DOOM if chase.over else Look.STUNT
    scene = (chase.won and course.ending.strip()) or words.scene
    return SummingUp([scene, " ".join(facts)], banner(look, words.title, " ".join(facts)))
