"""`obstacles`, as the rest of Pursuit sees it."""

from statistics import median_low
from typing import Any

from marshmallow import ValidationError, validates_schema

from pursuit import kit
from pursuit.kit.checks import D20
from pursuit.kit.edges import EDGE_ACTIONS
from pursuit.kit.places import MAX_ROUNDS, PlaceSchema, WaySchema, deck_field, places_field
from pursuit.kit.stunts import StuntSchema, stunt_actions
from pursuit.rulesets.obstacles.cards import ObstaclePresenter
from pursuit.rulesets.obstacles.editor import EDITOR
from pursuit.rulesets.obstacles.rules import Obstacles
from pursuit.rulesets.obstacles.state import MAX_POINTS, MAX_WAYS, Obstacle, ObstacleChase, ObstacleStunt, ObstacleWay
from pursuit.rulesets.obstacles.tries import best_skill

_MAX_OBSTACLES = 200
_MAX_NOTES = 2000
_KINDS = kit.tr_later(
    {"flee": "The party flees", "hunt": "The party gives chase", "race": "A race", "clock": "Against the clock"}
)
_LIKELY = kit.tr_later("The party succeeds {how_often}")
_SURE = kit.tr_later("The party {how_often} succeeds")


class ObstacleWaySchema(WaySchema):
    builds = ObstacleWay

    points = kit.whole(1, 2, metadata=kit.labelled("Points", "What it earns if its `dc` is null."))


class ObstacleStuntSchema(StuntSchema):
    builds = ObstacleStunt

    points = kit.whole(1, 2, metadata=kit.labelled("Points", "What it earns if its `dc` is null."))


class ObstaclePlaceSchema(PlaceSchema):
    builds = Obstacle

    ways = kit.many(
        ObstacleWaySchema,
        MAX_WAYS,
        distinct=True,
        least=1,
        required=True,
        too_few=kit.tr_later("An obstacle needs a way past it."),
    )
    points = kit.whole(1, MAX_POINTS, allow_none=True, metadata=kit.labelled("Points needed"))
    notes = kit.text(_MAX_NOTES, blank=True, metadata=kit.labelled("Your notes"))


class ObstacleOptionsSchema(kit.Schema):
    kind = kit.pick(_KINDS, metadata=kit.labelled("Kind"))
    deck = deck_field(load_default="forest", metadata=kit.labelled("Where", "The deck."))
    scenery = kit.scenery_field()
    places = places_field(kit.tr_later("Your obstacles"), ObstaclePlaceSchema)
    length = kit.whole(
        1, _MAX_OBSTACLES, metadata=kit.labelled("Length", "How many to draw, if you have no obstacles.")
    )
    lead = kit.whole(
        0,
        _MAX_OBSTACLES,
        allow_none=True,
        metadata=kit.labelled("Lead", "At the start: 1 obstacle, or 0 in a race.", blank="usual"),
    )
    clear = kit.whole(
        1,
        _MAX_OBSTACLES,
        allow_none=True,
        metadata=kit.labelled("Clear at", "The lead at which the chased get away.", blank="never") | {"nullable": True},
    )
    rounds = kit.whole(
        1,
        MAX_ROUNDS,
        allow_none=True,
        metadata=kit.labelled("Rounds", "Against the clock: one an obstacle.", blank="usual"),
    )
    difficulty = kit.whole(-20, 20, metadata=kit.labelled("Difficulty", "Added to the DC of every way."))
    ending = kit.text(
        _MAX_NOTES,
        blank=True,
        metadata=kit.labelled("Ending", "Read out if they win.", blank="the usual words")
        | {"secret": True, "lines": True},
    )


class AtObstacleSchema(kit.Schema):
    place = kit.text(metadata={"description": "The obstacle that this is meant for. It is refused at any other."})


class TakeAtObstacleSchema(AtObstacleSchema):
    way = kit.text(required=True)


class AdjustSchema(kit.Schema):
    at = kit.whole(0, _MAX_OBSTACLES)
    others = kit.whole(-_MAX_OBSTACLES - 1, _MAX_OBSTACLES)
    points = kit.whole(0, MAX_POINTS, metadata=kit.labelled("Points"))
    points_change = kit.whole(-MAX_POINTS, MAX_POINTS)
    reason = kit.text(500, blank=True, metadata=kit.labelled("Why"))

    @validates_schema
    def changes_something(self, data: kit.Json, **_: Any) -> None:
        if not data.keys() & {"at", "others", "points", "points_change"}:
            raise ValidationError(kit.NO_CHANGE)


def _ceiling(rules: Obstacles, chase: ObstacleChase) -> int:
    """The difficulty past which the party could make most of their rolls only with a natural 20."""
    ways = [way for obstacle in rules.obstacles.values() for way in obstacle.ways]
    needed = [way.dc - best_skill(way, one)[1] for way in ways if way.dc is not None for one in chase.active]
    return D20 - median_low(needed or [0])


def _billing(options: kit.Json) -> kit.Billing:
    scenery = "plain" if options["places"] else None
    length = kit.tr_n("{n} obstacle", "{n} obstacles", options["length"])
    return kit.Billing(length=length, game="Pathfinder 2e", scenery=scenery)


SPEC = kit.RulesetSpec(
    rules=Obstacles,
    presenter=ObstaclePresenter,
    title=kit.tr_later("Obstacles: the party moves as one"),
    short_title=kit.tr_later("Obstacles"),
    sample=kit.sample_in(__package__),
    options=ObstacleOptionsSchema,
    actions=stunt_actions(ObstacleStuntSchema)
    | EDGE_ACTIONS
    | {
        "take": kit.Action(arguments=TakeAtObstacleSchema, rolls=True, summary=kit.tr_later("their way")),
        "pass": kit.Action(arguments=AtObstacleSchema),
        "accept": kit.Action(summary=kit.tr_later("keep the roll")),
        "adjust": kit.Action(arguments=AdjustSchema, summary=kit.tr_later("the change of points or places")),
    },
    runner_fields=("hp", "rerolls", "skills", "items"),
    pursuer_fields=("sweeps",),
    solver="pursuit.rulesets.obstacles.solver:ObstacleSolver",
    odds_words=kit.OddsWords(
        likely=_LIKELY, sure=_SURE, chance="{name}: {chance} to succeed", heading=kit.tr_later("Succeeds")
    ),
    tuning=kit.Tuning(
        option="difficulty", easiest=-20, hardest=20, ceiling=_ceiling, likely=_LIKELY, sure=_SURE, at_risk=""
    ),
    editor=EDITOR,
    billing=_billing,
    rank=24,
)
