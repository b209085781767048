"""The end of a hunt's round, from the moment when friends have been helped. docs/rules/hunt.md numbers the steps."""

from pursuit.kit import Play, replace
from pursuit.kit.checks import MAX_GAP
from pursuit.rulesets.hunt.state import Foiled, HuntChase, LostTrail, Seized, Tricked
from pursuit.rulesets.route.events import Shifted
from pursuit.rulesets.route.helping import harms, strike
from pursuit.rulesets.route.holds import grapple
from pursuit.rulesets.route.state import Foe, RouteRunner

GAP_AFTER_TRICK = 4
GAP_AFTER_GRAPPLE = 2
FIRST_ROUND_TO_LOSE = 3


def close_in(chase: HuntChase, play: Play, *, wily: bool) -> HuntChase:
    """Steps 2 to 5. The quarry uses a trick only while it is `wily`."""
    if nearest := min(chase.active, key=lambda one: one.gap, default=None):
        chase = chase.with_brush(nearest, nearest.gap)
    chase = land_blows(chase, play)
    if wily and chase.tricks and nearest and nearest.gap == 0 and not chase.over:
        chase = _trick(chase, nearest, play)
    chase = _grapple(chase, play)
    hunters = chase.active
    if hunters and not chase.over and chase.round >= FIRST_ROUND_TO_LOSE and all(one.gap == MAX_GAP for one in hunters):
        play.emit(LostTrail(hunters))
        for hunter in hunters:
            chase = chase.with_runner(replace(hunter, status="lost"))
    return chase


def land_blows(chase: HuntChase, play: Play) -> HuntChase:
    """Step 2."""
    for hunter in [one for one in chase.runners for effects in one.earnings if effects.win]:
        if not chase.over:
            quarry = replace(chase.slowest, status="caught")
            play.emit(Seized(hunter, quarry, None))
            chase = _dealt_with(chase, hunter, quarry)
    for hunter, damage in harms(chase):
        if not chase.over:
            chase = _dealt_with(chase, hunter, strike(hunter, chase.slowest, damage, "caught", play))
    for hunter in chase.runners:
        if foiled := min(hunter.removals, chase.tricks):
            play.emit(Foiled(hunter, foiled))
            chase = replace(chase, tricks=chase.tricks - foiled)
    return chase


def _trick(chase: HuntChase, nearest: RouteRunner, play: Play) -> HuntChase:
    play.emit(Tricked(nearest, chase.at_large, chase.tricks_used))
    for hunter in chase.active:
        if hunter.gap < GAP_AFTER_TRICK:
            chase = _thrown_back(chase, hunter, GAP_AFTER_TRICK, "trick", play)
    return replace(chase, tricks=chase.tricks - 1, tricks_used=chase.tricks_used + 1)


def _grapple(chase: HuntChase, play: Play) -> HuntChase:
    for hunter in chase.active:
        if hunter.gap == 0 and not chase.over:
            quarry = chase.slowest
            contest = grapple(hunter, quarry, play)
            quarry = replace(quarry, status="caught") if contest.lost else quarry
            play.emit(Seized(hunter, quarry, contest))
            chase = _thrown_back(_dealt_with(chase, hunter, quarry), hunter, GAP_AFTER_GRAPPLE, "reach", play)
    return chase


def _dealt_with(chase: HuntChase, hunter: RouteRunner, quarry: Foe) -> HuntChase:
    """Store one of the quarry as this hunter has left it."""
    captor = {quarry.id: hunter.id} if quarry.status == "caught" else {}
    return replace(chase.with_foes([quarry]), captors=chase.captors | captor)


def _thrown_back(chase: HuntChase, hunter: RouteRunner, gap: int, cause: str, play: Play) -> HuntChase:
    behind = replace(hunter, gap=gap)
    play.emit(Shifted(behind, gap - hunter.gap, cause))
    return chase.with_runner(behind)
