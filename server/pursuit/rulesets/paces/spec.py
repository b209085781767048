"""`paces`, as the rest of Pursuit sees it."""

from pursuit.kit import Action, RulesetSpec, Schema, flag, labelled, sample_in, scenery_field, tr_later, whole
from pursuit.kit.hazards import hazards_field
from pursuit.kit.stunts import STUNT_ACTIONS
from pursuit.rulesets.paces import chart
from pursuit.rulesets.paces.cards import PacesPresenter
from pursuit.rulesets.paces.rules import Paces


class PacesOptionsSchema(Schema):
    gap = whole(1, 6, allow_none=True, metadata=labelled("Starting gap", "In paces of 30 feet.", blank="roll"))
    hazards = hazards_field(load_default="forest", metadata=labelled("Hazards"))
    scenery = scenery_field()
    secret_stealth = flag(metadata=labelled("Secret Stealth", "Hiders never learn how well they hid."))
    naturals = flag(metadata=labelled("Naturals", "Only a natural 1 or 20 brings the worst or the best result."))
    strict_grab = flag(metadata=labelled("Strict grab", "Any failure at 1 pace brings a grab, even in a sprint."))


class PacesEditableSchema(Schema):
    gap = whole(0, chart.ESCAPE_GAP, metadata=labelled("Gap"))


SPEC = RulesetSpec(
    rules=Paces,
    presenter=PacesPresenter,
    sample=sample_in(__package__),
    options=PacesOptionsSchema,
    solver="pursuit.rulesets.paces.solver:PacesSolver",
    title=tr_later("Paces: a slasher chase"),
    short_title=tr_later("Paces"),
    actions=STUNT_ACTIONS | dict.fromkeys(("run", "sprint", "lure"), Action(rolls=True)),
    runner_fields=("speed", "constitution", "stamina", "hp", "save", "grapple", "items", "skills"),
    pursuer_fields=("speed", "grapple"),
    editable=PacesEditableSchema,
    rank=30,
)
