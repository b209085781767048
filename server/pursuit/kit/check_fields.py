"""Checks and stunts as JSON, and the actions of a ruleset that has stunts."""

from typing import Any

from marshmallow import post_load

from pursuit.engine.chase import MAX_PURSUERS
from pursuit.engine.checks import MAX_GAP, Effects
from pursuit.engine.stunts import Stunt
from pursuit.kit.fields import BoundedList, Schema, choice, flag, labelled, nested, text, whole
from pursuit.kit.hazard_fields import DamageField
from pursuit.kit.shapes import Json
from pursuit.kit.spec import Action

MAX_CHECK_SKILLS = 10


class EffectsSchema(Schema):
    paces = whole(-MAX_GAP, MAX_GAP)
    stamina = whole(-100, 100)
    damage = DamageField(metadata={"type": ["integer", "string"]})
    win = flag()
    party = whole(-MAX_GAP, MAX_GAP)
    remove = whole(0, MAX_PURSUERS)

    @post_load
    def build(self, data: Json, **_: Any) -> Effects:
        return Effects(**data)


class CheckSchema(Schema):
    name = text(required=True)
    skills = BoundedList(text(), MAX_CHECK_SKILLS)
    dc = whole(-100, 100, allow_none=True)
    roll = choice(("advantage", "disadvantage"), allow_none=True)
    success = nested(EffectsSchema)
    failure = nested(EffectsSchema)

    @staticmethod
    def tidied(data: Json) -> Json:
        """Loaded fields, with the skills in lower case, as a participant's are."""
        return data | {"skills": tuple(skill.strip().lower() for skill in data.get("skills", ()))}


class StuntSchema(CheckSchema):
    item = text(allow_none=True)
    amount = whole(1, 10**9, metadata=labelled("How many", blank="1"))
    way = text(allow_none=True)

    @post_load
    def build(self, data: Json, **_: Any) -> Stunt:
        return Stunt(**self.tidied(data))


class OfferSchema(Schema):
    who = text(required=True)
    stunt = nested(StuntSchema, required=True)


class AskSchema(Schema):
    text = text(required=True, metadata=labelled("Your idea"))


STUNT_ACTIONS = {
    "offer": Action(arguments=OfferSchema, summary="the stunt offered"),
    "attempt": Action(summary="their stunt", rolls=True),
    "ask": Action(arguments=AskSchema, summary="their idea"),
}
