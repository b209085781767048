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
from pursuit.kit.words import arithmetic, effects, listed, told
from pursuit.language import tr, tr_later, tr_n

_HIDING = tr_later(
    {
        "well": "Stealth {roll}, needing {needed} or less: {name} is well hidden.",
        "badly": "Stealth {roll}, needing {needed} or less: {name} is badly hidden.",
        "found": "Search {roll}, needing {needed} or less: {name} is found.",
        "skill": "Search {roll}, needing {needed} or less: {name} escapes by skill.",
        "luck": "Search {roll}, needing {needed} or less: {name} escapes by luck.",
    }
)


def narrate(event: Event, pursuer: str) -> EventData | None:  # noqa: C901
    """Return None for an event that is a ruleset's own, or is told in several lines."""
    match event:
        case GotAway(runner):
            return told("escaped", runner, tr("{name} has escaped!", name=runner.name), tone="good")
        case Fell(runner):
            return told("down", runner, tr("{name} collapses, and does not get up.", name=runner.name), tone="dire")
        case Outwitted(reason):
            return told("clever", text=reason or tr("A clever way out!"), tone="good")
        case Drew(roll):
            return told("draw", rolls=[roll], secret=True)
        case Dropped(runner, items):
            text, notice = (
                tr("{name} lets go of {items}.", name=runner.name, items=item_names(items)),
                banner(Look.BARGAIN, tr("Drops"), item_names(items)),
            )
            return told("drop", runner, text, items=[item.id for item in items], banner=notice)
        case Dragged(runner, friend, released=True):
            notice = banner(Look.HAZARD, tr("Lets {friend} fall", friend=friend.name))
            return told(
                "release",
                runner,
                tr("{name} lets {friend} fall.", name=runner.name, friend=friend.name),
                tone="bad",
                banner=notice,
            )
        case Dragged(runner, friend):
            notice = banner(Look.SLIP, tr("Carries {friend}", friend=friend.name))
            return told(
                "drag", runner, tr("{name} hauls {friend} along.", name=runner.name, friend=friend.name), banner=notice
            )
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
    runner, name = event.runner, event.runner.name
    if isinstance(event, Hid):
        yield told("hide", runner, tr("{name} dives for cover, and hopes.", name=name))
        verdict = _HIDING["well" if event.stealth.total <= event.chance else "badly"]
        text = tr(verdict, roll=event.stealth.total, needed=event.chance, name=name)
        yield told("stealth", runner, text, rolls=[event.stealth], secret=event.secret)
        return
    verdict = _HIDING["found" if event.found else "skill" if event.unseen else "luck"]
    text = tr(verdict, roll=event.search.total, needed=event.chance, name=name)
    yield told("search", runner, text, rolls=[event.search], secret=event.secret)
    if event.found:
        text = tr("{pursuer} stops, turns, and looks straight at {name}.", pursuer=pursuer, name=name)
        yield told("found", runner, text, tone="dire")
    else:
        passing = tr(
            "{pursuer} searches, and passes by." if event.chance else "Nothing comes looking.", pursuer=pursuer
        )
        yield told("escaped", runner, " ".join([passing, tr("{name} has escaped!", name=name)]), tone="good")


def recovered(event: Recovered) -> EventData:
    runner = event.runner
    words = tr_later(
        "{name} gets back {change} stamina: {stamina} of {most}."
        if event.change
        else "{name} is too frail to recover without sleep: {stamina} of {most}."
    )
    text = tr(words, name=runner.name, change=event.change, stamina=runner.stamina, most=runner.constitution)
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
        words = tr_later(
            "{name} is gassed. Save {roll}, needing {needed}: 1 damage."
            if event.hurt
            else "{name} is gassed. Save {roll}, needing {needed}: no harm done."
        )
        text = tr(words, name=runner.name, roll=event.save.total, needed=runner.save)
    facts: Json = {"stamina": runner.stamina, "change": event.change, "hp": runner.hp}
    if event.hurt:
        facts["banner"] = banner(Look.WOUND, tr("Gassed"), effects(damage=1))
        facts["tale"] = tr("{name} has no breath left, and takes 1 damage.", name=runner.name)
    elif event.save:
        facts["tale"] = tr("{name} has no breath left, but keeps going.", name=runner.name)
    return told("stamina", runner, text, tone="bad" if event.hurt else None, rolls=[event.save], **facts)


def _hazard(event: HazardMet) -> EventData:
    hazard, name, changes = event.hazard, event.runner.name, _hazard_changes(event)
    if changes and not event.dodged:
        outcome = tr("{name} {gains_and_losses}.", name=name, gains_and_losses=listed(changes))
    else:
        outcome = tr("{name} gets clear." if event.dodged else "{name} runs on.", name=name)
    if event.dodge:
        dodge = arithmetic(event.dodge)
        outcome = tr("Dodge {roll}, needing {needed}: {outcome}", roll=dodge, needed=hazard.dc, outcome=outcome)
    text = announced(hazard, outcome)
    harmed = event.damage or min(event.paces, event.stamina) < 0
    tone: Tone | None = "bad" if harmed else "good" if changes or event.dodged else None
    rolls = [event.pick, event.dodge, event.damage_roll]
    look = Look.WOUND if event.damage else Look.SLIP if tone == "good" else Look.HAZARD
    result = effects(damage=event.damage, paces=event.paces, stamina=event.stamina)
    shown = banner(look, hazard.name, tr("Gets clear") if event.dodged else result or tr("No harm done"), hazard.text)
    return told(
        "hazard", event.runner, text, tone=tone, rolls=rolls, name=hazard.name, damage=event.damage, banner=shown
    )


def _hazard_changes(event: HazardMet) -> list[str]:
    """What a runner gains and loses, each to follow their name."""
    paces, stamina = event.paces, event.stamina
    damage = arithmetic(event.damage_roll) if event.damage_roll else event.damage
    changes = [
        paces > 0 and tr_n("gains {n} pace", "gains {n} paces", paces),
        paces < 0 and tr_n("loses {n} pace", "loses {n} paces", -paces),
        stamina and tr("gains {n} stamina" if stamina > 0 else "loses {n} stamina", n=abs(stamina)),
        event.damage and tr("takes {damage} damage", damage=damage),
    ]
    return [each for each in changes if each]


def _grabbed(event: Grabbed, pursuer: str) -> EventData:
    name, held = event.runner.name, event.grapple.lost
    sentences = [
        tr("{pursuer} lunges at {name}.", pursuer=pursuer, name=name),
        tr("Grapple {contest}.", contest=_against(event.grapple)),
        tr("{name} is held!" if held else "{name} twists away, a step ahead.", name=name),
    ]
    return told("grab", event.runner, " ".join(sentences), tone="dire" if held else "good", rolls=_rolls(event.grapple))


def _struggled(event: Struggled, pursuer: str) -> EventData:
    name, caught, first = event.runner.name, event.runner.status == "caught", _against(event.initiative)
    if event.grapple:
        contests = tr("Initiative {contest}, grapple {grapple}.", contest=first, grapple=_against(event.grapple))
    else:
        contests = tr("Initiative {contest}: {pursuer} is quicker.", contest=first, pursuer=pursuer)
    outcome = tr("{name} is caught." if caught else "{name} tears free!", name=name)
    text = " ".join([tr("{name} struggles.", name=name), contests, outcome])
    rolls = _rolls(event.initiative) + _rolls(event.grapple)
    return told("caught" if caught else "freed", event.runner, text, tone="dire" if caught else "good", rolls=rolls)


def _against(contest: Contest) -> str:
    return tr("{own} against its {other}", own=arithmetic(contest.runner), other=arithmetic(contest.pursuer))


def _rolls(contest: Contest | None) -> list[Roll]:
    return [contest.runner, contest.pursuer] if contest else []
