"""Runners' odds by simulation, for what cannot be solved."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

from pursuit.engine.chase import Chase, Command, Play, Runner
from pursuit.kit.chances import Chances
from pursuit.kit.solver import AnySolver
from pursuit.odds.playing import QuickDice, play_out

MAX_RUNS = 2000
"""For each first move."""


def chances(solver: AnySolver, chase: Chase[Any], runners: Sequence[Runner], rounds: int) -> dict[str, Chances]:
    """The odds of runners who share each simulated chase, in which every one of them tries one of their first moves.

    It spends about this many rounds of play. The seed is fixed, so the same knowledge gives the same figures.
    """
    moves = {one.id: solver.first_moves(chase, one) for one in runners}
    solver, known = solver.alone(chase, runners[0])
    chance, most = random.Random(0), max(1, *map(len, moves.values()))
    tries, escapes = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for _ in range(MAX_RUNS):
        # Shuffled, so that no move always meets the same move of a friend's.
        orders = {who: chance.sample([*theirs] or [""], len(theirs) or 1) for who, theirs in moves.items()}
        for turn in range(most):
            keys = {who: order[turn % len(order)] for who, order in orders.items()}
            ended, played = _play(solver, known, [moves[who][key] for who, key in keys.items() if key], chance)
            tries.update(keys.items())
            escapes.update([(who, key) for who, key in keys.items() if solver.succeeded(ended, ended.runner(who))])
            rounds -= played
        if rounds <= 0:
            break
    odds = {}
    for who, theirs in moves.items():
        shares = {key: escapes[who, key] / tries[who, key] for key in theirs or [""]}
        odds[who] = Chances(max(shares.values()), shares if theirs else {}, runs=min(tries[who, key] for key in shares))
    return odds


def _play(solver: AnySolver, chase: Chase[Any], firsts: list[Command], chance: random.Random) -> tuple[Chase[Any], int]:
    """Returns the chase as it ended, and the rounds played."""
    dice, chase = QuickDice(chance), solver.guess_secrets(chase, chance)
    for first in firsts:
        chase, _ = solver.rules.apply(chase, first, dice)
    # With no first move, the round may only have been waiting for those who are left out.
    played = play_out(solver, chase if firsts else solver.rules.settle(chase, Play(dice)), dice)
    return played.chase, played.rounds
