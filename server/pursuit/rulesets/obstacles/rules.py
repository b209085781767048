"""The players' turns at an obstacle, and the referee's part in them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pursuit import kit
from pursuit.kit import tr
from pursuit.kit.checks import D20
from pursuit.kit.edges import Boosted, boost_of
from pursuit.kit.hazards import Damage, damage_die
from pursuit.kit.stunts import OfferRules
from pursuit.rulesets.obstacles import state, tries
from pursuit.rulesets.obstacles.course import Course, wound
from pursuit.rulesets.obstacles.state import Member, ObstacleChase, ObstacleWay, Try

_DECISIONS = ("reroll", "accept")


@dataclass(frozen=True, kw_only=True)
class Obstacles(Course, OfferRules[ObstacleChase, Member]):
    name = "obstacles"
    chase_type = ObstacleChase
    order_matters = True
    runner_actions = ("attempt", "take", *_DECISIONS, "pass", "boost")
    referee_actions = ("advance", "offer", "adjust")
    statuses = ("running", "down", "caught")

    @property
    def forward(self) -> int:
        return -1 if self.kind == "hunt" else 1

    @classmethod
    def needs_foes(cls, options: Mapping[str, Any]) -> bool:
        return options.get("kind") != "clock"

    def dice(self, runners: kit.Cast, pursuers: kit.Cast) -> dict[str, int]:
        damages = [way.failure.damage for obstacle in self.obstacles.values() for way in obstacle.ways]
        dice = {"draw": len(self.obstacles)}
        for one in runners:
            offer, boost, tried = (one.offer, one.boost, one.deciding) if isinstance(one, Member) else (None,) * 3
            own = [offer.failure.damage if offer else Damage(), tried.damage if tried else Damage()]
            sides = {"damage": damage_die(damages + own), "boost": damage_die([boost.bonus if boost else Damage()])}
            dice |= kit.dice_of([one.id], {"run": D20, **sides})
        return dice | {f"damage:{one.id}": damage_die([Damage.parse(one.sweeps or "0")]) for one in pursuers}

    def begin(self, runners: kit.Cast, pursuers: kit.Cast, play: kit.Play) -> ObstacleChase:
        chase = ObstacleChase(runners=(), pursuers=tuple(pursuers), size=len(runners), others=self.first_others)
        chase = kit.replace(chase, runners=tuple([self.enlist(chase, one, play) for one in runners]))
        play.emit(state.Began(chase.force.sweeps if chase.force and self.kind == "flee" else None))
        chase = self.arrive(self.open_round(chase, play), 0, play)
        return chase if chase.active else self.end(chase, "fallen", play)

    def enlist(self, chase: ObstacleChase, participant: kit.Participant, play: kit.Play) -> Member:
        return Member(**kit.runner_fields(participant))

    def why_not(self, chase: ObstacleChase, runner: Member, action: str) -> str | None:
        name, decider = runner.name, chase.decider
        if decider and decider.id != runner.id:
            return tr(
                "{decider} is deciding whether to roll again. {name} still has their turn: wait a moment.",
                decider=decider.name,
                name=name,
            )
        if decider and action not in _DECISIONS:
            return tr("{name} has rolled. Roll again, or keep the roll.", name=name)
        if action in _DECISIONS and not decider:
            return tr("{name} has no failed roll to decide about. Take a way first.", name=name)
        if action == "reroll" and not runner.rerolls:
            return tr("{name} has no rerolls left. Keep the roll.", name=name)
        if action == "attempt" and not runner.offer:
            return tr(
                "{name} has no stunt on offer: one lapses with its round or its obstacle. No turn is lost.", name=name
            )
        return super().why_not(chase, runner, action)

    def act(self, chase: ObstacleChase, runner: Member, command: kit.Command, play: kit.Play) -> ObstacleChase:
        self._check_place(chase, command.arguments.get("place"))
        match command.action, runner.offer, runner.deciding:
            case "boost", _, _:
                play.emit(Boosted(runner, boost := boost_of(command)))
                return chase.with_runner(kit.replace(runner, boost=boost))
            case "pass", _, _:
                play.emit(state.Passed(runner, lost=chase.points > 0))
                return self._end_turn(chase, runner, kit.Turn("pass", -1), play)
            case "reroll", _, Try() as tried:
                spent = kit.replace(runner, rerolls=runner.rerolls - 1)
                return self._stand(chase, spent, tries.rolled_again(tried, runner, play), "reroll", play)
            case "accept", _, _:
                return self._keep_failure(chase, play)
            case "attempt", state.ObstacleStunt() as stunt, _:
                runner, used = runner.take_up_offer()
                tried = kit.replace(tries.attempt(stunt, runner, 0, play), stunt=True, used=used)
                return self._rolled(chase, runner, tried, "attempt", play)
        way = self._chosen_way(chase, runner, command.arguments["way"])
        tried = tries.attempt(way, runner, self.difficulty, play)
        return self._rolled(chase, kit.replace(runner, way=way.id), tried, "take", play)

    def referee(self, chase: ObstacleChase, command: kit.Command, play: kit.Play) -> ObstacleChase:
        if command.action == "offer":
            return self.offer(chase, command, play)
        if command.action == "adjust":
            return self._adjust(chase, command.arguments, play)
        chase = self._keep_failure(chase, play)
        while not chase.over and (waiting := chase.waiting):
            runner, way = waiting[0], self.easiest_way(chase, waiting[0])
            tried = tries.attempt(way, runner, self.difficulty, play)
            chase = self._stand(chase, kit.replace(runner, way=way.id), tried, "take", play)
        return chase

    def easiest_way(self, chase: ObstacleChase, runner: Member) -> ObstacleWay:
        """The first with no roll, or else the first with the lowest DC less their skill."""

        def hardness(way: ObstacleWay) -> tuple[bool, int]:
            return (False, 0) if way.dc is None else (True, way.dc - tries.best_skill(way, runner)[1])

        return min(self.obstacle(chase).ways, key=hardness)

    def settle(self, chase: ObstacleChase, play: kit.Play) -> ObstacleChase:
        return chase if chase.over else super().settle(chase, play)

    def run_faces(self, chase: ObstacleChase, runner: Member) -> int:
        checks = [*self.obstacle(chase).ways, *filter(None, [runner.offer])]
        return 2 if not runner.deciding and any(check.boosted(runner.boost).roll for check in checks) else 1

    def short_by(self, chase: ObstacleChase, runner: Member) -> int:
        # A natural 1 can fail with a total that is enough.
        return max(1, runner.deciding.roll.shortfall) if runner.deciding and runner.deciding.roll else 0

    def after_ruling(self, chase: ObstacleChase, play: kit.Play) -> ObstacleChase:
        if (decider := chase.decider) and not decider.in_chase:
            chase = self._keep_failure(chase, play)
        if chase.ending == "fallen" and chase.active:
            return kit.replace(chase, ending=None)
        if chase.over:
            return self.with_fates(chase)
        return chase if chase.pursuers or self.kind == "clock" else self.end(chase, "unopposed", play)

    def _check_place(self, chase: ObstacleChase, place: str | None) -> None:
        here = self.obstacle(chase)
        if place not in (None, here.id):
            left = self.obstacles[place].name if place in chase.path else None
            message = tr(
                "The party has moved on from {left} to {here}, so that click does not count as a turn."
                if left
                else "The party is at {here}, so that click does not count as a turn.",
                left=left,
                here=here.name,
            )
            raise kit.Refusal(kit.Code.STALE, message)

    def _chosen_way(self, chase: ObstacleChase, runner: Member, way_id: str) -> ObstacleWay:
        ways = self.obstacle(chase).ways
        if way := next((way for way in ways if way.id == way_id), None):
            return way
        fault = kit.not_among(way_id, (way.id for way in ways), "way")
        message = tr("{name} cannot take that way here. Choose another.", name=runner.name)
        raise kit.Refusal(kit.Code.NOT_ALLOWED, message, fault)

    def _rolled(self, chase: ObstacleChase, runner: Member, tried: Try, action: str, play: kit.Play) -> ObstacleChase:
        if not (tried.failed and runner.rerolls):
            return self._stand(chase, runner, tried, action, play)
        play.emit(state.Faltered(runner, tried))
        return chase.with_runner(kit.replace(runner, deciding=tried, boost=None))

    def _keep_failure(self, chase: ObstacleChase, play: kit.Play) -> ObstacleChase:
        """The roll of whoever is deciding, if anyone is, stands."""
        decider = chase.decider
        return self._stand(chase, decider, decider.deciding, "accept", play) if decider and decider.deciding else chase

    def _stand(self, chase: ObstacleChase, runner: Member, tried: Try, action: str, play: kit.Play) -> ObstacleChase:
        damage, roll = tried.damage.roll(runner.id, play) if tried.failed else (0, None)
        after = wound(runner, damage) if damage else runner
        play.emit(state.Tried(after, tried, action, damage, roll, chase.points))
        if runner.hp and not after.hp:
            play.emit(kit.Fell(after))
        return self._end_turn(chase, after, kit.Turn(action, tried.points, tried.failed), play)

    def _end_turn(self, chase: ObstacleChase, runner: Member, turn: kit.Turn, play: kit.Play) -> ObstacleChase:
        gained = turn.total or 0
        runner = kit.replace(runner, deciding=None, boost=None, offer=None, earned=runner.earned + gained)
        return self.score(kit.replace(chase.with_runner(runner), turns={**chase.turns, runner.id: turn}), gained, play)

    def _adjust(self, chase: ObstacleChase, asked: Mapping[str, Any], play: kit.Play) -> ObstacleChase:
        """A win follows at once, and a loss only when the round ends.

        One who is deciding goes on deciding, unless the change leaves this obstacle behind. Then their roll stands.
        """
        at, others = asked.get("at", chase.at), asked.get("others", chase.others)
        if chase.others is None and others is not None:
            raise kit.Refusal(kit.Code.INVALID, tr("Against the clock there is no other side to move. Leave that out."))
        if max(at, others or 0) > self.count:
            message = tr("Nobody can be further on than {last}, which is the end.", last=self.count)
            raise kit.Refusal(kit.Code.INVALID, message)
        points = max(0, asked.get("points", chase.points if at == chase.at else 0) + asked.get("points_change", 0))
        if at != chase.at or points >= self.needed(chase) or (self.kind == "hunt" and others <= at):
            chase = self._keep_failure(chase, play)
        play.emit(state.Adjusted(kit.replace(chase, at=at, points=points, others=others), asked.get("reason", "")))
        chase = kit.replace(chase, points=0, others=others)
        chase = self.with_any_win(chase, play) if at == chase.at else self.arrive(chase, at, play)
        return chase if chase.over else self.score(chase, points, play)
