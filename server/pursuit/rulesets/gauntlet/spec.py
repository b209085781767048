"""`gauntlet`, as the rest of Pursuit sees it."""

from typing import Any

from marshmallow import ValidationError, pre_load, validates_schema

from pursuit.kit import (
    Action,
    Billing,
    Record,
    RulesetSpec,
    Schema,
    flag,
    labelled,
    many,
    sample_in,
    scenery_field,
    text,
    tr,
    tr_later,
    tr_n,
    whole,
)
from pursuit.kit.hazards import Hazard, hazards_field
from pursuit.rulesets.gauntlet.cards import GauntletPresenter
from pursuit.rulesets.gauntlet.rules import Gauntlet

_MAX_ROUNDS = 20


class ObstacleSchema(Record):
    builds = Hazard

    name = text(required=True, metadata=labelled("Obstacle"))
    dc = whole(-100, 100, allow_none=True, metadata=labelled("Needs", blank="12"))
    text = text(2000, blank=True)
    clear = flag(metadata=labelled("Open ground"))

    @pre_load
    def from_bare_name(self, data: object, **_: Any) -> object:
        return {"name": data} if isinstance(data, str) else data

    @validates_schema
    def clear_needs_nothing(self, data: dict[str, Any], **_: Any) -> None:
        if data.get("clear") and data.get("dc") is not None:
            raise ValidationError(tr("is open ground, and so can have no check; keep one or the other"))


class GauntletOptionsSchema(Schema):
    rounds = whole(1, _MAX_ROUNDS, metadata=labelled("Rounds"))
    failures = whole(1, _MAX_ROUNDS, metadata=labelled("Failures", "This many bring a grab."))
    hazards = hazards_field(
        load_default="forest", metadata=labelled("Hazards", "Obstacles are drawn from these. Only their checks count.")
    )
    scenery = scenery_field()
    obstacles = many(ObstacleSchema, _MAX_ROUNDS, metadata=labelled("Your own obstacles"))


class GauntletEditableSchema(Schema):
    failures = whole(0, 100, metadata=labelled("Failures"))


SPEC = RulesetSpec(
    rules=Gauntlet,
    presenter=GauntletPresenter,
    sample=sample_in(__package__),
    options=GauntletOptionsSchema,
    solver="pursuit.rulesets.gauntlet.solver:GauntletSolver",
    title=tr_later("Gauntlet: five obstacles"),
    short_title=tr_later("Gauntlet"),
    actions={"run": Action(rolls=True)},
    runner_fields=("speed", "hp", "grapple"),
    pursuer_fields=("speed", "grapple"),
    editable=GauntletEditableSchema,
    billing=lambda options: Billing(length=tr_n("{n} round", "{n} rounds", options["rounds"])),
    rank=80,
)
