"""What the Foundry module sends of a character sheet."""

from typing import Any

from marshmallow import fields, pre_load

from pursuit.engine.chase import MAX_PURSUERS, MAX_RUNNERS
from pursuit.kit.fields import BoundedList, Schema, flag, nested, past_limit, text
from pursuit.language import tr_later

MAX_SHEET_ITEMS = 2000
"""Spells and talents are items too, so a sheet may hold far more than a runner carries."""

MAX_VALUES = 200
MAX_SHEETS = 2 * (MAX_RUNNERS + MAX_PURSUERS)


def _values() -> fields.Dict:
    """Any JSON by name. The readers make what they can of it, so an odd sheet is never refused."""

    def bounded(values: dict[str, Any]) -> None:
        if len(values) > MAX_VALUES:
            raise past_limit(MAX_VALUES)

    return fields.Dict(
        load_default=dict,
        validate=bounded,
        error_messages={"invalid": tr_later("must be a JSON object"), "null": tr_later("cannot be null")},
    )


def _as_typed() -> fields.String:
    """Text that a player may have edited, which is tidied when it is read."""
    return fields.String(
        load_default="", error_messages={"invalid": tr_later("must be text"), "null": tr_later("cannot be null")}
    )


class WorldSchema(Schema):
    id = text(load_default="")
    system = text(required=True)
    settings = _values()


class ItemValuesSchema(Schema):
    id = text(required=True)
    name = _as_typed()
    type = text(required=True)
    values = _values()


class LeftSchema(ItemValuesSchema):
    """A copy of something that this actor dropped: among the world's items, or on the actor whose UUID is `holder`."""

    type = _as_typed()
    tag = _as_typed()
    holder = text(load_default=None)
    holder_name = _as_typed()


class SheetValuesSchema(Schema):
    uuid = text(blank=True, load_default="")
    type = text(required=True)
    values = _values()
    items = BoundedList(nested(ItemValuesSchema), MAX_SHEET_ITEMS, load_default=list)
    ledger = fields.String(load_default=None)
    left = BoundedList(nested(LeftSchema), MAX_SHEET_ITEMS, load_default=list)

    @pre_load
    def forget_spoiled_ledger(self, data: Any, **_: Any) -> Any:
        """A player can put anything in their actor's flags, and that must not keep them out of a chase."""
        if isinstance(data, dict) and not isinstance(data.get("ledger"), str):
            return data | {"ledger": None}
        return data


class SentSheetSchema(Schema):
    """A sheet, under the `ref` of each participant that has it."""

    ref = text(required=True)
    other_refs = BoundedList(text(), MAX_SHEETS, load_default=list)
    sheet = nested(SheetValuesSchema, required=True)


class SheetsRequestSchema(Schema):
    """Only the tab that has the `lead` changes the chase. `dismiss` is the id of a chase to stop listing."""

    world = nested(WorldSchema, required=True)
    sheets = BoundedList(nested(SentSheetSchema), MAX_SHEETS, required=True)
    lead = flag(load_default=False)
    apply = flag(load_default=False)
    dismiss = text(load_default=None)


class MembersRequestSchema(Schema):
    world = nested(WorldSchema, required=True)
    sheets = BoundedList(nested(SheetValuesSchema), MAX_SHEETS, required=True)
