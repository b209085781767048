"""A lone runner's odds by simulation, for what cannot be solved."""

import random
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from pursuit.odds.chances import Chances
from pursuit.odds.dice import D6
from pursuit.odds.habits import Habit, Players, got_out
from pursuit.odds.paces.outlook import known
from pursuit.odds.playing import QuickDice, play_out
from pursuit.odds.recall import Memory, witness
from pursuit.rules.chase import Chase, Command, Play, Runner
from pursuit.rules.journey import JourneyChase
from pursuit.rules.paces.moving import Options
from pursuit.rules.paces.ruleset import Paces
from pursuit.rules.paces.state import PacesChase, PacesRunner
from pursuit.rules.ruleset import AnyRuleset

MOST_RUNS = 2000


def chances(
    rules: AnyRuleset, chase: Chase[Any], runner: Runner, memory: Memory, rounds: int, deadline: float | None = None
) -> Chances:
    """Spends about this many rounds of play. The seed is fixed, so the same knowledge gives the same figures."""
    actions = rules.actions(chase, runner)
    if isinstance(chase, JourneyChase) and chase.hunted_since:
        rules = Paces(**{option.name: getattr(rules, option.name) for option in fields(Options)})
    players = Players(rules, Habit(), deadline)
    alone = replace(chase, runners=(runner,))
    firsts: Sequence[str | None] = actions or [None]
    tries = [_sample(rules, alone, players, memory, first, rounds // len(firsts)) for first in firsts]
    shares = [share for share, _ in tries]
    return Chances(max(shares), dict(zip(actions, shares, strict=False)), runs=min(runs for _, runs in tries))


def _sample(
    rules: AnyRuleset, chase: Chase[Any], players: Players, memory: Memory, first: str | None, rounds: int
) -> tuple[float, int]:
    who, chance, escapes, runs = chase.runners[0].id, random.Random(0), 0, 0
    while not runs or (rounds > 0 and runs < MOST_RUNS):
        dice, start, guess = QuickDice(chance), chase, memory
        if isinstance(rules, Paces) and isinstance(chase, PacesChase):
            start, guess = _guess_secrets(rules, chase, memory, chance)
        memories = {who: guess}
        if first:
            start, events = rules.apply(start, Command(first, who), dice)
            witness(memories, events)
        else:
            # The round was only waiting for the others.
            start = rules.settle(start, Play(dice))
        ended, played, _ = play_out(rules, start, players, memories, dice)
        escapes, runs, rounds = escapes + got_out(ended)[0], runs + 1, rounds - played
    return escapes / runs, runs


def _guess_secrets(rules: Paces, chase: PacesChase, memory: Memory, chance: random.Random) -> tuple[PacesChase, Memory]:
    """Replace each secret with a fresh draw from what the player believes."""
    runner: PacesRunner = chase.runners[0]
    belief = known(rules, chase, runner, memory)
    countdown = chance.randint(1, D6 - belief.quiet_runs) if rules.hazards else 0
    runner = replace(runner, countdown=countdown, unseen=chance.random() < belief.unseen)
    return replace(chase, runners=(runner,), halted=False), Memory(countdown + belief.quiet_runs, memory.hid_at)
