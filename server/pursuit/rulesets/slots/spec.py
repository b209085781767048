"""`slots`, as the rest of Pursuit sees it."""

from marshmallow import fields, validate

from pursuit.kit.arguments import CleverSchema, ItemsSchema, TargetSchema
from pursuit.kit.fields import Schema, flag, labelled, whole
from pursuit.kit.spec import Action, OddsWords, RulesetSpec, sample_in
from pursuit.rulesets.slots.cards import SlotsPresenter
from pursuit.rulesets.slots.rules import DIVISORS, Slots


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
    one_roll = flag(metadata=labelled("One roll", "Only the quickest pursuer rolls, so a pack is no harder to outrun."))


SPEC = RulesetSpec(
    rules=Slots,
    presenter=SlotsPresenter,
    sample=sample_in(__package__),
    options=SlotsOptionsSchema,
    solver="pursuit.rulesets.slots.solver:SlotsSolver",
    title="Slots: flee a fight",
    actions={
        "flee": Action(rolls=True),
        "drop": Action(arguments=ItemsSchema, pays=True),
        "drag": Action(arguments=TargetSchema),
        "clever": Action(arguments=CleverSchema),
    },
    runner_fields=("slots", "bonus", "incapacitated", "items"),
    pursuer_fields=("bonus",),
    odds_words=OddsWords(
        likely="{name} escapes {how_often} on the first roll, dropping nothing",
        sure="{name} {how_often} escapes on the first roll, dropping nothing",
        chance_while=dict.fromkeys(("running", "cornered", "fighting"), "{name}: {chance} to escape this try"),
        loss="dropped",
    ),
    rank=40,
)
