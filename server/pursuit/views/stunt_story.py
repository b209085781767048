"""Words for a stunt, from the idea to what it earns."""

from collections.abc import Iterator

from pursuit.engine.chase import Event
from pursuit.engine.checks import NO_DAMAGE
from pursuit.engine.copying import replace
from pursuit.engine.stunts import Asked, Attempted, GaveUp, Helped, Offered
from pursuit.kit.banners import Look, banner
from pursuit.kit.checks import besides_paces, harm, result
from pursuit.kit.shapes import EventData
from pursuit.kit.words import count, listed, paces, packs, sentence, told, tone_of


def narrate(event: Event, forward: int) -> Iterator[EventData]:
    """Tell an event of `engine.stunts`. Any other event gives nothing."""
    match event:
        case Asked(runner, idea):
            yield told("ask", runner, f"{runner.name} has an idea: {sentence(idea)}", secret=True, idea=idea)
        case Offered(runner, stunt):
            yield told("offer", runner, name=stunt.name)
        case Attempted():
            yield from _attempted(event, forward)
        case Helped():
            yield from _helped(event, forward)
        case GaveUp(pursuers):
            text = f"{packs(pursuers)} {'gives' if len(pursuers) == 1 else 'give'} up the chase."
            yield told("gone", text=text, tone="good", banner=banner(Look.SLIP, "Shaken off", packs(pursuers)))


def _helped(event: Helped, forward: int) -> Iterator[EventData]:
    """One line for them all, and a `pace` event for each."""
    names: dict[int, list[str]] = {}
    for runner, change in event.changes:
        names.setdefault(change * forward, []).append(runner.name)
    earners = listed([runner.name for runner in event.earners])
    changes = "; ".join(f"{paces(gained)} for {listed(who)}" for gained, who in names.items())
    text = f"Thanks to {earners}: {changes}." if min(names) > 0 else f"Because of {earners}: {changes}."
    yield told("party", text=text, tone=tone_of(min(names)))
    yield from (told("pace", runner, gap=runner.gap, change=change, hp=runner.hp) for runner, change in event.changes)


def _attempted(event: Attempted, forward: int) -> Iterator[EventData]:
    runner, toll, name = event.runner, event.toll, event.stunt.name
    changes = [paces(toll.gap * forward)] * bool(toll.gap) + [f"{count(toll.spare, 'pace')} to spare"] * bool(
        toll.spare
    )
    changes += harm(toll)
    outcome = _outcome(event, changes + _earned(event, forward))
    sentences = [
        f"{runner.name}: “{sentence(name)}”",
        event.roll and f"{result(event.roll)}.",
        _outcome(event, changes),
        event.used and f"Used up: {event.used}.",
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
    if event.held:
        verdict = f"{event.runner.name} is free" if event.passed else "The grip holds"
    else:
        verdict = "It works" if event.passed else "It fails"
    return f"{verdict}: {listed(changes)}." if changes else f"{verdict}{'!' if event.passed else '.'}"


def _earned(event: Attempted, forward: int) -> list[str]:
    """The effects that are not in the toll. The card tells of each as it lands, which may be when the round ends."""
    earned, hunting = event.runner.earned, forward < 0
    assert earned
    rest = replace(earned, damage=NO_DAMAGE, stamina=0, win=earned.win and event.runner.hp > 0)
    return besides_paces(rest, "a quarry caught" if hunting else "a clean getaway", hunting)
