"""The setup of a chase, and the parts of one that a referee saves."""

from typing import Any

from marshmallow import ValidationError, fields, post_load, validates_schema

from pursuit.protocol import Json
from pursuit.protocol.dice import dice_field
from pursuit.protocol.fields import Many, Schema, choice, nested, text
from pursuit.protocol.participants import ParticipantSchema
from pursuit.protocol.rulesets import RULESETS
from pursuit.rules.chase import MOST_PURSUERS, MOST_RUNNERS


class HuntSchema(Schema):
    """Who gives chase, and by what rules."""

    ruleset = choice(RULESETS, load_default="paces")
    options = fields.Raw(load_default=dict, metadata={"type": "object"})
    pursuers = Many(nested(ParticipantSchema), MOST_PURSUERS, least=1)

    @validates_schema
    def has_pursuers(self, data: Json, **_: Any) -> None:
        # Not `required`, since a setup as it is sent may leave them to its preset.
        if "pursuers" not in data:
            raise ValidationError("is missing", "pursuers")

    @post_load
    def load_options(self, data: Json, **_: Any) -> Json:
        try:
            return data | {"options": RULESETS[data["ruleset"]].options().load(data["options"])}
        except ValidationError as error:
            raise ValidationError({"options": error.messages}) from error


class PresetSchema(HuntSchema):
    name = text(required=True)


class PartySchema(Schema):
    name = text(required=True)
    runners = Many(nested(ParticipantSchema), MOST_RUNNERS, least=1, required=True)


class SetupSchema(HuntSchema):
    preset = text()
    runners = Many(nested(ParticipantSchema), MOST_RUNNERS, least=1, required=True)
    dice = dice_field()


def with_preset(setup: Json, preset: Json) -> Json:
    """What the setup says wins. The preset's options hold only under its own ruleset."""
    merged = {"ruleset": preset["ruleset"], "pursuers": preset["pursuers"]} | setup
    if merged["ruleset"] == preset["ruleset"] and isinstance(options := setup.get("options", {}), dict):
        merged["options"] = preset["options"] | options
    return merged
