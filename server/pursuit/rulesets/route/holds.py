"""Grabs, and the two ways out of one: a struggle, and a friend's rescue."""

from pursuit.kit import Code, Participant, Play, Refusal, replace, tr, tr_later
from pursuit.kit.grabs import GRAB_DICE, Contest
from pursuit.rulesets.route.dragging import put
from pursuit.rulesets.route.events import Lunged, Shifted, Struggled, TriedRescue
from pursuit.rulesets.route.state import HELD, Foe, RouteChase, RouteRunner


def grapple(pursuer: Participant, runner: Participant, play: Play) -> Contest:
    """Each rolls their own die. A tie goes to `runner`."""
    return Contest(*(play.roll(f"grapple:{one.id}", GRAB_DICE["grapple"], one.grapple) for one in (pursuer, runner)))


def grab(chase: RouteChase, foe: Foe, runner: RouteRunner, play: Play) -> RouteChase:
    contest = grapple(foe, runner, play)
    play.emit(Lunged(runner, foe, contest))
    if not contest.lost:
        return chase
    chase = chase.with_foes([replace(foe, status="holding")]).with_brush(runner, HELD)
    return put(chase, replace(runner, status="held", holder=foe.id), play)


def struggle(chase: RouteChase, runner: RouteRunner, play: Play) -> RouteChase:
    """One who loses stays held until the round ends."""
    holder = _holder(chase, runner)
    initiative = Contest(*(play.roll(f"initiative:{one.id}", GRAB_DICE["initiative"]) for one in (holder, runner)))
    contest = None if initiative.lost else grapple(holder, runner, play)
    if contest and not contest.lost:
        runner = replace(runner, status="running", gap=1, holder=None)
    play.emit(Struggled(runner, holder, initiative, contest))
    return chase.with_runner(runner).with_turn(runner, "struggle")


def rescue(chase: RouteChase, runner: RouteRunner, target: str, play: Play) -> RouteChase:
    friend = chase.runner(target)
    if friend not in chase.captives(runner):
        held = ", ".join(one.name for one in chase.captives(runner))
        reason = tr_later("{friend} is not held here. {name} can rescue: {others}.")
        raise Refusal(Code.NOT_ALLOWED, tr(reason, friend=friend.name, name=runner.name, others=held))
    holder, rescuer = _holder(chase, friend), replace(runner, gap=1)
    contest = grapple(holder, rescuer, play)
    play.emit(Shifted(rescuer, rescuer.gap - runner.gap, "rescue"))
    play.emit(TriedRescue(rescuer, friend, holder, contest))
    if not contest.lost:
        chase = chase.with_runner(replace(friend, status="running", holder=None)).with_turn(friend, "rescued")
    return put(chase, rescuer, play).with_turn(rescuer, "rescue")


def _holder(chase: RouteChase, runner: RouteRunner) -> Foe:
    holder = chase.foe(runner.holder)
    assert holder
    return holder
