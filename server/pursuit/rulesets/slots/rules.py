"""The roll, the bargain and the next try."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pursuit import kit
from pursuit.rulesets.slots import state
from pursuit.rulesets.slots.state import LeftBehind, SlotsChase, SlotsRunner

DIVISORS = {20: 1, 10: 2, 6: 3}


@dataclass(frozen=True, kw_only=True)
class Slots(kit.Rules[SlotsChase, SlotsRunner]):
    die: int = 20
    divisor: int | None = None
    uncharted_bonus: int = 5
    one_roll: bool = False
    scenery: str | None = None

    name = "slots"
    chase_type = SlotsChase
    runner_actions = ("flee", "drop", "uncharted", "drag", "release", "fight")
    referee_actions = ("advance", "clever")
    statuses = ("running", "cornered", "fighting", "escaped", "caught", "down")

    def on_die(self, bonus: int) -> int:
        return kit.toward_zero(bonus, self.divisor or DIVISORS[self.die])

    def target(self, chase: SlotsChase) -> int:
        return max((chase.faces[one.id] + self.on_die(one.bonus) for one in self.rollers(chase)), default=0)

    def rollers(self, chase: SlotsChase) -> Sequence[kit.Participant]:
        """The pursuers whose rolls set the target."""
        if self.one_roll and chase.pursuers:
            return [max(chase.pursuers, key=lambda pursuer: pursuer.bonus)]
        return chase.pursuers

    def bonus(self, chase: SlotsChase, runner: SlotsRunner, extra: int = 0) -> int:
        """In points on the die, with `extra` more slots empty."""
        empty = runner.slots - chase.load(runner)
        return self.on_die(empty + runner.bonus + runner.uncharted * self.uncharted_bonus + extra)

    def shortfall(self, chase: SlotsChase, runner: SlotsRunner, extra: int = 0) -> int:
        """For a runner who has rolled."""
        return max(0, self.target(chase) - (runner.face or 0) - self.bonus(chase, runner, extra))

    def short_by(self, chase: SlotsChase, runner: SlotsRunner) -> int:
        return self.shortfall(chase, runner) if runner.status == "cornered" else 0

    def slots_needed(self, chase: SlotsChase, runner: SlotsRunner) -> int:
        # Dropping toward zero makes the step across zero double width, so search, not multiply.
        most = (self.shortfall(chase, runner) + 2) * (self.divisor or DIVISORS[self.die])
        return bisect_left(range(most), True, key=lambda extra: not self.shortfall(chase, runner, extra))

    def dice(self, runners: kit.Cast, pursuers: kit.Cast) -> dict[str, int]:
        theirs = kit.dice_of((one.id for one in pursuers), {"chase": self.die})
        return kit.dice_of((one.id for one in runners), {"run": self.die, "risk": 6}) | theirs

    def begin(self, runners: kit.Cast, pursuers: kit.Cast, play: kit.Play) -> SlotsChase:
        return self._give_chase(super().begin(runners, pursuers, play), play)

    def enlist(self, chase: SlotsChase, participant: kit.Participant, play: kit.Play) -> SlotsRunner:
        return SlotsRunner(**vars(participant), status="down" if participant.incapacitated else "running")

    def why_not(self, chase: SlotsChase, runner: SlotsRunner, action: str) -> str | None:
        name = runner.name
        if runner.status == "fighting":
            return kit.tr(
                "{name} is fighting. Play the round of combat, and the referee will open the next try.", name=name
            )
        if runner.status == "cornered" and action in ("flee", "drag"):
            return kit.tr(
                "{name} has rolled, and is cornered. Drop something, take the uncharted way, or fight.", name=name
            )
        match action:
            case "drop":
                return self._why_not_drop(chase, runner)
            case "uncharted" if runner.uncharted:
                return kit.tr("{name} has already taken the uncharted way this round.", name=name)
            case "drag" if runner.dragging or not chase.fallen:
                return kit.tr(
                    "{name} can drag one friend at a time, who is down and whom nobody else drags.", name=name
                )
            case "release" if not runner.dragging:
                return kit.tr("{name} is not dragging anyone.", name=name)
        return None

    def _why_not_drop(self, chase: SlotsChase, runner: SlotsRunner) -> str | None:
        if runner.status == "cornered" and self.shortfall(chase, runner, chase.load(runner)):
            reason = kit.tr_later(
                "Dropping everything would not be enough for {name}. Take the uncharted way, or fight."
            )
            return kit.tr(reason, name=runner.name)
        return None if chase.gear(runner) else kit.tr("{name} has nothing to drop.", name=runner.name)

    def act(self, chase: SlotsChase, runner: SlotsRunner, command: kit.Command, play: kit.Play) -> SlotsChase:
        match command.action:
            case "flee":
                roll = play.roll(f"run:{runner.id}", self.die, self.bonus(chase, runner))
                runner = kit.replace(runner, face=roll.faces[0], status="cornered")
                play.emit(state.Fled(runner, roll, self.target(chase)))
            case "drop":
                return self._drop(chase, runner, command.arguments["items"], play)
            case "uncharted":
                runner = kit.replace(runner, uncharted=True)
                play.emit(state.Strayed(runner, play.roll(f"risk:{runner.id}", 6)))
            case "drag":
                friend = chase.runner(command.arguments["target"])
                if friend not in chase.fallen:
                    reason = kit.tr("{name} is not down, or is already being dragged.", name=friend.name)
                    raise kit.Refusal(kit.Code.NOT_ALLOWED, reason)
                runner = chase.drag(runner, friend, play)
            case "release":
                runner = chase.drag(runner, None, play)
            case _:
                runner = kit.replace(runner, status="fighting")
                play.emit(state.TurnedToFight(runner))
        return chase.with_runner(runner)

    def _drop(self, chase: SlotsChase, runner: SlotsRunner, ids: Sequence[str], play: kit.Play) -> SlotsChase:
        dropped = chase.chosen(runner, ids)
        freed = sum(item.slots for _, item in dropped)
        if runner.status == "cornered" and freed < (needed := self.slots_needed(chase, runner)):
            reason = kit.tr(
                "That frees {freed} of the {needed} slots needed. Choose more to drop.", freed=freed, needed=needed
            )
            raise kit.Refusal(kit.Code.NOT_ALLOWED, reason)
        trail = [LeftBehind(item, owner.id, chase.round, runner.uncharted) for owner, item in dropped]
        return kit.replace(chase.drop(runner, dropped, play), left_behind=(*chase.left_behind, *trail))

    def referee(self, chase: SlotsChase, command: kit.Command, play: kit.Play) -> SlotsChase:
        if command.action == "clever":
            return self.clever(chase, command, play)
        steps = {"running": "flee", "cornered": "fight"}
        if undecided := [runner for runner in chase.runners if runner.status in steps]:
            for runner in undecided:
                chase = self.settle(self.act(chase, runner, kit.Command(steps[runner.status]), play), play)
            return chase
        play.emit(kit.RoundOpened(chase.round + 1))
        for runner in chase.active:
            chase = chase.with_runner(kit.replace(runner, status="running", face=None, uncharted=False))
        return self._give_chase(kit.replace(chase, round=chase.round + 1, faces={}), play)

    def settle(self, chase: SlotsChase, play: kit.Play) -> SlotsChase:
        clear = [one for one in chase.runners if one.status == "cornered" and not self.shortfall(chase, one)]
        return self.let_go(chase, clear, play)

    def let_go(self, chase: SlotsChase, runners: Iterable[SlotsRunner], play: kit.Play) -> SlotsChase:
        together = [one for runner in runners for one in (runner, chase.burden(runner)) if one]
        return _untangle(super().let_go(chase, together, play))

    def revise(self, before: SlotsRunner, after: SlotsRunner, chase: SlotsChase) -> SlotsRunner:
        if after.incapacitated and not before.incapacitated and after.in_chase:
            return kit.replace(after, status="down")
        if before.incapacitated and not after.incapacitated and after.status == "down":
            return kit.replace(after, status="running")
        return super().revise(before, after, chase)

    def restate(self, before: SlotsRunner, after: SlotsRunner, chase: SlotsChase) -> SlotsRunner:
        if after.status == "cornered" != before.status and not self.shortfall(chase, after):
            return kit.replace(after, face=self.target(chase) - self.bonus(chase, after) - 1)
        return after

    def after_ruling(self, chase: SlotsChase, play: kit.Play) -> SlotsChase:
        for runner in chase.runners:
            if runner.status == "escaped" and (friend := chase.find(runner.dragging)):
                chase = super().let_go(chase, [friend], play)
        return super().after_ruling(self._give_chase(_untangle(chase), play), play)

    def _give_chase(self, chase: SlotsChase, play: kit.Play) -> SlotsChase:
        """Roll for each pursuer who has not rolled this round."""
        late = [one for one in self.rollers(chase) if one.id not in chase.faces]
        rolls = [(one, play.roll(f"chase:{one.id}", self.die, self.on_die(one.bonus))) for one in late]
        if rolls:
            play.emit(state.GaveChase(rolls))
        return kit.replace(chase, faces=chase.faces | {one.id: roll.faces[0] for one, roll in rolls})


def _untangle(chase: SlotsChase) -> SlotsChase:
    """Only someone in the chase drags, and only someone down is dragged."""
    down = {runner.id for runner in chase.runners if runner.status == "down"}
    for runner in chase.runners:
        if runner.dragging and not (runner.in_chase and runner.dragging in down):
            chase = chase.with_runner(kit.replace(runner, dragging=None))
    return chase
