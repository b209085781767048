"""Correcting a roll, and playing what followed again."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise, takewhile

from msgspec import json

from pursuit.protocol import Json
from pursuit.protocol.commands import Order, load_command
from pursuit.rules.dice import Faces
from pursuit.rules.errors import Code, Refusal
from pursuit.rules.scene import Scene, TableState
from pursuit.tables.history import standing_at
from pursuit.tables.journal import Journal, Step
from pursuit.tables.play import play, reopening, start
from pursuit.views.desk import summary
from pursuit.views.story import faces_in
from pursuit.views.words import told

MOST_REPLAYED = 500


def amend(journal: Journal, step_id: int | None, order: Order) -> tuple[int | None, list[Step], list[Json]]:
    """Returns the step to branch from, the new steps, and what to announce."""
    seq = order.details["step"]
    later = list(takewhile(lambda step: step.seq >= seq, islice(journal.back_from(step_id), MOST_REPLAYED)))[::-1]
    if not later or later[0].seq != seq or not (scene := later[-1].state.scene) or seq < scene.started:
        reach = f"the last {MOST_REPLAYED} commands of the latest chase"
        raise Refusal(Code.NOT_FOUND, f"Step {seq} was undone, or is not among {reach}. Choose a later roll.")
    first = later[0]
    die = _corrected_die(first, order.dice)
    faces = {name: [*new, *first.dice.get(name, ())[len(new) :]] for name, new in order.dice.items()}
    state = standing_at(journal, first.parent)[0]
    steps = [_again(state, first, journal.command(seq) or {}, {**first.dice, **faces})]
    for before, old in pairwise(later):
        body, state = journal.command(old.seq) or {}, steps[-1].state
        try:
            _check_meaning(body["action"], before.state.running, state.running)
            steps.append(_again(state, old, body, old.dice))
        except Refusal as refusal:
            raise Refusal(
                Code.NOT_ALLOWED,
                f"With that roll, step {old.seq} ({summary(body, state)}) could not have happened. {refusal.message} "
                "Nothing has changed. Undo back past that step, then correct the roll.",
            ) from refusal
    return first.parent, steps, [_notice(die, first, steps[0]), *_retold(later, steps)]


def _corrected_die(step: Step, faces: Faces) -> str:
    rolled = faces_in(step.events)
    if die := next((name for name in rolled if faces.get(name)), None):
        return die
    known = f" Step {step.seq} rolled: {', '.join(rolled) or 'no dice'}." if any(faces.values()) else ""
    raise Refusal(Code.BAD_DICE, f"Give the face that the die really showed.{known}")


def _check_meaning(action: str, then: Scene | None, now: Scene | None) -> None:
    """The referee's "act for the rest" is always legal. In another round it would invent rolls, or lose them."""
    if not then or not now or action not in now.rules.referee_actions:
        return
    if then.chase.round != now.chase.round:
        raise Refusal(Code.STALE, f"It was for round {then.chase.round}, and would fall in round {now.chase.round}.")
    if action == "advance" and _anyone_to_act(then) != _anyone_to_act(now):
        raise Refusal(Code.STALE, "It would no longer be acting for the same people.")


def _anyone_to_act(scene: Scene) -> bool:
    return any(scene.rules.actions(scene.chase, runner) for runner in scene.chase.runners)


def _again(state: TableState, old: Step, body: Json, faces: Faces) -> Step:
    order = replace(load_command(body), dice=faces)
    if order.action == "start" and old.state.scene:
        return start(state, reopening(old.state.scene, order.details["setup"]), faces, old.seq)
    return play(state, order, old.seq, typed=any("typed" in event for event in old.events))


def _notice(die: str, old: Step, new: Step) -> Json:
    was, now = (" ".join(map(str, faces_in(step.events).get(die) or step.dice[die])) for step in (old, new))
    secret = die not in faces_in(_public(old))
    return told("amend", text=f"The referee corrects a roll: {now}, not {was}.", secret=secret, step=old.seq)


def _retold(old_steps: list[Step], new_steps: list[Step]) -> Iterator[Json]:
    """Players hear only from the first step that looks different, or they could tell whose secret had changed."""
    marks = {"replayed": True, "secret": True}
    for old, new in zip(old_steps, new_steps, strict=True):
        if json.encode(_public(old)) != json.encode(_public(new)):
            marks = {"replayed": True}
        yield from (event | marks for event in new.events)


def _public(step: Step) -> list[Json]:
    return [event for event in step.events if not event.get("secret")]
