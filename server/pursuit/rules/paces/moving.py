"""One move: stamina, the run table, a hazard, and the new gap."""

from dataclasses import dataclass

from pursuit.rules import hazards
from pursuit.rules.chase import Fell, GotAway, Play
from pursuit.rules.copying import replace
from pursuit.rules.hazards import HazardTable
from pursuit.rules.paces import chart
from pursuit.rules.paces.state import CountdownSet, Moved, PacesChase, PacesRunner, Shifted, Tired
from pursuit.rules.turns import Turn


@dataclass(frozen=True, kw_only=True)
class Options:
    gap: int | None = None
    hazards: HazardTable | None = None
    secret_stealth: bool = True
    naturals: bool = False
    strict_grab: bool = True


def column(chase: PacesChase, action: str) -> str:
    """The run table's column for a move."""
    if chase.stance != "chasing":
        return "unchased"
    return "sprint" if action == "sprint" else "run"


def move(options: Options, chase: PacesChase, runner: PacesRunner, action: str, play: Play) -> tuple[PacesRunner, Turn]:
    pace, modifier, chasing = column(chase, action), chase.speed_modifier(runner), chase.stance == "chasing"
    runner = _pay(runner, chart.STAMINA[pace], play)

    roll = play.roll(f"run:{runner.id}", 20, modifier)
    row = chart.row(roll.faces[0], modifier, naturals=options.naturals)
    paces, failed, stumbled = chart.PACES[pace][row], row < chart.FIRST_SUCCESS, pace == "sprint" and row == 0
    if failed and chasing and runner.gap == 1 and options.strict_grab:
        paces = min(paces, -1)

    hazard_paces = 0
    if chasing and options.hazards:
        runner, hazard_paces = _check_hazards(options.hazards, runner, action, modifier, play)

    net = min(paces + hazard_paces, 0) if action == "lure" else paces + hazard_paces
    before, gap = runner.gap, _bounded(runner.gap + net)
    # Moving gives a hider away, and lets one who was found hide again.
    runner = replace(runner, gap=gap, hp=max(0, runner.hp - stumbled), status="running", unseen=False, found=False)
    play.tell(Moved(runner, action, roll, paces, hazard_paces, gap - before, failed, stumbled))
    return _leave_if_done(runner, play), Turn(action, roll.total, failed)


def shift(runner: PacesRunner, paces: int, cause: str, play: Play) -> PacesRunner:
    """Change a gap with no run roll."""
    moved = replace(runner, gap=_bounded(runner.gap + paces))
    play.tell(Shifted(moved, moved.gap - runner.gap, cause))
    return _leave_if_done(moved, play)


def wind_countdown(runner: PacesRunner, play: Play) -> PacesRunner:
    roll = play.roll(f"countdown:{runner.id}", 6)
    play.tell(CountdownSet(runner, roll))
    return replace(runner, countdown=roll.total)


def _pay(runner: PacesRunner, cost: int, play: Play) -> PacesRunner:
    save = play.roll(f"save:{runner.id}", 20) if runner.stamina < cost else None
    hurt = save is not None and save.total < runner.save
    paid = replace(runner, stamina=max(0, runner.stamina - cost), hp=max(0, runner.hp - hurt))
    play.tell(Tired(paid, paid.stamina - runner.stamina, save, hurt))
    return paid


def _check_hazards(
    table: HazardTable, runner: PacesRunner, action: str, modifier: int, play: Play
) -> tuple[PacesRunner, int]:
    if action != "sprint" and runner.countdown > 1:
        return replace(runner, countdown=runner.countdown - 1), 0
    met = hazards.meet(table, runner, modifier, play)
    play.tell(met)
    stamina = min(max(runner.stamina + met.stamina, 0), runner.constitution)
    after = replace(runner, stamina=stamina, hp=max(0, runner.hp - met.damage))
    if stamina != runner.stamina:
        play.tell(Tired(after, stamina - runner.stamina))
    return (after if action == "sprint" else wind_countdown(after, play)), met.paces


def _bounded(gap: int) -> int:
    return min(max(gap, 0), chart.ESCAPE_GAP)


def _leave_if_done(runner: PacesRunner, play: Play) -> PacesRunner:
    if runner.hp == 0:
        runner = replace(runner, status="down")
        play.tell(Fell(runner))
    elif runner.gap == chart.ESCAPE_GAP:
        runner = replace(runner, status="escaped")
        play.tell(GotAway(runner))
    return runner
