"""Stunts: a player's idea, which the referee offers back as a check."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self, TypeVar

from pursuit.engine.chase import Cast, Command, Event, Participant, Play, Runner
from pursuit.engine.checks import NO_DAMAGE, Check, CheckRoll, GapRunner, GapRunnerT, Toll
from pursuit.engine.copying import replace
from pursuit.engine.errors import Code, Refusal, not_among
from pursuit.engine.items import usable, use_up
from pursuit.engine.turns import RoundRules, TurnChase, TurnChaseT
from pursuit.language import tr, tr_later


@dataclass(frozen=True, kw_only=True)
class Stunt(Check):
    item: str | None = None
    """What the attempt uses up: an id from `items.usable`."""
    amount: int = 1
    """How many of that."""
    way: str | None = None
    """On a route, the way that the attempt counts as taking."""
    words: str = ""
    """Its name, if the referee typed that over a ready-made one."""
    free: bool = False
    """It uses no turn, and takes no way."""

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
class OfferRunner(Runner):
    """One who may have an idea, and be offered a stunt."""

    offer: Stunt | None = None
    idea: Idea | None = None

    @property
    def has_rolled(self) -> bool:
        """Whether they are in the middle of a turn, with a die already cast."""
        return False

    def take_up_offer(self) -> tuple[Self, str | None]:
        """Return them without their offer or what it uses up, and the name of that."""
        stunt = self.offer
        assert stunt
        items = use_up(self.items, stunt.item, stunt.amount) if stunt.item else self.items
        return replace(self, offer=None, items=items), stunt.cost(self)

    def without_offer(self, round_: int) -> Self:
        """Return them without the offer and the idea of a round that has ended."""
        return replace(self, offer=None, idea=self.idea if self.idea and self.idea.round > round_ else None)


@dataclass(frozen=True, kw_only=True)
class StuntRunner(OfferRunner, GapRunner):
    @property
    def removals(self) -> int:
        """How many pursuers they have made give up this round."""
        return sum([effects.remove for effects in self.earnings])

    def lapsed(self, round_: int) -> Self:
        """Return them without the offer, the idea, the boost and the earnings of a round that has ended."""
        if not (self.offer or self.idea or self.earned or self.earned_freely or self.boost):
            return self
        return replace(self.without_offer(round_), earned=None, earned_freely=None, spare=0, boost=None)


OfferRunnerT = TypeVar("OfferRunnerT", bound=OfferRunner)
StuntRunnerT = TypeVar("StuntRunnerT", bound=StuntRunner)


@dataclass(frozen=True)
class Asked(Event):
    runner: OfferRunner
    text: str


@dataclass(frozen=True)
class Offered(Event):
    runner: OfferRunner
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
    earners: Sequence[GapRunner]


@dataclass(frozen=True)
class GaveUp(Event):
    pursuers: Sequence[Participant]


def why_not_offer(chase: TurnChase[Any], runner: OfferRunner) -> str | None:
    """Why the referee cannot offer this runner a stunt just now, or None if they can."""
    name = runner.name
    if not runner.in_chase:
        return tr("{name} is out of the chase, and cannot try a stunt.", name=name)
    if runner.id in chase.turns or runner.has_rolled:
        return tr("{name} has already rolled or acted this round. Offer it next round, or undo their turn.", name=name)
    return None


def give_party_paces(party: Sequence[GapRunnerT], play: Play, *, forward: int = 1) -> list[GapRunnerT]:
    """Give each of those in one place the `party` paces that the others there have earned, unless they are held.

    Returns those whose gaps were changed. The caller decides what that does to their status.
    """
    earned = {runner.id: sum([effects.party for effects in runner.earnings]) for runner in party}
    changes = []
    for runner in party if any(earned.values()) else ():
        paces = sum(earned.values()) - earned[runner.id]
        helped = runner.shifted(forward * paces)
        if runner.in_chase and runner.status != "held" and helped.gap != runner.gap:
            changes.append((helped, helped.gap - runner.gap))
    if changes:
        play.emit(Helped(changes, [runner for runner in party if earned[runner.id]]))
    return [runner for runner, _ in changes]


class OfferRules(RoundRules[TurnChaseT, OfferRunnerT]):
    """Rules under which a player may `ask`, and the referee `offer`. What an `attempt` does is left to the ruleset."""

    aside_actions: ClassVar[tuple[str, ...]] = ("ask",)

    def why_not(self, chase: TurnChaseT, runner: OfferRunnerT, action: str) -> str | None:
        if action != "attempt":
            return None
        if runner.offer is None:
            return tr(
                "{name} has not been offered a stunt this round. Tell the referee the idea first.", name=runner.name
            )
        if runner.offer.item and not runner.offer.cost(runner):
            return tr("{name} no longer has what that stunt needs. Choose something else.", name=runner.name)
        return None

    def why_not_stunt(self, runner: OfferRunnerT, stunt: Stunt) -> str | None:
        """Why this stunt cannot be offered to this runner. Rules that handle `free` and `harm` override it."""
        if stunt.free or stunt.success.harm != NO_DAMAGE or stunt.failure.harm != NO_DAMAGE:
            return tr("Under these rules, no stunt is free or does harm. Leave that out.")
        return None

    def aside(self, chase: TurnChaseT, command: Command, play: Play) -> TurnChaseT:
        """Show the referee an idea. One that comes after the runner's turn is kept for the next round."""
        runner, text = chase.runner(command.who), command.arguments["text"]
        if not runner.in_chase:
            raise Refusal(Code.NOT_ALLOWED, tr("{name} is out of the chase.", name=runner.name))
        runner = replace(runner, idea=Idea(text, chase.round + bool(why_not_offer(chase, runner))))
        play.emit(Asked(runner, text))
        return chase.with_runner(runner)

    def offer(self, chase: TurnChaseT, command: Command, play: Play) -> TurnChaseT:
        """Give a runner a stunt, in place of any earlier one. It answers their idea, if they had one.

        With `everyone`, all the others who could take it get it too, and use up nothing.
        """
        runner, stunt = chase.runner(command.who), command.arguments["stunt"]
        if reason := why_not_offer(chase, runner) or self.why_not_stunt(runner, stunt):
            raise Refusal(Code.NOT_ALLOWED, reason)
        _check_cost(stunt, runner)
        offered, shared = [replace(runner, offer=stunt, idea=None)], replace(stunt, item=None, amount=1)
        for other in chase.runners if command.arguments.get("everyone") else ():
            if other is not runner and not (why_not_offer(chase, other) or self.why_not_stunt(other, shared)):
                offered.append(replace(other, offer=shared))
        for one in offered:
            play.emit(Offered(one, one.offer))
            chase = chase.with_runner(one)
        return chase


class StuntRules(OfferRules[TurnChaseT, StuntRunnerT]):
    """Rules under which a stunt's effects change a gap."""

    def run_faces(self, chase: TurnChaseT, runner: StuntRunnerT) -> int:
        return 2 if runner.offer and runner.offer.boosted(runner.boost).roll else 1

    def attempt(self, runner: StuntRunnerT, play: Play) -> StuntRunnerT:
        """Roll the runner's offer and apply its effects.

        They are then `running`, or still `held` after a failure in a grip. The caller decides if they fall or escape.
        """
        stunt, held = runner.offer, runner.status == "held"
        assert stunt
        runner, used = runner.take_up_offer()
        roll = stunt.make(runner.id, stunt.skill_bonus(runner), play, boost=runner.boost)
        passed = not (roll and roll.shortfall)
        effects = stunt.success if passed else stunt.failure
        if held and not passed:
            effects = replace(effects, paces=0, win=False)
        else:
            runner = replace(runner, status="running", gap=1 if held else runner.gap)
        runner = replace(runner, boost=None if roll else runner.boost)
        runner, toll = runner.suffer(effects, self.forward * effects.paces, play, forward=self.forward)
        play.emit(Attempted(runner, stunt, roll, passed, toll, held, used))
        return runner

    def with_offered_damage(self, dice: dict[str, int], runners: Cast) -> dict[str, int]:
        """The chase's dice, with each runner's `damage` die large enough for the stunt that they have been offered."""
        for runner in runners:
            if isinstance(runner, StuntRunner) and (offer := runner.offer):
                name = f"damage:{runner.id}"
                dice = dice | {name: max(dice.get(name, 0), offer.success.damage.sides, offer.failure.damage.sides)}
        return dice


def _check_cost(stunt: Stunt, runner: Participant) -> None:
    name, amount = runner.name, stunt.amount
    if stunt.item and stunt.item not in usable(runner.items):
        fault = not_among(stunt.item, usable(runner.items), "stunt", "item")
        raise Refusal(Code.INVALID, tr("{name} does not have what the stunt uses up. Choose again.", name=name), fault)
    if stunt.item and not stunt.cost(runner):
        has = usable(runner.items)[stunt.item].label
        message = tr_later("{name} has only {item}, and cannot use up {amount:,}. Ask for fewer.")
        raise Refusal(Code.INVALID, tr(message, name=name, item=has, amount=amount))
    if amount > 1 and not stunt.item:
        message = tr("The stunt uses up {amount:,} of nothing. Choose what it uses up.", amount=amount)
        raise Refusal(Code.INVALID, message)
