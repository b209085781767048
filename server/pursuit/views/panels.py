"""The referee's tools for a chase. Each is a panel of buttons, some with inputs, built only when it is opened."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from pursuit.engine.chase import PACK, Participant
from pursuit.engine.records import ChaseRecord
from pursuit.kit.shapes import Button, EventData, Input
from pursuit.kit.words import button, call
from pursuit.language import tr, tr_as, tr_later
from pursuit.language.formats import capitalised
from pursuit.protocol import replies
from pursuit.views.audience import audience_for, visible
from pursuit.views.narration import presenter_of
from pursuit.views.scene.names import tell_apart
from pursuit.views.story import faces_in

_DICE = tr_later(
    {
        "bait": "Whether {name} takes the bait",
        "chase": "{name}'s roll to give chase",
        "boost": "{name}'s boost",
        "countdown": "The runs until {name}'s next hazard",
        "damage": "{name}'s damage",
        "distance": "Distance",
        "dodge": "{name}'s dodge",
        "draw": "The place drawn",
        "encounter": "Encounter",
        "finale": "The finale drawn",
        "grapple": "{name}'s grapple",
        "harm": "The harm that {name} did",
        "hazard": "{name}'s hazard",
        "initiative": "{name}'s initiative",
        "obstacle": "Obstacle",
        "quarry": "The quarry's choice of way",
        "risk": "{name}'s risk on the uncharted way",
        "run": "{name}'s run",
        "save": "{name}'s save",
        "search": "The search for {name}",
        "shot": "{name}'s shot",
        "stealth": "{name}'s stealth",
        "surprise": "Surprise",
    }
)
"""What a die was rolled for, by its kind."""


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
            label = _die_label(kind, who and names.get(who, tr("The pursuer" if who == PACK else "Someone")))
            again = kind == "run" and any(event["type"] == "reroll" for event in events)
            words = tr_later(
                "{roll} ({die}), round {round}, rolled again" if again else "{roll} ({die}), round {round}"
            )
            die = f"{len(shown[name]) if len(shown[name]) > 1 else ''}d{sides}"
            faces: Input = {
                "path": ["dice", name],
                "kind": "faces",
                "label": tr(words, roll=label, die=die, round=round_),
                "blank": " ".join(map(str, shown[name])),
            }
            buttons.append(button(tr_as("button", "Correct"), "amend", step=seq, chase=record.id) | {"inputs": [faces]})
            buttons.append(
                button(tr("Roll again"), "amend", hint=faces["label"], step=seq, reroll=name, chase=record.id)
            )
    note = (
        tr("Type what the die really showed, or roll it again, as for a luck point. Everyone else's rolls are kept.")
        if buttons
        else tr("Nothing has been rolled lately.")
    )
    if not partial:
        return panel(tr("Correct a roll"), buttons, note)
    if whole:
        return panel(tr("Correct a roll"), buttons, note, tr("Older rolls than these can no longer be corrected."))
    buttons.append(call(tr("Show earlier rounds"), "panel", name="amend", earlier=True))
    return panel(tr("Correct a roll"), buttons, note, tr("These are the rolls of this round and the last."))


def _die_label(kind: str, roller: str) -> str:
    if kind in _DICE and bool(roller) == ("{name}" in _DICE[kind]):
        return tr(_DICE[kind], name=roller)
    words = tr(kind.replace("_", " "))
    return tr("{name}'s {roll}", name=roller, roll=words) if roller else capitalised(words)


def visible_cast(record: ChaseRecord, *, secrets: bool) -> list[Participant]:
    return [*record.chase.runners, *(record.chase.pursuers if secrets else presenter_of(record).foes)]


def distinct_names(everyone: Sequence[Participant]) -> dict[str, str]:
    """By id. Those who share a name, as a pack does, are numbered."""
    return {
        one.id: names.name for one, names in zip(everyone, tell_apart(tuple(one.name for one in everyone)), strict=True)
    }


def recap_panel(record: ChaseRecord, *, secrets: bool) -> replies.Panel:
    buttons = [
        call(tr("Recap"), "recap", note=tr("safe to share"), chase=record.id),
        call(tr("Recap with the secret rolls"), "recap", note=tr("how close it was"), chase=record.id, secrets=True),
    ]
    return panel(tr("Recap"), buttons if secrets else buttons[:1])
