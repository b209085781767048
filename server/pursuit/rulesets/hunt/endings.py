"""The summing-up of a hunt."""

from collections.abc import Mapping

from pursuit.kit import SummingUp, tr, tr_later, tr_n
from pursuit.kit.places import Place
from pursuit.rulesets.hunt.state import HuntChase
from pursuit.rulesets.route.endings import summed_up

_ON_ITS_HEELS = 2
_ALL = tr_later(
    ("You have them", "Nobody has the breath to say anything clever. The running is over, and the questions can begin.")
)
_SOME = tr_later(
    ("Some got away", "You have not come back empty-handed. But the rest are out there, and they know your faces.")
)
_NONE = tr_later(
    ("Got away", "You stand with your hands on your knees, and listen to nothing. There will be another day.")
)


def sum_up_hunt(chase: HuntChase, places: Mapping[str, Place]) -> SummingUp:
    fates = {one.status for one in chase.pursuers}
    won = "caught" in fates
    ending = map(tr, _NONE if not won else _SOME if "escaped" in fates else _ALL)
    return summed_up(chase, ending, _closest_call(chase, places, won=won), won=won, fight="engaged" in fates)


def _closest_call(chase: HuntChase, places: Mapping[str, Place], *, won: bool) -> str:
    """The moment at which it came nearest to ending the other way: the latest, on a tie."""
    brushes = [brush for brush in reversed(chase.brushes) if chase.find(brush.who)]
    if not (brush := (max if won else min)(brushes, key=lambda brush: brush.gap, default=None)):
        return ""
    if won and brush.gap <= _ON_ITS_HEELS:
        return tr("There was no close call: someone was always on the quarry's heels.")
    name, place = chase.runner(brush.who).name, places[brush.place].name
    behind = tr_n("{n} pace", "{n} paces", brush.gap)
    if won:
        return tr("The closest call: at {place}, even {name} was {paces} behind.", place=place, name=name, paces=behind)
    if brush.gap:
        return tr("The closest call: {name} came within {paces} at {place}.", name=name, paces=behind, place=place)
    return tr("The closest call: {name} had a hand on the quarry at {place}.", name=name, place=place)
