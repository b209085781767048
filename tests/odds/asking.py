"""Short ways to ask for odds."""

import json
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from pursuit.cli.odds import odds
from pursuit.kit.solver import Habit
from pursuit.library.setups import opening_of
from pursuit.odds.simulation import Trial
from pursuit.storage.database import in_memory
from pursuit.tables.host import Host
from tests.scripts import runner, setup


def invoke(command, *arguments):
    """Each dict becomes a file, named `a`, then `b`."""
    with tempfile.TemporaryDirectory() as folder:
        names, words = iter("abc"), []
        for argument in arguments:
            if isinstance(argument, dict):
                file = Path(folder, f"{next(names)}.json")
                file.write_text(json.dumps(argument))
                argument = file
            words.append(str(argument))
        return CliRunner().invoke(command, words, catch_exceptions=False)


def odds_after(start, *steps):
    """By runner id."""
    result = invoke(odds, "--json", {"setup": start, "steps": steps})
    assert (result.exit_code, result.stderr) == (0, "")
    return {runner["id"]: runner for runner in json.loads(result.stdout)["runners"]}


def opened(start):
    with closing(in_memory()) as db:
        host = Host(db)
        return opening_of(start, host.library(host.home_table()))


def trial(start, habit="best", **more):
    opening = opened(start)
    runners = opening.players({})
    return Trial(opening.rules, runners, opening.pursuers, Habit(habit, **more), opening.dice)


def about(exact, runs):
    """What a seeded sample of this size should show."""
    return pytest.approx(exact, abs=3.5 * (exact * (1 - exact) / runs) ** 0.5 + 1e-9)


def way(name, dc, paces, **fields):
    return {"id": name, "name": name.title(), "dc": dc, "success": {"paces": paces}, **fields}


def place(name, *ways, **fields):
    return {"id": name, "name": name.title(), "ways": list(ways), **fields}


def chase_of(places, *party, ruleset="route", foes=(), **options):
    """A route or a hunt, in which everyone is as fast as everyone else."""
    start = setup(*party, ruleset=ruleset, pursuers=foes or [runner("it")], places=places, **options)
    return start | {"runners": start["pursuers"], "pursuers": start["runners"]} if ruleset == "hunt" else start
