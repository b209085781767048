"""The setup of a chase, and the parts of one that a referee saves."""

from functools import cache
from typing import Any

from marshmallow import INCLUDE, ValidationError, fields, post_load, validates_schema

from pursuit.engine.chase import MAX_PURSUERS, MAX_RUNNERS
from pursuit.kit.fields import BoundedList, Complaint, Deferred, Schema, choice, flag, labelled, nested, text
from pursuit.language import tr, tr_later
from pursuit.protocol import Json
from pursuit.protocol.dice import dice_field
from pursuit.protocol.participants import AnyParticipant, ParticipantSchema, participant_schema
from pursuit.registry import DEFAULT_RULESET, RULESETS

_BOTH_SIDES = tr_later("A chase needs someone on each side. Add someone to the empty one.")
_RUNNERS, _PURSUERS = labelled("The list of runners"), labelled("The list of pursuers")


class RulesSchema(Schema):
    ruleset = choice(RULESETS, load_default=DEFAULT_RULESET)
    options = fields.Raw(load_default=dict, metadata={"type": "object"})

    @post_load
    def load_for_ruleset(self, data: Json, **_: Any) -> Json:
        spec = RULESETS[data["ruleset"]]
        loaded: Json = _own_parts(spec.options, participant_schema(spec)).load(data, unknown=INCLUDE)
        if loaded.get("pursuers") == [] and spec.rules.needs_foes(loaded["options"]):
            raise ValidationError(Complaint("needs at least {least}", _BOTH_SIDES, least=1), "pursuers")
        return loaded


@cache
def _own_parts(options: type[Schema], participant: type[Schema]) -> Schema:
    """The parts of a setup whose shape is its ruleset's."""
    sides = {side: BoundedList(nested(participant), MAX_PURSUERS) for side in ("runners", "pursuers")}
    schema: Schema = type("OwnPartsSchema", (Schema,), {"options": nested(options), **sides})()
    return schema


class PresetSchema(RulesSchema):
    """A chase without its players: the rules, and the pursuers or, where the players give chase, the runners."""

    name = text(required=True, metadata=labelled("Name"))
    pitch = text(blank=True, metadata=labelled("Pitch", "A line about it, for the gallery."))
    runners = BoundedList(Deferred(ParticipantSchema), MAX_RUNNERS, least=1, too_few=_BOTH_SIDES, metadata=_RUNNERS)
    pursuers = BoundedList(Deferred(ParticipantSchema), MAX_PURSUERS, metadata=_PURSUERS)

    @validates_schema
    def has_only_foes(self, data: Json, **_: Any) -> None:
        spec = RULESETS[data["ruleset"]]
        if spec.foe_side not in data:
            raise ValidationError(tr("is missing"), spec.foe_side)
        if spec.rules.side in data:
            raise ValidationError(
                tr("is the players' side, which is chosen at the start; leave it out"), spec.rules.side
            )


class PartySchema(Schema):
    name = text(required=True, metadata=labelled("Name"))
    runners = BoundedList(
        AnyParticipant(), MAX_RUNNERS, least=1, required=True, too_few=tr_later("Add someone to the party.")
    )


class OriginSchema(Schema):
    """The preset from which a form was filled, so that the next form can follow changes to it."""

    name = text(required=True)
    revision = text(required=True)


class SetupSchema(RulesSchema):
    pursuers = BoundedList(Deferred(ParticipantSchema), MAX_PURSUERS, metadata=_PURSUERS)
    preset = text()
    origin = nested(OriginSchema)
    tuned = flag(metadata={"description": "Its difficulty came from `tune`, so the next draft leaves that out."})
    runners = BoundedList(
        Deferred(ParticipantSchema), MAX_RUNNERS, least=1, too_few=_BOTH_SIDES, metadata=_RUNNERS, required=True
    )
    dice = dice_field()

    @validates_schema
    def has_pursuers(self, data: Json, **_: Any) -> None:
        # Not `required`, since a setup as it is sent may leave them to its preset.
        if "pursuers" not in data:
            raise ValidationError(tr("is missing"), "pursuers")


def with_preset(setup: Json, preset: Json) -> Json:
    """What the setup says wins. The preset's options hold only under its own ruleset."""
    merged = {name: preset[name] for name in ("ruleset", "runners", "pursuers") if name in preset} | setup
    if merged["ruleset"] == preset["ruleset"] and isinstance(options := setup.get("options", {}), dict):
        merged["options"] = preset["options"] | options
    return merged
