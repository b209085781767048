"""The events that routes and hunts share, told as a scene."""

from collections.abc import Iterator

from pursuit.kit import Banner, Event, EventData, Json, Look, Tone, banner, told
from pursuit.kit.checks import D20, MAX_GAP, CheckRoll, result
from pursuit.kit.places import Finale, Place
from pursuit.kit.words import count, effects, listed, paces, packs, sentence, tone_of
from pursuit.rulesets.route.events import (
    Crossed,
    FellShort,
    Hauled,
    Reached,
    Rerolled,
    Shifted,
    StillShort,
    Struck,
    TurnedToFight,
)
from pursuit.rulesets.route.state import RouteRunner

_MAX_DETAIL = 240
_NARROW, _WIDE = 2, 7
"""Margins by which a roll is narrow, and wide."""
_HELP_TO_FLEE = (
    "{helper} grabs {friend} by the arm, and pulls: {paces}.",
    "{helper} hauls {friend} over the worst of it: {paces}.",
    "{helper} shouts to {friend} where the footing is good: {paces}.",
    "{helper} reaches back, and drags {friend} on: {paces}.",
)
_HELP_TO_HUNT = (
    "{helper} turns the quarry toward {friend}: {paces}.",
    "{helper} calls out a short cut to {friend}: {paces}.",
    "{helper} makes the quarry swerve, and {friend} gains: {paces}.",
)


def narrate(event: Event, forward: int) -> Iterator[EventData]:
    """`forward` is what gaining a pace adds to a gap."""
    match event:
        case Reached():
            yield _reached(event)
        case FellShort(runner, way, roll):
            text = f"{runner.name}: {sentence(way.name)} {result(roll)}: {roll.shortfall} short."
            tale = f"{runner.name} comes up {roll.shortfall} short."
            yield told("short", runner, text, rolls=roll.dice, name=way.name, shortfall=roll.shortfall, tale=tale)
        case StillShort(runner):
            yield told("short", runner, f"{runner.name} is still {runner.shortfall} short.", shortfall=runner.shortfall)
        case Rerolled(runner, roll, needed):
            text = f"{runner.name} spends a reroll. Rolled {roll.total}, needing {needed}."
            yield told("reroll", runner, text, rolls=[roll], banner=banner(Look.BARGAIN, "Rolls again"))
        case Hauled():
            yield from _hauled(event, forward)
        case Struck():
            yield _struck(event, forward)
        case TurnedToFight():
            yield _turned(event)
        case Crossed():
            yield from _crossed(event, forward)
        case Shifted():
            yield _shifted(event, forward)


def told_ending(place: Place) -> Iterator[EventData]:
    """A finale's ending, if the place has one."""
    if isinstance(place, Finale) and place.ending:
        yield told("ending", text=place.ending, banner=_last_scene(place, place.ending))


def told_arrival(place: Place) -> EventData:
    """The banner of a place where the chase ends. Its words are in the line that tells of that."""
    return told("arrival", name=place.name, banner=_last_scene(place, place.text))


def _last_scene(place: Place, words: str) -> Banner:
    """It has the screen to itself and, unless it is very long, stays until it can have been read."""
    detail, flavour = (words, "") if len(words) <= _MAX_DETAIL else ("", words)
    return {**banner(Look.PLACE, place.name, detail, flavour), "major": True}


def _hauled(event: Hauled, forward: int) -> Iterator[EventData]:
    helper, friend, gained = event.helper, event.friend, paces(event.change * forward)
    if helper.id == friend.id:
        yield told("help", helper, f"{helper.name} had something in hand: {gained}.", tone="good")
    else:
        lines = _HELP_TO_FLEE if forward > 0 else _HELP_TO_HUNT
        text = lines[event.turn % len(lines)].format(helper=helper.name, friend=friend.name, paces=gained)
        yield told("help", helper, text, tone="good", banner=banner(Look.SLIP, f"Helps {friend.name}", gained))
    yield told("pace", friend, gap=friend.gap, change=event.change, hp=friend.hp)


def _struck(event: Struck, forward: int) -> EventData:
    """It never tells whether the foe has hit points, or how many are left."""
    foe, blow = event.foe, f"{event.runner.name} hits {event.foe.name} for {event.damage}."
    if not event.stopped:
        going = f"{foe.name} keeps coming." if forward > 0 else f"{foe.name} runs on."
        return told("harm", foe, f"{blow} {going}", damage=event.damage)
    notice = banner(Look.STUNT, "Brought down", blow)
    return told("harm", foe, f"{blow} {foe.name} goes down!", tone="good", damage=event.damage, banner=notice)


def _turned(event: TurnedToFight) -> EventData:
    names, foes = listed([runner.name for runner in event.runners]), packs(event.foes)
    turn = f"{names} stops running, and turns to fight." if len(event.runners) == 1 else f"{names} turn and fight."
    text = f"{turn} Against them: {foes}." if foes else turn
    return told("engage", text=text, banner=banner(Look.STUNT, "Turn and fight", flavour=names))


def _reached(event: Reached) -> EventData:
    place = event.place
    heading = f"{place.name} ({listed([runner.name for runner in event.runners])})" if event.apart else place.name
    text = f"{sentence(heading)} {place.text}".strip()
    return told("place", text=text, name=place.name, banner=banner(Look.PLACE, place.name, flavour=place.text))


def _crossed(event: Crossed, forward: int) -> Iterator[EventData]:
    runner, way, toll = event.runner, event.way, event.toll
    gained = toll.gap * forward
    trailing = forward < 0 and runner.gap == MAX_GAP and not gained
    ground = "still trailing" if trailing else _ground(gained, toll.spare)
    attempt = f"{runner.name}: {sentence(way.name)}"
    text = {
        "take": f"{attempt} {result(event.roll) or 'No roll'}: {ground}.",
        "push": f"{runner.name} spends {runner.shortfall} stamina, and makes it: {ground}.",
        "drop": f"The lighter for it, {runner.name} makes it: {ground}.",
        "boost": f"It is enough, and {runner.name} makes it: {ground}.",
        "reroll": f"This time {runner.name} makes it: {ground}.",
        "accept": f"{runner.name} falls back: {ground}." if gained < 0 else f"{runner.name} stumbles on: {ground}.",
    }[event.action]
    tone: Tone | None = "dire" if runner.gap == 0 and forward > 0 else tone_of(gained + toll.spare)
    facts: Json = {"gap": runner.gap, "change": toll.gap, "hp": runner.hp, "name": way.name}
    facts["tale"] = {
        "take": _how_it_went(event.roll).format(name=runner.name, ground=ground),
        "push": _what_it_took(runner).format(name=runner.name, stamina=runner.shortfall, ground=ground),
    }.get(event.action, text)
    if event.action == "push":
        facts["banner"] = banner(Look.BARGAIN, "Pushes through", effects(paces=gained, stamina=-runner.shortfall))
    rolls = [*(event.roll.dice if event.roll else ()), toll.harm_roll]
    yield told("pace", runner, text, tone=tone, rolls=rolls, **facts)
    if toll.damage or toll.stamina < 0:
        costs = [toll.damage and f"{toll.damage} damage", toll.stamina < 0 and f"{-toll.stamina} stamina"]
        text = f"{runner.name} pays for it: {listed([each for each in costs if each])}."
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


def _how_it_went(roll: CheckRoll | None) -> str:
    if roll is None:
        return "{name} gets through: {ground}."
    face, margin = roll.kept.faces[0], roll.kept.total - roll.dc
    if margin < 0:
        return "{name} could hardly have done worse: {ground}." if face == 1 else "{name} makes a mess of it: {ground}."
    if face == D20:
        return "{name} could not have done it better: {ground}."
    if margin < _NARROW:
        return "{name} makes it by a hair: {ground}."
    return "{name} makes it look easy: {ground}." if margin >= _WIDE else "{name} makes it: {ground}."


def _what_it_took(runner: RouteRunner) -> str:
    if not runner.stamina:
        return "It takes the last {stamina} stamina that {name} has, and it is enough: {ground}."
    if runner.shortfall <= _NARROW:
        return "A little more effort, {stamina} stamina, gets {name} through: {ground}."
    if runner.shortfall >= _WIDE:
        return "Sheer will, and {stamina} stamina, carry {name} through: {ground}."
    return "It takes {stamina} stamina, but {name} makes it: {ground}."


def _ground(gained: int, spare: int) -> str:
    if spare:
        return f"{paces(gained)}, and {spare} to spare" if gained else f"{count(spare, 'pace')} to spare"
    return paces(gained) if gained else "the gap holds"


def _shifted(event: Shifted, forward: int) -> EventData:
    runner, gained = event.runner, event.change * forward
    ground = paces(gained) if gained else "no ground lost"
    text = {
        "stay": f"{runner.name} {'stays' if forward > 0 else 'stops for breath'}: {ground}.",
        "drag": f"Going back costs {runner.name}: {ground}.",
        "fallen": f"The pursuit closes on {runner.name}, who lies helpless." if runner.gap else None,
    }.get(event.cause)
    tone = tone_of(gained) if text else None
    return told("pace", runner, text, tone=tone, gap=runner.gap, change=event.change, hp=runner.hp)
