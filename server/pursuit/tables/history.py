"""Going back over a table's play: for the cards, a recap or the odds."""

from collections.abc import Iterator
from itertools import takewhile

from pursuit.protocol import Json
from pursuit.rules.scene import Scene, TableState
from pursuit.tables.journal import Journal, Step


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
