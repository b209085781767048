"""The pursuer's phase: the lure, the grab and the search."""

from pursuit.rules import grabs
from pursuit.rules.chase import Play
from pursuit.rules.copying import replace
from pursuit.rules.paces import chart
from pursuit.rules.paces.moving import shift
from pursuit.rules.paces.state import PacesChase, PacesRunner, Searched


def phase(chase: PacesChase, play: Play) -> PacesChase:
    return _search(_grab(_follow_lure(chase, play), play), play)


def _follow_lure(chase: PacesChase, play: Play) -> PacesChase:
    lures = {runner.id: turn for runner in chase.left if (turn := chase.turns[runner.id]).action == "lure"}
    if lures and any(not turn.failed for turn in lures.values()):
        for runner in chase.left:
            if runner.id not in lures and runner.status != "held":
                chase = chase.with_runner(shift(runner, chart.PURSUER_PACES, "lure", play))
    return chase


def _grab(chase: PacesChase, play: Play) -> PacesChase:
    chase = grabs.grab(chase, [runner for runner in chase.left if runner.gap == 0], play)
    for runner in chase.runners:
        if runner.gap == 0:
            moved = shift(runner, 1, "reach", play) if runner.in_chase else replace(runner, gap=1)
            chase = chase.with_runner(moved)
    return chase


def _search(chase: PacesChase, play: Play) -> PacesChase:
    still = [runner for runner in chase.left if runner.status == "hiding" and chase.turns[runner.id].action == "stay"]
    if still and (chase.stance == "stopped" or (chase.stance == "chasing" and len(still) == len(chase.left))):
        for runner in still:
            chase = chase.with_runner(_look_for(runner, play))
    return chase


def _look_for(hider: PacesRunner, play: Play) -> PacesRunner:
    # Rolled even when Stealth succeeded, so that the dice on the table give nothing away.
    search = play.roll(f"search:{hider.id}", 6)
    found = not hider.unseen and search.total <= chart.search_chance(hider.gap)
    play.tell(Searched(hider, search, found))
    if not found:
        return replace(hider, status="escaped", unseen=False)
    nearer = min(chart.PURSUER_PACES, hider.gap - 1)
    return shift(replace(hider, status="running", found=True), -nearer, "found", play)
