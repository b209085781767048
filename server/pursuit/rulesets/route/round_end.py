"""The end of a route's round, as far as the moment when everyone moves on. docs/rules/route.md numbers the steps."""

from pursuit.kit import Play, grabs, replace
from pursuit.kit.checks import MAX_GAP
from pursuit.kit.places import Map
from pursuit.kit.stunts import GaveUp
from pursuit.rulesets.route.dragging import put
from pursuit.rulesets.route.events import Caught, LetGo, Shifted, Tempted
from pursuit.rulesets.route.helping import harms, help_friends, strike
from pursuit.rulesets.route.holds import grab
from pursuit.rulesets.route.state import RouteChase, RouteRunner
from pursuit.rulesets.route.ways import CHASE_PACES
from pursuit.rulesets.route.wounds import shoot, sweep

TEMPTED_ON = 3


def close_in(chase: RouteChase, map_: Map, play: Play, *, last: bool) -> RouteChase:
    """Steps 1 to 7."""
    chase = help_friends(chase, 1, play)
    for step in (land_blows, _tempt, _settle_holds, _search, _overtake_the_fallen):
        chase = step(chase, play)
    if nearest := min(filter(chase.threats, chase.active), key=lambda one: one.gap, default=None):
        chase = chase.with_brush(nearest, nearest.gap)
    if not last:
        chase = shoot(chase, play)
    holders = [foe for foe in chase.pursuers if foe.status == "holding"]
    chase = chase.with_foes(replace(foe, status="chasing") for foe in holders)
    return _grab(chase, map_, {foe.id for foe in holders}, play)


def land_blows(chase: RouteChase, play: Play) -> RouteChase:
    """Step 2."""
    for runner in chase.runners:
        if (number := runner.removals) and (gone := chase.nearest_foes(runner.place)[:number]):
            play.emit(GaveUp(gone))
            chase = chase.with_foes(replace(foe, status="gone") for foe in gone)
    for runner, damage in harms(chase):
        chase = chase.with_foes(
            [strike(runner, foe, damage, "gone", play) for foe in chase.nearest_foes(runner.place)[:1]]
        )
    return chase


def _tempt(chase: RouteChase, play: Play) -> RouteChase:
    dropped = [left for left in chase.left_behind if left.round == chase.round and left.item.kind]
    for place in dict.fromkeys(left.place for left in dropped):
        bait = [left.item for left in dropped if left.place == place]
        keen = [foe for foe in chase.foes_in(place, "chasing") if not foe.baited and any(map(foe.covets, bait))]
        if keen:
            rolls = [play.roll(f"bait:{foe.id}", 6) for foe in keen]
            statuses = ["gone" if roll.total <= TEMPTED_ON else "chasing" for roll in rolls]
            after = [replace(foe, baited=True, status=status) for foe, status in zip(keen, statuses, strict=True)]
            wanted = [item for item in bait if any(foe.covets(item) for foe in keen)]
            play.emit(Tempted(wanted, rolls, [foe for foe in after if foe.status == "gone"]))
            chase = chase.with_foes(after)
    return chase


def _settle_holds(chase: RouteChase, play: Play) -> RouteChase:
    for runner in chase.runners:
        if runner.status == "held":
            holder = chase.foe(runner.holder)
            if holder and holder.status == "holding":
                chase = _catch(chase, runner, "held", play)
            else:
                play.emit(LetGo(runner))
                chase = chase.with_runner(replace(runner, status="running", holder=None))
    return chase


def _search(chase: RouteChase, play: Play) -> RouteChase:
    for hider in chase.runners:
        if hider.status == "hiding":
            after = replace(hider, status="escaped")
            if grabs.search(hider, MAX_GAP - hider.gap if chase.threats(hider) else 0, play, unseen=hider.unseen):
                after = replace(hider, status="running", gap=0)
                play.emit(Shifted(after, -hider.gap, "found"))
            chase = put(chase, after, play)
    return chase


def _overtake_the_fallen(chase: RouteChase, play: Play) -> RouteChase:
    for runner in chase.runners:
        if runner.status == "down" and not runner.fell and chase.chased(runner) and not chase.bearer(runner):
            nearer = runner.shifted(-CHASE_PACES)
            play.emit(Shifted(nearer, nearer.gap - runner.gap, "fallen"))
            chase = chase.with_runner(nearer) if nearer.gap else _catch(chase, nearer, "fallen", play)
    return chase


def _grab(chase: RouteChase, map_: Map, tried: set[str], play: Play) -> RouteChase:
    """`tried` holds the ids of the pursuers that can make no grab this round."""
    for runner in [one for one in chase.active if one.gap == 0]:
        if not (runner.speed and map_.places[runner.place].ways) and chase.threats(runner):
            chase = _catch(chase, runner, "cornered", play)
            continue
        ahead = replace(runner, gap=1)
        play.emit(Shifted(ahead, 1, "reach"))
        chase = put(chase, ahead, play)
        if foe := next((foe for foe in chase.foes_in(ahead.place, "chasing") if foe.id not in tried), None):
            tried = tried if foe.sweeps else tried | {foe.id}
            chase = (sweep if foe.sweeps else grab)(chase, foe, ahead, play)
    return chase


def _catch(chase: RouteChase, runner: RouteRunner, cause: str, play: Play) -> RouteChase:
    caught = replace(runner, status="caught", holder=None, captor=runner.holder)
    play.emit(Caught(caught, cause))
    return put(chase, caught, play)
