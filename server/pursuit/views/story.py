"""Words for the events that rulesets share."""

from collections.abc import Iterable, Iterator

from pursuit.engine.carrying import Dragged, Dropped
from pursuit.engine.chase import Event, Fell, GotAway, Outwitted
from pursuit.engine.dice import Roll
from pursuit.engine.grabs import Contest, Grabbed, Hid, Searched, Struggled
from pursuit.engine.hazards import HazardMet
from pursuit.engine.stamina import Recovered, Tired
from pursuit.kit.banners import Look, banner
from pursuit.kit.edges import Boosted, tell_boost
from pursuit.kit.gear import item_names
from pursuit.kit.hazards import announced
from pursuit.kit.places.decks import Drew
from pursuit.kit.shapes import EventData, Json, Tone
from pursuit.kit.words import arithmetic, count, effects, listed, told


def narrate(event: Event, pursuer: str) -> EventData | None:  # noqa: C901
    """Return None for an event that is a ruleset's own, or is told in several lines."""
    match event:
        case GotAway(runner):
            return told("escaped", runner, f"{runner.name} has escaped!", tone="good")
        case Fell(runner):
            return told("down", runner, f"{runner.name} collapses, and does not get up.", tone="dire")
        case Outwitted(reason):
            return told("clever", text=reason or "A clever way out!", tone="good")
        case Drew(roll):
            return told("draw", rolls=[roll], secret=True)
        case Dropped(runner, items):
            text, notice = (
                f"{runner.name} lets go of {item_names(items)}.",
                banner(Look.BARGAIN, "Drops", item_names(items)),
            )
            return told("drop", runner, text, items=[item.id for item in items], banner=notice)
        case Dragged(runner, friend, released=True):
            notice = banner(Look.HAZARD, f"Lets {friend.name} fall")
            return told("release", runner, f"{runner.name} lets {friend.name} fall.", tone="bad", banner=notice)
        case Dragged(runner, friend):
            notice = banner(Look.SLIP, f"Carries {friend.name}")
            return told("drag", runner, f"{runner.name} hauls {friend.name} along.", banner=notice)
        case Boosted():
            return tell_boost(event)
        case Grabbed():
            return _grabbed(event, pursuer)
        case Struggled():
            return _struggled(event, pursuer)
        case HazardMet():
            return _hazard(event)
        case Tired():
            return _tired(event)
        case Recovered():
            return recovered(event)
    return None


def hiding(event: Hid | Searched, pursuer: str) -> Iterator[EventData]:
    runner, name, needing = event.runner, event.runner.name, f"needing {event.chance} or less"
    if isinstance(event, Hid):
        yield told("hide", runner, f"{name} dives for cover, and hopes.")
        verdict = "well hidden" if event.stealth.total <= event.chance else "badly hidden"
        text = f"Stealth {event.stealth.total}, {needing}: {name} is {verdict}."
        yield told("stealth", runner, text, rolls=[event.stealth], secret=event.secret)
        return
    verdict = "is found" if event.found else "escapes by skill" if event.unseen else "escapes by luck"
    text = f"Search {event.search.total}, {needing}: {name} {verdict}."
    yield told("search", runner, text, rolls=[event.search], secret=event.secret)
    if event.found:
        yield told("found", runner, f"{pursuer} stops, turns, and looks straight at {name}.", tone="dire")
    else:
        passing = f"{pursuer} searches, and passes by." if event.chance else "Nothing comes looking."
        yield told("escaped", runner, f"{passing} {name} has escaped!", tone="good")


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


def _tired(event: Tired) -> EventData:
    runner, text = event.runner, None
    if event.save:
        result = "1 damage" if event.hurt else "no harm done"
        text = f"{runner.name} is gassed. Save {event.save.total}, needing {runner.save}: {result}."
    facts: Json = {"stamina": runner.stamina, "change": event.change, "hp": runner.hp}
    if event.hurt:
        facts["banner"] = banner(Look.WOUND, "Gassed", effects(damage=1))
        facts["tale"] = f"{runner.name} has no breath left, and takes 1 damage."
    elif event.save:
        facts["tale"] = f"{runner.name} has no breath left, but keeps going."
    return told("stamina", runner, text, tone="bad" if event.hurt else None, rolls=[event.save], **facts)


def _hazard(event: HazardMet) -> EventData:
    hazard, name = event.hazard, event.runner.name
    changes = [
        f"{'gains' if amount > 0 else 'loses'} {words}"
        for amount, words in [
            (event.paces, count(abs(event.paces), "pace")),
            (event.stamina, f"{abs(event.stamina)} stamina"),
        ]
        if amount
    ]
    if event.damage:
        changes.append(f"takes {arithmetic(event.damage_roll) if event.damage_roll else event.damage} damage")
    outcome = "gets clear" if event.dodged else listed(changes) or "runs on"
    dodge = f"Dodge {arithmetic(event.dodge)}, needing {hazard.dc}: " if event.dodge else ""
    text = announced(hazard, f"{dodge}{name} {outcome}.")
    harmed = event.damage or min(event.paces, event.stamina) < 0
    tone: Tone | None = "bad" if harmed else "good" if changes or event.dodged else None
    rolls = [event.pick, event.dodge, event.damage_roll]
    look = Look.WOUND if event.damage else Look.SLIP if tone == "good" else Look.HAZARD
    result = effects(damage=event.damage, paces=event.paces, stamina=event.stamina)
    shown = banner(look, hazard.name, "Gets clear" if event.dodged else result or "No harm done", hazard.text)
    return told(
        "hazard", event.runner, text, tone=tone, rolls=rolls, name=hazard.name, damage=event.damage, banner=shown
    )


def _grabbed(event: Grabbed, pursuer: str) -> EventData:
    name, held = event.runner.name, event.grapple.lost
    result = f"{name} is held!" if held else f"{name} twists away, a step ahead."
    text = f"{pursuer} lunges at {name}. Grapple {_against(event.grapple)}. {result}"
    return told("grab", event.runner, text, tone="dire" if held else "good", rolls=_rolls(event.grapple))


def _struggled(event: Struggled, pursuer: str) -> EventData:
    name, caught = event.runner.name, event.runner.status == "caught"
    text = f"{name} struggles. Initiative {_against(event.initiative)}"
    text += f", grapple {_against(event.grapple)}." if event.grapple else f": {pursuer} is quicker."
    text += f" {name} is caught." if caught else f" {name} tears free!"
    rolls = _rolls(event.initiative) + _rolls(event.grapple)
    return told("caught" if caught else "freed", event.runner, text, tone="dire" if caught else "good", rolls=rolls)


def _against(contest: Contest) -> str:
    return f"{arithmetic(contest.runner)} against its {arithmetic(contest.pursuer)}"


def _rolls(contest: Contest | None) -> list[Roll]:
    return [contest.runner, contest.pursuer] if contest else []
