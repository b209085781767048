"""The arguments of actions that several rulesets have."""

from pursuit.kit.fields import Schema, labelled, text
from pursuit.kit.spec import Action


class AnyoneSchema(Schema):
    """With no `who`, it is for everyone."""

    who = text()


class ReasonSchema(Schema):
    reason = text(
        500, blank=True, metadata=labelled("Why", "Told to everyone, in place of the bare change.", blank="optional")
    )


class CleverSchema(AnyoneSchema, ReasonSchema):
    pass


CLEVER = Action(arguments=CleverSchema)
