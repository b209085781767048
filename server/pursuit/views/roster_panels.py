"""The referee's tools that change who is in a chase: Change someone and Add someone."""

from collections.abc import Iterable, Sequence
from secrets import token_hex

from pursuit.engine.chase import Participant, Runner
from pursuit.engine.records import ChaseRecord
from pursuit.engine.stamina import Winded
from pursuit.kit.arguments import ReasonSchema
from pursuit.kit.shapes import Choice, Input, Json
from pursuit.kit.words import button, status_name, with_form
from pursuit.language import tr, tr_as, tr_later
from pursuit.protocol import replies
from pursuit.protocol.commands import JoinCommandSchema
from pursuit.protocol.participants import USUAL_PLAYER, changes_schema, stamina_of
from pursuit.registry import RULESETS
from pursuit.views.cards import stamped
from pursuit.views.draft import participant_inputs
from pursuit.views.forms import inputs
from pursuit.views.narration import presenter_of
from pursuit.views.panels import distinct_names, panel, visible_cast

_AS_A = tr_later({"runner": "{name}, as a runner", "pursuer": "{name}, as a pursuer"})
_A_NEW = tr_later({"runner": "A new runner", "pursuer": "A new pursuer"})


def set_panel(record: ChaseRecord, *, secrets: bool) -> replies.Panel:
    everyone, why = visible_cast(record, secrets=secrets), inputs(ReasonSchema())
    names = distinct_names(everyone)
    buttons = [
        with_form(
            button(names[one.id], "set", who=one.id),
            _shown(record, [*_changes(record, one), *why], secrets),
            tr_as("button", "Change"),
        )
        for one in everyone
    ]
    buttons += [
        with_form(
            button(tr("Let {name} get away", name=names[one.id]), "set", who=one.id, changes={"status": "escaped"}),
            why,
            tr_as("button", "Get away"),
        )
        for one in presenter_of(record).fugitives()
        if one.id in names
    ]
    buttons += [
        with_form(
            button(tr("Take out {name}", name=names[one.id]), "remove", who=one.id), why, tr_as("button", "Take out")
        )
        for one in everyone
    ]
    return panel(tr("Change someone"), stamped(buttons, chase=record.id))


def join_panel(
    record: ChaseRecord, selected: Sequence[Json], characters: Sequence[Json], winded: Winded, *, secrets: bool
) -> replies.Panel:
    """Offer the selected tokens' participants, then the characters who are not in the chase, then anyone."""
    spec, cast = RULESETS[record.rules.name], (*record.chase.runners, *record.chase.pursuers)
    tokens = [_with_stamina(one, winded) for one in selected if all(one["ref"] != other.ref for other in cast)]
    taken = {one.id for one in cast} | {one["id"] for one in tokens}
    absent = [_with_stamina(one, winded) for one in characters if one["id"] not in taken]
    sides, party, stranger = ("runner", "pursuer"), spec.rules.side.removesuffix("s"), token_hex(4)
    # Under some rules the players are the protocol's runners even when they give chase.
    roles = dict(zip(sides, sides[::-1] if party == "runner" and record.rules.forward < 0 else sides, strict=True))
    offers = [
        *((tr(_AS_A[roles[side]], name=one["name"]), side, one) for one in tokens for side in sides),
        *((tr(_AS_A[roles[party]], name=one["name"]), party, one) for one in absent),
        *(
            (tr(_A_NEW[roles[side]]), side, {"id": stranger} | (USUAL_PLAYER if side == party else {}))
            for side in sides
        ),
    ]
    buttons = []
    for label, side, fields in offers:
        name, *numbers = participant_inputs(spec, side, fields, side, ["max_hp"] if "ref" in fields else [])
        if fields["id"] == stranger:
            name["known"] = absent
            if side != party:
                name["counts"] = "count"
                numbers[:0] = inputs(JoinCommandSchema(), ["count"])
        newcomer: Json = {side: fields}
        boxes = _shown(record, [name, *numbers, *inputs(ReasonSchema())], secrets)
        buttons.append(with_form(button(label, "join", **newcomer), boxes, tr_as("button", "Add")))
    return panel(
        tr("Add someone"), stamped(buttons, chase=record.id), tr("In Foundry, select a token first to add that token.")
    )


def _with_stamina(fields: Json, winded: Winded) -> Json:
    return fields | {"stamina": stamina_of(fields, winded)} if fields["id"] in winded else fields


def _shown(record: ChaseRecord, boxes: Iterable[Input], secrets: bool) -> list[Input]:
    """Leave out the secret boxes if need be, and fill in those whose choices are among the chase's own options."""
    shown = []
    for box in boxes:
        option = box.pop("among", None)
        entries = getattr(record.rules, option) if option else ()
        if entries:
            box["choices"] += [Choice(value=entry.id, label=entry.name) for entry in entries]
        if (entries or not option) and (secrets or not box.get("secret")):
            shown.append(box)
    return shown


def _changes(record: ChaseRecord, one: Participant) -> list[Input]:
    spec = RULESETS[record.rules.name]
    names = (spec.runner_fields if one.ref else spec.player_fields) if isinstance(one, Runner) else spec.foe_fields
    own = [name for name in ("status", *spec.editable().fields) if hasattr(one, name)]
    values = vars(one) if isinstance(one, Runner) or one.max_hp is not None else vars(one) | {"hp": None}
    drawn = inputs(changes_schema(spec)(), [*own, *names, "name"], values, under="changes")
    choices = record.rules.choices(record.chase, one)
    for name, box in zip(own, drawn, strict=False):
        if name in choices:
            value = getattr(one, name)
            labels = choices[name] | ({} if value in choices[name] else {value: status_name(value)})
            box |= {"kind": "choice", "choices": [{"value": value, "label": label} for value, label in labels.items()]}
    # An emptied number stays as it is, and so that is what its empty box shows.
    return [box | {"blank": ""} if box["kind"] == "number" else box for box in drawn]
