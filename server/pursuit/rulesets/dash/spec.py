"""`dash`, as the rest of Pursuit sees it."""

from pursuit.kit import (
    Action,
    Billing,
    OddsWords,
    RulesetSpec,
    Schema,
    Tuning,
    flag,
    labelled,
    pick,
    replace,
    sample_in,
    scenery_field,
    tr_later,
    whole,
)
from pursuit.kit.edges import EDGE_ACTIONS
from pursuit.kit.hazards import hazards_field
from pursuit.rulesets.dash.cards import DashPresenter
from pursuit.rulesets.dash.rules import Dash
from pursuit.rulesets.dash.state import MAX_EXHAUSTION

_MAX_GAP = 1000
_FIELDS = ("walk", "constitution", "hp", "exhaustion", "skills")
_LIKELY = tr_later("The hunters catch all their quarry {how_often}")
_SURE = tr_later("The hunters {how_often} catch all their quarry")
_GAPS = (*range(5, 50, 5), *range(50, 160, 10), 160, 180, 200, 250, 300)
"""The usual 30 feet is difficulty 0."""
_FLIGHT = Tuning(
    option="gap",
    easiest=-19,
    hardest=5,
    values=_GAPS[::-1],
    likely=tr_later("Everyone gets away {how_often}"),
    sure=tr_later("Everyone {how_often} gets away"),
    missed=tr_later("That is the nearest it comes to {level}, so change the sight, the cover or the speeds too."),
)
_HUNT = replace(_FLIGHT, easiest=-5, hardest=19, values=_GAPS, likely=_LIKELY, sure=_SURE, at_risk="")


class DashOptionsSchema(Schema):
    kind = pick({"flee": "A flight", "hunt": "A hunt"}, metadata=labelled("Kind"))
    gap = whole(0, _MAX_GAP, metadata=labelled("Starting gap", "In feet."))
    edition = pick({2024: "2024", 2014: "2014"}, metadata=labelled("Edition"))
    hazards = hazards_field(load_default="city", metadata=labelled("Hazards"))
    sight = whole(0, _MAX_GAP, metadata=labelled("Sight", "More than this many feet ahead, the quarry can hide."))
    cover = pick(
        {"good": "Plenty: advantage", "poor": "Little: disadvantage"},
        allow_none=True,
        metadata=labelled("Cover", "For the quarry's Stealth.", blank="Some"),
    )
    scenery = scenery_field()


class DashNumbersSchema(Schema):
    walk = whole(0, 1000, metadata=labelled("Speed", "Their walking speed in feet, before any exhaustion."))
    constitution = whole(0, 100, metadata=labelled("Con", "Their score. They have 3 free Dashes, plus its modifier."))
    exhaustion = whole(0, MAX_EXHAUSTION, metadata=labelled("Exhaustion", "Their level. At 5 they cannot run."))
    cunning = flag(metadata=labelled("Cunning Action", "They can Dash as a bonus action, and so twice in a turn."))


class DashEditableSchema(Schema):
    feet = whole(0, 1_000_000, metadata=labelled("Feet", "How far they are from where the chasers started."))
    dashes = whole(0, 100, metadata=labelled("Dashes left", "The free ones."))


class DashCountSchema(Schema):
    count = whole(1, 2)


SPEC = RulesetSpec(
    rules=Dash,
    presenter=DashPresenter,
    title=tr_later("Dash: the fifth edition's chase"),
    short_title=tr_later("Dash"),
    sample=sample_in(__package__),
    options=DashOptionsSchema,
    actions={
        "dash": Action(arguments=DashCountSchema, rolls=True, summary=tr_later("their Dash")),
        "move": Action(rolls=True, summary=tr_later("their move")),
        "boost": EDGE_ACTIONS["boost"],
    },
    dice_labels=tr_later(
        {
            "run": (
                "A real d20, in case of a complication? Type it first",
                "Real d20s, in case of a complication? Type them first, as in 7 14",
            ),
            "save": (
                "A real d20 for a Dash that is not free? Type it first",
                "Real d20s for Dashes that are not free? Type them first, as in 7 14",
            ),
        }
    ),
    runner_fields=(*_FIELDS[:-1], "cunning", "skills"),
    pursuer_fields=_FIELDS,
    foes_always_have_hp=True,
    participant=DashNumbersSchema,
    editable=DashEditableSchema,
    solver="pursuit.rulesets.dash.solver:DashSolver",
    odds_words=OddsWords(
        hunting=OddsWords(
            likely=_LIKELY, sure=_SURE, chance="{name}: {chance} to catch all the quarry", heading=tr_later("Catches")
        )
    ),
    tuning=replace(_FLIGHT, hunting=_HUNT),
    billing=lambda _: Billing(game=tr_later("Fifth edition")),
    rank=27,
)
