"""The referee's tools for a chase. Each is a panel of buttons, some with inputs, built only when it is opened."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from secrets import token_hex

from pursuit.protocol import Json
from pursuit.protocol.forms import choices, inputs
from pursuit.protocol.participants import ChangesSchema
from pursuit.protocol.rulesets import RULESETS
from pursuit.rules.chase import Participant, Runner
from pursuit.rules.scene import Scene
from pursuit.views.cards import stamped
from pursuit.views.draft import participant_inputs
from pursuit.views.story import faces_in
from pursuit.views.words import button, call

_RULESET_FIELDS = ("status", "gap", "failures")


def panel(title: str, buttons: Sequence[Json], *notes: str) -> Json:
    return {"title": title, "notes": list(notes), "buttons": list(buttons)}


def amend_panel(scene: Scene, story: Sequence[Json]) -> Json:
    names = {one.id: one.name for one in (*scene.chase.runners, *scene.chase.pursuers)}
    buttons = []
    for seq, grouped in groupby(reversed(story), key=itemgetter("seq")):
        events = list(grouped)
        # One command may roll a die twice, as when two runners struggle. Its faces then share a box.
        shown = faces_in(reversed(events))
        dice = {roll["name"]: (roll["sides"], event["round"]) for event in events for roll in event.get("rolls", ())}
        for name, (sides, round_) in dice.items():
            kind, _, who = name.partition(":")
            label = f"{names.get(who, 'The pursuer')}'s {kind}" if who else kind.capitalize()
            die = f"{len(shown[name]) if len(shown[name]) > 1 else ''}d{sides}"
            faces = {
                "path": ["dice", name],
                "kind": "faces",
                "label": f"{label} ({die}), round {round_}",
                "blank": " ".join(map(str, shown[name])),
            }
            buttons.append(button("Correct", "amend", step=seq, chase=scene.id) | {"inputs": [faces]})
    note = (
        "Type what the die really showed. Everyone else's rolls are kept."
        if buttons
        else "Nothing has been rolled lately."
    )
    return panel("Correct a roll", buttons, note)


def set_panel(scene: Scene) -> Json:
    buttons = []
    for one in (*scene.chase.runners, *scene.chase.pursuers):
        buttons.append(button(one.name, "set", who=one.id) | {"inputs": _changes(scene, one), "submit": "Change"})
    buttons += [
        button(f"Take out {one.name}", "remove", who=one.id) for one in (*scene.chase.runners, *scene.chase.pursuers)
    ]
    return panel("Change someone", stamped(buttons, chase=scene.id))


def _changes(scene: Scene, one: Participant) -> list[Json]:
    offer = RULESETS[scene.rules.name]
    names = offer.runner_fields if isinstance(one, Runner) else offer.pursuer_fields
    own = [name for name in _RULESET_FIELDS if hasattr(one, name)]
    drawn = inputs(ChangesSchema(), [*own, *names, "name"], vars(one), under="changes")
    if own:
        drawn[0] |= {"kind": "choice", "choices": choices(dict.fromkeys([*scene.rules.statuses, vars(one)["status"]]))}
    return drawn


def join_panel(scene: Scene, selected: Sequence[Json]) -> Json:
    """`selected` are participants made from the tokens that the referee has selected."""
    offer, buttons = RULESETS[scene.rules.name], []
    present = {one.ref for one in (*scene.chase.runners, *scene.chase.pursuers)}
    for fields in [*(one for one in selected if one["ref"] not in present), {"id": token_hex(4)}]:
        for side in ("runner", "pursuer"):
            label = f"{fields['name']}, as a {side}" if "name" in fields else f"A new {side}"
            drawn = participant_inputs(offer, side, fields, under=side)
            newcomer: Json = {side: fields}
            buttons.append(button(label, "join", **newcomer) | {"inputs": drawn, "submit": "Add"})
    return panel("Add someone", stamped(buttons, chase=scene.id), "In Foundry, select a token first to add that token.")


def recap_panel(scene: Scene, *, secrets: bool) -> Json:
    buttons = [
        call("Recap", "recap", note="safe to share", chase=scene.id),
        call("Recap with the secret rolls", "recap", note="how close it was", chase=scene.id, secrets=True),
    ]
    return panel("Recap", buttons if secrets else buttons[:1])
