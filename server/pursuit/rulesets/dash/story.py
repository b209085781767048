"""What happens in a chase by `dash`, in words. The other side's numbers and rolls are told only to the referee."""

from collections.abc import Iterator

from pursuit.kit import EventData, Look, Tone, banner, told, tr, tr_as, tr_later
from pursuit.kit.checks import result
from pursuit.kit.hazards import announced
from pursuit.kit.words import capitalised, distance, effects, listed, packs, skill_name, status_name
from pursuit.rulesets.dash import editions, state
from pursuit.rulesets.dash.state import Foe

_RUNS = tr_later(
    (
        "{name} moves {distance}, and keeps an action for something else.",
        "{name} dashes {distance}.",
        "{name} dashes twice: {distance}.",
    )
)


def began(event: state.Began, foes: str, gap: int, *, hunt: bool) -> Iterator[EventData]:
    where = tr(
        "Ahead of you: {foes}, at {distance}." if hunt else "Behind you: {foes}, at {distance}.",
        foes=foes,
        distance=distance(gap),
    )
    title, cry = (tr("After them"), tr("After them!")) if hunt else (tr_as("cry", "Run"), tr("Run!"))
    yield told("began", text=f"{where} {cry}", gap=gap, banner=banner(Look.RUN, title, where))
    for one in event.revived:
        yield told("note", one, tr("{name} had no hit points, and starts with 1.", name=one.name), secret=True)


def complicated(event: state.Complicated) -> EventData:
    mover, hazard, check, secret = event.mover, event.hazard, event.check, isinstance(event.mover, Foe)
    rolls = [event.pick, *(check.dice if check else ()), event.damage_roll]
    if hazard.clear:
        return told("hazard", mover, rolls=rolls, secret=secret, name=hazard.name, damage=0)
    outcome = tr(_outcome(event), name=mover.name, distance=distance(abs(event.feet)), damage=event.damage)
    skill = editions.skill_for(hazard, mover) or next(iter(hazard.skills), None)
    rolled = f"{result(check, _title(skill) if skill else tr_as('die roll', 'Check'))}. " if check else ""
    harmed = event.damage or event.feet < 0
    tone: Tone | None = "bad" if harmed else "good" if check or event.feet else None
    text, tale = announced(hazard, rolled + outcome), f"{hazard.text} {outcome}".strip()
    line = told("hazard", mover, text, tone=tone, rolls=rolls, secret=secret, name=hazard.name, damage=event.damage)
    if secret:
        return line
    costs = [effects(damage=event.damage), event.feet and distance(event.feet, short=True, signed=True)]
    detail = " · ".join(each for each in costs if each) or tr("Gets clear" if check else "No harm done")
    look = Look.WOUND if event.damage else Look.SLIP if tone == "good" else Look.HAZARD
    return {**line, "tale": tale, "banner": banner(look, hazard.name, detail, hazard.text)}


def _outcome(event: state.Complicated) -> str:
    """In English, for `tr`."""
    if event.feet < 0:
        return tr_later(
            "{name} loses {distance} and takes {damage} damage." if event.damage else "{name} loses {distance}."
        )
    if event.feet:
        return tr_later(
            "{name} gains {distance} and takes {damage} damage." if event.damage else "{name} gains {distance}."
        )
    if event.damage:
        return tr_later("{name} takes {damage} damage.")
    return tr_later("{name} gets clear." if event.check and not event.check.shortfall else "{name} runs on.")


def _title(skill: str) -> str:
    return capitalised(skill_name(skill))


def ran(event: state.Ran) -> Iterator[EventData]:
    mover = event.mover
    if isinstance(mover, Foe):
        yield told("run", mover, tr("{name} runs {distance}.", name=mover.name, distance=distance(event.feet)))
        return
    was, gap = event.chase.gap_at(mover.feet - event.feet), event.chase.gap_at(mover.feet)
    text = tr(_RUNS[event.dashes], name=mover.name, distance=distance(event.feet))
    line = told("pace", mover, text, gap=gap, change=gap - was, hp=mover.hp)
    if event.dashes == 2:
        line["banner"] = banner(Look.SLIP, tr("Dashes twice"), distance(event.feet, short=True))
    yield line
    if event.spent:
        yield told("stamina", mover, stamina=mover.dashes, change=-event.spent, hp=mover.hp)


def strained(event: state.Strained) -> EventData:
    mover, failed = event.mover, bool(event.save.shortfall)
    words = tr_later("{name} is flagging: exhaustion {level}." if failed else "{name} keeps it up.")
    outcome = tr(words, name=mover.name, level=mover.exhaustion)
    text = f"{tr('An extra Dash.')} {result(event.save, _title('constitution'))}. {outcome}"
    tone: Tone = "bad" if failed else "good"
    if isinstance(mover, Foe):
        return told("strain", mover, text, rolls=event.save.dice, secret=True)
    line = told(
        "stamina", mover, text, tone=tone, rolls=event.save.dice, tale=outcome, stamina=0, change=0, hp=mover.hp
    )
    if failed:
        line["banner"] = banner(Look.WOUND, tr("Flagging"), tr("Exhaustion {level}", level=mover.exhaustion))
    return line


def dropped_out(event: state.DroppedOut) -> EventData:
    mover, name, foe = event.mover, event.mover.name, isinstance(event.mover, Foe)
    if mover.status == "down":
        if foe:
            notice = banner(Look.SLIP, status_name("down"))
            return told("gone", mover, tr("{name} goes down!", name=name), tone="good", banner=notice)
        return told("down", mover, tr("{name} collapses, and does not get up.", name=name), tone="dire")
    if event.by_choice:
        notice = banner(Look.BARGAIN, tr_as("said of a runner", "Stops"))
        return told("stop", mover, tr("{name} stops running.", name=name), banner=notice)
    text, notice = tr("{name} cannot run another step.", name=name), banner(Look.WOUND, tr_as("worn out", "Spent"))
    return told("stop", mover, text, tone="good" if foe else "bad", banner=notice)


def hid(event: state.Hid) -> Iterator[EventData]:
    """What a Stealth roll needed would give away a Perception, so only the referee hears that."""
    mover, name, roll, away = event.mover, event.mover.name, event.stealth, not event.stealth.shortfall
    exact = result(roll, tr("{name}'s Stealth", name=name)) + "."
    if isinstance(mover, Foe):
        yield told("stealth", mover, exact, rolls=roll.dice, secret=True)
        if away:
            text = tr("{name} is out of sight for a moment, and then is nowhere to be found.", name=name)
            yield told("fled", mover, text, tone="bad", banner=banner(Look.DOOM, tr_as("status", "Got away")))
        else:
            text = tr("{name} is out of sight for a moment, but you pick up the trail.", name=name)
            yield told("spotted", mover, text, tone="good", banner=banner(Look.SLIP, tr("Spotted again")))
        return
    outcome = tr("{name} has escaped!" if away else "{name} is spotted again.", name=name)
    hides = tr("{name} is out of sight, and tries to hide: Stealth {total}.", name=name, total=roll.kept.total)
    text, tale = f"{hides} {outcome}", f"{tr('{name} is out of sight, and tries to hide.', name=name)} {outcome}"
    line = told(
        "escaped" if away else "spotted", mover, text, tone="good" if away else "bad", rolls=roll.dice, tale=tale
    )
    yield line if away else {**line, "banner": banner(Look.HAZARD, tr("Spotted again"))}
    yield told("stealth", mover, exact, secret=True)


def caught(event: state.Caught) -> EventData:
    mover, captor = event.mover, event.captor
    words = tr_later("{captor} reaches {name}." if event.helpless else "{captor} runs {name} down!")
    text = tr(words, captor=captor.name, name=mover.name)
    if isinstance(mover, Foe):
        notice = banner(Look.DAWN, tr("Catches {name}", name=mover.name))
        return told("captured", captor, text, tone="good", banner=notice)
    return told("caught", mover, text, tone="dire")


def unfollowed(event: state.Unfollowed, *, hunt: bool) -> Iterator[EventData]:
    if hunt:
        text = tr("Nobody is left to follow. Got away: {names}.", names=packs(event.quarry))
        yield told("fled", text=text, tone="bad")
        return
    yield told("unchased", text=tr("Nobody is left to give chase."), tone="good")
    yield from (told("escaped", one, tr("{name} has escaped!", name=one.name), tone="good") for one in event.quarry)


def measured(event: state.Measured) -> Iterator[EventData]:
    chase, names = event.after, dict[int, list[str]]()
    for player in chase.active:
        gap = chase.gap_at(player.feet)
        names.setdefault(gap, []).append(player.name)
        yield told("pace", player, gap=gap, change=gap - event.before.gap_at(player.feet), hp=player.hp)
    if not chase.over:
        gaps = "; ".join(f"{listed(names[gap])}, {distance(gap)}" for gap in sorted(names))
        text = tr("Behind the quarry: {gaps}." if chase.hunt else "Ahead of the pursuit: {gaps}.", gaps=gaps)
        yield told("gaps", text=text)
