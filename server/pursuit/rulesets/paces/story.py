"""The events of `paces`, told as a scene."""

from collections.abc import Iterator

from pursuit.kit import Event, EventData, Look, Tone, banner, told
from pursuit.kit.words import count, effects, rolled, tone_of
from pursuit.rulesets.paces import chart, state


def distance(gap: int) -> str:
    return f"{count(gap, 'pace')}, about {gap * chart.FEET} feet" if gap else "within its reach"


def narrate(event: Event, pursuer: str) -> Iterator[EventData]:
    match event:
        case state.Began():
            text = f"{pursuer} is {distance(event.gap)}, behind."
            text += " It has not seen you yet: a free round!" if event.surprised else " Run!"
            start = banner(Look.RUN, "Run", f"{pursuer} is {event.gap * chart.FEET} feet behind")
            yield told("began", text=text, rolls=[event.distance, event.surprise], gap=event.gap, banner=start)
        case state.Halted(now=True):
            yield told(
                "halt", text=f"{pursuer} stops in its tracks.", tone="good", banner=banner(Look.SLIP, "It stops")
            )
        case state.Halted():
            yield told("halt", secret=True)
        case state.CountdownSet():
            yield told("countdown", event.runner, rolls=[event.roll], secret=True)
        case state.Moved():
            yield _moved(event)
        case state.Shifted():
            yield _shifted(event, pursuer)
        case state.KeptStill(runner):
            yield told("still", runner, f"{runner.name} keeps very still.", banner=banner(Look.HUSH, "Don't breathe"))
        case state.Overpowered(runner):
            yield told("caught", runner, f"{runner.name} is caught.", tone="dire")


def _moved(event: state.Moved) -> EventData:
    runner, paces = event.runner, event.paces
    result = f"{'gains' if paces > 0 else 'loses'} {count(abs(paces), 'pace')}" if paces else "holds their lead"
    if event.action == "lure":
        result = f"fails to draw it off, and {result}" if event.failed else "draws it off, keeping it close"
    elif event.action == "sprint":
        result = f"sprints, falls for 1 damage and {result}" if event.stumbled else f"sprints and {result}"
    if event.hazard_paces:
        result += ". With the hazard"
    where = "out of sight" if runner.gap == chart.ESCAPE_GAP else distance(runner.gap)
    text = f"{rolled(event.roll)}. {runner.name} {result}: {where}. Stamina {runner.stamina}."
    tone: Tone | None = "dire" if runner.gap == 0 else tone_of(event.change)
    line = told("pace", runner, text, tone=tone, rolls=[event.roll], gap=runner.gap, change=event.change, hp=runner.hp)
    if event.stumbled:
        line["banner"] = banner(Look.WOUND, "Falls", effects(damage=1, paces=paces))
    elif event.action == "lure" and not event.failed:
        line["banner"] = banner(Look.STUNT, "Draws it off", "The others gain ground")
    return line


def _shifted(event: state.Shifted, pursuer: str) -> EventData:
    runner = event.runner
    text = {
        "stay": f"{runner.name} stands in the open: {distance(runner.gap)}.",
        "lure": f"{pursuer} follows the lure. {runner.name} gains ground: {distance(runner.gap)}.",
        "found": f"{runner.name} bolts from cover: {distance(runner.gap)}.",
        "reach": None,
    }[event.cause]
    return told("pace", runner, text, tone=tone_of(event.change), gap=runner.gap, change=event.change, hp=runner.hp)
