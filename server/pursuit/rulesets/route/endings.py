"""The summing-up of a route: how it ended, the closest call, and what it cost."""

from collections.abc import Iterable, Mapping

from pursuit.kit import Look, SummingUp, banner, tr, tr_later, tr_n
from pursuit.kit.gear import item_names
from pursuit.kit.places import Place
from pursuit.kit.words import listed
from pursuit.rulesets.route.state import HELD, RouteChase

_MAX_NAMED = 2
_COMFORTABLE = 4
_CALLED_OFF = tr_later(
    ("Called off", "The chase breaks off here, with nothing settled. What comes next is for the table to say.")
)
_FIGHT = tr_later(
    ("It comes to blows", "The running is over. Feet are planted, weapons come out, and it will be settled here.")
)
_EVERYONE = tr_later(
    "For a while there is no sound but your own breathing. Then someone counts heads, and nobody is missing."
)
_ALONE = tr_later(
    "For a while there is no sound but your own breathing. You look back once more, and it is true: you are out."
)
_SOME = tr_later("You stop at last, and count heads. You count again, and it comes out the same: not everyone is here.")
_TAKEN = tr_later("The running stops. Whatever happens now will happen on their terms.")
_BURIED = tr_later("It rolls on over the place where you were. After it comes a great quiet.")
_FALLEN = tr_later("Legs fail, and the ground comes up. Nobody is left standing to see what comes next.")


def sum_up_flight(chase: RouteChase, places: Mapping[str, Place]) -> SummingUp:
    out = {runner.id for runner in chase.runners if runner.status == "escaped"}
    fight = any(runner.status == "engaged" for runner in chase.runners)
    return summed_up(chase, _ending(chase), _closest_call(chase, out, places), won=bool(out), fight=fight)


def summed_up(chase: RouteChase, ending: Iterable[str], closest_call: str, *, won: bool, fight: bool) -> SummingUp:
    """Add what it cost to a title and a scene. A chase that was called off, or came to a `fight`, has its own."""
    look = Look.DAWN if won else Look.DOOM
    if fight or not chase.over:
        look, ending = Look.STUNT, map(tr, _FIGHT if chase.over else _CALLED_OFF)
    title, scene = ending
    facts = [line for line in (closest_call, _cost(chase)) if line]
    return SummingUp([scene, *facts], banner(look, title, " ".join(facts)))


def _ending(chase: RouteChase) -> tuple[str, str]:
    """A title, and a few sentences."""
    fates = [runner.status for runner in chase.runners]
    out = [runner.name for runner in chase.runners if runner.status == "escaped"]
    if not out:
        force = any(foe.sweeps for foe in chase.pursuers)
        return tr("Nobody got out"), tr(_BURIED if force else _TAKEN if "caught" in fates else _FALLEN)
    if len(out) == len(fates) > 1:
        return tr("Everyone got out"), tr(_EVERYONE)
    if len(out) <= _MAX_NAMED:
        title = tr_n("{names} got out", "{names} got out", len(out), names=listed(out))
    else:
        title = tr_n("{n} of {total} got out", "{n} of {total} got out", len(out), total=len(fates))
    return title, tr(_SOME if len(fates) > 1 else _ALONE)


def _closest_call(chase: RouteChase, out: set[str], places: Mapping[str, Place]) -> str:
    """The nearest that the pursuit came to someone who got out: the latest, on a tie."""
    brushes = [brush for brush in reversed(chase.brushes) if brush.who in out]
    if not (brush := min(brushes, key=lambda brush: brush.gap, default=None)):
        return ""
    name, place = chase.runner(brush.who).name, places[brush.place].name
    if brush.gap == HELD:
        words = tr_later("The closest call: they had hold of {name} at {place}.")
    elif brush.gap == 0:
        words = tr_later("The closest call: {name} was within reach at {place}.")
    elif brush.gap >= _COMFORTABLE:
        words = tr_later("The closest call was not very close: {name} was {paces} ahead at {place}.")
    else:
        words = tr_later("The closest call: {name} was {paces} ahead at {place}.")
    return tr(words, name=name, place=place, paces=tr_n("{n} pace", "{n} paces", brush.gap))


def _cost(chase: RouteChase) -> str:
    began = [(runner, *runner.began) for runner in chase.runners if runner.began]
    hp = sum(max(0, hp - runner.hp) for runner, hp, _ in began)
    stamina = sum(max(0, stamina - runner.stamina) for runner, _, stamina in began)
    costs = [hp and tr_n("{n} hit point", "{n} hit points", hp), stamina and tr("{stamina} stamina", stamina=stamina)]
    lines = [tr("It cost {costs}.", costs=listed([each for each in costs if each]))] if hp or stamina else []
    if chase.left_behind:
        lines.append(
            tr("Left on the way: {items}.", items=item_names([left.item for left in chase.left_behind], most=3))
        )
    return " ".join(lines)
