"""`rolloff`: the old opposed roll, with the gap in feet."""

from dataclasses import dataclass, replace

from pursuit.rules.chase import PACK, Command, Event, GotAway, Participant, Play, Runner
from pursuit.rules.dice import Roll
from pursuit.rules.ruleset import Cast, dice_of
from pursuit.rules.turns import Turn, TurnChase, TurnRuleset, on_their_feet

MOST_FEET = 1000
MOST_ROUNDS = 1000
"""In one `finish`. After that the pursuer gives up, so that the command always ends."""


@dataclass(frozen=True, kw_only=True)
class RolloffRunner(Runner):
    gap: int


@dataclass(frozen=True, kw_only=True)
class RolloffChase(TurnChase[RolloffRunner]):
    pass


@dataclass(frozen=True)
class Sighted(Event):
    gap: int
    distance: Roll | None


@dataclass(frozen=True)
class Closed(Event):
    roll: Roll


@dataclass(frozen=True)
class Gained(Event):
    runner: RolloffRunner
    roll: Roll


@dataclass(frozen=True)
class RunDown(Event):
    runner: RolloffRunner


@dataclass(frozen=True)
class PlayedOut(Event):
    """Each runner as they ended, with how many more rounds that took and the nearest that it came."""

    fates: tuple[tuple[RolloffRunner, int, int], ...]


@dataclass(frozen=True, kw_only=True)
class Rolloff(TurnRuleset[RolloffChase, RolloffRunner]):
    gap: int | None = None
    escape_beyond: int = 180

    name = "rolloff"
    chase_type = RolloffChase
    runner_actions = ("run",)
    referee_actions = ("advance", "finish")
    statuses = ("running", "escaped", "caught", "down")
    gaps = range(MOST_FEET + 1)

    def dice(self, runners: Cast, pursuers: Cast) -> dict[str, int]:
        return dice_of([*(one.id for one in runners), PACK], {"run": 20}) | {"distance": 6}

    def begin(self, runners: Cast, pursuers: Cast, play: Play) -> RolloffChase:
        distance = None if self.gap else play.roll("distance", 6, count=3)
        gap = distance.total * 10 if distance else self.gap or 0
        play.tell(Sighted(gap, distance))
        placed = tuple(RolloffRunner(**on_their_feet(one), gap=gap) for one in runners)
        return self.open_round(RolloffChase(runners=placed, pursuers=tuple(pursuers)), play)

    def enlist(self, chase: RolloffChase, participant: Participant, play: Play) -> RolloffRunner:
        gap = min((runner.gap for runner in chase.left), default=self.escape_beyond // 2)
        return RolloffRunner(**on_their_feet(participant), gap=gap)

    def why_not(self, chase: RolloffChase, runner: RolloffRunner, action: str) -> str | None:
        return None

    def habit(self, runner: RolloffRunner) -> str:
        return "run"

    def take_turn(
        self, chase: RolloffChase, runner: RolloffRunner, action: str, play: Play
    ) -> tuple[RolloffRunner, Turn]:
        roll = _stride(runner.id, runner.speed, play)
        runner = self._at(runner, runner.gap + roll.total)
        play.tell(Gained(runner, roll))
        if not runner.in_chase:
            play.tell(GotAway(runner))
        return runner, Turn(action, roll.total)

    def close_round(self, chase: RolloffChase, play: Play) -> RolloffChase:
        return chase

    def open_round(self, chase: RolloffChase, play: Play) -> RolloffChase:
        roll = _stride(PACK, chase.pack_speed, play)
        play.tell(Closed(roll))
        for runner in chase.left:
            after = self._at(runner, runner.gap - roll.total)
            if not after.in_chase:
                play.tell(RunDown(after) if after.status == "caught" else GotAway(after))
            chase = chase.with_runner(after)
        return chase

    def referee(self, chase: RolloffChase, command: Command, play: Play) -> RolloffChase:
        return self._finish(chase, play) if command.action == "finish" else self.advance(chase, play)

    def revise(self, before: RolloffRunner, after: RolloffRunner, chase: RolloffChase) -> RolloffRunner:
        after = super().revise(before, after, chase)
        return self._at(after, after.gap) if after.gap != before.gap and after.status != "down" else after

    def _at(self, runner: RolloffRunner, gap: int) -> RolloffRunner:
        status = "caught" if gap <= 0 else "escaped" if gap > self.escape_beyond else "running"
        return replace(runner, gap=max(gap, 0), status=status)

    def _finish(self, chase: RolloffChase, play: Play) -> RolloffChase:
        """Bare numbers and no events, since this can be hundreds of rounds."""
        closing: list[int] = []
        fates = []
        for runner in chase.left:
            gap = runner.gap if runner.id in chase.turns else runner.gap + _stride(runner.id, runner.speed, play).total
            rounds, nearest = 0, runner.gap
            while 0 < gap <= self.escape_beyond and rounds < MOST_ROUNDS:
                if rounds == len(closing):
                    closing.append(_stride(PACK, chase.pack_speed, play).total)
                gap -= closing[rounds]
                rounds, nearest = rounds + 1, min(nearest, gap)
                gap += _stride(runner.id, runner.speed, play).total if gap > 0 else 0
            ended = replace(runner, gap=max(gap, 0), status="escaped" if gap > 0 else "caught")
            fates.append((ended, rounds, nearest))
            chase = chase.with_runner(ended)
        play.tell(PlayedOut(tuple(fates)))
        return chase


def _stride(who: str, speed: int, play: Play) -> Roll:
    return play.roll(f"run:{who}", 20, speed // 10)
