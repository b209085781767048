"""The events that only a route has, told as a scene."""

from collections.abc import Iterator, Mapping

from pursuit.kit import Event, EventData, Look, Tone, banner, told
from pursuit.kit.gear import item_names
from pursuit.kit.grabs import Contest
from pursuit.kit.places import Finale, Place
from pursuit.kit.words import count, effects, listed, packs, sentence
from pursuit.rulesets.route import events
from pursuit.rulesets.route.way_story import told_arrival, told_ending

_CAUGHT = {
    "held": "Nobody can get {name} free. {name} is caught.",
    "fallen": "The pursuit reaches {name}, who is caught.",
    "cornered": "{name} has nowhere left to run, and is caught.",
}
_GOT_CLEAR = {
    "outran": "The noise behind grows faint, and then there is none. Nothing could keep up with that.",
    "outlasted": "It cannot go on for ever, and it is the pursuit that gives out first. It slows, and falls away.",
    "unfollowed": "A glance back shows only empty ground. Nothing is following any more.",
    "safe": "Safety at last. Nothing can follow you here.",
}


def narrate(event: Event, places: Mapping[str, Place]) -> Iterator[EventData]:
    match event:
        case events.Began(gap, foes):
            yield told("began", text=f"Behind you: {packs(foes)}, at {count(gap, 'pace')}. Run!", gap=gap)
        case events.Tempted():
            yield _tempted(event)
        case events.Split():
            yield _split(event)
        case events.Ambushed():
            yield _ambushed(event)
        case events.Shot():
            yield _shot(event)
        case events.Swept(runner, force, damage, roll):
            text = f"{force.name} crashes over {runner.name}: {damage} damage."
            notice = banner(Look.WOUND, "Overtaken", effects(damage=damage), force.name)
            yield told("hazard", runner, text, tone="dire", rolls=[roll], name=force.name, damage=damage, banner=notice)
        case events.GotClear(runners):
            yield from _got_clear(event, places[runners[0].place])
        case events.FinaleEnded(finale):
            yield from told_ending(finale)
        case _:
            yield from _holds(event)


def _holds(event: Event) -> Iterator[EventData]:
    match event:
        case events.Lunged(runner, foe, grapple):
            result = f"{runner.name} is held!" if grapple.lost else f"{runner.name} twists away."
            text = f"{foe.name} lunges at {runner.name}: {_against(grapple)}. {result}"
            tone: Tone = "dire" if grapple.lost else "good"
            tale = f"{foe.name} lunges. {result}"
            yield told("grab", runner, text, tone=tone, rolls=[grapple.runner, grapple.pursuer], tale=tale)
        case events.Struggled():
            yield _struggled(event)
        case events.TriedRescue(runner, friend, foe, grapple):
            result = "The grip holds." if grapple.lost else f"{friend.name} is free!"
            text = f"{runner.name} goes back for {friend.name}: {_against(grapple)}. {result}"
            notice = banner(Look.GRAB if grapple.lost else Look.STUNT, f"Goes back for {friend.name}", result)
            tone = "bad" if grapple.lost else "good"
            yield told("rescue", runner, text, tone=tone, rolls=[grapple.runner, grapple.pursuer], banner=notice)
        case events.LetGo(runner):
            yield told("freed", runner, f"The grip loosens, and {runner.name} is free!", tone="good")
        case events.Caught(runner, cause):
            yield told("caught", runner, _CAUGHT[cause].format(name=runner.name), tone="dire")


def _against(contest: Contest) -> str:
    return f"{contest.runner.total} against {contest.pursuer.total}".replace("-", "−")


def _struggled(event: events.Struggled) -> EventData:
    runner, free = event.runner, event.runner.status != "held"
    rolls = [
        roll for contest in (event.initiative, event.grapple) if contest for roll in (contest.runner, contest.pursuer)
    ]
    how = _against(event.grapple) if event.grapple else f"{event.foe.name} is quicker"
    result = f"{runner.name} tears free!" if free else "The grip holds."
    text = f"{runner.name} struggles: {how}. {result}"
    return told("freed" if free else "struggle", runner, text, tone="good" if free else "dire", rolls=rolls)


def _tempted(event: events.Tempted) -> EventData:
    bait = item_names(event.items)
    if not event.gone:
        return told("bait", text=f"Nothing stops for {bait}.", tone="bad", rolls=event.rolls)
    stop = "stops" if len(event.gone) == 1 else "stop"
    notice = banner(Look.SLIP, "They take the bait", packs(event.gone), bait)
    return told("bait", text=f"{packs(event.gone)} {stop} for {bait}.", tone="good", rolls=event.rolls, banner=notice)


def _split(event: events.Split) -> EventData:
    sentences = []
    for runners, foes in event.parts:
        follow = "follow" if len(foes) > 1 else "follows"
        sentences.append(f"{packs(foes) or 'Nothing'} {follow} {listed([runner.name for runner in runners])}.")
    force = next((foe for _, foes in event.parts for foe in foes if foe.sweeps), None)
    detail = f"{force.name} follows by every way." if force else " ".join(sentences)
    return told(
        "split", text=f"The party splits. {detail}", banner=banner(Look.HAZARD, "The party splits", flavour=detail)
    )


def _ambushed(event: events.Ambushed) -> EventData:
    names, foes = listed([runner.name for runner in event.runners]), packs(event.foes)
    text = "Ambush! {} runs straight into {}." if len(event.runners) == 1 else "Ambush! {} run straight into {}."
    return told("ambush", text=text.format(names, foes), tone="dire", banner=banner(Look.GRAB, "Ambush", foes, names))


def _shot(event: events.Shot) -> EventData:
    runner, foe, rolls = event.runner, event.foe.name, [event.aim, event.damage_roll]
    if event.damage is None:
        return told("shot", runner, f"{foe} shoots at {runner.name}, and misses.", rolls=rolls)
    text = f"{foe} shoots at {runner.name}, and hits: {event.damage} damage."
    notice = banner(Look.WOUND, "Shot", effects(damage=event.damage), foe)
    return told("hazard", runner, text, tone="bad", rolls=rolls, name=foe, damage=event.damage, banner=notice)


def _got_clear(event: events.GotClear, place: Place) -> Iterator[EventData]:
    """One line for them all, and an event for each, since programs listen for those."""
    scene = "" if isinstance(place, Finale) and place.ending else _GOT_CLEAR[event.cause]
    if event.cause == "safe":
        scene = f"{sentence(place.name)} {place.text or scene}"
        yield told_arrival(place)
    fallen = [f"{runner.name} falls the last yard, and is safe." for runner in event.runners if not runner.hp]
    names = [runner.name for runner in event.runners if runner.hp]
    clear = (f"{names[0]} gets clear!" if len(names) == 1 else f"{listed(names)} get clear!") if names else ""
    yield told("clear", text=" ".join(each for each in (scene, *fallen, clear) if each), tone="good")
    yield from (told("escaped", runner, tone="good") for runner in event.runners)
