"""Words for the events that rulesets share."""

from collections.abc import Iterable

from pursuit.engine.chase import Event, Fell, GotAway, Outwitted
from pursuit.engine.grabs import Grabbed, Struggled
from pursuit.engine.rest import Recovered
from pursuit.kit.grabs import narrate_grab, narrate_struggle
from pursuit.kit.shapes import EventData
from pursuit.kit.words import told


def narrate(event: Event, pursuer: str) -> EventData | None:
    match event:
        case GotAway(runner):
            return told("escaped", runner, f"{runner.name} has escaped!", tone="good")
        case Fell(runner):
            return told("down", runner, f"{runner.name} collapses, and does not get up.", tone="dire")
        case Outwitted(reason):
            return told("clever", text=reason or "A clever way out!", tone="good")
        case Grabbed():
            return narrate_grab(event, pursuer)
        case Struggled():
            return narrate_struggle(event, pursuer)
        case Recovered():
            return recovered(event)
    return None


def recovered(event: Recovered) -> EventData:
    runner = event.runner
    result = f"gets back {event.change} stamina" if event.change else "is too frail to recover without sleep"
    text = f"{runner.name} {result}: {runner.stamina} of {runner.constitution}."
    return told("stamina", runner, text, stamina=runner.stamina, change=event.change)


def faces_in(events: Iterable[EventData]) -> dict[str, list[int]]:
    """Every face that these told events show, by the die's name."""
    faces: dict[str, list[int]] = {}
    for roll in (roll for event in events for roll in event.get("rolls", ())):
        faces.setdefault(roll["name"], []).extend(roll["faces"])
    return faces
