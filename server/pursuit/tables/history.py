"""Going back over a table's play, for the cards or a recap. Only the states that are asked for are decoded."""

from collections.abc import Iterator
from itertools import islice, takewhile

from pursuit.engine.copying import replace
from pursuit.engine.records import ChaseRecord, TableState
from pursuit.kit.shapes import EventData
from pursuit.language import tr_later
from pursuit.library.retelling import retold
from pursuit.storage.blobs import Damaged
from pursuit.storage.journal import Journal, Step, StoredStep
from pursuit.storage.states import LoadedState

MAX_COMMANDS_ON_A_CARD = 150
"""A card tells of its round's opening and this many of its latest commands. A recap tells of them all."""


def state_at(journal: Journal, step_id: int | None) -> LoadedState:
    """The state that a step left, in the reader's language."""
    loaded = LoadedState(TableState()) if step_id is None else journal.step(step_id).load()
    record = loaded.state.record
    return replace(loaded, state=replace(loaded.state, record=retold(record))) if record else loaded


def story_at(journal: Journal, step_id: int | None, state: TableState) -> list[EventData]:
    """Return the events on the cards of this round and the last, at the step that left this state."""
    steps: list[StoredStep] = []
    for _ in range(2):
        if step_id is None or not state.record or (steps and steps[-1].seq <= state.record.started):
            break
        latest = takewhile(lambda step: step.opening is not None, journal.back_from(step_id))
        in_round = list(islice(latest, MAX_COMMANDS_ON_A_CARD))
        opening = journal.step(in_round[0].opening or step_id if in_round else step_id)
        steps += [*in_round, opening]
        step_id = opening.parent
    started = state.record.started if state.record else 0
    return _on_the_cards(state, [event for step in reversed(steps) if step.seq >= started for event in step.events])


def story_after(journal: Journal, step_id: int | None, step: Step, before: list[EventData]) -> list[EventData]:
    """Return what `story_at` would for a step just stored, given the story before it. It seldom reads anything."""
    story = _on_the_cards(step.state, before + step.events)
    if len(story) <= MAX_COMMANDS_ON_A_CARD or not (record := step.state.record):
        return story
    commands = {event["seq"] for event in story if event["round"] == record.chase.round}
    return story if len(commands) <= MAX_COMMANDS_ON_A_CARD else story_at(journal, step_id, step.state)


def chases(journal: Journal, step_id: int | None) -> Iterator[tuple[ChaseRecord, int]]:
    """Yield each chase that still stands, newest first, as it ended and with the id of its last step.

    One whose ruleset is not installed is passed over.
    """
    later = None
    while step_id and (loaded := state_at(journal, step_id)).started:
        if later and loaded.started >= later:
            raise Damaged(tr_later("the chases are out of order"))
        if loaded.state.record:
            yield loaded.state.record, step_id
        step_id, later = journal.mark(loaded.started - 1).step, loaded.started


def whole_story(journal: Journal, record: ChaseRecord, step_id: int, latest: int | None = None) -> Iterator[EventData]:
    """Yield a chase's events up to this step, reading as it goes: all of them, or those of its `latest` commands."""
    for each in reversed(list(islice(journal.ids_back_from(step_id, record.started), latest))):
        yield from journal.step(each).events


def _on_the_cards(state: TableState, events: list[EventData]) -> list[EventData]:
    first = max(state.record.chase.round - 1, 1) if state.record else 1
    return [event for event in events if event.get("round", 0) >= first]
