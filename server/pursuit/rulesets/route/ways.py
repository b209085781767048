"""What routes and hunts share: taking a way, the bargain after a failure, and the turn around them."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pursuit import kit
from pursuit.kit.checks import D20, CheckRoll, pay
from pursuit.kit.edges import Boosted, boost_of
from pursuit.kit.hazards import Damage, damage_die
from pursuit.kit.places import Deck, Exit, Map, Place, Way
from pursuit.kit.stunts import Stunt, StuntRules
from pursuit.kit.words import status_name
from pursuit.rulesets.route import bargains, dragging
from pursuit.rulesets.route.course import check_route, last_round, steps_to_safety
from pursuit.rulesets.route.dragging import RouteChaseT, put
from pursuit.rulesets.route.events import Crossed, FellShort, Shifted, StillShort
from pursuit.rulesets.route.fighting import ENGAGED, turn_and_fight
from pursuit.rulesets.route.state import Foe, RouteRunner

CHASE_PACES = 2
"""What being chased costs a runner each round."""
MAX_SPEED_MODIFIER = 6


@dataclass(frozen=True, kw_only=True)
class WayRules(StuntRules[RouteChaseT, RouteRunner]):
    deck: Deck
    places: tuple[Place, ...] = ()
    gap: int = 3
    rounds: int | None = None
    difficulty: int = 0
    scenery: str | None = None
    known: bool = False
    """The players know how long the route is, and where safety lies."""

    tiring = True
    referee_actions = ("advance", "offer", "engage")

    def __post_init__(self) -> None:
        check_route(self.places, self.deck)

    @cached_property
    def map(self) -> Map:
        return Map(self.places, self.deck)

    @cached_property
    def last_round(self) -> int:
        """Secret unless `rounds` is given, since it tells whether a safe place lies ahead."""
        return last_round(self.places, self.rounds, hunting=self.forward < 0)

    @cached_property
    def to_safety(self) -> dict[str, int]:
        """Secret unless the way is `known`: how many places on from each is the nearest safe one."""
        return steps_to_safety(self.map)

    @property
    def laid_open(self) -> bool:
        """Whether the players know if a safe place lies ahead."""
        return self.known or not self.places

    @abstractmethod
    def rivals(self, chase: RouteChaseT, runner: RouteRunner) -> Sequence[Foe]:
        """Those against whose speed this player's is measured."""

    @abstractmethod
    def free_paces(self, chase: RouteChaseT, runner: RouteRunner) -> int:
        """What is added to the paces of a way, or of staying, because nothing is chasing this player."""

    @abstractmethod
    def land_blows(self, chase: RouteChaseT, play: kit.Play) -> RouteChaseT:
        """Do to the other side what this round's checks have earned: step 2 of its end."""

    def staying_costs(self, chase: RouteChaseT, runner: RouteRunner) -> int:
        """The paces that this player would lose by staying."""
        return CHASE_PACES - self.free_paces(chase, runner)

    def conclude(self, runner: RouteRunner, play: kit.Play) -> RouteRunner:
        """Give a player the status that their hit points and earned effects now call for."""
        if runner.hp == 0:
            runner = kit.replace(runner, status="down", fell=True)
            play.emit(kit.Fell(runner))
        return runner

    def place_of(self, runner: RouteRunner) -> Place:
        return self.map.places[runner.place]

    def ways(self, chase: RouteChaseT, runner: RouteRunner) -> Sequence[Way]:
        """The ways that this player may take."""
        return self.open_ways(chase, runner.place) if runner.speed else ()

    def open_ways(self, chase: RouteChaseT, place: str) -> Sequence[Way]:
        """The ways that are open to anyone in this place who can move."""
        return self.map.places[place].ways

    def bonus(self, chase: RouteChaseT, runner: RouteRunner, way: Way) -> int:
        """Speed and skill, less the weight of whoever is dragged."""
        rivals, friend = self.rivals(chase, runner), chase.burden(runner)
        speed = kit.toward_zero(runner.speed - max([foe.speed for foe in rivals]), 10) if rivals else 0
        weight = sum([item.slots for item in friend.items]) if friend else 0
        return min(max(speed, -MAX_SPEED_MODIFIER), MAX_SPEED_MODIFIER) + way.skill_bonus(runner) - weight

    def likeliest_way(self, chase: RouteChaseT, runner: RouteRunner) -> Way | None:
        """The way with the most paces expected: the first, on a tie."""

        def expected(way: Way) -> int:
            faces = way.passing_faces(self.bonus(chase, runner, way), self.difficulty)
            return faces * way.success.paces + (D20 - faces) * way.failure.paces

        return max(self.ways(chase, runner), key=expected, default=None)

    def dice(self, runners: kit.Cast, pursuers: kit.Cast) -> dict[str, int]:
        ways = [way for place in self.map.places.values() for way in place.ways]
        outcomes = [effects for way in ways for effects in (way.success, way.failure)]
        dice = {"draw": len(self.deck.places)} | ({"finale": len(self.deck.finales)} if self.deck.finales else {})
        for one in runners:
            offer, boost = (one.offer, one.boost) if isinstance(one, RouteRunner) else (None, None)
            theirs = [*outcomes, offer.success, offer.failure] if offer else outcomes
            sides = {
                "run": D20,
                "save": D20,
                "damage": damage_die(effects.damage for effects in theirs),
                "harm": damage_die(effects.harm for effects in theirs),
                "boost": damage_die([boost.bonus if boost else Damage()]),
            }
            dice |= kit.dice_of([one.id], sides)
        return dice | kit.dice_of((one.id for one in (*runners, *pursuers)), {"grapple": D20})

    def first_place(self, play: kit.Play) -> tuple[Place, tuple[str, ...]]:
        """The place where everyone starts, and the ids of the deck's places that are then used up."""
        return self.map.follow(Exit(self.places[0].id if self.places else None), (), play)

    def placed(self, participant: kit.Participant, place: str, gap: int) -> RouteRunner:
        """A player at the start of their chase. One who is incapacitated, or at 0 hp, is down."""
        status = "down" if participant.incapacitated else "running"
        began = participant.hp, participant.stamina
        return RouteRunner(**kit.runner_fields(participant, status), place=place, gap=gap, began=began)

    def why_not(self, chase: RouteChaseT, runner: RouteRunner, action: str) -> str | None:
        if reason := bargains.why_not_in_bargain(runner, action):
            return reason
        if action == "drop" and not chase.gear(runner):
            return kit.tr("{name} has nothing to drop.", name=runner.name)
        if action == "take" and not self.ways(chase, runner):
            if runner.speed:
                return kit.tr("There is no way on from here. Stay, or tell the referee a better idea.")
            return kit.tr("{name} has speed 0. Stay, or tell the referee a better idea.", name=runner.name)
        return super().why_not(chase, runner, action)

    def why_not_stunt(self, runner: RouteRunner, stunt: Stunt) -> str | None:
        if stunt.free and not self.may_act_freely(runner):
            return kit.tr(
                "{name} is held, or has had a free stunt this round. Offer one that takes their turn.", name=runner.name
            )
        return None

    def may_act_freely(self, runner: RouteRunner) -> bool:
        return runner.status != "held" and not runner.earned_freely

    def act(self, chase: RouteChaseT, runner: RouteRunner, command: kit.Command, play: kit.Play) -> RouteChaseT:
        match command.action:
            case "take":
                return self._take(chase, runner, self._chosen_way(chase, runner, command.arguments["way"]), play)
            case "push":
                return self._cross(chase, pay(runner, runner.shortfall, play), "push", play, passed=True)
            case "accept":
                return self._cross(chase, runner, "accept", play, passed=False)
            case "drop":
                return self._drop(chase, runner, command.arguments["items"], play)
            case "boost":
                return self._boost(chase, runner, command, play)
            case "reroll":
                return self._haggle(chase, bargains.reroll(runner, play), "reroll", play)
            case "attempt":
                return self._attempt(chase, runner, play)
            case _:
                stayed = runner.shifted(-self.forward * self.staying_costs(chase, runner))
                play.emit(Shifted(stayed, stayed.gap - runner.gap, "stay"))
                return self.end_turn(chase, stayed, "stay", play)

    def end_turn(self, chase: RouteChaseT, runner: RouteRunner, action: str, play: kit.Play) -> RouteChaseT:
        return put(chase, self.conclude(kit.replace(runner, shortfall=0), play), play).with_turn(runner, action)

    def referee(self, chase: RouteChaseT, command: kit.Command, play: kit.Play) -> RouteChaseT:
        if command.action == "offer":
            return self.offer(chase, command, play)
        if command.action == "engage":
            chase = self.after_ruling(turn_and_fight(chase, command, play, self.land_blows), play)
            return kit.replace(chase, closed=chase.over)
        while waiting := chase.waiting:
            chase = self.act(chase, waiting[0], self.habit(chase, waiting[0]), play)
        return chase

    def run_faces(self, chase: RouteChaseT, runner: RouteRunner) -> int:
        if runner.shortfall:
            return 1
        edged = any(way.boosted(runner.boost).roll for way in self.ways(chase, runner))
        return 2 if edged else super().run_faces(chase, runner)

    def short_by(self, chase: RouteChaseT, runner: RouteRunner) -> int:
        return runner.shortfall

    def choices(self, chase: RouteChaseT, who: kit.Participant) -> dict[str, dict[str, str]]:
        statuses = super().choices(chase, who)["status"] | {ENGAGED: status_name("fighting")}
        return {"status": statuses, "place": {place.id: place.name for place in self.map.places.values()}}

    def habit(self, chase: RouteChaseT, runner: RouteRunner) -> kit.Command:
        """The next thing that `advance` does for a player who has not finished their turn."""
        if runner.shortfall:
            return kit.Command("push" if runner.stamina >= runner.shortfall else "accept", runner.id)
        way = self.likeliest_way(chase, runner)
        return kit.Command("take", runner.id, {"way": way.id}) if way else kit.Command("stay", runner.id)

    def settle(self, chase: RouteChaseT, play: kit.Play) -> RouteChaseT:
        if chase.closed and chase.over:
            return chase
        chase = super().settle(chase, play)
        return chase if chase.closed == chase.over else kit.replace(chase, closed=chase.over)

    def revise(self, before: RouteRunner, after: RouteRunner, chase: RouteChaseT) -> RouteRunner:
        after = self.restate(before, super().revise(before, after, chase), chase)
        if after.incapacitated and not before.incapacitated and after.in_chase:
            return kit.replace(after, status="down")
        recovered = before.incapacitated and not after.incapacitated and after.hp and after.status == "down"
        called_back = before.status in ("escaped", "lost") and after.gap < before.gap
        return kit.replace(after, status="running") if recovered or called_back else after

    def restate(self, before: RouteRunner, after: RouteRunner, chase: RouteChaseT) -> RouteRunner:
        return after if after.place == before.place else kit.replace(after, way=None, shortfall=0)

    def _chosen_way(self, chase: RouteChaseT, runner: RouteRunner, way_id: str) -> Way:
        ways = self.ways(chase, runner)
        if way := next((way for way in ways if way.id == way_id), None):
            return way
        fault = kit.not_among(way_id, (way.id for way in ways), "way")
        reason = kit.tr("{name} cannot take that way from here. Choose another.", name=runner.name)
        raise kit.Refusal(kit.Code.NOT_ALLOWED, reason, fault)

    def _take(self, chase: RouteChaseT, runner: RouteRunner, way: Way, play: kit.Play) -> RouteChaseT:
        runner = pay(kit.replace(runner, way=way.id), 1, play)
        roll = way.make(runner.id, self.bonus(chase, runner, way), play, self.difficulty, runner.boost)
        if runner.boost:
            runner = kit.replace(runner, boost=None)
        if not (roll and roll.shortfall):
            return self._cross(chase, runner, "take", play, passed=True, roll=roll)
        if not runner.hp or (not runner.rerolls and roll.shortfall > runner.stamina + chase.load(runner)):
            return self._cross(chase, runner, "take", play, passed=False, roll=roll)
        runner = kit.replace(runner, shortfall=roll.shortfall, face=roll.kept.faces[0], haggled=False)
        play.emit(FellShort(runner, way, roll))
        return chase.with_runner(runner)

    def _attempt(self, chase: RouteChaseT, runner: RouteRunner, play: kit.Play) -> RouteChaseT:
        after = self.attempt(runner, play)
        if not (runner.offer and runner.offer.free and self.may_act_freely(runner)):
            return self.end_turn(chase, after, "attempt", play)
        after = kit.replace(self.conclude(after, play), way=None, earned=None, earned_freely=after.earned)
        return put(chase, after, play)

    def _boost(self, chase: RouteChaseT, runner: RouteRunner, command: kit.Command, play: kit.Play) -> RouteChaseT:
        boost = boost_of(command)
        if runner.shortfall:
            return self._haggle(chase, bargains.boost(runner, boost, play), "boost", play)
        play.emit(Boosted(runner, boost))
        return chase.with_runner(kit.replace(runner, boost=boost))

    def _haggle(self, chase: RouteChaseT, runner: RouteRunner, action: str, play: kit.Play) -> RouteChaseT:
        """Go on from a shortfall that this action has changed."""
        if runner.shortfall <= 0:
            return self._cross(chase, runner, action, play, passed=True)
        play.emit(StillShort(runner))
        return chase.with_runner(runner)

    def _drop(self, chase: RouteChaseT, runner: RouteRunner, ids: Sequence[str], play: kit.Play) -> RouteChaseT:
        load, chase = chase.load(runner), dragging.drop(chase, runner, ids, play)
        if not runner.shortfall:
            return chase
        runner = chase.runner(runner.id)
        lighter = kit.replace(runner, shortfall=runner.shortfall - (load - chase.load(runner)))
        return self._haggle(chase, lighter, "drop", play)

    def _cross(
        self,
        chase: RouteChaseT,
        runner: RouteRunner,
        action: str,
        play: kit.Play,
        *,
        passed: bool,
        roll: CheckRoll | None = None,
    ) -> RouteChaseT:
        """Apply the effects of the way that the runner is on, and end their turn."""
        way = self.place_of(runner).way(runner.way)
        assert way
        effects = way.success if passed else way.failure
        paces = effects.paces + self.free_paces(chase, runner)
        runner, toll = runner.suffer(effects, self.forward * paces, play, forward=self.forward)
        play.emit(Crossed(runner, way, action, roll, passed, toll))
        return self.end_turn(chase, runner, "take", play)


def after_the_round(runner: RouteRunner, round_: int) -> RouteRunner:
    """Forget whatever held for one round only."""
    return kit.replace(runner.lapsed(round_), way=None, shortfall=0, fell=False, unseen=False)
