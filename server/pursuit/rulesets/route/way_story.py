"""The events that routes and hunts share, told as a scene."""

from collections.abc import Iterator

from pursuit.kit import Banner, Event, EventData, Json, Look, Tone, banner, told, tr, tr_as, tr_later, tr_n
from pursuit.kit.checks import D20, MAX_GAP, CheckRoll, Toll, result
from pursuit.kit.places import Finale, Place, Way
from pursuit.kit.words import effects, listed, paces, packs, sentence, tone_of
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
_HELP_TO_FLEE = tr_later(
    (
        "{helper} grabs {friend} by the arm, and pulls: {paces}.",
        "{helper} hauls {friend} over the worst of it: {paces}.",
        "{helper} shouts to {friend} where the footing is good: {paces}.",
        "{helper} reaches back, and drags {friend} on: {paces}.",
    )
)
_HELP_TO_HUNT = tr_later(
    (
        "{helper} turns the quarry toward {friend}: {paces}.",
        "{helper} calls out a short cut to {friend}: {paces}.",
        "{helper} makes the quarry swerve, and {friend} gains: {paces}.",
    )
)
_SETTLED = tr_later(
    {
        "push": "{name} spends {stamina} stamina, and makes it: {ground}.",
        "drop": "The lighter for it, {name} makes it: {ground}.",
        "boost": "It is enough, and {name} makes it: {ground}.",
        "reroll": "This time {name} makes it: {ground}.",
        "accept": "{name} stumbles on: {ground}.",
    }
)
"""By the action that ended a bargain."""


def narrate(event: Event, forward: int) -> Iterator[EventData]:
    """`forward` is what gaining a pace adds to a gap."""
    match event:
        case Reached():
            yield _reached(event)
        case FellShort(runner, way, roll):
            text = _attempt(runner, way, roll, tr("{short} short", short=roll.shortfall))
            tale = tr("{name} comes up {short} short.", name=runner.name, short=roll.shortfall)
            yield told("short", runner, text, rolls=roll.dice, name=way.name, shortfall=roll.shortfall, tale=tale)
        case StillShort(runner):
            text = tr("{name} is still {short} short.", name=runner.name, short=runner.shortfall)
            yield told("short", runner, text, shortfall=runner.shortfall)
        case Rerolled(runner, roll, needed):
            words = tr_later("{name} spends a reroll. Rolled {face}, needing {needed}.")
            text = tr(words, name=runner.name, face=roll.total, needed=needed)
            yield told("reroll", runner, text, rolls=[roll], banner=banner(Look.BARGAIN, tr("Rolls again")))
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
        text = tr("{name} had something in hand: {paces}.", name=helper.name, paces=gained)
        yield told("help", helper, text, tone="good")
    else:
        lines = _HELP_TO_FLEE if forward > 0 else _HELP_TO_HUNT
        text = tr(lines[event.turn % len(lines)], helper=helper.name, friend=friend.name, paces=gained)
        notice = banner(Look.SLIP, tr("Helps {friend}", friend=friend.name), gained)
        yield told("help", helper, text, tone="good", banner=notice)
    yield told("pace", friend, gap=friend.gap, change=event.change, hp=friend.hp)


def _struck(event: Struck, forward: int) -> EventData:
    """It never tells whether the foe has hit points, or how many are left."""
    foe = event.foe
    blow = tr("{name} hits {foe} for {damage}.", name=event.runner.name, foe=foe.name, damage=event.damage)
    if not event.stopped:
        going = tr("{foe} keeps coming." if forward > 0 else "{foe} runs on.", foe=foe.name)
        return told("harm", foe, f"{blow} {going}", damage=event.damage)
    fall, notice = tr("{foe} goes down!", foe=foe.name), banner(Look.STUNT, tr("Brought down"), blow)
    return told("harm", foe, f"{blow} {fall}", tone="good", damage=event.damage, banner=notice)


def _turned(event: TurnedToFight) -> EventData:
    names, foes = listed([runner.name for runner in event.runners]), packs(event.foes)
    text = tr_n(
        "{names} stops running, and turns to fight.", "{names} turn and fight.", len(event.runners), names=names
    )
    if foes:
        text += " " + tr_n("Against them: {foes}.", "Against them: {foes}.", len(event.runners), foes=foes)
    return told("engage", text=text, banner=banner(Look.STUNT, tr_as("banner", "Turn and fight"), flavour=names))


def _reached(event: Reached) -> EventData:
    place = event.place
    heading = f"{place.name} ({listed([runner.name for runner in event.runners])})" if event.apart else place.name
    text = f"{sentence(heading)} {place.text}".strip()
    return told("place", text=text, name=place.name, banner=banner(Look.PLACE, place.name, flavour=place.text))


def _crossed(event: Crossed, forward: int) -> Iterator[EventData]:
    runner, way, toll = event.runner, event.way, event.toll
    gained = toll.gap * forward
    trailing = forward < 0 and runner.gap == MAX_GAP and not gained
    text, tale = _text_and_tale(event, gained, tr("still trailing") if trailing else _ground(gained, toll.spare))
    tone: Tone | None = "dire" if runner.gap == 0 and forward > 0 else tone_of(gained + toll.spare)
    facts: Json = {"gap": runner.gap, "change": toll.gap, "hp": runner.hp, "name": way.name, "tale": tale}
    if event.action == "push":
        facts["banner"] = banner(Look.BARGAIN, tr("Pushes through"), effects(paces=gained, stamina=-runner.shortfall))
    rolls = [*(event.roll.dice if event.roll else ()), toll.harm_roll]
    yield told("pace", runner, text, tone=tone, rolls=rolls, **facts)
    yield from _paid(runner, way, toll)


def _paid(runner: RouteRunner, way: Way, toll: Toll) -> Iterator[EventData]:
    if toll.damage or toll.stamina < 0:
        costs = [
            toll.damage and tr("{damage} damage", damage=toll.damage),
            toll.stamina < 0 and tr("{stamina} stamina", stamina=-toll.stamina),
        ]
        text = tr("{name} pays for it: {costs}.", name=runner.name, costs=listed([each for each in costs if each]))
        notice = banner(
            Look.WOUND, tr_as("banner", "Hurt"), effects(damage=toll.damage, stamina=toll.stamina), way.name
        )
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
        text = (
            tr("{name} gets back {stamina} stamina.", name=runner.name, stamina=toll.stamina)
            if toll.stamina > 0
            else ""
        )
        yield told("stamina", runner, text, stamina=runner.stamina, change=toll.stamina, hp=runner.hp)


def _attempt(runner: RouteRunner, way: Way, roll: CheckRoll | None, outcome: str) -> str:
    """As in `Ada: Leap for it. Rolled 13, needing 11: +3 paces.`"""
    rolled = result(roll) or tr("No roll")
    return tr(
        "{name}: {way} {roll}: {outcome}.", name=runner.name, way=sentence(way.name), roll=rolled, outcome=outcome
    )


def _text_and_tale(event: Crossed, gained: int, ground: str) -> tuple[str, str]:
    runner = event.runner
    values = {"name": runner.name, "stamina": runner.shortfall, "ground": ground}
    if event.action == "take":
        return _attempt(runner, event.way, event.roll, ground), tr(_how_it_went(event.roll), **values)
    fell_back = event.action == "accept" and gained < 0
    text = tr("{name} falls back: {ground}." if fell_back else _SETTLED[event.action], **values)
    return text, tr(_what_it_took(runner), **values) if event.action == "push" else text


def _how_it_went(roll: CheckRoll | None) -> str:
    if roll is None:
        return tr_later("{name} gets through: {ground}.")
    face, margin = roll.kept.faces[0], roll.kept.total - roll.dc
    if margin < 0:
        return tr_later(
            "{name} could hardly have done worse: {ground}." if face == 1 else "{name} makes a mess of it: {ground}."
        )
    if face == D20:
        return tr_later("{name} could not have done it better: {ground}.")
    if margin < _NARROW:
        return tr_later("{name} makes it by a hair: {ground}.")
    return tr_later("{name} makes it look easy: {ground}." if margin >= _WIDE else "{name} makes it: {ground}.")


def _what_it_took(runner: RouteRunner) -> str:
    if not runner.stamina:
        return tr_later("It takes the last {stamina} stamina that {name} has, and it is enough: {ground}.")
    if runner.shortfall <= _NARROW:
        return tr_later("A little more effort, {stamina} stamina, gets {name} through: {ground}.")
    if runner.shortfall >= _WIDE:
        return tr_later("Sheer will, and {stamina} stamina, carry {name} through: {ground}.")
    return tr_later("It takes {stamina} stamina, but {name} makes it: {ground}.")


def _ground(gained: int, spare: int) -> str:
    if spare and gained:
        return tr_n("{paces}, and {n} to spare", "{paces}, and {n} to spare", spare, paces=paces(gained))
    if spare:
        return tr_n("{n} pace to spare", "{n} paces to spare", spare)
    return paces(gained) if gained else tr("the gap holds")


def _shifted(event: Shifted, forward: int) -> EventData:
    runner, gained = event.runner, event.change * forward
    words = tr_later(
        {
            "stay": "{name} stays: {ground}." if forward > 0 else "{name} stops for breath: {ground}.",
            "drag": "Going back costs {name}: {ground}.",
            "fallen": "The pursuit closes on {name}, who lies helpless." if runner.gap else None,
        }
    ).get(event.cause)
    text = words and tr(words, name=runner.name, ground=paces(gained) if gained else tr("no ground lost"))
    tone = tone_of(gained) if text else None
    return told("pace", runner, text, tone=tone, gap=runner.gap, change=event.change, hp=runner.hp)
