"""How a `paces` chase starts, and who may do what in a round."""

from dataclasses import dataclass
from typing import ClassVar, TypeVar

from pursuit.kit import (
    PACK,
    Cast,
    Command,
    Participant,
    Play,
    Turn,
    TurnRules,
    dice_of,
    grabs,
    replace,
    runner_fields,
    tr,
)
from pursuit.kit.hazards import hazard_dice
from pursuit.kit.stunts import StuntRules
from pursuit.rulesets.paces import chart, moving, pursuer
from pursuit.rulesets.paces.state import Began, Halted, KeptStill, Overpowered, PacesChase, PacesRunner

PacesChaseT = TypeVar("PacesChaseT", bound=PacesChase)


@dataclass(frozen=True, kw_only=True)
class Paces(moving.Options, StuntRules[PacesChase, PacesRunner], TurnRules[PacesChase, PacesRunner]):
    name = "paces"
    chase_type = PacesChase
    runner_actions = ("attempt", "run", "sprint", "lure", "hide", "stay", "struggle")
    referee_actions: ClassVar[tuple[str, ...]] = ("advance", "halt", "offer")
    statuses: ClassVar[tuple[str, ...]] = ("running", "hiding", "held", "escaped", "caught", "down")
    tiring = True

    def dice(self, runners: Cast, pursuers: Cast) -> dict[str, int]:
        each = {"run": 20, "save": 20, "stealth": 6, "search": 6, "countdown": 6}
        each |= hazard_dice(self.hazards) | grabs.GRAB_DICE
        dice = (
            {"distance": 6, "surprise": 6} | dice_of([PACK], grabs.GRAB_DICE) | dice_of((r.id for r in runners), each)
        )
        return self.with_offered_damage(dice, runners)

    def begin(self, runners: Cast, pursuers: Cast, play: Play) -> PacesChase:
        unplaced = tuple(PacesRunner(**runner_fields(one), gap=chart.ESCAPE_GAP) for one in runners)
        return self.set_upon(PacesChase(runners=unplaced, pursuers=tuple(pursuers)), play)

    def set_upon(self, chase: PacesChaseT, play: Play) -> PacesChaseT:
        """The pursuer appears."""
        gap, distance = self.gap, None
        while gap is None:
            distance = play.roll("distance", 6)
            gap = distance.total if distance.total > 1 else None
        surprise = play.roll("surprise", 6) if gap >= chart.SURPRISE_GAP else None
        surprised = surprise is not None and surprise.total <= chart.SURPRISED_ON
        play.emit(Began(gap, distance, surprise, surprised))
        placed = tuple(self._place(runner, gap, play) for runner in chase.runners)
        return self.open_round(replace(chase, runners=placed, halted=surprised), play)

    def enlist(self, chase: PacesChase, participant: Participant, play: Play) -> PacesRunner:
        """A latecomer joins beside the hindmost runner."""
        gap = max(1, min((runner.gap for runner in chase.active), default=chart.SURPRISE_GAP))
        return self._place(PacesRunner(**runner_fields(participant), gap=gap), gap, play)

    def _place(self, runner: PacesRunner, gap: int, play: Play) -> PacesRunner:
        # The fallen get a gap and a countdown too, in case they are healed.
        status = "running" if runner.in_chase else runner.status
        runner = replace(runner, gap=gap, status=status, found=False, unseen=False, hid_at=None)
        return moving.wind_countdown(runner, play) if self.hazards else runner

    def revise(self, before: PacesRunner, after: PacesRunner, chase: PacesChase) -> PacesRunner:
        return super().revise(before, after, chase).following_gap(before)

    def after_ruling(self, chase: PacesChase, play: Play) -> PacesChase:
        for runner in chase.active:
            gap, unseen = min(runner.gap, chart.ESCAPE_GAP - 1), runner.unseen and runner.status == "hiding"
            chase = chase.with_runner(replace(runner, gap=gap, unseen=unseen))
        return super().after_ruling(chase if chase.turns else replace(chase, lurers=_lurers(chase)), play)

    def why_not(self, chase: PacesChase, runner: PacesRunner, action: str) -> str | None:
        name = runner.name
        if action == "attempt":
            return super().why_not(chase, runner, action)
        if runner.status == "held" or action == "struggle":
            return grabs.why_not_in_grip(runner, action)
        if action == "hide":
            return _why_not_hide(runner)
        if action != "stay" and runner.speed == 0:
            return tr("{name} has speed 0 and cannot move. Hide or stay instead.", name=name)
        if action in ("sprint", "lure") and chase.stance != "chasing":
            return tr(
                "The pursuer is not chasing this round, so {name} cannot sprint. Run instead."
                if action == "sprint"
                else "The pursuer is not chasing this round, so {name} cannot lure. Run instead.",
                name=name,
            )
        if action == "lure" and runner.id not in chase.lurers:
            return tr("{name} cannot lure: that takes the nearest runner, and a friend still in the chase.", name=name)
        return None

    def habit(self, runner: PacesRunner) -> str:
        if runner.status == "held":
            return "struggle"
        return "stay" if runner.status == "hiding" or runner.speed == 0 else "run"

    def take_turn(self, chase: PacesChase, runner: PacesRunner, action: str, play: Play) -> tuple[PacesRunner, Turn]:
        match action:
            case "hide":
                unseen = grabs.hide(runner, chart.stealth_chance(runner.gap), play, secret=self.secret_stealth)
                runner = replace(runner, status="hiding", unseen=unseen, hid_at=runner.gap)
            case "stay" if runner.status == "hiding":
                play.emit(KeptStill(runner))
            case "stay":
                runner = moving.shift(runner, -chart.PURSUER_PACES if chase.stance == "chasing" else 0, "stay", play)
            case "attempt":
                runner = _after_stunt(self.attempt(runner, play), play)
            case "struggle":
                runner = grabs.struggle(chase, replace(runner, gap=1), play)
            case _:
                return moving.move(self, chase, runner, action, play)
        return runner, Turn(action)

    def referee(self, chase: PacesChase, command: Command, play: Play) -> PacesChase:
        if command.action == "advance":
            return self.advance(chase, play)
        if command.action == "offer":
            return self.offer(chase, command, play)
        now = halts_at_once(chase)
        play.emit(Halted(now))
        return replace(chase, stance="stopped") if now else replace(chase, halted=True)

    def close_round(self, chase: PacesChase, play: Play) -> PacesChase:
        return pursuer.phase(self, chase, play, secret=self.secret_stealth)

    def open_round(self, chase: PacesChaseT, play: Play) -> PacesChaseT:
        stance = "holding" if grabs.holding(chase) else "stopped" if chase.halted else "chasing"
        return replace(chase, stance=stance, halted=False, lurers=_lurers(chase))


def halts_at_once(chase: PacesChase) -> bool:
    return chase.stance == "chasing" and not chase.turns


def _after_stunt(runner: PacesRunner, play: Play) -> PacesRunner:
    """A stunt counts as a move for hiding, and as the struggle of one who is held."""
    runner = replace(runner, unseen=False, found=False).fall_or_escape(play)
    if runner.status == "held":
        runner = replace(runner, status="caught")
        play.emit(Overpowered(runner))
    return runner


def _lurers(chase: PacesChase) -> tuple[str, ...]:
    left = chase.active
    if len(left) < 2:
        return ()
    nearest = min([runner.gap for runner in left if runner.status == "running"] or [chart.ESCAPE_GAP])
    return tuple([runner.id for runner in left if runner.gap <= nearest])


def _why_not_hide(runner: PacesRunner) -> str | None:
    if runner.status == "hiding":
        return tr("{name} is already hiding. Keep still, or make a run for it.", name=runner.name)
    if runner.gap < 2:
        return tr("The pursuer is too close for {name} to hide. Get 2 paces away first.", name=runner.name)
    if runner.found:
        return tr("{name} has been found, and must move before hiding again.", name=runner.name)
    return None
