"""A simulation's counts, as figures."""

from collections import Counter
from collections.abc import Mapping
from math import hypot

from pursuit.kit.chances import margin
from pursuit.odds.simulation import Tally, Trial
from pursuit.protocol import Json


def report(trial: Trial, tally: Tally) -> Json:
    runners = [
        {
            "id": runner.id,
            "name": runner.name,
            **_share(tally.escapes[runner.id], tally.runs),
            "damage": _spread(_own(tally.damage, runner.id)),
            "dropped": _spread(_own(tally.dropped, runner.id)),
            "rule_of_thumb": runner.id in tally.guessing,
        }
        for runner in trial.runners
    ]
    return {
        "ruleset": trial.rules.name,
        "hunt": trial.rules.forward < 0,
        "habit": trial.habit.name,
        "lurer": trial.habit.lurer,
        "runs": tally.runs,
        "unfinished": tally.unfinished,
        "runners": runners,
        "everyone": _share(tally.survivors[len(runners)], tally.runs),
        "survivors": _spread(tally.survivors),
        "rounds": _spread(tally.rounds),
        "idle": tally.idle_share,
        "last_place": tally.last_place_share,
        "hazards": _a_check(tally.hazards) if tally.hazards else None,
    }


def difference(first: Json, second: Json) -> Json:
    """The second less the first, for everyone and for each runner who is in both."""
    before = {runner["id"]: runner for runner in first["runners"]}
    shared = [runner for runner in second["runners"] if runner["id"] in before]
    return {
        "runners": [{"id": runner["id"], **_change(before[runner["id"]], runner)} for runner in shared],
        "everyone": _change(first["everyone"], second["everyone"]),
    }


def _a_check(hazards: Counter[tuple[int, int, int]]) -> Json:
    checks = hazards.total()
    means = [sum(effect[part] * times for effect, times in hazards.items()) / checks for part in range(3)]
    return {"checks": checks, **dict(zip(("paces", "stamina", "damage"), means, strict=True))}


def _change(first: Json, second: Json) -> Json:
    return {"escape": second["escape"] - first["escape"], "margin": hypot(first["margin"], second["margin"])}


def _share(times: int, runs: int) -> Json:
    return {"escape": times / runs, "margin": margin(times / runs, runs)}


def _own(counts: Counter[tuple[str, int]], who: str) -> dict[int, int]:
    return {amount: times for (owner, amount), times in counts.items() if owner == who}


def _spread(counts: Mapping[int, int]) -> Json:
    mean = sum(amount * times for amount, times in counts.items()) / sum(counts.values())
    return {"mean": mean, "counts": dict(sorted(counts.items()))}
