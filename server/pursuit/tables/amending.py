"""Correcting a roll, and telling what that changes."""

from collections.abc import Iterator
from itertools import islice, takewhile
from random import Random
from typing import cast

from pursuit.engine.copying import replace
from pursuit.engine.errors import Code, Refusal
from pursuit.engine.records import TableState
from pursuit.kit.shapes import EventData, Json
from pursuit.kit.words import told
from pursuit.language import tr, tr_later
from pursuit.protocol.commands import CommandRequest
from pursuit.registry import RULESETS
from pursuit.storage.journal import Journal, Step, StoredStep
from pursuit.tables.history import state_at
from pursuit.tables.replaying import again, replay
from pursuit.views.audience import Audience, visible
from pursuit.views.story import faces_in

MAX_REPLAYED = 500


def amend(
    journal: Journal, step_id: int | None, request: CommandRequest, chance: Random
) -> tuple[int | None, list[Step], list[EventData]]:
    """Replay the history that ends at `step_id` with one roll changed, or raise `Refusal`. Nothing is stored.

    Returns the step to branch from, the new steps, and what to announce.
    """
    seq = request.details["step"]
    later = list(takewhile(lambda step: step.seq >= seq, islice(journal.back_from(step_id), MAX_REPLAYED)))[::-1]
    if not later or later[0].seq != seq or not (record := later[-1].load().state.record) or seq < record.started:
        gone = tr_later(
            "That roll was undone, or is not among the last {most} moves of the latest chase. Choose a later one."
        )
        raise Refusal(Code.NOT_FOUND, tr(gone, most=MAX_REPLAYED))
    first = later[0]
    if journal.lost_after(0 if first.parent is None else journal.step(first.parent).seq):
        lost = tr("Part of the play around that roll was lost to damage. Correct a later roll, or use Change someone.")
        raise Refusal(Code.NOT_ALLOWED, lost)
    reroll = request.details.get("reroll", "")
    die = _corrected_die(first, [name for name, faces in request.dice.items() if faces] + ([reroll] if reroll else []))
    faces = {name: [*new, *first.dice.get(name, ())[len(new) :]] for name, new in request.dice.items()}
    kept = {name: faces for name, faces in first.dice.items() if name != reroll}
    earlier = state_at(journal, first.parent).state
    replayed = replay(journal, RULESETS[record.rules.name], earlier, later, {**kept, **faces}, chance)
    steps = replayed.steps
    unchanged = list(_unchanged(journal, earlier, later, steps))
    events = [_notice(die, first, steps[0], replayed.remarks, rerolled=die == reroll)]
    for number, step in enumerate(steps):
        # Players hear only from the first step that looks different, or they could tell whose secret had changed.
        marks: Json = {"replayed": True, "step": step.seq} | ({"secret": True} if number < len(unchanged) else {})
        events += [cast(EventData, event | marks) for event in step.events]
    return first.parent, [*unchanged, *steps[len(unchanged) :]], events


def _corrected_die(step: StoredStep, named: list[str]) -> str:
    rolled = faces_in(step.events)
    if die := next((name for name in rolled if name in named), None):
        return die
    advice = tr("Give the face that the die really showed.")
    known = tr("Step {step} rolled: {dice}.", step=step.seq, dice=", ".join(rolled) or tr("no dice"))
    raise Refusal(Code.BAD_DICE, f"{advice} {known}" if named else advice)


def _notice(die: str, old: StoredStep, new: Step, remarks: list[str], *, rerolled: bool) -> EventData:
    was, now = _faces(die, old), _faces(die, new)
    secret = die not in faces_in(_public(old))
    cast = [*record.chase.runners, *record.chase.pursuers] if (record := new.state.record) else []
    if roller := next((one for one in cast if one.id == die.partition(":")[2]), None):
        change = tr_later(
            "{name}'s die is rolled again: {now}, not {was}."
            if rerolled
            else "The referee corrects {name}'s roll: {now}, not {was}."
        )
    else:
        change = tr_later(
            "A die is rolled again: {now}, not {was}." if rerolled else "The referee corrects a roll: {now}, not {was}."
        )
    text = tr(change, name=roller and roller.name, now=now, was=was)
    return told("amend", roller, " ".join([text, *remarks]), secret=secret, step=old.seq)


def _faces(die: str, step: Step | StoredStep) -> str:
    return " ".join(map(str, faces_in(step.events).get(die) or step.dice[die]))


def _unchanged(journal: Journal, state: TableState, old: list[StoredStep], new: list[Step]) -> Iterator[Step]:
    """Yield the new steps until one looks different to the players, each with the public lines that they were told.

    What was told may be in another release's words, so the old dice are played again too, and the two replays compared.
    """
    for stored, step in zip(old, new, strict=False):
        try:
            same_dice = again(state, stored, journal.command(stored.seq) or {}, stored.dice, Random(0))
        except Refusal:
            return
        if _public(same_dice) != _public(step) or _outline(stored) != _outline(step):
            return
        lines, state = iter(_public(stored)), same_dice.state
        yield replace(step, events=[event if event.get("secret") else next(lines) for event in step.events])


def _outline(step: Step | StoredStep) -> list[tuple[str, str | None]]:
    return [(event["type"], event.get("who")) for event in _public(step)]


def _public(step: Step | StoredStep) -> list[EventData]:
    return visible(step.events, Audience.PUBLIC)
