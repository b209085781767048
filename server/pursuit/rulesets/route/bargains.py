"""What can shrink a shortfall without stamina or gear: a boost, and a reroll."""

from pursuit.kit import Code, Play, Refusal, replace, tr, tr_later
from pursuit.kit.checks import D20
from pursuit.kit.edges import Boost, Boosted
from pursuit.rulesets.route.events import Rerolled
from pursuit.rulesets.route.state import RouteRunner

BARGAIN = ("reroll", "push", "drop", "accept")
"""The actions of a bargain, besides `boost`."""


def why_not_in_bargain(runner: RouteRunner, action: str) -> str | None:
    """What the bargain, or the want of one, has against this action."""
    name, short = runner.name, runner.shortfall
    if not short:
        unasked = action in ("push", "accept", "reroll")
        return tr("{name} has not fallen short of anything. Take a way first.", name=name) if unasked else None
    match action:
        case "push" if runner.stamina < short:
            reason = tr_later("{name} is {short} short, with {stamina} stamina. Drop something first.")
            return tr(reason, name=name, short=short, stamina=runner.stamina)
        case "boost" if runner.haggled:
            return tr("{name} has already had a boost since the roll. Choose something else.", name=name)
        case "reroll" if not runner.rerolls:
            return tr("{name} has no rerolls left. Choose something else.", name=name)
        case "reroll" if not runner.face:
            return tr("{name} has already rolled again this round. Choose something else.", name=name)
        case _ if action not in ("boost", *BARGAIN):
            return tr("{name} is {short} short. Make that up, or fall back first.", name=name, short=short)
    return None


def boost(runner: RouteRunner, edge: Boost, play: Play) -> RouteRunner:
    if edge.roll:
        raise Refusal(
            Code.NOT_ALLOWED, tr("{name} has already rolled, so only a bonus can help now.", name=runner.name)
        )
    added, roll = edge.add(runner.id, play)
    play.emit(Boosted(runner, edge, added, roll))
    return replace(runner, shortfall=runner.shortfall - added, haggled=True)


def reroll(runner: RouteRunner, play: Play) -> RouteRunner:
    roll, needed = play.roll(f"run:{runner.id}", D20), runner.face + runner.shortfall
    runner = replace(runner, shortfall=needed - roll.total, face=0, rerolls=runner.rerolls - 1)
    play.emit(Rerolled(runner, roll, needed))
    return runner
