"""`route`, as the rest of Pursuit sees it."""

from statistics import median_low
from typing import Any

from pursuit.kit import (
    Action,
    Billing,
    RulesetSpec,
    Schema,
    Tuning,
    flag,
    labelled,
    sample_in,
    scenery_field,
    text,
    tr_later,
    tr_n,
    whole,
)
from pursuit.kit.checks import D20, MAX_GAP
from pursuit.kit.edges import EDGE_ACTIONS
from pursuit.kit.gear import GEAR_ACTIONS
from pursuit.kit.places import MAX_ROUNDS, deck_field, places_field
from pursuit.kit.stunts import STUNT_ACTIONS
from pursuit.rulesets.route.cards import RoutePresenter
from pursuit.rulesets.route.course import ROUNDS
from pursuit.rulesets.route.editor import place_editor
from pursuit.rulesets.route.fighting import FIGHT
from pursuit.rulesets.route.rules import Route
from pursuit.rulesets.route.ways import WayRules


def _ceiling(rules: WayRules[Any], chase: Any) -> int:
    """The difficulty past which the party could not make most of their rolls, even on a 20."""
    ways = [way for place in rules.places or rules.deck.places for way in place.ways]
    needed = [way.dc - rules.bonus(chase, one, way) for way in ways if way.dc is not None for one in chase.active]
    return D20 - median_low(needed or [0])


TUNING = Tuning(option="difficulty", easiest=-20, hardest=20, ceiling=_ceiling)


class WayOptionsSchema(Schema):
    """The options that routes and hunts share."""

    deck = deck_field(load_default="forest", metadata=labelled("Where", "The deck of places."))
    scenery = scenery_field()
    places = places_field(tr_later("Your route"))
    gap = whole(1, MAX_GAP - 1, metadata=labelled("Starting gap", "In paces of 30 feet."))
    rounds = whole(
        1,
        MAX_ROUNDS,
        allow_none=True,
        metadata=labelled("Rounds", "6, or 8 in a hunt, or 20 if there is a safe place.", blank="usual"),
    )
    known = flag(metadata=labelled("Way known", "The players are told how far your route has still to go."))
    difficulty = whole(TUNING.easiest, TUNING.hardest, metadata=labelled("Difficulty", "Added to the DC of every way."))


class RouteOptionsSchema(WayOptionsSchema):
    together = flag(metadata=labelled("Keep together", "The pursuers never divide, and follow whoever is nearest."))


class WayEditableSchema(Schema):
    gap = whole(0, MAX_GAP, metadata=labelled("Gap"))
    place = text(metadata=labelled("Place") | {"secret": True})


class TakeSchema(Schema):
    way = text(required=True)


WAY_ACTIONS = (
    STUNT_ACTIONS
    | GEAR_ACTIONS
    | EDGE_ACTIONS
    | {
        "take": Action(arguments=TakeSchema, rolls=True, summary=tr_later("their way")),
        "accept": Action(summary=tr_later("fall back")),
        "push": Action(pays=True),
        "engage": FIGHT,
    }
)
PLAYER_FIELDS = (
    "speed",
    "constitution",
    "stamina",
    "hp",
    "save",
    "grapple",
    "rerolls",
    "incapacitated",
    "items",
    "skills",
)

SPEC = RulesetSpec(
    rules=Route,
    presenter=RoutePresenter,
    sample=sample_in(__package__),
    options=RouteOptionsSchema,
    solver="pursuit.rulesets.route.solver:RouteSolver",
    title=tr_later("Route: the players flee"),
    short_title=tr_later("Route"),
    actions=WAY_ACTIONS | {"rescue": GEAR_ACTIONS["drag"]},
    runner_fields=PLAYER_FIELDS,
    pursuer_fields=("speed", "grapple", "hp", "shoots", "sweeps", "wants", "waits_at"),
    editable=WayEditableSchema,
    tuning=TUNING,
    editor=place_editor(hunting=False),
    billing=lambda options: Billing(length=tr_n("{n} round", "{n} rounds", options["rounds"] or ROUNDS)),
    rank=10,
)
