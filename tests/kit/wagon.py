"""A stranger's ruleset, which needs what no built-in one does. The party clears obstacles together, for points."""

from dataclasses import dataclass

from pursuit import kit
from pursuit.kit import places

USUAL = {"dc": 15, "points": 1}


@dataclass(frozen=True, kw_only=True)
class Rider(kit.Participant):
    build: int = 0
    walk: int = 30
    passive_perception: int = 10


@dataclass(frozen=True, kw_only=True)
class Driver(Rider, kit.Runner):
    pass


@dataclass(frozen=True, kw_only=True)
class PointsWay(places.Way):
    points: int = 1


@dataclass(frozen=True, kw_only=True)
class Obstacle(places.Place):
    ways: tuple[PointsWay, ...] = ()
    points: int = 2


@dataclass(frozen=True, kw_only=True)
class WagonChase(kit.TurnChase[Driver]):
    pursuers: tuple[Rider, ...]
    at: int = 0
    points: int = 0


@dataclass(frozen=True)
class Did(kit.Event):
    runner: Driver
    text: str
    roll: kit.Roll


@dataclass(frozen=True, kw_only=True)
class Wagon(kit.TurnRules[WagonChase, Driver]):
    places: tuple[Obstacle, ...] = (Obstacle(id="ford", name="Ford", points=4, ways=(PointsWay(id="go", name="Go"),)),)

    name = "wagon"
    chase_type = WagonChase
    participant_type = Rider
    order_matters = True
    runner_actions = ("drive", "shoot")
    statuses = ("running", "escaped", "down")

    def dice(self, runners, pursuers):
        return kit.dice_of((one.id for one in runners), {"run": 20, "damage": 6})

    def enlist(self, chase, participant, play):
        return Driver(**kit.runner_fields(participant))

    def why_not(self, chase, runner, action):
        return "Nobody is left to shoot." if action == "shoot" and not any(one.hp for one in chase.pursuers) else None

    def take_turn(self, chase, runner, action, play):
        return runner, kit.Turn(action)

    def act(self, chase, runner, command, play):
        chase = super().act(chase, runner, command, play)
        if command.action == "shoot":
            foe, roll = next(one for one in chase.pursuers if one.hp), play.roll(f"damage:{runner.id}", 6)
            play.emit(Did(runner, f"{runner.name} shoots {foe.name}.", roll))
            hurt = kit.replace(foe, hp=max(0, foe.hp - roll.total))
            return kit.replace(chase, pursuers=tuple(hurt if one is foe else one for one in chase.pursuers))
        obstacle = self.places[chase.at]
        way = obstacle.ways[0]
        roll = way.make(runner.id, way.skill_bonus(runner) + runner.build, play)
        gained = roll.degree() * way.points
        play.emit(Did(runner, f"{runner.name} gains {gained} at {obstacle.name}.", roll.kept))
        if chase.points + gained < obstacle.points:
            return kit.replace(chase, points=max(0, chase.points + gained))
        if chase.at + 1 < len(self.places):
            return kit.replace(chase, at=chase.at + 1, points=0)
        return self.let_go(chase, chase.active, play)


class WagonPresenter(kit.Presenter):
    def narrate(self, event):
        yield kit.told("did", event.runner, event.text, rolls=[event.roll])

    def situation(self):
        return self.rules.places[self.chase.at].name

    def track(self):
        meter = {"label": "Points", "value": self.chase.points, "max": self.rules.places[self.chase.at].points}
        return {"kind": "gap", "length": len(self.rules.places) + 1, "goal": "Town", "meter": meter}

    def row(self, runner):
        return {"standing": f"Build {runner.build}", "note": "", "badge": "", "place": self.chase.at + 1}

    def buttons(self, runner, action):
        yield kit.button(action.capitalize(), action)


class Numbers(kit.Schema):
    build = kit.whole(-2, 20, metadata=kit.labelled("Build"))
    walk = kit.whole(0, 200, metadata=kit.labelled("Feet"))
    passive_perception = kit.whole(0, 50, metadata=kit.labelled("Passive"))
    skills = kit.Bonuses(0, 200, metadata=kit.labelled("Skills"))


class PointsWaySchema(places.WaySchema):
    builds = PointsWay

    points = kit.whole(1, 2)


class ObstacleSchema(places.PlaceSchema):
    builds = Obstacle

    ways = kit.many(PointsWaySchema, 6, distinct=True, least=1, required=True)
    points = kit.whole(1, 20)


class Options(kit.Schema):
    places = places.places_field("Obstacles", ObstacleSchema)


SPEC = kit.RulesetSpec(
    rules=Wagon,
    presenter=WagonPresenter,
    title="Wagon: all together",
    options=Options,
    participant=Numbers,
    runner_fields=("build", "walk", "passive_perception", "hp", "skills"),
    pursuer_fields=("build", "hp"),
    editor=places.PlaceEditor(
        place=[{"path": ["points"], "kind": "number", "label": "Points needed", "value": 2}],
        outcomes=[
            {"label": "Worth", "inputs": [{"path": ["points"], "kind": "number", "label": "Points"}], "rolled": False}
        ],
        stakes=[{"label": "Usual", "check": USUAL}, {"label": "Daring", "check": {"dc": 20, "points": 2}}],
        describe=lambda way: f"Worth {way.get('points', 1)}.",
        new_ways=[{"id": "steer", "name": "Steer"} | USUAL],
        max_ways=6,
    ),
    sample={
        "setup": {
            "ruleset": "wagon",
            "runners": [{"id": "ada", "name": "Ada", "build": 1}, {"id": "ben", "name": "Ben"}],
            "pursuers": [{"id": "wolf", "name": "Wolf", "build": 3}],
        },
        "steps": [{"action": "advance", "dice": {"run:ada": [20], "run:ben": [20]}}],
    },
)
