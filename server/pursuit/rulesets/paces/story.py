"""The events of `paces`, told as a scene."""

from collections.abc import Iterator

from pursuit.kit import Event, EventData, Look, Tone, banner, told
from pursuit.kit.words import count, effects, rolled, tone_of
from pursuit.rulesets.paces import chart, state


def distance(gap: int) -> str:
    return f"{count(gap, 'pace')}, about {gap * chart.FEET} feet" if gap else "within its reach"


def narrate(event: Event, pursuer: str, *, secret_stealth: bool) -> Iterator[EventData]:  # noqa: C901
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
        case state.Hid():
            yield from _hid(event, secret_stealth)
        case state.KeptStill(runner):
            yield told("still", runner, f"{runner.name} keeps very still.", banner=banner(Look.HUSH, "Don't breathe"))
        case state.Searched():
            yield from _searched(event, pursuer, secret_stealth)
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


def _hid(event: state.Hid, secret: bool) -> Iterator[EventData]:
    runner, chance = event.runner, chart.stealth_chance(event.runner.gap)
    yield told("hide", runner, f"{runner.name} dives for cover, and hopes.")
    verdict = "well hidden" if runner.unseen else "badly hidden"
    text = f"Stealth {event.stealth.total}, needing {chance} or less: {runner.name} is {verdict}."
    yield told("stealth", runner, text, rolls=[event.stealth], secret=secret)


def _searched(event: state.Searched, pursuer: str, secret: bool) -> Iterator[EventData]:
    runner, chance = event.runner, chart.search_chance(event.runner.gap)
    verdict = "is found" if event.found else "escapes by skill" if runner.unseen else "escapes by luck"
    text = f"Search {event.search.total}, needing {chance} or less: {runner.name} {verdict}."
    yield told("search", runner, text, rolls=[event.search], secret=secret)
    if event.found:
        yield told("found", runner, f"{pursuer} stops, turns, and looks straight at {runner.name}.", tone="dire")
    else:
        yield told("escaped", runner, f"{pursuer} searches, and passes by. {runner.name} has escaped!", tone="good")
