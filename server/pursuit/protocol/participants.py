"""Runners, pursuers and their items."""

from typing import Any

from marshmallow import ValidationError, post_load, validate, validates_schema

from pursuit.protocol import Json
from pursuit.protocol.fields import Many, Schema, flag, labelled, nested, text, whole
from pursuit.rules.chase import PACK, Item, Participant
from pursuit.rules.rest import Winded

MOST_ITEMS = 300
PURSUER_DEFAULTS = {"speed": 90}


class ItemSchema(Schema):
    id = text(required=True)
    name = text(required=True, metadata=labelled("Item"))
    slots = whole(0, 1000, metadata=labelled("Slots", blank="1"))

    @post_load
    def build(self, data: Json, **_: Any) -> Item:
        return Item(**data)


class SheetSchema(Schema):
    """Every field of a participant but its id."""

    name = text(metadata=labelled("Name"))
    image = text(2000, blank=True, allow_none=True)
    ref = text(allow_none=True)
    speed = whole(0, 1000, metadata=labelled("Speed", "Feet a round at a run: 120 unburdened, then 90, 60 and 30."))
    constitution = whole(0, 100, metadata=labelled("Con", "Constitution: the most stamina that they can have."))
    stamina = whole(0, 100, metadata=labelled("Stamina", "Leave it blank for all that they have left.", blank="all"))
    hp = whole(0, 10_000, metadata=labelled("HP", "Hit points. At 0 they are down."))
    save = whole(0, 100, metadata=labelled("Save", "Versus Poison: a d20 must reach it when stamina runs out."))
    grapple = whole(-100, 100, metadata=labelled("Grapple", "Added to a d20 in a grab. The melee bonus will do."))
    slots = whole(0, 1000, metadata=labelled("Slots", "How many slots they can fill."))
    items = Many(nested(ItemSchema), MOST_ITEMS, metadata=labelled("Items"))
    bonus = whole(-100, 100, metadata=labelled("Bonus", "For speed: 0 as a rule, +5 if speedy, +10 if blazing fast."))
    incapacitated = flag(metadata=labelled("Down", "They cannot run, and must be dragged."))

    @post_load
    def freeze_items(self, data: Json, **_: Any) -> Json:
        return data | {"items": tuple(data["items"])} if "items" in data else data


class ParticipantSchema(SheetSchema):
    id = text(required=True, validate=[validate.NoneOf([PACK], error=f"cannot be '{PACK}'; choose another")])
    name = text(required=True, metadata=labelled("Name"))

    @validates_schema
    def stamina_fits(self, data: Json, **_: Any) -> None:
        most = data.get("constitution", Participant.constitution)
        if data.get("stamina", 0) > most:
            raise ValidationError(f"cannot be more than their constitution, {most}", "stamina")


class ChangesSchema(SheetSchema):
    """The ruleset knows which of the last three it has, and their ranges."""

    status = text(metadata=labelled("Status"))
    gap = whole(0, 1000, metadata=labelled("Gap"))
    failures = whole(0, 100, metadata=labelled("Failures"))

    @validates_schema
    def not_empty(self, data: Json, **_: Any) -> None:
        if not data:
            raise ValidationError("names nothing to change")


def runner_from(fields: Json, winded: Winded | None = None) -> Participant:
    """Stamina that is not given is what the table remembers, or else full."""
    most = fields.get("constitution", Participant.constitution)
    remembered = (winded or {}).get(fields["id"])
    return Participant(**{"stamina": min(remembered.stamina, most) if remembered else most} | fields)


def pursuer_from(fields: Json) -> Participant:
    return runner_from(PURSUER_DEFAULTS | fields)
