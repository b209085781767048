"""Odds at a table, and the worker that makes them."""

import asyncio
import gc
import os
import signal
import subprocess
import sys
import weakref
from contextlib import closing
from itertools import count

import pytest

from pursuit.engine.chase import Participant
from pursuit.engine.errors import Refusal
from pursuit.kit.chances import Prospect
from pursuit.kit.spec import OddsWords
from pursuit.odds import forecast as forecasting
from pursuit.odds.link import WorkerLink
from pursuit.odds.simulation import simulate
from pursuit.registry import RULESETS
from pursuit.service.odds_scheduler import MAX_FORECASTS, NO_FORECAST, OddsScheduler
from pursuit.storage.database import in_memory
from pursuit.storage.journal import Journal
from pursuit.tables.table import Table
from pursuit.views.audience import Audience
from pursuit.views.odds import warnings
from tests.odds.asking import about, chase_of, odds_after, opened, place, trial, way
from tests.scripts import do, runner, setup

PARTY = setup("ada", runner("ben", speed=60), gap=1, pursuers=[{"id": "it", "name": "It", "grapple": 4}])


@pytest.fixture
async def odds_scheduler():
    with closing(OddsScheduler()) as odds_scheduler:
        yield odds_scheduler


class Watched:
    def __init__(self, host, odds_scheduler):
        self.key, self.ids, self.told = host.make_table("Test").referee, count(), asyncio.Event()
        self.table = host.table(self.key)
        self.table.listeners.append(lambda *_: self.told.set())
        odds_scheduler.watch(self.table)

    def send(self, *commands):
        for command in commands:
            self.table.submit(self.key, {"id": str(next(self.ids))} | command)

    async def odds(self):
        async with asyncio.timeout(20):
            while not self.table.now.odds:
                self.told.clear()
                await self.told.wait()
        return self.table.now.odds


async def test_odds_reach_the_buttons_only_by_option_and_only_for_the_newest_moment(host, odds_scheduler, monkeypatch):
    asked, ask = [], odds_scheduler._workers[-1].ask
    monkeypatch.setattr(odds_scheduler._workers[-1], "ask", lambda *job, **how: asked.append(job) or ask(*job, **how))
    watched, start = Watched(host, odds_scheduler), setup(hazards="forest", dice={"countdown:ada": [6]})
    watched.send({"action": "start", "setup": start})
    await asyncio.sleep(0)
    assert not asked

    watched.table.configure({"show_odds": True})
    steps = [do("run", "ada", 12), do("run", "ada", 12), do("undo")]
    watched.send(*steps)
    expected = odds_after(start, *steps)["ada"]
    assert await watched.odds() == {"ada": {"escape": expected["escape"], "actions": expected["actions"]}}
    (row,) = watched.table.now.answer(Audience.PUBLIC)["view"]["cards"][-1]["rows"]
    with_odds = {button["command"]["action"] for button in row["buttons"] if button.get("odds", "").endswith("%")}
    assert with_odds == expected["actions"].keys()
    await asyncio.gather(*odds_scheduler._updates)
    assert len(asked) == 1


async def test_odds_come_back_after_undoing_a_rest_and_an_ending(host, odds_scheduler):
    watched = Watched(host, odds_scheduler)
    watched.table.configure({"show_odds": True})
    watched.send({"action": "start", "setup": setup()}, do("run", "ada", 12))
    before = await watched.odds()
    watched.send(do("end"), do("rest"), do("undo"), do("undo"))
    assert await watched.odds() == before


async def test_the_card_marks_a_simulated_chance_and_counts_on_no_bargain(host, odds_scheduler):
    laden = runner("ada", slots=8, items=[{"id": "gold", "name": "Gold", "slots": 8}])
    shown = []
    for start in (
        setup(laden, ruleset="slots", dice={"chase:it": [11]}),
        setup(runner("ada", speed=400), ruleset="rolloff"),
    ):
        watched = Watched(host, odds_scheduler)
        watched.table.configure({"show_odds": True})
        watched.send({"action": "start", "setup": start})
        await watched.odds()
        shown.append(watched.table.now.answer(Audience.PUBLIC)["view"]["cards"][-1]["rows"][0]["odds"])
    assert shown == ["50%", "~99%"]


async def test_the_warning_points_out_namesakes(odds_scheduler):
    lines = (await odds_scheduler.forecast("one", opened(setup("ben", runner("other", name="Ben"))), {}))["lines"]
    assert lines[-1] == "2 runners are called Ben. Rename them, to tell them apart."


async def test_a_dead_worker_harms_nothing_and_is_replaced(host, odds_scheduler):
    watched = Watched(host, odds_scheduler)
    watched.table.configure({"show_odds": True})
    asking = asyncio.create_task(odds_scheduler.forecast("one", opened(PARTY), {}))
    while not odds_scheduler._workers[-1]._process:
        await asyncio.sleep(0.001)
    odds_scheduler._workers[-1]._process.kill()
    assert (await asking)["notes"] == [NO_FORECAST]
    watched.send({"action": "start", "setup": PARTY})
    assert set(await watched.odds()) == {"ada", "ben"}


async def test_an_idle_table_is_not_kept_alive(host, odds_scheduler):
    with closing(in_memory()) as db:
        table_id = type(host)(db).home_table()
        table = Table(Journal(db, table_id), host.library(table_id), None)
        odds_scheduler.watch(table)
        gone = weakref.ref(table)
        del table
        gc.collect()
        assert gone() is None


async def test_a_thorough_job_gives_way_to_the_tables_next_request(odds_scheduler, monkeypatch):
    monkeypatch.setattr("pursuit.service.odds_scheduler.THOROUGH", 600)
    endless = opened(chase_of([place("lane", way("on", None, 0))], *(f"one{n}" for n in range(40)), rounds=100))
    thorough = asyncio.create_task(odds_scheduler.forecast("one", endless, {}, thorough=True))
    while not odds_scheduler._workers[-1]._interruptible:
        await asyncio.sleep(0.001)
    assert len((await odds_scheduler.forecast("one", opened(PARTY), {}))["lines"]) == 2
    with pytest.raises(Refusal, match="not finished"):
        await thorough
    assert len((await odds_scheduler.forecast("one", opened(PARTY), {}, thorough=True))["lines"]) == 2


async def test_warming_up_starts_the_worker_that_is_asked_first(odds_scheduler):
    odds_scheduler.warm_up()
    while not (warm := odds_scheduler._workers[-1]._process):
        await asyncio.sleep(0.001)
    await odds_scheduler.forecast("one", opened(PARTY), {})
    assert [worker._process for worker in odds_scheduler._workers] == [None, warm]


async def test_forecasts_are_worst_first_and_their_queue_is_bounded(odds_scheduler, monkeypatch):
    monkeypatch.setattr("pursuit.service.odds_scheduler.QUICK", 600)
    asking = [odds_scheduler.forecast("one", opened(PARTY), {}) for _ in range(MAX_FORECASTS + 1)]
    *answers, refused = await asyncio.gather(*asking, return_exceptions=True)
    assert answers[-1]["lines"] == [
        "Ben escapes about one time in five with the best choices, but never by only pressing Run.",
        "Ada escapes about one time in two with the best choices, but almost never by only pressing Run.",
    ]
    assert answers[-1]["chances"] == {"ada": "Escapes: 54%", "ben": "Escapes: 20%"}
    assert isinstance(refused, Refusal)


async def test_a_table_that_asks_for_much_leaves_a_worker_for_the_others(odds_scheduler, monkeypatch):
    released, ask = asyncio.Event(), WorkerLink.ask

    async def slow_to_tune(link, job, *arguments, **_):
        return await (released.wait() if job == "tune" else ask(link, job, *arguments))

    monkeypatch.setattr(WorkerLink, "ask", slow_to_tune)
    opening = opened(PARTY)
    asking = [odds_scheduler.ask("busy", "tune", opening, opening.players({})) for _ in range(MAX_FORECASTS)]
    tunings = asyncio.gather(*asking)
    await asyncio.sleep(0)
    async with asyncio.timeout(30):
        assert len((await odds_scheduler.forecast("other", opening, {}))["lines"]) == 2
    released.set()
    await tunings


@pytest.mark.skipif(os.name != "posix", reason="It sends POSIX signals.")
@pytest.mark.parametrize("ending", [signal.SIGINT, getattr(signal, "SIGKILL", None)])
def test_the_worker_ends_quietly_with_the_service(ending):
    code = """if True:
        import asyncio, time
        from pursuit.odds.link import WorkerLink
        from pursuit.engine.chase import Chase
        from pursuit.rulesets.slots.rules import Slots
        link = WorkerLink()
        try:
            print(asyncio.run(link.ask("odds_of", Slots(), Chase(runners=(), pursuers=()))), flush=True)
            time.sleep(60)
        except KeyboardInterrupt:
            pass
    """
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes, start_new_session=True) as service:
        assert service.stdout.readline() == b"{}\n"
        os.killpg(service.pid, ending)
        # The worker shares this stderr, which therefore closes only when both have ended.
        assert service.communicate(timeout=30) == (b"", b"")


def test_a_forecast_averages_over_the_starting_gap_and_surprise():
    def escape(gap, surprise):
        return odds_after(setup(gap=gap, dice={"surprise": [surprise]}))["ada"]["escape"]

    one = trial(setup(gap=None))
    average = sum(escape(gap, 1) / 3 + escape(gap, 6) * 2 / 3 for gap in range(2, 7)) / 5
    (prospect,) = forecasting.forecast(one.rules, one.runners, one.pursuers, 600)
    assert (prospect.escape, prospect.runs) == (pytest.approx(average), None)


@pytest.mark.parametrize("hazards", [None, "forest"])
def test_the_second_figure_is_what_pressing_run_really_gives(hazards):
    one = trial(setup(runner("ben", speed=120), gap=None, hazards=hazards) | {"dice": {}}, "run")
    (prospect,) = forecasting.forecast(one.rules, one.runners, one.pursuers, 600)
    assert simulate(one, 3000, seed=1).escapes["ben"] / 3000 == about(prospect.plainly, 3000)
    assert prospect.plainly < prospect.escape - 0.1


@pytest.mark.parametrize(
    ("ruleset", "ending"),
    [
        ("slots", " escapes about one time in two on the first roll, dropping nothing."),
        ("gauntlet", " in four."),
        ("rolloff", " (simulated, 20 runs)."),
        ("journey", " (simulated, 20 runs)."),
    ],
)
def test_every_ruleset_has_a_forecast(ruleset, ending, monkeypatch):
    monkeypatch.setattr(forecasting, "MAX_RUNS", 20)
    one = trial(setup("ada", runner("ben", hp=0, incapacitated=True), ruleset=ruleset))
    ben, ada = warnings(
        RULESETS[ruleset].odds_words, one.runners, forecasting.forecast(one.rules, one.runners, one.pursuers, 600)
    )
    assert ben == "Ben is down, and cannot run."
    assert ada.endswith(ending)


@pytest.mark.parametrize(
    ("chance", "runs", "words"),
    [
        (0, None, "never escapes"),
        (0.01, None, "almost never escapes"),
        (0.68, None, "escapes about two times in three"),
        (1, None, "always escapes"),
        (1, 90, "almost always escapes (simulated, 90 runs)"),
    ],
)
def test_chances_in_words(chance, runs, words):
    assert warnings(OddsWords(), [Participant(id="a", name="Ada")], [Prospect(chance, runs)]) == [f"Ada {words}."]


def test_a_handful_of_runs_is_not_passed_off_as_a_forecast():
    (line,) = warnings(OddsWords(), [Participant(id="a", name="Ada")], [Prospect(1, runs=3)])
    assert "too large" in line
