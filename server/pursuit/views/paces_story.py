"""The events of `paces`, told as a scene."""

from collections.abc import Iterator

from pursuit.protocol import Json
from pursuit.rules.chase import Event
from pursuit.rules.hazards import HazardMet
from pursuit.rules.paces import chart
from pursuit.rules.paces.state import Began, CountdownSet, Halted, Hid, KeptStill, Moved, Searched, Shifted, Tired
from pursuit.views.words import announced, arithmetic, count, listed, rolled, told


def distance(gap: int) -> str:
    return f"{count(gap, 'pace')}, about {gap * chart.FEET} feet" if gap else "within its reach"


def tell(event: Event, pursuer: str, *, secret_stealth: bool) -> Iterator[Json]:  # noqa: C901
    match event:
        case Began():
            text = f"{pursuer} is {distance(event.gap)}, behind."
            text += " It has not seen you yet: a free round!" if event.surprised else " Run!"
            yield told("began", text=text, rolls=[event.distance, event.surprise], gap=event.gap)
        case Halted(now=True):
            yield told("halt", text=f"{pursuer} stops in its tracks.", tone="good")
        case Halted():
            yield told("halt", secret=True)
        case CountdownSet():
            yield told("countdown", event.runner, rolls=[event.roll], secret=True)
        case Tired():
            yield _tired(event)
        case HazardMet():
            yield _hazard(event)
        case Moved():
            yield _moved(event)
        case Shifted():
            yield _shifted(event, pursuer)
        case Hid():
            yield from _hid(event, secret_stealth)
        case KeptStill(runner):
            yield told("still", runner, f"{runner.name} keeps very still.")
        case Searched():
            yield from _searched(event, pursuer, secret_stealth)


def _tired(event: Tired) -> Json:
    runner, text = event.runner, None
    if event.save:
        result = "1 damage" if event.hurt else "pushes through it"
        text = f"{runner.name} is gassed. Save {event.save.total}, needing {runner.save}: {result}."
    facts: Json = {"stamina": runner.stamina, "change": event.change, "hp": runner.hp}
    return told("stamina", runner, text, tone="bad" if event.hurt else None, rolls=[event.save], **facts)


def _hazard(event: HazardMet) -> Json:
    hazard, name = event.hazard, event.runner.name
    effects = [
        f"{'gains' if amount > 0 else 'loses'} {words}"
        for amount, words in [
            (event.paces, count(abs(event.paces), "pace")),
            (event.stamina, f"{abs(event.stamina)} stamina"),
        ]
        if amount
    ]
    if event.damage:
        effects.append(f"takes {arithmetic(event.damage_roll) if event.damage_roll else event.damage} damage")
    outcome = "gets clear" if event.dodged else listed(effects) or "runs on"
    dodge = f"Dodge {arithmetic(event.dodge)}, needing {hazard.dc}: " if event.dodge else ""
    text = announced(hazard, f"{dodge}{name} {outcome}.")
    harmed = event.damage or min(event.paces, event.stamina) < 0
    tone = "bad" if harmed else "good" if effects or event.dodged else None
    rolls = [event.pick, event.dodge, event.damage_roll]
    return told("hazard", event.runner, text, tone=tone, rolls=rolls, name=hazard.name, damage=event.damage)


def _moved(event: Moved) -> Json:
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
    tone = "dire" if runner.gap == 0 else "bad" if event.change < 0 else "good" if event.change else None
    return told("pace", runner, text, tone=tone, rolls=[event.roll], gap=runner.gap, change=event.change, hp=runner.hp)


def _shifted(event: Shifted, pursuer: str) -> Json:
    runner = event.runner
    text = {
        "stay": f"{runner.name} stands in the open: {distance(runner.gap)}.",
        "lure": f"{pursuer} follows the lure. {runner.name} gains ground: {distance(runner.gap)}.",
        "found": f"{runner.name} bolts from cover: {distance(runner.gap)}.",
        "reach": None,
    }[event.cause]
    tone = "bad" if event.change < 0 else "good" if event.change else None
    return told("pace", runner, text, tone=tone, gap=runner.gap, change=event.change, hp=runner.hp)


def _hid(event: Hid, secret: bool) -> Iterator[Json]:
    runner, chance = event.runner, chart.stealth_chance(event.runner.gap)
    yield told("hide", runner, f"{runner.name} dives for cover, and hopes.")
    verdict = "well hidden" if runner.unseen else "badly hidden"
    text = f"Stealth {event.stealth.total}, needing {chance} or less: {runner.name} is {verdict}."
    yield told("stealth", runner, text, rolls=[event.stealth], secret=secret)


def _searched(event: Searched, pursuer: str, secret: bool) -> Iterator[Json]:
    runner, chance = event.runner, chart.search_chance(event.runner.gap)
    verdict = "is found" if event.found else "escapes by skill" if runner.unseen else "escapes by luck"
    text = f"Search {event.search.total}, needing {chance} or less: {runner.name} {verdict}."
    yield told("search", runner, text, rolls=[event.search], secret=secret)
    if event.found:
        yield told("found", runner, f"{pursuer} stops, turns, and looks straight at {runner.name}.", tone="dire")
    else:
        yield told("escaped", runner, f"{pursuer} searches, and passes by. {runner.name} has escaped!", tone="good")
