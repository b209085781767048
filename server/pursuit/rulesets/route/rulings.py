"""Makes a route consistent again after the referee has changed, added or taken out someone."""

from pursuit.kit import Play, replace
from pursuit.kit.places import Map
from pursuit.rulesets.route.dragging import put
from pursuit.rulesets.route.events import LetGo
from pursuit.rulesets.route.moving_on import get_clear
from pursuit.rulesets.route.state import Arrival, RouteChase, RouteRunner


def mend(chase: RouteChase, map_: Map, play: Play) -> RouteChase:
    for who in [runner.id for runner in chase.runners]:
        chase = _mend_runner(chase, chase.runner(who), map_, play)
        chase = _mend_hold(chase, chase.runner(who), play)
    # Were the chase kept open for a pursuer that lies in wait, the players would know that there is one.
    if all(foe.status in ("gone", "waiting", "engaged") for foe in chase.pursuers):
        return get_clear(chase, chase.active, "unfollowed", play)
    return chase


def mend_bargain(runner: RouteRunner) -> RouteRunner:
    """End the bargain of one who is no longer running."""
    return replace(runner, way=None, shortfall=0) if runner.shortfall and runner.status != "running" else runner


def _mend_runner(chase: RouteChase, runner: RouteRunner, map_: Map, play: Play) -> RouteChase:
    friend, place = chase.burden(runner), map_.places[runner.place]
    runner = replace(
        mend_bargain(runner),
        dragging=friend.id if friend and friend.status == "down" else None,
        unseen=runner.unseen and runner.status == "hiding",
    )
    if place.id not in chase.reached:
        chase = replace(chase, trail=(*chase.trail, Arrival(chase.round, place.id, None, (runner.id,))))
    if runner.status == "hiding":
        chase = chase.with_turn(runner, "hide")
    chase = put(chase, runner, play)
    return get_clear(chase, [chase.runner(runner.id)], "safe", play) if place.safe and runner.in_chase else chase


def _mend_hold(chase: RouteChase, runner: RouteRunner, play: Play) -> RouteChase:
    """One who is ruled held gets a holder and a turn to struggle. One whose holder has left is free."""
    if runner.status != "held":
        return chase.with_runner(replace(runner, holder=None))
    threats = sorted(chase.nearest_foes(runner.place), key=lambda foe: foe.status == "holding")
    if runner.holder is None and threats:
        turns = {who: turn for who, turn in chase.turns.items() if who != runner.id}
        chase = replace(chase.with_foes([replace(threats[0], status="holding")]), turns=turns)
        return chase.with_runner(replace(runner, holder=threats[0].id, gap=1, way=None))
    if chase.foe(runner.holder) in chase.foes_in(runner.place, "holding"):
        return chase
    play.emit(LetGo(runner))
    return chase.with_runner(replace(runner, status="running", holder=None))
