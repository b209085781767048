"""One runner's odds by simulation, for what cannot be solved."""

import random
from typing import Any

from pursuit.engine.chase import Chase, Command, Play, Runner
from pursuit.kit.chances import Chances
from pursuit.kit.solver import AnySolver
from pursuit.odds.playing import QuickDice, play_out

MAX_RUNS = 2000


def chances(solver: AnySolver, chase: Chase[Any], runner: Runner, rounds: int) -> Chances:
    """Spends about this many rounds of play. The seed is fixed, so the same knowledge gives the same figures."""
    moves = solver.first_moves(chase, runner)
    solver, alone = solver.alone(chase, runner)
    firsts: list[Command | None] = [*moves.values()] or [None]
    tries = [_sample(solver, alone, runner.id, first, rounds // len(firsts)) for first in firsts]
    shares = [share for share, _ in tries]
    return Chances(max(shares), dict(zip(moves, shares, strict=False)), runs=min(runs for _, runs in tries))


def _sample(solver: AnySolver, chase: Chase[Any], who: str, first: Command | None, rounds: int) -> tuple[float, int]:
    chance, escapes, runs = random.Random(0), 0, 0
    while not runs or (rounds > 0 and runs < MAX_RUNS):
        dice, start = QuickDice(chance), solver.guess_secrets(chase, chance)
        # With no first move, the round was only waiting for the others.
        start = solver.rules.apply(start, first, dice)[0] if first else solver.rules.settle(start, Play(dice))
        ended, played, *_ = play_out(solver, start, dice)
        escapes, runs, rounds = escapes + solver.succeeded(ended, ended.runner(who)), runs + 1, rounds - played
    return escapes / runs, runs
