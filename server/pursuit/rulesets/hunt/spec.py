"""`hunt`, as the rest of Pursuit sees it."""

from pursuit.kit import Billing, OddsWords, RulesetSpec, labelled, replace, sample_in, text, tr_later, tr_n, whole
from pursuit.rulesets.hunt.cards import HuntPresenter
from pursuit.rulesets.hunt.rules import Hunt
from pursuit.rulesets.route.course import HUNT_ROUNDS
from pursuit.rulesets.route.editor import place_editor
from pursuit.rulesets.route.spec import PLAYER_FIELDS, TUNING, WAY_ACTIONS, WayEditableSchema, WayOptionsSchema

_LIKELY = tr_later("The hunters catch all their quarry {how_often}")
_SURE = tr_later("The hunters {how_often} catch all their quarry")


class HuntOptionsSchema(WayOptionsSchema):
    tricks = whole(0, 5, metadata=labelled("Tricks", "How often the quarry slips away before it can be grappled."))
    trick_words = text(
        2000,
        blank=True,
        metadata=labelled("Its tricks", "Read out as each is used, a line for each.", blank="the usual words")
        | {"secret": True, "lines": True},
    )


SPEC = RulesetSpec(
    rules=Hunt,
    presenter=HuntPresenter,
    sample=sample_in(__package__),
    options=HuntOptionsSchema,
    solver="pursuit.rulesets.hunt.solver:HuntSolver",
    title=tr_later("Hunt: the players give chase"),
    short_title=tr_later("Hunt"),
    actions=WAY_ACTIONS,
    runner_fields=PLAYER_FIELDS,
    pursuer_fields=("speed", "grapple", "hp"),
    editable=WayEditableSchema,
    odds_words=OddsWords(
        likely=_LIKELY,
        sure=_SURE,
        chance="{name}: {chance} to catch all the quarry",
        heading=tr_later("Catches"),
    ),
    tuning=replace(TUNING, likely=_LIKELY, sure=_SURE, at_risk=""),
    editor=place_editor(hunting=True),
    billing=lambda options: Billing(length=tr_n("{n} round", "{n} rounds", options["rounds"] or HUNT_ROUNDS)),
    rank=20,
)
