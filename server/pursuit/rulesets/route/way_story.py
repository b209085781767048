"""The events that routes and hunts share, told as a scene."""

from collections.abc import Iterator

from pursuit.kit import Event, EventData, Json, Look, Tone, banner, told
from pursuit.kit.checks import harm, result
from pursuit.kit.words import effects, listed, paces, sentence, tone_of
from pursuit.rulesets.route.events import Crossed, FellShort, Reached, Shifted


def narrate(event: Event, forward: int) -> Iterator[EventData]:
    """`forward` is what gaining a pace adds to a gap."""
    match event:
        case Reached():
            yield _reached(event)
        case FellShort(runner, way, roll):
            text = f"{runner.name}: {sentence(way.name)} {result(roll)}: {roll.shortfall} short."
            yield told("short", runner, text, rolls=roll.rolls, name=way.name, shortfall=roll.shortfall)
        case Crossed():
            yield from _crossed(event, forward)
        case Shifted():
            yield _shifted(event, forward)


def _reached(event: Reached) -> EventData:
    place = event.place
    heading = f"{place.name} ({listed([runner.name for runner in event.runners])})" if event.apart else place.name
    text = f"{sentence(heading)} {place.text}".strip()
    return told("place", text=text, name=place.name, banner=banner(Look.PLACE, place.name, flavour=place.text))


def _crossed(event: Crossed, forward: int) -> Iterator[EventData]:
    runner, way, toll = event.runner, event.way, event.toll
    gained = toll.gap * forward
    ground = paces(gained) if gained else "no change"
    attempt = f"{runner.name}: {sentence(way.name)}"
    text = {
        "take": f"{attempt} {result(event.roll) or 'No roll'}: {ground}.",
        "push": f"{runner.name} spends {runner.shortfall} stamina, and makes it: {ground}.",
        "drop": f"The lighter for it, {runner.name} makes it: {ground}.",
        "accept": f"{runner.name} falls back: {ground}.",
    }[event.action]
    tone: Tone | None = "dire" if runner.gap == 0 and forward > 0 else tone_of(gained)
    facts: Json = {"gap": runner.gap, "change": toll.gap, "hp": runner.hp, "name": way.name}
    if event.action == "push":
        facts["banner"] = banner(Look.BARGAIN, "Pushes through", effects(paces=gained, stamina=-runner.shortfall))
    yield told("pace", runner, text, tone=tone, rolls=event.roll.rolls if event.roll else (), **facts)
    if toll.damage or toll.stamina < 0:
        text = f"It costs {runner.name}: {listed(harm(toll))}."
        notice = banner(Look.WOUND, "Hurt", effects(damage=toll.damage, stamina=toll.stamina), way.name)
        yield told(
            "hazard",
            runner,
            text,
            tone="bad",
            rolls=[toll.damage_roll],
            name=way.name,
            damage=toll.damage,
            banner=notice,
        )
    elif toll.damage_roll:
        yield told("unhurt", runner, rolls=[toll.damage_roll])
    if toll.stamina:
        text = f"{runner.name} gets back {toll.stamina} stamina." if toll.stamina > 0 else ""
        yield told("stamina", runner, text, stamina=runner.stamina, change=toll.stamina, hp=runner.hp)


def _shifted(event: Shifted, forward: int) -> EventData:
    runner, gained = event.runner, event.change * forward
    ground = paces(gained) if gained else "no ground lost"
    text = {
        "stay": f"{runner.name} {'stays' if forward > 0 else 'stops for breath'}: {ground}.",
        "drag": f"Going back costs {runner.name}: {ground}.",
        "fallen": f"They close on {runner.name}, who lies helpless." if runner.gap else None,
    }.get(event.cause)
    tone = tone_of(gained) if text else None
    return told("pace", runner, text, tone=tone, gap=runner.gap, change=event.change, hp=runner.hp)
