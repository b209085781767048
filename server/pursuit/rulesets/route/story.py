"""The events that only a route has, told as a scene."""

from collections.abc import Iterator

from pursuit.kit import Event, EventData, Look, Tone, banner, told
from pursuit.kit.gear import item_names
from pursuit.kit.grabs import Contest
from pursuit.kit.words import count, listed, packs
from pursuit.rulesets.route import events

_CAUGHT = {
    "held": "Nobody can get {name} free. {name} is caught.",
    "fallen": "They reach {name}, who is caught.",
    "cornered": "{name} has nowhere left to run, and is caught.",
}
_GOT_CLEAR = {
    "outlasted": "The pursuit falls away at last. {names} {get} clear!",
    "unfollowed": "Nothing is following any more. {names} {get} clear!",
    "safe": "{place}: safety at last. {names} {get} clear!",
}


def narrate(event: Event) -> Iterator[EventData]:
    match event:
        case events.Began(gap, foes):
            yield told("began", text=f"Behind you: {packs(foes)}, at {count(gap, 'pace')}. Run!", gap=gap)
        case events.Tempted():
            yield _tempted(event)
        case events.Split():
            yield _split(event)
        case events.Ambushed(place, foes):
            text = f"Ambush! {packs(foes)}, lying in wait."
            yield told("ambush", text=text, tone="dire", banner=banner(Look.GRAB, "Ambush", packs(foes), place.name))
        case events.GotClear():
            yield from _got_clear(event)
        case _:
            yield from _holds(event)


def _holds(event: Event) -> Iterator[EventData]:
    match event:
        case events.Lunged(runner, foe, grapple):
            result = f"{runner.name} is held!" if grapple.lost else f"{runner.name} twists away."
            text = f"{foe.name} lunges at {runner.name}: {_against(grapple)}. {result}"
            tone: Tone = "dire" if grapple.lost else "good"
            yield told("grab", runner, text, tone=tone, rolls=[grapple.runner, grapple.pursuer])
        case events.Struggled():
            yield _struggled(event)
        case events.TriedRescue(runner, friend, foe, grapple):
            result = f"{foe.name} keeps its grip." if grapple.lost else f"{friend.name} is free!"
            text = f"{runner.name} goes back for {friend.name}: {_against(grapple)}. {result}"
            notice = banner(Look.GRAB if grapple.lost else Look.STUNT, f"Goes back for {friend.name}", result)
            tone = "bad" if grapple.lost else "good"
            yield told("rescue", runner, text, tone=tone, rolls=[grapple.runner, grapple.pursuer], banner=notice)
        case events.LetGo(runner):
            yield told("freed", runner, f"The grip loosens, and {runner.name} is free!", tone="good")
        case events.Caught(runner, cause):
            yield told("caught", runner, _CAUGHT[cause].format(name=runner.name), tone="dire")


def _against(contest: Contest) -> str:
    return f"{contest.runner.total} against its {contest.pursuer.total}".replace("-", "−")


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
    detail = " ".join(sentences)
    return told(
        "split", text=f"The party splits. {detail}", banner=banner(Look.HAZARD, "The party splits", flavour=detail)
    )


def _got_clear(event: events.GotClear) -> Iterator[EventData]:
    """One line for them all, and an event for each, since programs listen for those."""
    names = listed([runner.name for runner in event.runners])
    get = "gets" if len(event.runners) == 1 else "get"
    text = _GOT_CLEAR[event.cause].format(names=names, get=get, place=event.place and event.place.name)
    yield told("clear", text=text, tone="good")
    yield from (told("escaped", runner, tone="good") for runner in event.runners)
