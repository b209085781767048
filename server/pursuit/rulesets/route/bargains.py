"""What can shrink a shortfall without stamina or gear: a boost, and a reroll."""

from pursuit.kit import Code, Play, Refusal, replace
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
        return f"{name} has not fallen short of anything. Take a way first." if unasked else None
    match action:
        case "push" if runner.stamina < short:
            return f"{name} is {short} short, with {runner.stamina} stamina. Drop something first."
        case "boost" if runner.haggled:
            return f"{name} has already had a boost since the roll. Choose something else."
        case "reroll" if not runner.rerolls:
            return f"{name} has no rerolls left. Choose something else."
        case "reroll" if not runner.face:
            return f"{name} has already rolled again this round. Choose something else."
        case _ if action not in ("boost", *BARGAIN):
            return f"{name} is {short} short. Make that up, or fall back first."
    return None


def boost(runner: RouteRunner, edge: Boost, play: Play) -> RouteRunner:
    if edge.roll:
        raise Refusal(Code.NOT_ALLOWED, f"{runner.name} has already rolled, so only a bonus can help now.")
    added, roll = edge.add(runner.id, play)
    play.emit(Boosted(runner, edge, added, roll))
    return replace(runner, shortfall=runner.shortfall - added, haggled=True)


def reroll(runner: RouteRunner, play: Play) -> RouteRunner:
    roll, needed = play.roll(f"run:{runner.id}", D20), runner.face + runner.shortfall
    runner = replace(runner, shortfall=needed - roll.total, face=0, rerolls=runner.rerolls - 1)
    play.emit(Rerolled(runner, roll, needed))
    return runner
