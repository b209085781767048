"""Words for a stunt, from the idea to what it earns."""

from collections.abc import Iterator

from pursuit.engine.chase import Event
from pursuit.engine.checks import NO_DAMAGE
from pursuit.engine.copying import replace
from pursuit.engine.stunts import Asked, Attempted, GaveUp, Helped, Offered
from pursuit.kit.banners import Look, banner
from pursuit.kit.checks import besides_paces, harm, result
from pursuit.kit.shapes import EventData
from pursuit.kit.words import listed, paces, packs, sentence, told, tone_of
from pursuit.language import tr, tr_later, tr_n

_OUTCOMES = tr_later(
    {
        (False, True): ("It works!", "It works: {changes}."),
        (False, False): ("It fails.", "It fails: {changes}."),
        (True, True): ("{name} is free!", "{name} is free: {changes}."),
        (True, False): ("The grip holds.", "The grip holds: {changes}."),
    }
)
"""By whether the runner was held, and whether they passed."""


def narrate(event: Event, forward: int) -> Iterator[EventData]:
    """Tell an event of `engine.stunts`. Any other event gives nothing."""
    match event:
        case Asked(runner, idea):
            yield told(
                "ask",
                runner,
                tr("{name} has an idea: {idea}", name=runner.name, idea=sentence(idea)),
                secret=True,
                idea=idea,
            )
        case Offered(runner, stunt):
            yield told("offer", runner, name=stunt.name)
        case Attempted():
            yield from _attempted(event, forward)
        case Helped():
            yield from _helped(event, forward)
        case GaveUp(pursuers):
            text = tr_n("{foes} gives up the chase.", "{foes} give up the chase.", len(pursuers), foes=packs(pursuers))
            yield told("gone", text=text, tone="good", banner=banner(Look.SLIP, tr("Shaken off"), packs(pursuers)))


def _helped(event: Helped, forward: int) -> Iterator[EventData]:
    """One line for them all, and a `pace` event for each."""
    names: dict[int, list[str]] = {}
    for runner, change in event.changes:
        names.setdefault(change * forward, []).append(runner.name)
    earners = listed([runner.name for runner in event.earners])
    changes = "; ".join(
        tr("{paces} for {names}", paces=paces(gained), names=listed(who)) for gained, who in names.items()
    )
    text = tr(
        "Thanks to {names}: {changes}." if min(names) > 0 else "Because of {names}: {changes}.",
        names=earners,
        changes=changes,
    )
    yield told("party", text=text, tone=tone_of(min(names)))
    yield from (told("pace", runner, gap=runner.gap, change=change, hp=runner.hp) for runner, change in event.changes)


def _attempted(event: Attempted, forward: int) -> Iterator[EventData]:
    runner, toll, name = event.runner, event.toll, event.stunt.name
    changes = [paces(toll.gap * forward)] if toll.gap else []
    changes += [tr_n("{n} pace to spare", "{n} paces to spare", toll.spare)] if toll.spare else []
    changes += harm(toll)
    outcome = _outcome(event, changes + _earned(event, forward))
    sentences = [
        tr("{name}: “{stunt}”", name=runner.name, stunt=sentence(name)),
        event.roll and f"{result(event.roll)}.",
        _outcome(event, changes),
        event.used and tr("Used up: {item}.", item=event.used),
    ]
    yield told(
        "stunt",
        runner,
        " ".join(each for each in sentences if each),
        tone="good" if event.passed else "bad",
        rolls=[*(event.roll.dice if event.roll else ()), toll.damage_roll, toll.harm_roll],
        name=name,
        damage=toll.damage,
        banner=banner(Look.STUNT if event.passed else Look.FUMBLE, name, outcome),
    )
    yield told("pace", runner, gap=runner.gap, change=toll.gap, hp=runner.hp)
    if toll.stamina:
        yield told("stamina", runner, stamina=runner.stamina, change=toll.stamina, hp=runner.hp)


def _outcome(event: Attempted, changes: list[str]) -> str:
    bare, with_changes = _OUTCOMES[event.held, event.passed]
    return tr(with_changes if changes else bare, name=event.runner.name, changes=listed(changes))


def _earned(event: Attempted, forward: int) -> list[str]:
    """The effects that are not in the toll. The card tells of each as it lands, which may be when the round ends."""
    earned, hunting = event.runner.earned, forward < 0
    assert earned
    rest = replace(earned, damage=NO_DAMAGE, stamina=0, win=earned.win and event.runner.hp > 0)
    return besides_paces(rest, tr("a quarry caught" if hunting else "a clean getaway"), hunting)
