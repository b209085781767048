"""The events of `paces`, told as a scene."""

from collections.abc import Iterator

from pursuit.kit import Event, EventData, Look, Tone, banner, told, tr, tr_as, tr_later, tr_n
from pursuit.kit.words import distance, effects, rolled, tone_of
from pursuit.rulesets.paces import chart, state

_SHIFTS = tr_later(
    {
        "stay": "{name} stands in the open: {where}.",
        "lure": "{pursuer} follows the lure. {name} gains ground: {where}.",
        "found": "{name} bolts from cover: {where}.",
        "reach": None,
    }
)


def narrate(event: Event, pursuer: str) -> Iterator[EventData]:
    match event:
        case state.Began():
            yield _began(event, pursuer)
        case state.Halted(now=True):
            text = tr("{pursuer} stops in its tracks.", pursuer=pursuer)
            yield told("halt", text=text, tone="good", banner=banner(Look.SLIP, tr("It stops")))
        case state.Halted():
            yield told("halt", secret=True)
        case state.CountdownSet():
            yield told("countdown", event.runner, rolls=[event.roll], secret=True)
        case state.Moved():
            yield _moved(event)
        case state.Shifted():
            yield _shifted(event, pursuer)
        case state.KeptStill(runner):
            text = tr("{name} keeps very still.", name=runner.name)
            yield told("still", runner, text, banner=banner(Look.HUSH, tr("Don't breathe")))
        case state.Overpowered(runner):
            yield told("caught", runner, tr("{name} is caught.", name=runner.name), tone="dire")


def _began(event: state.Began, pursuer: str) -> EventData:
    feet = distance(event.gap * chart.FEET)
    where = tr_n(
        "{pursuer} is {n} pace, about {distance}, behind.",
        "{pursuer} is {n} paces, about {distance}, behind.",
        event.gap,
        pursuer=pursuer,
        distance=feet,
    )
    cry = tr("It has not seen you yet: a free round!" if event.surprised else "Run!")
    start = banner(
        Look.RUN, tr_as("banner", "Run"), tr("{pursuer} is {distance} behind", pursuer=pursuer, distance=feet)
    )
    return told("began", text=f"{where} {cry}", rolls=[event.distance, event.surprise], gap=event.gap, banner=start)


def _where(gap: int) -> str:
    if not gap:
        return tr("within its reach")
    return tr_n("{n} pace, about {distance}", "{n} paces, about {distance}", gap, distance=distance(gap * chart.FEET))


def _move(event: state.Moved) -> str:
    """What the run table gave. A fall, and a lure that fails, always lose ground."""
    if event.action == "lure" and event.failed:
        return tr_later("{name} fails to draw it off, and loses {paces}")
    if event.action == "lure":
        return tr_later("{name} draws it off, keeping it close")
    if event.stumbled:
        return tr_later("{name} sprints, falls for 1 damage and loses {paces}")
    if event.action == "sprint" and event.paces:
        return tr_later("{name} sprints and gains {paces}" if event.paces > 0 else "{name} sprints and loses {paces}")
    if event.action == "sprint":
        return tr_later("{name} sprints and holds their lead")
    if event.paces:
        return tr_later("{name} gains {paces}" if event.paces > 0 else "{name} loses {paces}")
    return tr_later("{name} holds their lead")


def _moved(event: state.Moved) -> EventData:
    runner, paces = event.runner, event.paces
    text = tr(
        "{roll}. {name_and_move}. With the hazard: {where}. Stamina {stamina}."
        if event.hazard_paces
        else "{roll}. {name_and_move}: {where}. Stamina {stamina}.",
        roll=rolled(event.roll),
        name_and_move=tr(_move(event), name=runner.name, paces=tr_n("{n} pace", "{n} paces", abs(paces))),
        where=tr("out of sight") if runner.gap == chart.ESCAPE_GAP else _where(runner.gap),
        stamina=runner.stamina,
    )
    tone: Tone | None = "dire" if runner.gap == 0 else tone_of(event.change)
    line = told("pace", runner, text, tone=tone, rolls=[event.roll], gap=runner.gap, change=event.change, hp=runner.hp)
    if event.stumbled:
        line["banner"] = banner(Look.WOUND, tr_as("banner", "Falls"), effects(damage=1, paces=paces))
    elif event.action == "lure" and not event.failed:
        line["banner"] = banner(Look.STUNT, tr("Draws it off"), tr("The others gain ground"))
    return line


def _shifted(event: state.Shifted, pursuer: str) -> EventData:
    runner, words = event.runner, _SHIFTS[event.cause]
    text = words and tr(words, name=runner.name, pursuer=pursuer, where=_where(runner.gap))
    return told("pace", runner, text, tone=tone_of(event.change), gap=runner.gap, change=event.change, hp=runner.hp)
