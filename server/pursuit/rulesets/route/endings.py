"""The summing-up of a route: how it ended, the closest call, and what it cost."""

from collections.abc import Mapping

from pursuit.kit import Look, SummingUp, banner
from pursuit.kit.gear import item_names
from pursuit.kit.places import Place
from pursuit.kit.words import count, listed
from pursuit.rulesets.route.state import HELD, RouteChase

CALLED_OFF = "Called off", "The chase breaks off here, with nothing settled. What comes next is for the table to say."
FIGHT = "It comes to blows", "The running is over. Feet are planted, weapons come out, and it will be settled here."
_MAX_NAMED = 2
_COMFORTABLE = 4
_EVERYONE = "For a while there is no sound but your own breathing. Then someone counts heads, and nobody is missing."
_ALONE = "For a while there is no sound but your own breathing. You look back once more, and it is true: you are out."
_SOME = "You stop at last, and count heads. You count again, and it comes out the same: not everyone is here."
_TAKEN = "The running stops. Whatever happens now will happen on their terms."
_BURIED = "It rolls on over the place where you were. After it comes a great quiet."
_FALLEN = "Legs fail, and the ground comes up. Nobody is left standing to see what comes next."


def sum_up_flight(chase: RouteChase, places: Mapping[str, Place]) -> SummingUp:
    title, scene = _ending(chase)
    out = {runner.id for runner in chase.runners if runner.status == "escaped"}
    return summed_up(chase, Look.DAWN if out else Look.DOOM, title, scene, _closest_call(chase, out, places))


def summed_up(chase: RouteChase, look: Look, title: str, scene: str, closest_call: str) -> SummingUp:
    """Add what it cost. A chase that was called off, or that ended in a fight, is neither won nor lost."""
    facts = [line for line in (closest_call, _cost(chase)) if line]
    look = Look.STUNT if (title, scene) in (CALLED_OFF, FIGHT) else look
    return SummingUp([scene, *facts], banner(look, title, " ".join(facts)))


def _ending(chase: RouteChase) -> tuple[str, str]:
    """A title, and a few sentences."""
    fates = [runner.status for runner in chase.runners]
    out = [runner.name for runner in chase.runners if runner.status == "escaped"]
    if not chase.over:
        return CALLED_OFF
    if "engaged" in fates:
        return FIGHT
    if not out:
        force = any(foe.sweeps for foe in chase.pursuers)
        return "Nobody got out", _BURIED if force else _TAKEN if "caught" in fates else _FALLEN
    if len(out) == len(fates) > 1:
        return "Everyone got out", _EVERYONE
    title = f"{listed(out)} got out" if len(out) <= _MAX_NAMED else f"{len(out)} of {len(fates)} got out"
    return title, _SOME if len(fates) > 1 else _ALONE


def _closest_call(chase: RouteChase, out: set[str], places: Mapping[str, Place]) -> str:
    """The nearest that the pursuit came to someone who got out: the latest, on a tie."""
    brushes = [brush for brush in reversed(chase.brushes) if brush.who in out]
    if not (brush := min(brushes, key=lambda brush: brush.gap, default=None)):
        return ""
    name, place = chase.runner(brush.who).name, places[brush.place].name
    if brush.gap == HELD:
        return f"The closest call: they had hold of {name} at {place}."
    if brush.gap == 0:
        return f"The closest call: {name} was within reach at {place}."
    if brush.gap >= _COMFORTABLE:
        return f"The closest call was not very close: {name} was {brush.gap} paces ahead at {place}."
    return f"The closest call: {name} was {count(brush.gap, 'pace')} ahead at {place}."


def _cost(chase: RouteChase) -> str:
    began = [(runner, *runner.began) for runner in chase.runners if runner.began]
    hp = sum(max(0, hp - runner.hp) for runner, hp, _ in began)
    stamina = sum(max(0, stamina - runner.stamina) for runner, _, stamina in began)
    costs = [hp and count(hp, "hit point"), stamina and f"{stamina} stamina"]
    lines = [f"It cost {listed([each for each in costs if each])}."] if hp or stamina else []
    if chase.left_behind:
        lines.append(f"Left on the way: {item_names([left.item for left in chase.left_behind], most=3)}.")
    return " ".join(lines)
