"""The events that only a route has, told as a scene."""

from collections.abc import Iterator, Mapping, Sequence

from pursuit.kit import Event, EventData, Look, Tone, banner, told, tr, tr_as, tr_later, tr_n
from pursuit.kit.gear import item_names
from pursuit.kit.grabs import Contest
from pursuit.kit.places import Finale, Place
from pursuit.kit.words import effects, listed, packs, sentence
from pursuit.rulesets.route import events
from pursuit.rulesets.route.state import Foe, RouteRunner
from pursuit.rulesets.route.way_story import told_arrival, told_ending

_CAUGHT = tr_later(
    {
        "held": "Nobody can get {name} free. {name} is caught.",
        "fallen": "The pursuit reaches {name}, who is caught.",
        "cornered": "{name} has nowhere left to run, and is caught.",
    }
)
_GOT_CLEAR = tr_later(
    {
        "outran": "The noise behind grows faint, and then there is none. Nothing could keep up with that.",
        "outlasted": "It cannot go on for ever, and it is the pursuit that gives out first. It slows, and falls away.",
        "unfollowed": "A glance back shows only empty ground. Nothing is following any more.",
        "safe": "Safety at last. Nothing can follow you here.",
    }
)


def narrate(event: Event, places: Mapping[str, Place]) -> Iterator[EventData]:
    match event:
        case events.Began(gap, foes):
            text = tr_n(
                "Behind you: {foes}, at {n} pace. Run!", "Behind you: {foes}, at {n} paces. Run!", gap, foes=packs(foes)
            )
            yield told("began", text=text, gap=gap)
        case events.Tempted():
            yield _tempted(event)
        case events.Split():
            yield _split(event)
        case events.Ambushed():
            yield _ambushed(event)
        case events.Shot():
            yield _shot(event)
        case events.Swept(runner, force, damage, roll):
            text = tr("{foe} crashes over {name}: {damage} damage.", foe=force.name, name=runner.name, damage=damage)
            notice = banner(Look.WOUND, tr_as("banner", "Overtaken"), effects(damage=damage), force.name)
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
            result = tr("{name} is held!" if grapple.lost else "{name} twists away.", name=runner.name)
            lunge = tr("{foe} lunges at {name}: {contest}.", foe=foe.name, name=runner.name, contest=_against(grapple))
            tone: Tone = "dire" if grapple.lost else "good"
            text, tale = f"{lunge} {result}", f"{tr('{name} lunges.', name=foe.name)} {result}"
            yield told("grab", runner, text, tone=tone, rolls=[grapple.runner, grapple.pursuer], tale=tale)
        case events.Struggled():
            yield _struggled(event)
        case events.TriedRescue():
            yield _tried_rescue(event)
        case events.LetGo(runner):
            yield told("freed", runner, tr("The grip loosens, and {name} is free!", name=runner.name), tone="good")
        case events.Caught(runner, cause):
            yield told("caught", runner, tr(_CAUGHT[cause], name=runner.name), tone="dire")


def _against(contest: Contest) -> str:
    own, theirs = (str(roll.total).replace("-", "−") for roll in (contest.runner, contest.pursuer))
    return tr("{total} against {other_total}", total=own, other_total=theirs)


def _tried_rescue(event: events.TriedRescue) -> EventData:
    runner, friend, grapple = event.runner, event.friend.name, event.grapple
    attempt = tr(
        "{name} goes back for {friend}: {contest}.", name=runner.name, friend=friend, contest=_against(grapple)
    )
    result = tr("The grip holds.") if grapple.lost else tr("{name} is free!", name=friend)
    notice = banner(Look.GRAB if grapple.lost else Look.STUNT, tr("Goes back for {friend}", friend=friend), result)
    tone: Tone = "bad" if grapple.lost else "good"
    rolls = [grapple.runner, grapple.pursuer]
    return told("rescue", runner, f"{attempt} {result}", tone=tone, rolls=rolls, banner=notice)


def _struggled(event: events.Struggled) -> EventData:
    runner, free = event.runner, event.runner.status != "held"
    rolls = [
        roll for contest in (event.initiative, event.grapple) if contest for roll in (contest.runner, contest.pursuer)
    ]
    how = _against(event.grapple) if event.grapple else tr("{foe} is quicker", foe=event.foe.name)
    attempt = tr("{name} struggles: {contest}.", name=runner.name, contest=how)
    result = tr("{name} tears free!", name=runner.name) if free else tr("The grip holds.")
    text = f"{attempt} {result}"
    return told("freed" if free else "struggle", runner, text, tone="good" if free else "dire", rolls=rolls)


def _tempted(event: events.Tempted) -> EventData:
    bait = item_names(event.items)
    if not event.gone:
        return told("bait", text=tr("Nothing stops for {bait}.", bait=bait), tone="bad", rolls=event.rolls)
    foes = packs(event.gone)
    text = tr_n("{foes} stops for {bait}.", "{foes} stop for {bait}.", len(event.gone), foes=foes, bait=bait)
    notice = banner(Look.SLIP, tr("They take the bait"), foes, bait)
    return told("bait", text=text, tone="good", rolls=event.rolls, banner=notice)


def _split(event: events.Split) -> EventData:
    if force := next((foe for _, foes in event.parts for foe in foes if foe.sweeps), None):
        detail = tr("{foe} follows by every way.", foe=force.name)
    else:
        detail = " ".join(_followed(*part) for part in event.parts)
    notice = banner(Look.HAZARD, tr("The party splits"), flavour=detail)
    return told("split", text=f"{tr('The party splits.')} {detail}", banner=notice)


def _followed(runners: Sequence[RouteRunner], foes: Sequence[Foe]) -> str:
    names = listed([runner.name for runner in runners])
    if not foes:
        return tr("Nothing follows {names}.", names=names)
    return tr_n("{foes} follows {names}.", "{foes} follow {names}.", len(foes), foes=packs(foes), names=names)


def _ambushed(event: events.Ambushed) -> EventData:
    names, foes = listed([runner.name for runner in event.runners]), packs(event.foes)
    text = tr_n(
        "Ambush! {names} runs straight into {foes}.",
        "Ambush! {names} run straight into {foes}.",
        len(event.runners),
        names=names,
        foes=foes,
    )
    return told("ambush", text=text, tone="dire", banner=banner(Look.GRAB, tr("Ambush"), foes, names))


def _shot(event: events.Shot) -> EventData:
    runner, foe, rolls = event.runner, event.foe.name, [event.aim, event.damage_roll]
    if event.damage is None:
        return told("shot", runner, tr("{foe} shoots at {name}, and misses.", foe=foe, name=runner.name), rolls=rolls)
    text = tr("{foe} shoots at {name}, and hits: {damage} damage.", foe=foe, name=runner.name, damage=event.damage)
    notice = banner(Look.WOUND, tr_as("banner", "Shot"), effects(damage=event.damage), foe)
    return told("hazard", runner, text, tone="bad", rolls=rolls, name=foe, damage=event.damage, banner=notice)


def _got_clear(event: events.GotClear, place: Place) -> Iterator[EventData]:
    """One line for them all, and an event for each, since programs listen for those."""
    scene = "" if isinstance(place, Finale) and place.ending else tr(_GOT_CLEAR[event.cause])
    if event.cause == "safe":
        scene = f"{sentence(place.name)} {place.text or scene}"
        yield told_arrival(place)
    fallen = [tr("{name} falls the last yard, and is safe.", name=one.name) for one in event.runners if not one.hp]
    names = [runner.name for runner in event.runners if runner.hp]
    clear = tr_n("{names} gets clear!", "{names} get clear!", len(names), names=listed(names)) if names else ""
    yield told("clear", text=" ".join(each for each in (scene, *fallen, clear) if each), tone="good")
    yield from (told("escaped", runner, tone="good") for runner in event.runners)
