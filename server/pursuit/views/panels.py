"""The referee's tools for a chase. Each is a panel of buttons, some with inputs, built only when it is opened."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from secrets import token_hex

from pursuit.engine.chase import Participant, Runner
from pursuit.engine.records import ChaseRecord
from pursuit.kit.arguments import ReasonSchema
from pursuit.kit.shapes import Button, EventData, Input, Json
from pursuit.kit.words import button, call, with_form
from pursuit.protocol import replies
from pursuit.protocol.commands import JoinCommandSchema
from pursuit.protocol.forms import inputs
from pursuit.protocol.participants import changes_schema
from pursuit.registry import RULESETS
from pursuit.views.audience import audience_for, visible
from pursuit.views.cards import stamped
from pursuit.views.draft import participant_inputs
from pursuit.views.narration import presenter_of
from pursuit.views.scene.names import tell_apart
from pursuit.views.story import faces_in


def panel(title: str, buttons: Sequence[Button], *notes: str) -> replies.Panel:
    return {"title": title, "notes": list(notes), "buttons": list(buttons)}


def amend_panel(record: ChaseRecord, story: Sequence[EventData], *, secrets: bool, whole: bool) -> replies.Panel:
    """`story` is that of the last two rounds or, with `whole`, all that can be corrected."""
    partial = not story or story[0]["seq"] > record.started
    names, story = _distinct_names(_cast(record, secrets=secrets)), visible(story, audience_for(secrets=secrets))
    buttons: list[Button] = []
    for seq, grouped in groupby(reversed(story), key=itemgetter("seq")):
        events = list(grouped)
        # One command may roll a die twice, as when two runners struggle. Its faces then share a box.
        shown = faces_in(reversed(events))
        dice = {roll["name"]: (roll["sides"], event["round"]) for event in events for roll in event.get("rolls", ())}
        for name, (sides, round_) in dice.items():
            kind, _, who = name.partition(":")
            label = f"{names.get(who, 'The pursuer')}'s {kind}" if who else kind.capitalize()
            die = f"{len(shown[name]) if len(shown[name]) > 1 else ''}d{sides}"
            faces: Input = {
                "path": ["dice", name],
                "kind": "faces",
                "label": f"{label} ({die}), round {round_}",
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


def set_panel(record: ChaseRecord, *, secrets: bool) -> replies.Panel:
    everyone, why = _cast(record, secrets=secrets), inputs(ReasonSchema())
    names = _distinct_names(everyone)
    buttons = [
        with_form(button(names[one.id], "set", who=one.id), _shown([*_changes(record, one), *why], secrets), "Change")
        for one in everyone
    ]
    buttons += [
        with_form(
            button(f"Let {names[one.id]} get away", "set", who=one.id, changes={"status": "escaped"}), why, "Get away"
        )
        for one in presenter_of(record).fugitives()
        if one.id in names
    ]
    buttons += [
        with_form(button(f"Take out {names[one.id]}", "remove", who=one.id), why, "Take out") for one in everyone
    ]
    return panel("Change someone", stamped(buttons, chase=record.id))


def _cast(record: ChaseRecord, *, secrets: bool) -> list[Participant]:
    return [*record.chase.runners, *(record.chase.pursuers if secrets else presenter_of(record).foes)]


def _shown(boxes: list[Input], secrets: bool) -> list[Input]:
    return [box for box in boxes if secrets or not box.get("secret")]


def _distinct_names(everyone: Sequence[Participant]) -> dict[str, str]:
    """By id. Those who share a name, as a pack does, are numbered."""
    return {
        one.id: names.name for one, names in zip(everyone, tell_apart(tuple(one.name for one in everyone)), strict=True)
    }


def _changes(record: ChaseRecord, one: Participant) -> list[Input]:
    spec = RULESETS[record.rules.name]
    names = spec.runner_fields if isinstance(one, Runner) else spec.pursuer_fields
    own = [name for name in ("status", *spec.editable().fields) if hasattr(one, name)]
    drawn = inputs(changes_schema(spec.editable)(), [*own, *names, "name"], vars(one), under="changes")
    choices = record.rules.choices(record.chase, one)
    for name, box in zip(own, drawn, strict=False):
        if name in choices:
            value = getattr(one, name)
            labels = choices[name] | ({} if value in choices[name] else {value: value.capitalize()})
            box |= {"kind": "choice", "choices": [{"value": value, "label": label} for value, label in labels.items()]}
    return drawn


def join_panel(record: ChaseRecord, selected: Sequence[Json], characters: Sequence[Json]) -> replies.Panel:
    """Offer the selected tokens' participants, then the table's characters who are not in the chase, then anyone."""
    spec, cast = RULESETS[record.rules.name], (*record.chase.runners, *record.chase.pursuers)
    tokens = [one for one in selected if all(one["ref"] != other.ref for other in cast)]
    taken = {one.id for one in cast} | {one["id"] for one in tokens}
    absent = [one for one in characters if one["id"] not in taken]
    sides, party, stranger = ("runner", "pursuer"), spec.rules.side.removesuffix("s"), {"id": token_hex(4)}
    offers = [
        *((f"{one['name']}, as a {side}", side, one) for one in tokens for side in sides),
        *((f"{one['name']}, as a {party}", party, one) for one in absent),
        *((f"A new {side}", side, stranger) for side in sides),
    ]
    buttons = []
    for label, side, fields in offers:
        name, *numbers = participant_inputs(spec, side, fields, under=side)
        if fields is stranger:
            name["known"] = [{"id": one["id"], "name": one["name"]} for one in absent]
            numbers[:0] = inputs(JoinCommandSchema(), ["count"]) if side != party else []
        newcomer: Json = {side: fields}
        buttons.append(with_form(button(label, "join", **newcomer), [name, *numbers, *inputs(ReasonSchema())], "Add"))
    return panel(
        "Add someone", stamped(buttons, chase=record.id), "In Foundry, select a token first to add that token."
    )


def recap_panel(record: ChaseRecord, *, secrets: bool) -> replies.Panel:
    buttons = [
        call("Recap", "recap", note="safe to share", chase=record.id),
        call("Recap with the secret rolls", "recap", note="how close it was", chase=record.id, secrets=True),
    ]
    return panel("Recap", buttons if secrets else buttons[:1])
