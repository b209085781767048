"""The summing-up of a hunt."""

from collections.abc import Mapping

from pursuit.kit import Look, SummingUp
from pursuit.kit.places import Place
from pursuit.kit.words import count
from pursuit.rulesets.hunt.state import HuntChase
from pursuit.rulesets.route.endings import CALLED_OFF, FIGHT, summed_up

_ON_ITS_HEELS = 2
_ALL = (
    "You have them",
    "Nobody has the breath to say anything clever. The running is over, and the questions can begin.",
)
_SOME = "Some got away", "You have not come back empty-handed. But the rest are out there, and they know your faces."
_NONE = "Got away", "You stand with your hands on your knees, and listen to nothing. There will be another day."


def sum_up_hunt(chase: HuntChase, places: Mapping[str, Place]) -> SummingUp:
    fates = {one.status for one in chase.pursuers}
    won = "caught" in fates
    title, scene = _NONE if not won else _SOME if "escaped" in fates else _ALL
    title, scene = CALLED_OFF if not chase.over else FIGHT if "engaged" in fates else (title, scene)
    return summed_up(chase, Look.DAWN if won else Look.DOOM, title, scene, _closest_call(chase, places, won=won))


def _closest_call(chase: HuntChase, places: Mapping[str, Place], *, won: bool) -> str:
    """The moment at which it came nearest to ending the other way: the latest, on a tie."""
    brushes = [brush for brush in reversed(chase.brushes) if chase.find(brush.who)]
    if not (brush := (max if won else min)(brushes, key=lambda brush: brush.gap, default=None)):
        return ""
    name, place, behind = chase.runner(brush.who).name, places[brush.place].name, count(brush.gap, "pace")
    if won and brush.gap <= _ON_ITS_HEELS:
        return "There was no close call: someone was always on the quarry's heels."
    if won:
        return f"The closest call: at {place}, even {name} was {behind} behind."
    if brush.gap:
        return f"The closest call: {name} came within {behind} at {place}."
    return f"The closest call: {name} had a hand on the quarry at {place}."
