"""Words for the events that rulesets share."""

from collections.abc import Iterable

from pursuit.protocol import Json
from pursuit.rules.chase import Event, Fell, GotAway, Outwitted, Runner
from pursuit.rules.grabs import Grabbed, Struggled
from pursuit.rules.rest import Recovered
from pursuit.rules.rulings import Changed, Joined, Removed
from pursuit.views.grabs import tell_grab, tell_struggle
from pursuit.views.words import count, told

_SHOWN_CHANGES = (
    "status",
    "gap",
    "failures",
    "speed",
    "constitution",
    "stamina",
    "hp",
    "save",
    "grapple",
    "slots",
    "bonus",
)


def tell(event: Event, pursuer: str) -> Json | None:
    match event:
        case GotAway(runner):
            return told("escaped", runner, f"{runner.name} has escaped!", tone="good")
        case Fell(runner):
            return told("down", runner, f"{runner.name} collapses, and does not get up.", tone="dire")
        case Outwitted():
            return told("clever", text="A clever way out!", tone="good")
        case Grabbed():
            return tell_grab(event, pursuer)
        case Struggled():
            return tell_struggle(event, pursuer)
        case Recovered():
            return recovered(event)
        case Joined(one):
            return told("join", one, f"{one.name} joins the {'runners' if isinstance(one, Runner) else 'hunt'}.")
        case Removed(one):
            return told("remove", one, f"{one.name} leaves the chase.")
        case Changed():
            return _changed(event)
    return None


def recovered(event: Recovered) -> Json:
    runner = event.runner
    result = f"gets back {event.change} stamina" if event.change else "is too frail to recover without sleep"
    text = f"{runner.name} {result}: {runner.stamina} of {runner.constitution}."
    return told("stamina", runner, text, stamina=runner.stamina, change=event.change)


def _changed(event: Changed) -> Json:
    before, after = vars(event.before), vars(event.after)
    changes = [
        f"{name} {after[name]}".removeprefix("status ")
        for name in _SHOWN_CHANGES
        if before.get(name) != after.get(name)
    ]
    if before["items"] != after["items"]:
        changes.append(count(len(after["items"]), "item"))
    text = f"A change for {after['name']}: {', '.join(changes)}." if changes else None
    # A pursuer's numbers are the referee's own business.
    return told("set", event.after, text, secret=not isinstance(event.after, Runner))


def faces_in(events: Iterable[Json]) -> dict[str, list[int]]:
    """Every face that these told events show, by the die's name."""
    faces: dict[str, list[int]] = {}
    for roll in (roll for event in events for roll in event.get("rolls", ())):
        faces.setdefault(roll["name"], []).extend(roll["faces"])
    return faces
