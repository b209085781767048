"""What the Foundry module is asked to send of a character sheet, what it sends, and what it writes back."""

from typing import Any

from marshmallow import fields, pre_load, validate

from pursuit.protocol.fields import Many, Schema, nested, text

MOST_SHEET_ITEMS = 2000
"""Spells and talents are items too, so a sheet may hold far more than a runner carries."""

MOST_VALUES = 200


def _values() -> fields.Dict:
    """Any JSON by name. The readers make what they can of it, so an odd sheet is never refused."""
    return fields.Dict(
        load_default=dict,
        validate=validate.Length(max=MOST_VALUES, error=f"is past the limit of {MOST_VALUES:,}"),
        error_messages={"invalid": "must be a JSON object", "null": "cannot be null"},
    )


def _as_typed() -> fields.String:
    """Text that a player may have edited, which is tidied when it is read."""
    return fields.String(load_default="", error_messages={"invalid": "must be text", "null": "cannot be null"})


class WorldSchema(Schema):
    id = text(load_default="")
    system = text(required=True)
    settings = _values()


class ItemValuesSchema(Schema):
    id = text(required=True)
    name = _as_typed()
    type = text(required=True)
    values = _values()


class LeftSchema(Schema):
    """A copy, in the world's items, of something that this actor left behind."""

    id = text(required=True)
    tag = _as_typed()


class SheetValuesSchema(Schema):
    type = text(required=True)
    values = _values()
    items = Many(nested(ItemValuesSchema), MOST_SHEET_ITEMS, load_default=list)
    ledger = fields.String(load_default=None)
    left = Many(nested(LeftSchema), MOST_SHEET_ITEMS, load_default=list)

    @pre_load
    def forget_spoiled_ledger(self, data: Any, **_: Any) -> Any:
        """A player can put anything in their actor's flags, and that must not keep them out of a chase."""
        if isinstance(data, dict) and not isinstance(data.get("ledger"), str):
            return data | {"ledger": None}
        return data


def _names(description: str) -> fields.List[str]:
    return fields.List(fields.String(), required=True, metadata={"description": description})


class WantsSchema(Schema):
    actor = _names("Paths to send from the live actor.")
    item = _names("Paths to send from each of its items.")
    settings = _names("World settings to send, from the system's namespace.")
    cast = fields.List(fields.Dict(), metadata={"description": "The `id` and `ref` of each sheet to send."})


class KeepSchema(Schema):
    item = fields.String(required=True)
    id = fields.String(required=True)
    tag = fields.String(required=True)


class RestoreSchema(Schema):
    id = fields.String(required=True)
    item = fields.String(required=True)


class WritesSchema(Schema):
    """Carried out in this order, with `actor` and `ledger` in one update."""

    keep = fields.List(nested(KeepSchema), required=True, metadata={"description": "Items to copy into the world."})
    restore = fields.List(nested(RestoreSchema), required=True, metadata={"description": "Copies to give back."})
    items = fields.List(fields.Dict(), required=True, metadata={"description": "Updates to items, each with `_id`."})
    actor = fields.Dict(required=True, metadata={"description": "Updates to the actor, by path."})
    ledger = fields.String(required=True, metadata={"description": "The actor's new ledger."})
    delete = _names("Items to delete from the actor.")
    discard = _names("Copies to delete from the world.")
