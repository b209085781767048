"""Dragging the fallen, and dropping gear."""

from collections.abc import Sequence
from typing import TypeVar

from pursuit.kit import Code, GotAway, Play, Refusal, replace, tr, tr_later
from pursuit.rulesets.route.events import Shifted
from pursuit.rulesets.route.state import LeftBehind, RouteChase, RouteRunner

RouteChaseT = TypeVar("RouteChaseT", bound=RouteChase)


def put(chase: RouteChaseT, runner: RouteRunner, play: Play) -> RouteChaseT:
    """Store a changed runner. Whoever they drag keeps their place and gap, escapes with them, or is let fall."""
    if not (friend := chase.burden(runner)):
        return chase.with_runner(runner)
    friend = replace(friend, place=runner.place, gap=runner.gap)
    if runner.status == "escaped":
        runner, friend = replace(runner, dragging=None), replace(friend, status="escaped")
        play.emit(GotAway(friend))
    elif runner.status not in ("running", "hiding"):
        runner = chase.drag(runner, None, play)
    return chase.with_runner(runner).with_runner(friend)


def drag(chase: RouteChase, runner: RouteRunner, target: str, play: Play) -> RouteChase:
    friend = chase.runner(target)
    if friend not in chase.draggable(runner):
        others = ", ".join(one.name for one in chase.draggable(runner))
        reason = tr_later("{friend} cannot be taken up just now. {name} can drag: {others}.")
        raise Refusal(Code.NOT_ALLOWED, tr(reason, friend=friend.name, name=runner.name, others=others))
    bearer = replace(chase.drag(runner, friend, play), gap=min(runner.gap, friend.gap))
    if bearer.gap != runner.gap:
        play.emit(Shifted(bearer, bearer.gap - runner.gap, "drag"))
    # A ruling can fell someone who has taken a way. From now on they go the dragger's way.
    return put(chase.with_runner(replace(friend, way=None)), bearer, play)


def drop(chase: RouteChaseT, runner: RouteRunner, ids: Sequence[str], play: Play) -> RouteChaseT:
    """Leave these items, of the runner's or of the one they drag, in this place. Refuses any that are neither's."""
    chosen = chase.chosen(runner, ids)
    left = [LeftBehind(item, owner.id, runner.place, chase.round) for owner, item in chosen]
    return replace(chase.drop(runner, chosen, play), left_behind=(*chase.left_behind, *left))
