"""Simulation reports as tables for a terminal."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from pursuit.odds.report import difference
from pursuit.protocol import Json
from pursuit.registry import RULESETS

BARS = " ▁▂▃▄▅▆▇█"
PLAIN_BARS = " .:-=+*#@"
_WIDTH = 12
_LOSSES = {"damage": "Damage", "dropped": "Slots dropped"}
_SHARES = {"idle": "Idle rounds", "last_place": "Last place reached"}


def histogram(counts: Mapping[int, int], bars: str = BARS, most: int | None = None) -> str:
    """From 0 to `most`. Anything that happened at all shows."""
    most = max(counts) if most is None else most
    step = most // _WIDTH + 1
    heights = [sum(counts.get(amount + each, 0) for each in range(step)) for amount in range(0, most + 1, step)]
    return f"0 {''.join(bars[-(-height * (len(bars) - 1) // max(heights))] for height in heights)} {most}"


def tables(reports: Sequence[Json], bars: str = BARS) -> Iterator[RenderableType]:
    for report in reports:
        yield _table(report, bars)
        yield from map(Text, _notes(report))
        yield ""
    if len(reports) == 2:
        yield _side_by_side(*reports)


def _table(report: Json, bars: str) -> Table:
    words = RULESETS[report["ruleset"]].odds_words.when(hunt=report["hunt"])
    loss = words.loss
    table = _blank(f"{report['name']}: {report['ruleset']}, {report['runs']:,} runs")
    table.add_column("Runner")
    table.add_column(words.heading, justify="right", no_wrap=True)
    table.add_column(_LOSSES[loss], justify="right")
    table.add_column("Spread", no_wrap=True)
    most = max(max(runner[loss]["counts"]) for runner in report["runners"])
    for runner in report["runners"]:
        spread = histogram(runner[loss]["counts"], bars, most) if most else ""
        table.add_row(Text(runner["name"]), _chance(runner), f"{runner[loss]['mean']:.2f}", spread)
    table.add_row("Everyone", _chance(report["everyone"]), end_section=True)
    for label, spread in (("Number out", report["survivors"]), ("Rounds", report["rounds"])):
        table.add_row(label, f"{spread['mean']:.2f}", "", histogram(spread["counts"], bars))
    for key, label in _SHARES.items():
        if report[key] is not None:
            table.add_row(label, f"{report[key]:.1%}")
    return table


def _notes(report: Json) -> Iterator[str]:
    names = {runner["id"]: runner["name"] for runner in report["runners"]}
    if check := report["hazards"]:
        cost = f"{check['paces']:+.2f} paces, {check['stamina']:+.2f} stamina and {check['damage']:.2f} damage"
        yield f"The average of {check['checks']:,} hazard checks: {cost}."
    if report["lurer"]:
        yield f"{names[report['lurer']]} lures whenever that is allowed."
    if guessing := [runner["name"] for runner in report["runners"] if runner["rule_of_thumb"]]:
        yield f"Best play is too large to solve quickly, so these follow a rule of thumb: {', '.join(guessing)}."
    if report["unfinished"]:
        yield f"{report['unfinished']:,} runs did not end. Whoever was still in them counts as not escaping."


def _side_by_side(first: Json, second: Json) -> Table:
    table, change = _blank("Side by side"), difference(first, second)
    table.add_column("Runner")
    for heading in (first["name"], second["name"], "Change"):
        table.add_column(Text(heading), justify="right")
    sides = [{runner["id"]: runner for runner in report["runners"]} for report in (first, second)]
    changes = {runner["id"]: runner for runner in change["runners"]}
    for who, runner in (sides[0] | sides[1]).items():
        cells = [_chance(side[who]) if who in side else "" for side in sides]
        table.add_row(Text(runner["name"]), *cells, _chance(changes[who], "+") if who in changes else "")
    everyone = [_chance(first["everyone"]), _chance(second["everyone"]), _chance(change["everyone"], "+")]
    table.add_row("Everyone", *everyone, end_section=True)
    damage = [sum(runner["damage"]["mean"] for runner in report["runners"]) for report in (first, second)]
    for label, (before, after) in {"Damage": damage, "Rounds": [r["rounds"]["mean"] for r in (first, second)]}.items():
        table.add_row(label, f"{before:.2f}", f"{after:.2f}", f"{after - before:+.2f}")
    for key, label in _SHARES.items():
        if None not in (first[key], second[key]):
            table.add_row(label, f"{first[key]:.1%}", f"{second[key]:.1%}", f"{second[key] - first[key]:+.1%}")
    return table


def _blank(title: str) -> Table:
    return Table(title=Text(title), title_justify="left")


def _chance(figures: Json, sign: str = "") -> str:
    return f"{figures['escape']:{sign}.1%} ±{100 * figures['margin']:.1f}"
