"""The referee's tools for a chase. Each is a panel of buttons, some with inputs, built only when it is opened."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from pursuit.engine.chase import PACK, Participant
from pursuit.engine.records import ChaseRecord
from pursuit.kit.shapes import Button, EventData, Input
from pursuit.kit.words import button, call
from pursuit.protocol import replies
from pursuit.views.audience import audience_for, visible
from pursuit.views.narration import presenter_of
from pursuit.views.scene.names import tell_apart
from pursuit.views.story import faces_in

_DICE = {
    "bait": "Whether {name} takes the bait",
    "chase": "{name}'s roll to give chase",
    "countdown": "The runs until {name}'s next hazard",
    "draw": "The place drawn",
    "finale": "The finale drawn",
    "harm": "The harm that {name} did",
    "quarry": "The quarry's choice of way",
    "risk": "{name}'s risk on the uncharted way",
    "search": "The search for {name}",
}
"""By kind, where the kind alone would not say what a die was rolled for."""


def panel(title: str, buttons: Sequence[Button], *notes: str) -> replies.Panel:
    return {"title": title, "notes": list(notes), "buttons": list(buttons)}


def amend_panel(record: ChaseRecord, story: Sequence[EventData], *, secrets: bool, whole: bool) -> replies.Panel:
    """`story` is that of the last two rounds or, with `whole`, all that can be corrected."""
    partial = not story or story[0]["seq"] > record.started
    names, story = distinct_names(visible_cast(record, secrets=secrets)), visible(story, audience_for(secrets=secrets))
    buttons: list[Button] = []
    for seq, grouped in groupby(reversed(story), key=itemgetter("seq")):
        events = list(grouped)
        # One command may roll a die twice, as when two runners struggle. Its faces then share a box.
        shown = faces_in(reversed(events))
        dice = {roll["name"]: (roll["sides"], event["round"]) for event in events for roll in event.get("rolls", ())}
        for name, (sides, round_) in dice.items():
            kind, _, who = name.partition(":")
            label = _die_label(kind, who and names.get(who, "The pursuer" if who == PACK else "Someone"))
            again = ", rolled again" if any(event["type"] == "reroll" for event in events) and kind == "run" else ""
            die = f"{len(shown[name]) if len(shown[name]) > 1 else ''}d{sides}"
            faces: Input = {
                "path": ["dice", name],
                "kind": "faces",
                "label": f"{label} ({die}), round {round_}{again}",
                "blank": " ".join(map(str, shown[name])),
            }
            buttons.append(button("Correct", "amend", step=seq, chase=record.id) | {"inputs": [faces]})
            buttons.append(button("Roll again", "amend", hint=faces["label"], step=seq, reroll=name, chase=record.id))
    note = (
        "Type what the die really showed, or roll it again, as for a luck point. Everyone else's rolls are kept."
        if buttons
        else "Nothing has been rolled lately."
    )
    if not partial:
        return panel("Correct a roll", buttons, note)
    if whole:
        return panel("Correct a roll", buttons, note, "Older rolls than these can no longer be corrected.")
    buttons.append(call("Show earlier rounds", "panel", name="amend", earlier=True))
    return panel("Correct a roll", buttons, note, "These are the rolls of this round and the last.")


def _die_label(kind: str, roller: str) -> str:
    if kind in _DICE and bool(roller) == ("{name}" in _DICE[kind]):
        return _DICE[kind].format(name=roller)
    words = kind.replace("_", " ")
    return f"{roller}'s {words}" if roller else words.capitalize()


def visible_cast(record: ChaseRecord, *, secrets: bool) -> list[Participant]:
    return [*record.chase.runners, *(record.chase.pursuers if secrets else presenter_of(record).foes)]


def distinct_names(everyone: Sequence[Participant]) -> dict[str, str]:
    """By id. Those who share a name, as a pack does, are numbered."""
    return {
        one.id: names.name for one, names in zip(everyone, tell_apart(tuple(one.name for one in everyone)), strict=True)
    }


def recap_panel(record: ChaseRecord, *, secrets: bool) -> replies.Panel:
    buttons = [
        call("Recap", "recap", note="safe to share", chase=record.id),
        call("Recap with the secret rolls", "recap", note="how close it was", chase=record.id, secrets=True),
    ]
    return panel("Recap", buttons if secrets else buttons[:1])
