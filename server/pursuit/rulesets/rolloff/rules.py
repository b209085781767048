"""`rolloff`: the old opposed roll, with the gap in feet."""

from dataclasses import dataclass

from pursuit import kit

MAX_FEET = 1000
MAX_ROUNDS = 1000
"""In one `finish`. After that the pursuer gives up, so that the command always ends."""


@dataclass(frozen=True, kw_only=True)
class RolloffRunner(kit.Runner):
    gap: int


@dataclass(frozen=True, kw_only=True)
class RolloffChase(kit.TurnChase[RolloffRunner]):
    pass


@dataclass(frozen=True)
class Sighted(kit.Event):
    gap: int
    distance: kit.Roll | None


@dataclass(frozen=True)
class Closed(kit.Event):
    roll: kit.Roll


@dataclass(frozen=True)
class Gained(kit.Event):
    runner: RolloffRunner
    roll: kit.Roll


@dataclass(frozen=True)
class RunDown(kit.Event):
    runner: RolloffRunner


@dataclass(frozen=True)
class PlayedOut(kit.Event):
    """Each runner as they ended, with how many more rounds that took and the nearest that it came."""

    fates: tuple[tuple[RolloffRunner, int, int], ...]


@dataclass(frozen=True, kw_only=True)
class Rolloff(kit.TurnRules[RolloffChase, RolloffRunner]):
    gap: int | None = None
    escape_beyond: int = 180
    scenery: str | None = None

    name = "rolloff"
    chase_type = RolloffChase
    runner_actions = ("run",)
    referee_actions = ("advance", "finish")
    statuses = ("running", "escaped", "caught", "down")

    def dice(self, runners: kit.Cast, pursuers: kit.Cast) -> dict[str, int]:
        return kit.dice_of([*(one.id for one in runners), kit.PACK], {"run": 20}) | {"distance": 6}

    def begin(self, runners: kit.Cast, pursuers: kit.Cast, play: kit.Play) -> RolloffChase:
        distance = None if self.gap else play.roll("distance", 6, count=3)
        gap = distance.total * 10 if distance else self.gap or 0
        play.emit(Sighted(gap, distance))
        placed = tuple(RolloffRunner(**kit.runner_fields(one), gap=gap) for one in runners)
        return self.open_round(RolloffChase(runners=placed, pursuers=tuple(pursuers)), play)

    def enlist(self, chase: RolloffChase, participant: kit.Participant, play: kit.Play) -> RolloffRunner:
        gap = min((runner.gap for runner in chase.active), default=self.escape_beyond // 2)
        return RolloffRunner(**kit.runner_fields(participant), gap=gap)

    def take_turn(
        self, chase: RolloffChase, runner: RolloffRunner, action: str, play: kit.Play
    ) -> tuple[RolloffRunner, kit.Turn]:
        roll = _stride(runner.id, runner.speed, play)
        runner = self._at(runner, runner.gap + roll.total)
        play.emit(Gained(runner, roll))
        if not runner.in_chase:
            play.emit(kit.GotAway(runner))
        return runner, kit.Turn(action, roll.total)

    def open_round(self, chase: RolloffChase, play: kit.Play) -> RolloffChase:
        roll = _stride(kit.PACK, chase.pack_speed, play)
        play.emit(Closed(roll))
        for runner in chase.active:
            after = self._at(runner, runner.gap - roll.total)
            if not after.in_chase:
                play.emit(RunDown(after) if after.status == "caught" else kit.GotAway(after))
            chase = chase.with_runner(after)
        return chase

    def referee(self, chase: RolloffChase, command: kit.Command, play: kit.Play) -> RolloffChase:
        return self._finish(chase, play) if command.action == "finish" else self.advance(chase, play)

    def revise(self, before: RolloffRunner, after: RolloffRunner, chase: RolloffChase) -> RolloffRunner:
        after = super().revise(before, after, chase)
        return self._at(after, after.gap) if after.gap != before.gap and after.status != "down" else after

    def _at(self, runner: RolloffRunner, gap: int) -> RolloffRunner:
        status = "caught" if gap <= 0 else "escaped" if gap > self.escape_beyond else "running"
        return kit.replace(runner, gap=max(gap, 0), status=status)

    def _finish(self, chase: RolloffChase, play: kit.Play) -> RolloffChase:
        """Bare numbers and no events, since this can be hundreds of rounds."""
        closing: list[int] = []
        fates = []
        for runner in chase.active:
            gap = runner.gap if runner.id in chase.turns else runner.gap + _stride(runner.id, runner.speed, play).total
            rounds, nearest = 0, runner.gap
            while 0 < gap <= self.escape_beyond and rounds < MAX_ROUNDS:
                if rounds == len(closing):
                    closing.append(_stride(kit.PACK, chase.pack_speed, play).total)
                gap -= closing[rounds]
                rounds, nearest = rounds + 1, min(nearest, gap)
                gap += _stride(runner.id, runner.speed, play).total if gap > 0 else 0
            ended = kit.replace(runner, gap=max(gap, 0), status="escaped" if gap > 0 else "caught")
            fates.append((ended, rounds, nearest))
            chase = chase.with_runner(ended)
        play.emit(PlayedOut(tuple(fates)))
        return chase


def _stride(who: str, speed: int, play: kit.Play) -> kit.Roll:
    return play.roll(f"run:{who}", 20, speed // 10)
