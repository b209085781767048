"""The pursuer's phase: what stunts earned, the lure, the grab and the search."""

from pursuit.kit import Play, Rules, grabs, replace
from pursuit.kit.stunts import GaveUp, give_party_paces
from pursuit.rulesets.paces import chart
from pursuit.rulesets.paces.moving import shift
from pursuit.rulesets.paces.state import PacesChase, PacesRunner


def phase(rules: Rules[PacesChase, PacesRunner], chase: PacesChase, play: Play, *, secret: bool) -> PacesChase:
    if any(runner.earned for runner in chase.runners):
        chase = _remove_pursuers(rules, _give_party_paces(chase, play), play)
    chase = _search(_grab(_follow_lure(chase, play), play), play, secret)
    return replace(chase, runners=tuple([runner.lapsed(chase.round) for runner in chase.runners]))


def _give_party_paces(chase: PacesChase, play: Play) -> PacesChase:
    for helped in give_party_paces(chase.runners, play):
        chase = chase.with_runner(helped.fall_or_escape(play))
    return chase


def _remove_pursuers(rules: Rules[PacesChase, PacesRunner], chase: PacesChase, play: Play) -> PacesChase:
    if not (gone := chase.pursuers[: sum([runner.removals for runner in chase.runners])]):
        return chase
    play.emit(GaveUp(gone))
    chase = replace(chase, pursuers=chase.pursuers[len(gone) :])
    return chase if chase.pursuers else rules.let_go(chase, chase.active, play)


def _follow_lure(chase: PacesChase, play: Play) -> PacesChase:
    lures = {runner.id: turn for runner in chase.active if (turn := chase.turns[runner.id]).action == "lure"}
    if lures and any(not turn.failed for turn in lures.values()):
        for runner in chase.active:
            if runner.id not in lures and runner.status != "held":
                chase = chase.with_runner(shift(runner, chart.PURSUER_PACES, "lure", play))
    return chase


def _grab(chase: PacesChase, play: Play) -> PacesChase:
    chase = grabs.grab(chase, [runner for runner in chase.active if runner.gap == 0], play)
    for runner in chase.runners:
        if runner.gap == 0:
            moved = shift(runner, 1, "reach", play) if runner.in_chase else replace(runner, gap=1)
            chase = chase.with_runner(moved)
    return chase


def _search(chase: PacesChase, play: Play, secret: bool) -> PacesChase:
    still = [runner for runner in chase.active if runner.status == "hiding" and chase.turns[runner.id].action == "stay"]
    if still and (chase.stance == "stopped" or (chase.stance == "chasing" and len(still) == len(chase.active))):
        for runner in still:
            chase = chase.with_runner(_look_for(runner, play, secret))
    return chase


def _look_for(hider: PacesRunner, play: Play, secret: bool) -> PacesRunner:
    if not grabs.search(hider, chart.search_chance(hider.gap), play, unseen=hider.unseen, secret=secret):
        return replace(hider, status="escaped", unseen=False)
    nearer = min(chart.PURSUER_PACES, hider.gap - 1)
    return shift(replace(hider, status="running", found=True), -nearer, "found", play)
