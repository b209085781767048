"""Going back over a table's play: for the cards, a recap, or a corrected roll."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile

from pursuit.protocol import Json
from pursuit.protocol.commands import Order, load_command
from pursuit.rules.dice import Faces
from pursuit.rules.errors import Code, Refusal
from pursuit.rules.scene import Scene, TableState
from pursuit.tables.journal import Journal, Step
from pursuit.tables.play import play, reopening, start
from pursuit.views.desk import summary
from pursuit.views.words import told

MOST_REPLAYED = 500


def on_the_cards(state: TableState, events: list[Json]) -> list[Json]:
    """The events of this round and the last."""
    first = max(state.scene.chase.round - 1, 1) if state.scene else 1
    return [event for event in events if event.get("round", 0) >= first]


def standing_at(journal: Journal, step_id: int | None) -> tuple[TableState, list[Json]]:
    """The state after a step, and the story on its cards."""
    steps = journal.back_from(step_id)
    last = next(steps, None)
    if last is None or (now := last.state.scene) is None:
        return (last.state if last else TableState()), []

    def shown(step: Step) -> bool:
        return step.seq >= now.started and bool(
            step.state.scene and step.state.scene.chase.round >= now.chase.round - 1
        )

    events = [event for step in reversed([last, *takewhile(shown, steps)]) for event in step.events]
    return last.state, on_the_cards(last.state, events)


def chases(journal: Journal, step_id: int | None) -> Iterator[tuple[Scene, int]]:
    """Each chase that still stands, newest first, as it ended and with the id of its last step."""
    while step_id and (scene := next(journal.back_from(step_id)).state.scene):
        yield scene, step_id
        step_id = journal.mark(scene.started - 1).step


def whole_story(journal: Journal, scene: Scene, step_id: int) -> list[Json]:
    steps = list(takewhile(lambda step: step.seq >= scene.started, journal.back_from(step_id)))
    return [event for step in reversed(steps) for event in step.events]


def amend(journal: Journal, step_id: int | None, order: Order) -> tuple[int | None, list[Step], list[Json]]:
    """Replay from a corrected roll. Returns the step to branch from, the new steps, and what to announce."""
    seq = order.details["step"]
    later = list(takewhile(lambda step: step.seq >= seq, islice(journal.back_from(step_id), MOST_REPLAYED)))[::-1]
    if not later or later[0].seq != seq or not (scene := later[-1].state.scene) or seq < scene.started:
        reach = f"the last {MOST_REPLAYED} commands of the latest chase"
        raise Refusal(Code.NOT_FOUND, f"Step {seq} was undone, or is not among {reach}. Choose a later roll.")
    notice = _notice(later[0], order.dice)
    state, steps = standing_at(journal, later[0].parent)[0], []
    for old in later:
        body = journal.command(old.seq) or {}
        try:
            step = _again(state, old, body, {**old.dice, **order.dice} if old.seq == seq else old.dice)
        except Refusal as refusal:
            if old.seq == seq:
                raise
            raise Refusal(
                Code.NOT_ALLOWED,
                f"With that roll, step {old.seq} ({summary(body, state)}) could not have happened. {refusal.message} "
                "Nothing has changed. Undo back past that step, then correct the roll.",
            ) from refusal
        state = step.state
        steps.append(step)
    return later[0].parent, steps, [notice, *(event | {"replayed": True} for step in steps for event in step.events)]


def _again(state: TableState, old: Step, body: Json, faces: Faces) -> Step:
    order = replace(load_command(body), dice=faces)
    if order.action == "start" and old.state.scene:
        return start(state, reopening(old.state.scene, order.details["setup"]), faces, old.seq)
    return play(state, order, old.seq, typed=any("typed" in event for event in old.events))


def _notice(step: Step, faces: Faces) -> Json:
    for event in step.events:
        for roll in event.get("rolls", ()):
            if faces.get(roll["name"]):
                was, now = (" ".join(map(str, each)) for each in (roll["faces"], faces[roll["name"]]))
                text = f"The referee corrects a roll: {now}, not {was}."
                return told("amend", text=text, secret=event.get("secret", False), step=step.seq)
    rolled = ", ".join(roll["name"] for event in step.events for roll in event.get("rolls", ())) or "no dice"
    raise Refusal(Code.BAD_DICE, f"Give the face that the die really showed. Step {step.seq} rolled: {rolled}.")
