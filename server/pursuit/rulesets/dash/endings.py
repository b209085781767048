"""How a chase by `dash` ended."""

from pursuit.kit import Look, SummingUp, banner, tr, tr_later
from pursuit.kit.words import distance, listed, packs
from pursuit.rulesets.dash.state import DashChase

_FATES = tr_later({"escaped": "Got away: {names}.", "caught": "Caught: {names}."})
_CALLED_OFF = tr_later(("Called off", "The chase breaks off here, with nothing settled."))
_FLIGHTS = tr_later(
    {
        (True, False): ("Everyone got away", "There are no footsteps behind you now. You can breathe."),
        (True, True): ("Not everyone got away", "Those who got clear stop, and look back. Someone is missing."),
        (False, True): ("Run down", "There is no more running to be done. It will be settled here."),
    }
)
_HUNTS = tr_later(
    {
        (True, False): ("Got away", "Somewhere ahead, the footsteps fade. The trail is cold."),
        (True, True): ("Some got away", "You have not come back empty-handed, but the rest know your faces."),
        (False, True): ("You have them", "Everyone is too short of breath to speak. The questions can wait a moment."),
    }
)


def outcome(chase: DashChase) -> str:
    names = {status: packs([one for one in chase.quarry if one.status == status]) for status in _FATES}
    fates = [tr(_FATES[status], names=who) for status, who in names.items() if who]
    return " ".join([tr("The chase is over."), *fates])


def summing_up(chase: DashChase) -> SummingUp:
    fates = {one.status for one in chase.quarry}
    away, caught = "escaped" in fates, "caught" in fates
    if not (chase.over and (away or caught)):
        (title, scene), look = _CALLED_OFF, Look.STUNT
    else:
        title, scene = (_HUNTS if chase.hunt else _FLIGHTS)[away, caught]
        look = Look.DAWN if (caught if chase.hunt else away) else Look.DOOM
    facts = []
    if feet := max([one.feet for one in chase.chasers], default=0):
        facts.append(tr("The chase covered {distance}.", distance=distance(feet)))
    if tired := [f"{one.name} ({one.exhaustion})" for one in chase.runners if one.exhaustion]:
        facts.append(tr("Exhausted: {names}.", names=listed(tired)))
    return SummingUp([tr(scene), *([" ".join(facts)] if facts else [])], banner(look, tr(title), " ".join(facts)))
