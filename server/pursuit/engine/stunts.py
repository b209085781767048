"""Stunts: a player's idea, which the referee offers back as a check."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pursuit.engine.chase import Event, Participant, Play
from pursuit.engine.checks import Check, CheckRoll, GapRunner, GapRunnerT, Toll, apply_effects, bounded_gap, roll_check
from pursuit.engine.copying import replace
from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.engine.items import usable, use_up
from pursuit.engine.turns import TurnChase, TurnChaseT


@dataclass(frozen=True, kw_only=True)
class Stunt(Check):
    item: str | None = None
    """What the attempt uses up: an id from `items.usable`."""
    amount: int = 1
    """How many of that."""
    way: str | None = None
    """On a route, the way that the attempt counts as taking."""

    def cost(self, runner: Participant) -> str | None:
        """What an attempt would use up, as in `50 gp`, or None if it uses nothing or the runner has too few."""
        part = usable(runner.items).get(self.item or "")
        return replace(part, quantity=self.amount).label if part and self.amount <= max(1, part.quantity) else None


@dataclass(frozen=True)
class Idea:
    text: str
    round: int
    """It lapses when this round ends."""


@dataclass(frozen=True, kw_only=True)
class StuntRunner(GapRunner):
    offer: Stunt | None = None
    idea: Idea | None = None

    @property
    def has_rolled(self) -> bool:
        """Whether they are in the middle of a turn, with a die already cast."""
        return False


StuntRunnerT = TypeVar("StuntRunnerT", bound=StuntRunner)


@dataclass(frozen=True)
class Asked(Event):
    runner: StuntRunner
    text: str


@dataclass(frozen=True)
class Offered(Event):
    runner: StuntRunner
    stunt: Stunt


@dataclass(frozen=True)
class Attempted(Event):
    """`runner` is as the stunt's effects left them, and `held` says that they began the attempt in a grip."""

    runner: StuntRunner
    stunt: Stunt
    roll: CheckRoll | None
    passed: bool
    toll: Toll
    held: bool
    used: str | None
    """The name of what it used up."""


@dataclass(frozen=True)
class Helped(Event):
    """`party` paces changed these runners' gaps, each by the number beside them."""

    changes: Sequence[tuple[GapRunner, int]]


@dataclass(frozen=True)
class GaveUp(Event):
    pursuers: Sequence[Participant]


def why_not_offer(chase: TurnChase[Any], runner: StuntRunner) -> str | None:
    """Why the referee cannot offer this runner a stunt just now, or None if they can."""
    if not runner.in_chase:
        return f"{runner.name} is out of the chase ({runner.status}), and cannot try a stunt."
    if runner.id in chase.turns or runner.has_rolled:
        return f"{runner.name} has already rolled or acted this round. Offer it next round, or undo their turn."
    return None


def why_not_attempt(runner: StuntRunner) -> str | None:
    if runner.offer is None:
        return f"{runner.name} has not been offered a stunt this round. Tell the referee the idea first."
    if runner.offer.item and not runner.offer.cost(runner):
        return f"{runner.name} no longer has what that stunt needs. Choose something else."
    return None


def offer(chase: TurnChaseT, who: str | None, stunt: Stunt, play: Play) -> TurnChaseT:
    """Give a runner a stunt, in place of any earlier one. It answers their idea, if they had one."""
    runner = chase.runner(who)
    if reason := why_not_offer(chase, runner):
        raise Refusal(Code.NOT_ALLOWED, reason)
    if stunt.item and stunt.item not in usable(runner.items):
        message = f"The stunt {quoted(stunt.name)} uses up {quoted(stunt.item)}, and {runner.name} has no such item."
        raise Refusal(Code.INVALID, f"{message} Give the id of one of theirs, or leave it out.")
    if stunt.item and not stunt.cost(runner):
        has = usable(runner.items)[stunt.item].label
        raise Refusal(Code.INVALID, f"{runner.name} has only {has}, and cannot use up {stunt.amount:,}. Ask for fewer.")
    if stunt.amount > 1 and not stunt.item:
        raise Refusal(Code.INVALID, f"The stunt uses up {stunt.amount:,} of nothing. Choose what it uses up.")
    runner = replace(runner, offer=stunt, idea=None)
    play.emit(Offered(runner, stunt))
    return chase.with_runner(runner)


def ask(chase: TurnChaseT, who: str | None, text: str, play: Play) -> TurnChaseT:
    """Show the referee an idea. One that comes after the runner's turn is kept for the next round."""
    runner = chase.runner(who)
    if not runner.in_chase:
        raise Refusal(Code.NOT_ALLOWED, f"{runner.name} is out of the chase ({runner.status}).")
    runner = replace(runner, idea=Idea(text, chase.round + bool(why_not_offer(chase, runner))))
    play.emit(Asked(runner, text))
    return chase.with_runner(runner)


def attempt(runner: StuntRunnerT, play: Play, *, forward: int = 1) -> StuntRunnerT:
    """Roll the runner's offer and apply its effects. `forward` is what gaining a pace adds to their gap.

    The result is `running`, or still `held` after a failure in a grip. The caller decides whether they fall or escape.
    """
    stunt, held = runner.offer, runner.status == "held"
    assert stunt
    used = stunt.cost(runner)
    if stunt.item:
        runner = replace(runner, items=use_up(runner.items, stunt.item, stunt.amount))
    roll = roll_check(stunt, runner.id, stunt.skill_bonus(runner), play)
    passed = not (roll and roll.shortfall)
    effects = stunt.success if passed else stunt.failure
    if held and not passed:
        effects = replace(effects, paces=0, win=False)
    else:
        runner = replace(runner, status="running", gap=1 if held else runner.gap)
    runner, toll = apply_effects(replace(runner, offer=None), effects, forward * effects.paces, play)
    play.emit(Attempted(runner, stunt, roll, passed, toll, held, used))
    return runner


def with_offered_damage(dice: dict[str, int], runners: Iterable[Participant]) -> dict[str, int]:
    """The chase's dice, with each runner's `damage` die large enough for the stunt that they have been offered."""
    for runner in runners:
        if isinstance(runner, StuntRunner) and runner.offer:
            name = f"damage:{runner.id}"
            dice = dice | {name: max(dice[name], runner.offer.success.damage.sides, runner.offer.failure.damage.sides)}
    return dice


def give_party_paces(party: Sequence[GapRunnerT], play: Play, *, forward: int = 1) -> list[GapRunnerT]:
    """Give each of those in one place the `party` paces that the others there have earned, unless they are held.

    Returns those whose gaps were changed. The caller decides what that does to their status.
    """
    earned = {runner.id: runner.earned.party for runner in party if runner.earned and runner.earned.party}
    changes = []
    for runner in party if earned else ():
        paces = sum(earned.values()) - earned.get(runner.id, 0)
        gap = bounded_gap(runner.gap + forward * paces)
        if runner.in_chase and runner.status != "held" and gap != runner.gap:
            changes.append((replace(runner, gap=gap), gap - runner.gap))
    if changes:
        play.emit(Helped(changes))
    return [runner for runner, _ in changes]


def removals(runners: Iterable[GapRunner]) -> int:
    """How many pursuers these runners have made give up this round."""
    return sum([runner.earned.remove for runner in runners if runner.earned])


def lapse(runner: StuntRunnerT, round_: int) -> StuntRunnerT:
    """Forget the offer, the idea and the earned effects of a round that has ended."""
    if not (runner.offer or runner.idea or runner.earned):
        return runner
    return replace(
        runner, offer=None, earned=None, idea=runner.idea if runner.idea and runner.idea.round > round_ else None
    )
