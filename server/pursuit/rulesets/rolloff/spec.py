"""`rolloff`, as the rest of Pursuit sees it."""

from pursuit.kit import Action, RulesetSpec, Schema, labelled, sample_in, scenery_field, tr_later, whole
from pursuit.rulesets.rolloff.cards import RolloffPresenter
from pursuit.rulesets.rolloff.rules import MAX_FEET, Rolloff


class RolloffOptionsSchema(Schema):
    gap = whole(1, MAX_FEET, allow_none=True, metadata=labelled("Starting gap", "In feet.", blank="roll"))
    escape_beyond = whole(10, MAX_FEET, metadata=labelled("Escape beyond", "In feet."))
    scenery = scenery_field()


class RolloffEditableSchema(Schema):
    gap = whole(0, MAX_FEET, metadata=labelled("Gap", "In feet."))


SPEC = RulesetSpec(
    rules=Rolloff,
    presenter=RolloffPresenter,
    sample=sample_in(__package__),
    options=RolloffOptionsSchema,
    solver="pursuit.rulesets.rolloff.solver:RolloffSolver",
    short_title=tr_later("Roll-off"),
    title=tr_later("Roll-off: the old opposed roll"),
    actions={"run": Action(rolls=True)},
    runner_fields=("speed", "hp"),
    pursuer_fields=("speed",),
    editable=RolloffEditableSchema,
    rank=90,
)
