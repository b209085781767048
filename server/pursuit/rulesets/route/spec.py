"""`route`, as the rest of Pursuit sees it."""

from statistics import median_low
from typing import Any

from marshmallow import post_load, validates_schema

from pursuit.engine.checks import D20, MAX_GAP
from pursuit.engine.places import MAX_PLACES, MAX_ROUNDS
from pursuit.kit.arguments import ItemsSchema, TargetSchema
from pursuit.kit.check_fields import STUNT_ACTIONS
from pursuit.kit.fields import BoundedList, Schema, flag, labelled, nested, text, whole
from pursuit.kit.library import LibraryField
from pursuit.kit.place_fields import DECKS, DeckSchema, PlaceSchema, check_ids
from pursuit.kit.shapes import Json
from pursuit.kit.spec import Action, RulesetSpec, Tuning, sample_in
from pursuit.rulesets.route.cards import RoutePresenter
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

    deck = LibraryField(DECKS, DeckSchema, load_default="forest", metadata=labelled("Where", "The deck of places."))
    places = BoundedList(
        nested(PlaceSchema), MAX_PLACES, metadata=labelled("Your route") | {"summarised": True, "secret": True}
    )
    gap = whole(1, MAX_GAP - 1, metadata=labelled("Starting gap", "In paces of 30 feet."))
    rounds = whole(
        1, MAX_ROUNDS, allow_none=True, metadata=labelled("Rounds", "6, or 20 if there is a safe place.", blank="usual")
    )
    difficulty = whole(TUNING.easiest, TUNING.hardest, metadata=labelled("Difficulty", "Added to the DC of every way."))

    @validates_schema
    def distinct_places(self, data: Json, **_: Any) -> None:
        check_ids(data.get("places", ()), "places")

    @post_load
    def freeze_places(self, data: Json, **_: Any) -> Json:
        return data | {"places": tuple(data.get("places", ()))}


class RouteOptionsSchema(WayOptionsSchema):
    together = flag(metadata=labelled("Keep together", "The pursuers never divide, and follow whoever is nearest."))


class WayEditableSchema(Schema):
    gap = whole(0, MAX_GAP, metadata=labelled("Gap"))
    place = text(metadata=labelled("Place") | {"secret": True})


class TakeSchema(Schema):
    way = text(required=True)


WAY_ACTIONS = STUNT_ACTIONS | {
    "take": Action(arguments=TakeSchema, rolls=True, summary="their way"),
    "accept": Action(summary="fall back"),
    "push": Action(pays=True),
    "drop": Action(arguments=ItemsSchema, pays=True),
}
PLAYER_FIELDS = ("speed", "constitution", "stamina", "hp", "save", "grapple", "incapacitated", "items", "skills")

SPEC = RulesetSpec(
    rules=Route,
    presenter=RoutePresenter,
    sample=sample_in(__package__),
    options=RouteOptionsSchema,
    solver="pursuit.rulesets.route.solver:RouteSolver",
    title="Route: the players flee",
    actions=WAY_ACTIONS | dict.fromkeys(("rescue", "drag"), Action(arguments=TargetSchema)),
    runner_fields=PLAYER_FIELDS,
    pursuer_fields=("speed", "grapple", "wants", "waits_at"),
    editable=WayEditableSchema,
    tuning=TUNING,
    rank=10,
)
