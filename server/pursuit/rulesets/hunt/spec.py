"""`hunt`, as the rest of Pursuit sees it."""

from pursuit.kit import OddsWords, RulesetSpec, replace, sample_in
from pursuit.rulesets.hunt.cards import HuntPresenter
from pursuit.rulesets.hunt.rules import Hunt
from pursuit.rulesets.route.editor import place_editor
from pursuit.rulesets.route.spec import PLAYER_FIELDS, TUNING, WAY_ACTIONS, WayEditableSchema, WayOptionsSchema

_LIKELY, _SURE = "The hunt succeeds {how_often}", "The hunt {how_often} succeeds"

SPEC = RulesetSpec(
    rules=Hunt,
    presenter=HuntPresenter,
    sample=sample_in(__package__),
    options=WayOptionsSchema,
    solver="pursuit.rulesets.hunt.solver:HuntSolver",
    title="Hunt: the players give chase",
    actions=WAY_ACTIONS,
    runner_fields=PLAYER_FIELDS,
    pursuer_fields=("speed", "grapple"),
    editable=WayEditableSchema,
    odds_words=OddsWords(
        likely=_LIKELY,
        sure=_SURE,
        chance="{name}: {chance} to catch the quarry",
        heading="Catches",
    ),
    tuning=replace(TUNING, likely=_LIKELY, sure=_SURE, at_risk=""),
    editor=place_editor(hunting=True),
    rank=20,
)
