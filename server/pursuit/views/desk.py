"""The referee's desk: the secrets, and the buttons that nobody else has."""

from collections.abc import Sequence

from pursuit.protocol import Json
from pursuit.rules.rest import Winded
from pursuit.rules.scene import TableState
from pursuit.views.cards import stamped
from pursuit.views.tellers import teller_of
from pursuit.views.words import button, call, listed


def _panel(label: str, name: str) -> Json:
    return call(label, "panel", name=name)


_IN_A_CHASE = [_panel("Correct a roll", "amend"), _panel("Change someone", "set"), _panel("Add someone", "join")]
_RECAP = _panel("Recap", "recap")
_ANY_TIME = [_panel("Table", "table"), _panel("Hazard tables", "hazards")]
_DEEDS = {
    "advance": "act for the rest",
    "amend": "the correction",
    "start": "the start",
    "end": "the ending",
    "set": "a change",
    "join": "add someone",
    "remove": "take someone out",
}


def desk(state: TableState, story: Sequence[Json], seq: int, undoes: Json | None, settings: Json) -> Json:
    """`undoes` is the command that an undo would take back."""
    secrets = [event["text"] for event in story if event.get("secret") and "text" in event]
    notes, buttons, tools = [], [], []
    if scene := state.scene:
        teller = teller_of(scene)
        notes += teller.records()
        tools += ([] if scene.ended else _IN_A_CHASE) + ([_RECAP] if scene.over else [])
        if not scene.over:
            secrets = teller.secrets() + secrets
            buttons += stamped(teller.next_step(), expect_seq=seq)
            buttons += stamped(teller.referee_buttons(), chase=scene.id, round=scene.chase.round)
            buttons.append(button("End the chase", "end", chase=scene.id))
    if state.winded and not state.running:
        notes.append(still_winded(state.winded))
        buttons += stamped([button("Rest", "rest", note="10 minutes"), button("Sleep", "sleep")], expect_seq=seq)
    if undoes:
        buttons.append(button("Undo", "undo", note=summary(undoes, state), expect_seq=seq))
    hidden = settings["overlay_hidden"]
    tools += [
        *_ANY_TIME,
        call("Show the overlay" if hidden else "Hide the overlay", "settings", overlay_hidden=not hidden),
    ]
    return {"secrets": secrets, "notes": notes, "buttons": buttons, "tools": tools}


def still_winded(winded: Winded) -> str:
    names = [f"{one.name} (stamina {one.stamina} of {one.constitution})" for one in winded.values()]
    return f"Still winded: {listed(names)}."


def summary(command: Json, state: TableState) -> str:
    """A command in two or three words."""
    runner = state.scene and state.scene.chase.find(command.get("who"))
    deed = _DEEDS.get(command["action"], str(command["action"]))
    return f"{runner.name}: {deed}" if runner else deed
