"""One move: stamina, the run table, a hazard, and the new gap."""

from dataclasses import dataclass

from pursuit.kit import Play, Turn, replace
from pursuit.kit.checks import pay
from pursuit.kit.hazards import HazardTable
from pursuit.rulesets.paces import chart
from pursuit.rulesets.paces.state import CountdownSet, Moved, PacesChase, PacesRunner, Shifted


@dataclass(frozen=True, kw_only=True)
class Options:
    gap: int | None = None
    hazards: HazardTable | None = None
    secret_stealth: bool = True
    naturals: bool = False
    strict_grab: bool = True
    scenery: str | None = None


def column(chase: PacesChase, action: str) -> str:
    """The run table's column for a move."""
    if chase.stance != "chasing":
        return "unchased"
    return "sprint" if action == "sprint" else "run"


def move(options: Options, chase: PacesChase, runner: PacesRunner, action: str, play: Play) -> tuple[PacesRunner, Turn]:
    pace, modifier, chasing = column(chase, action), chase.speed_modifier(runner), chase.stance == "chasing"
    runner = pay(runner, chart.STAMINA[pace], play)

    roll = play.roll(f"run:{runner.id}", 20, modifier)
    row = chart.row(roll.faces[0], modifier, naturals=options.naturals)
    paces, failed, stumbled = chart.PACES[pace][row], row < chart.FIRST_SUCCESS, pace == "sprint" and row == 0
    if failed and chasing and runner.gap == 1 and options.strict_grab:
        paces = min(paces, -1)

    hazard_paces = 0
    if chasing and options.hazards:
        runner, hazard_paces = _check_hazards(options.hazards, runner, action, modifier, play)

    net = min(paces + hazard_paces, 0) if action == "lure" else paces + hazard_paces
    before, gap = runner.gap, runner.shifted(net).gap
    # Moving gives a hider away, and lets one who was found hide again.
    runner = replace(runner, gap=gap, hp=max(0, runner.hp - stumbled), status="running", unseen=False, found=False)
    play.emit(Moved(runner, action, roll, paces, hazard_paces, gap - before, failed, stumbled))
    return runner.fall_or_escape(play), Turn(action, roll.total, failed)


def shift(runner: PacesRunner, paces: int, cause: str, play: Play) -> PacesRunner:
    """Change a gap with no run roll."""
    moved = runner.shifted(paces)
    play.emit(Shifted(moved, moved.gap - runner.gap, cause))
    return moved.fall_or_escape(play)


def wind_countdown(runner: PacesRunner, play: Play) -> PacesRunner:
    roll = play.roll(f"countdown:{runner.id}", 6)
    play.emit(CountdownSet(runner, roll))
    return replace(runner, countdown=roll.total, quiet_runs=0)


def _check_hazards(
    table: HazardTable, runner: PacesRunner, action: str, modifier: int, play: Play
) -> tuple[PacesRunner, int]:
    if action != "sprint" and runner.countdown > 1:
        return replace(runner, countdown=runner.countdown - 1, quiet_runs=runner.quiet_runs + 1), 0
    runner, paces = table.meet(runner, modifier, play)
    return (runner if action == "sprint" else wind_countdown(runner, play)), paces
