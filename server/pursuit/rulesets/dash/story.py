"""What happens in a chase by `dash`, in words. The other side's numbers and rolls are told only to the referee."""

from collections.abc import Iterator

from pursuit.kit import EventData, Look, Tone, banner, told
from pursuit.kit.checks import CheckRoll, result
from pursuit.kit.hazards import announced
from pursuit.kit.words import listed, packs, signed
from pursuit.rulesets.dash import editions, state
from pursuit.rulesets.dash.state import Foe

_RUNS = ("{} moves {} feet, and keeps an action for something else.", "{} dashes {} feet.", "{} dashes twice: {} feet.")


def began(event: state.Began, foes: str, gap: int, *, hunt: bool) -> Iterator[EventData]:
    where = f"Ahead of you: {foes}, at {gap} feet." if hunt else f"Behind you: {foes}, at {gap} feet."
    cry = "After them" if hunt else "Run"
    yield told("began", text=f"{where} {cry}!", gap=gap, banner=banner(Look.RUN, cry, where))
    for one in event.revived:
        yield told("note", one, f"{one.name} had no hit points, and starts with 1.", secret=True)


def complicated(event: state.Complicated) -> EventData:
    mover, hazard, check, secret = event.mover, event.hazard, event.check, isinstance(event.mover, Foe)
    rolls = [event.pick, *(check.dice if check else ()), event.damage_roll]
    if hazard.clear:
        return told("hazard", mover, rolls=rolls, secret=secret, name=hazard.name, damage=0)
    outcome = _outcome(event).format(name=mover.name, feet=abs(event.feet), damage=event.damage)
    skill = editions.skill_for(hazard, mover) or next(iter(hazard.skills), "check")
    rolled = f"{skill.capitalize()}: {_result(check)}. " if check else ""
    harmed = event.damage or event.feet < 0
    tone: Tone | None = "bad" if harmed else "good" if check or event.feet else None
    text, tale = announced(hazard, rolled + outcome), f"{hazard.text} {outcome}".strip()
    line = told("hazard", mover, text, tone=tone, rolls=rolls, secret=secret, name=hazard.name, damage=event.damage)
    if secret:
        return line
    costs = [event.damage and f"{event.damage} damage", event.feet and f"{signed(event.feet)} ft"]
    detail = " · ".join(each for each in costs if each) or ("Gets clear" if check else "No harm done")
    look = Look.WOUND if event.damage else Look.SLIP if tone == "good" else Look.HAZARD
    return {**line, "tale": tale, "banner": banner(look, hazard.name, detail, hazard.text)}


def _outcome(event: state.Complicated) -> str:
    if event.feet < 0:
        return "{name} loses {feet} feet and takes {damage} damage." if event.damage else "{name} loses {feet} feet."
    if event.feet:
        return "{name} gains {feet} feet and takes {damage} damage." if event.damage else "{name} gains {feet} feet."
    if event.damage:
        return "{name} takes {damage} damage."
    return "{name} gets clear." if event.check and not event.check.shortfall else "{name} runs on."


def _result(roll: CheckRoll) -> str:
    words = result(roll)
    return words[0].lower() + words[1:]


def ran(event: state.Ran) -> Iterator[EventData]:
    mover = event.mover
    if isinstance(mover, Foe):
        yield told("run", mover, f"{mover.name} runs {event.feet} feet.")
        return
    was, gap = event.chase.gap_at(mover.feet - event.feet), event.chase.gap_at(mover.feet)
    line = told(
        "pace", mover, _RUNS[event.dashes].format(mover.name, event.feet), gap=gap, change=gap - was, hp=mover.hp
    )
    yield {**line, "banner": banner(Look.SLIP, "Dashes twice", f"{event.feet} ft")} if event.dashes == 2 else line
    if event.spent:
        yield told("stamina", mover, stamina=mover.dashes, change=-event.spent, hp=mover.hp)


def strained(event: state.Strained) -> EventData:
    mover, failed = event.mover, bool(event.save.shortfall)
    outcome = f"{mover.name} is flagging: exhaustion {mover.exhaustion}." if failed else f"{mover.name} keeps it up."
    text = f"An extra Dash. Constitution: {_result(event.save)}. {outcome}"
    tone: Tone = "bad" if failed else "good"
    if isinstance(mover, Foe):
        return told("strain", mover, text, rolls=event.save.dice, secret=True)
    line = told(
        "stamina", mover, text, tone=tone, rolls=event.save.dice, tale=outcome, stamina=0, change=0, hp=mover.hp
    )
    return {**line, "banner": banner(Look.WOUND, "Flagging", f"Exhaustion {mover.exhaustion}")} if failed else line


def dropped_out(event: state.DroppedOut) -> EventData:
    mover, foe = event.mover, isinstance(event.mover, Foe)
    if mover.status == "down":
        if foe:
            return told("gone", mover, f"{mover.name} goes down!", tone="good", banner=banner(Look.SLIP, "Down"))
        return told("down", mover, f"{mover.name} collapses, and does not get up.", tone="dire")
    if event.by_choice:
        return told("stop", mover, f"{mover.name} stops running.", banner=banner(Look.BARGAIN, "Stops"))
    text = f"{mover.name} cannot run another step."
    return told("stop", mover, text, tone="good" if foe else "bad", banner=banner(Look.WOUND, "Spent"))


def hid(event: state.Hid) -> Iterator[EventData]:
    """What a Stealth roll needed would give away a Perception, so only the referee hears that."""
    mover, roll, away = event.mover, event.stealth, not event.stealth.shortfall
    exact = f"{mover.name}'s Stealth: {_result(roll)}."
    if isinstance(mover, Foe):
        yield told("stealth", mover, exact, rolls=roll.dice, secret=True)
        if away:
            text = f"{mover.name} is out of sight for a moment, and then is nowhere to be found."
            yield told("fled", mover, text, tone="bad", banner=banner(Look.DOOM, "Got away"))
        else:
            text = f"{mover.name} is out of sight for a moment, but you pick up the trail."
            yield told("spotted", mover, text, tone="good", banner=banner(Look.SLIP, "Spotted again"))
        return
    outcome = f"{mover.name} has escaped!" if away else f"{mover.name} is spotted again."
    text = f"{mover.name} is out of sight, and tries to hide: Stealth {roll.kept.total}. {outcome}"
    tale = f"{mover.name} is out of sight, and tries to hide. {outcome}"
    line = told(
        "escaped" if away else "spotted", mover, text, tone="good" if away else "bad", rolls=roll.dice, tale=tale
    )
    yield line if away else {**line, "banner": banner(Look.HAZARD, "Spotted again")}
    yield told("stealth", mover, exact, secret=True)


def caught(event: state.Caught) -> EventData:
    mover, captor = event.mover, event.captor
    text = f"{captor.name} reaches {mover.name}." if event.helpless else f"{captor.name} runs {mover.name} down!"
    if isinstance(mover, Foe):
        return told("captured", captor, text, tone="good", banner=banner(Look.DAWN, f"Catches {mover.name}"))
    return told("caught", mover, text, tone="dire")


def unfollowed(event: state.Unfollowed, *, hunt: bool) -> Iterator[EventData]:
    if hunt:
        yield told("fled", text=f"Nobody is left to follow. Got away: {packs(event.quarry)}.", tone="bad")
        return
    yield told("unchased", text="Nobody is left to give chase.", tone="good")
    yield from (told("escaped", one, f"{one.name} has escaped!", tone="good") for one in event.quarry)


def measured(event: state.Measured) -> Iterator[EventData]:
    chase, names = event.after, dict[int, list[str]]()
    for player in chase.active:
        gap = chase.gap_at(player.feet)
        names.setdefault(gap, []).append(player.name)
        yield told("pace", player, gap=gap, change=gap - event.before.gap_at(player.feet), hp=player.hp)
    if not chase.over:
        gaps = "; ".join(f"{listed(names[gap])}, {gap} feet" for gap in sorted(names))
        yield told("gaps", text=f"Behind the quarry: {gaps}." if chase.hunt else f"Ahead of the pursuit: {gaps}.")
