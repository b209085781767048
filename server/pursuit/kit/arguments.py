"""The arguments of actions that several rulesets have."""

from pursuit.engine.chase import MAX_ITEMS
from pursuit.kit.fields import BoundedList, Schema, labelled, text


class AnyoneSchema(Schema):
    """With no `who`, it is for everyone."""

    who = text()


class ReasonSchema(Schema):
    reason = text(
        500, blank=True, metadata=labelled("Why", "Told to everyone, in place of the bare change.", blank="optional")
    )


class CleverSchema(AnyoneSchema, ReasonSchema):
    pass


class ItemsSchema(Schema):
    items = BoundedList(text(), 2 * MAX_ITEMS, least=1, required=True, metadata=labelled("The choice of items"))


class TargetSchema(Schema):
    target = text(required=True)
