"""The rulesets on offer: each one's options, and the fields that it asks of a participant."""

from dataclasses import dataclass
from typing import Any

from marshmallow import fields, post_load, pre_load, validate

from pursuit.protocol import Json
from pursuit.protocol.fields import Many, Schema, flag, labelled, nested, text, whole
from pursuit.protocol.hazards import HazardsField
from pursuit.rules.gauntlet import Gauntlet
from pursuit.rules.hazards import Hazard
from pursuit.rules.journey import Journey
from pursuit.rules.paces.ruleset import Paces
from pursuit.rules.rolloff import MOST_FEET, Rolloff
from pursuit.rules.ruleset import AnyRuleset
from pursuit.rules.slots.ruleset import DIVISORS, Slots

_MOST_ROUNDS = 20


class PacesOptionsSchema(Schema):
    gap = whole(1, 6, allow_none=True, metadata=labelled("Starting gap", "In paces of 30 feet.", blank="roll"))
    hazards = HazardsField(load_default="forest", metadata=labelled("Hazards"))
    secret_stealth = flag(metadata=labelled("Secret Stealth", "Hiders never learn how well they hid."))
    naturals = flag(metadata=labelled("Naturals", "Only a natural 1 or 20 brings the worst or the best result."))
    strict_grab = flag(metadata=labelled("Strict grab", "Any failure at 1 pace brings a grab, even in a sprint."))


class JourneyOptionsSchema(PacesOptionsSchema):
    distance = whole(1, 1_000_000, metadata=labelled("Distance", "In metres."))
    metres_per_foot = whole(1, 1000, metadata=labelled("Pace", "Metres a turn, for each foot of the slowest speed."))
    encounter = whole(0, 6, metadata=labelled("Encounter", "The chance in six that it finds them, each turn."))


class SlotsOptionsSchema(Schema):
    die = fields.Integer(
        strict=True,
        validate=validate.OneOf(DIVISORS, [f"d{sides}" for sides in DIVISORS], error="must be 20, 10 or 6"),
        error_messages=dict.fromkeys(["invalid", "null"], "must be 20, 10 or 6"),
        metadata=labelled("Die"),
    )
    divisor = whole(
        1, 10, allow_none=True, metadata=labelled("Slots a point", "1 on a d20, 2 on a d10, 3 on a d6.", blank="usual")
    )
    uncharted_bonus = whole(0, 100, metadata=labelled("Uncharted way", "What taking it is worth, in slots."))


class ObstacleSchema(Schema):
    name = text(required=True, metadata=labelled("Obstacle"))
    dc = whole(-100, 100, allow_none=True, metadata=labelled("Needs", blank="12"))
    text = text(2000, blank=True)

    @pre_load
    def from_bare_name(self, data: object, **_: Any) -> object:
        return {"name": data} if isinstance(data, str) else data

    @post_load
    def build(self, data: Json, **_: Any) -> Hazard:
        return Hazard(**data)


class GauntletOptionsSchema(Schema):
    rounds = whole(1, _MOST_ROUNDS, metadata=labelled("Rounds"))
    failures = whole(1, _MOST_ROUNDS, metadata=labelled("Failures", "This many bring a grab."))
    hazards = HazardsField(load_default="forest", metadata=labelled("Hazards", "Obstacles are drawn from these."))
    obstacles = Many(nested(ObstacleSchema), _MOST_ROUNDS, metadata=labelled("Your own obstacles"))

    @post_load
    def freeze_obstacles(self, data: Json, **_: Any) -> Json:
        return data | {"obstacles": tuple(data.get("obstacles", ()))}


class RolloffOptionsSchema(Schema):
    gap = whole(1, MOST_FEET, allow_none=True, metadata=labelled("Starting gap", "In feet.", blank="roll"))
    escape_beyond = whole(10, MOST_FEET, metadata=labelled("Escape beyond", "In feet."))


@dataclass(frozen=True)
class Offer:
    rules: type[AnyRuleset]
    title: str
    options: type[Schema]
    runner_fields: tuple[str, ...]
    pursuer_fields: tuple[str, ...]


_ON_FOOT = ("speed", "constitution", "stamina", "hp", "save", "grapple")

RULESETS = {
    offer.rules.name: offer
    for offer in [
        Offer(Paces, "Paces: a slasher chase", PacesOptionsSchema, _ON_FOOT, ("speed", "grapple")),
        Offer(
            Slots, "Slots: flee a fight", SlotsOptionsSchema, ("slots", "bonus", "incapacitated", "items"), ("bonus",)
        ),
        Offer(Journey, "Journey: hunted across country", JourneyOptionsSchema, _ON_FOOT, ("speed", "grapple")),
        Offer(Gauntlet, "Gauntlet: five obstacles", GauntletOptionsSchema, ("speed", "grapple"), ("speed", "grapple")),
        Offer(Rolloff, "Roll-off: the old opposed roll", RolloffOptionsSchema, ("speed",), ("speed",)),
    ]
}
