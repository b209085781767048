"""The two ways in which a pursuer wounds: a shot, and the sweep of a force."""

from pursuit.kit import Cast, Fell, Play, replace
from pursuit.kit.hazards import Damage, damage_die
from pursuit.rulesets.route.dragging import put
from pursuit.rulesets.route.events import Shot, Swept
from pursuit.rulesets.route.state import Foe, RouteChase, RouteRunner

BOWSHOT = 4
_SHOT_DIE = 6
_HITS_ON = 5


def wound_dice(pursuers: Cast) -> dict[str, int]:
    damage = {f"damage:{one.id}": damage_die([Damage.parse(one.shoots or one.sweeps or "0")]) for one in pursuers}
    return damage | {f"shot:{one.id}": _SHOT_DIE for one in pursuers}


def shoot(chase: RouteChase, play: Play) -> RouteChase:
    for foe in chase.pursuers:
        if not (foe.shoots and foe.status == "chasing"):
            continue
        in_range = [one for one in chase.active if one.place == foe.place and 1 <= one.gap <= BOWSHOT]
        if not (runner := min(in_range, key=lambda one: one.gap, default=None)):
            continue
        aim = play.roll(f"shot:{foe.id}", _SHOT_DIE)
        if aim.total < _HITS_ON:
            play.emit(Shot(runner, foe, aim))
            continue
        damage, roll = Damage.parse(foe.shoots).roll(foe.id, play)
        runner = replace(runner, hp=max(0, runner.hp - damage))
        play.emit(Shot(runner, foe, aim, damage, roll))
        chase = _stand_or_fall(chase, runner, play)
    return chase


def sweep(chase: RouteChase, force: Foe, runner: RouteRunner, play: Play) -> RouteChase:
    assert force.sweeps
    damage, roll = Damage.parse(force.sweeps).roll(force.id, play)
    runner = replace(runner, hp=max(0, runner.hp - damage))
    play.emit(Swept(runner, force, damage, roll))
    return _stand_or_fall(chase, runner, play)


def _stand_or_fall(chase: RouteChase, runner: RouteRunner, play: Play) -> RouteChase:
    if not runner.hp:
        runner = replace(runner, status="down")
        play.emit(Fell(runner))
    return put(chase, runner, play)
