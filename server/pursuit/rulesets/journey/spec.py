"""`journey`, as the rest of Pursuit sees it."""

from pursuit.kit import (
    CLEVER,
    Action,
    Billing,
    OddsWords,
    RulesetSpec,
    Schema,
    labelled,
    sample_in,
    text,
    tr,
    tr_later,
    whole,
)
from pursuit.rulesets.journey.cards import JourneyPresenter
from pursuit.rulesets.journey.rules import Journey
from pursuit.rulesets.paces.spec import SPEC as PACES
from pursuit.rulesets.paces.spec import PacesOptionsSchema


class JourneyOptionsSchema(PacesOptionsSchema):
    distance = whole(1, 1_000_000, metadata=labelled("Distance", "In metres."))
    metres_per_foot = whole(1, 1000, metadata=labelled("Pace", "Metres a turn, for each foot of the slowest speed."))
    encounter = whole(0, 6, metadata=labelled("Encounter", "The chance in six that it finds them, each turn."))


class RestSchema(Schema):
    """With no `who`, everyone rests."""

    who = text()


SPEC = RulesetSpec(
    rules=Journey,
    presenter=JourneyPresenter,
    sample=sample_in(__package__),
    options=JourneyOptionsSchema,
    solver="pursuit.rulesets.journey.solver:JourneySolver",
    title=tr_later("Journey: hunted across country"),
    short_title=tr_later("Journey"),
    actions={
        **PACES.actions,
        **dict.fromkeys(("rest", "sleep"), Action(arguments=RestSchema)),
        "clever": CLEVER,
    },
    runner_fields=PACES.runner_fields,
    pursuer_fields=PACES.pursuer_fields,
    editable=PACES.editable,
    odds_words=OddsWords(
        likely=tr_later("{name} arrives {how_often}"),
        sure=tr_later("{name} {how_often} arrives"),
        chance_while={"travelling": "{name}: {chance} to arrive"},
        heading=tr_later("Arrives"),
    ),
    billing=lambda options: Billing(length=tr("{metres:,} m", metres=options["distance"])),
    rank=45,
)
