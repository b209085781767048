"""Odds, in words and as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pursuit.engine.chase import Chase, Participant, Runner
from pursuit.kit.chances import Chances, Prospect, margin
from pursuit.kit.spec import OddsWords
from pursuit.kit.words import percent, roughly
from pursuit.language import tr, tr_later, tr_n
from pursuit.protocol import Json

_HOW_OFTEN = tr_later(
    {
        1 / 20: "about one time in twenty",
        1 / 10: "about one time in ten",
        1 / 8: "about one time in eight",
        1 / 6: "about one time in six",
        1 / 5: "about one time in five",
        1 / 4: "about one time in four",
        1 / 3: "about one time in three",
        2 / 5: "about two times in five",
        1 / 2: "about one time in two",
        3 / 5: "about three times in five",
        2 / 3: "about two times in three",
        3 / 4: "about three times in four",
        4 / 5: "about four times in five",
        5 / 6: "about five times in six",
        9 / 10: "about nine times in ten",
        19 / 20: "about nineteen times in twenty",
    }
)
_RARE = 0.025
_CERTAIN = 1e-9
_WORTH_SAYING = 0.05
_LISTED_DROPS = 20
FEWEST_RUNS = 20
"""A figure from fewer simulated chases would mislead."""


def how_often(chance: float) -> str:
    """As in `about one time in five`."""
    return tr(_HOW_OFTEN[min(_HOW_OFTEN, key=lambda fraction: abs(fraction - chance))])


def warnings(words: OddsWords, runners: Sequence[Participant], prospects: Sequence[Prospect]) -> list[str]:
    """One line for each runner, worst first. Where the party shares one fate, its line is given once."""
    ranked = sorted(zip(runners, prospects, strict=True), key=lambda pair: pair[1].escape)
    lines = [_warning(words, runner, prospect) for runner, prospect in ranked]
    return lines if "{name}" in words.likely else list(dict.fromkeys(lines))


def in_brief(words: OddsWords, runners: Sequence[Participant], prospects: Sequence[Prospect]) -> dict[str, str]:
    """By id, as in `Escapes: ~85%`, for each runner who has a figure worth giving."""
    return {
        runner.id: tr(
            "{heading}: {chance}",
            heading=tr(words.heading),
            chance=(roughly if prospect.runs else percent)(prospect.escape),
        )
        for runner, prospect in zip(runners, prospects, strict=True)
        if not prospect.down and (prospect.runs or FEWEST_RUNS) >= FEWEST_RUNS
    }


def in_words(likely: str, sure: str, prospect: Prospect, name: str = "") -> str:
    """Fill in `sure` for a chance that is at or near either end, and `likely` for any other."""
    if _RARE <= prospect.escape <= 1 - _RARE:
        return tr(likely, name=name, how_often=how_often(prospect.escape))
    return tr(sure, name=name, how_often=_always_or_never(prospect.escape, prospect))


def _warning(words: OddsWords, runner: Participant, prospect: Prospect) -> str:
    if prospect.down:
        return tr("{name} is down, and cannot run.", name=runner.name)
    if prospect.runs and prospect.runs < FEWEST_RUNS:
        return tr("{name}'s odds are too large a job for a quick forecast. Try `pursuit simulate`.", name=runner.name)
    claim = in_words(words.likely, words.sure, prospect, runner.name)
    if prospect.plainly is not None and prospect.escape - prospect.plainly >= _WORTH_SAYING:
        plainly = (
            how_often(prospect.plainly) if prospect.plainly >= _RARE else _always_or_never(prospect.plainly, prospect)
        )
        claim = tr("{claim} with the best choices, but {plainly} by only pressing Run", claim=claim, plainly=plainly)
    if prospect.runs:
        return tr_n("{claim} (simulated, {n} run).", "{claim} (simulated, {n} runs).", prospect.runs, claim=claim)
    return f"{claim}."


def _always_or_never(chance: float, prospect: Prospect) -> str:
    if not prospect.runs and min(chance, 1 - chance) < _CERTAIN:
        return tr("always" if chance > 0.5 else "never")
    return tr("almost always" if chance > 0.5 else "almost never")


def on_the_card(chase: Chase[Any], odds: Mapping[str, Chances]) -> Json:
    """What `Table.show_odds` takes. Those whose chase has ended show no odds."""
    shown = [one for one in chase.active if one.id in odds and (odds[one.id].runs or FEWEST_RUNS) >= FEWEST_RUNS]
    return {one.id: _for_the_card(one, odds[one.id]) for one in shown}


def _for_the_card(runner: Runner, chances: Chances) -> Json:
    # Until a roll has failed, the figure is for keeping everything, as it is on the button and in the warning.
    escape = chances.dropping[0] if chances.dropping and runner.status != "cornered" else chances.escape
    return {"escape": escape, "actions": chances.actions} | ({"simulated": True} if chances.runs else {})


def as_json(odds: Mapping[str, Chances]) -> Json:
    return {"runners": [_runner_json(who, chances) for who, chances in odds.items()]}


def _runner_json(who: str, chances: Chances) -> Json:
    facts: Json = {"id": who, "escape": chances.escape, "actions": chances.actions, "exact": not chances.runs}
    if chances.dropping:
        facts["dropping"] = list(chances.dropping.values())
    return facts | {"runs": chances.runs, "margin": margin(chances.escape, chances.runs)} if chances.runs else facts


def as_text(words: OddsWords, chase: Chase[Any], odds: Mapping[str, Chances]) -> Iterator[str]:
    for runner in chase.runners:
        yield from _runner_text(words, runner, odds[runner.id])
    if any(chances.runs for chances in odds.values()):
        yield "\nSimulated figures are for what is too large to solve quickly, or has no exact solver."


def _runner_text(words: OddsWords, runner: Runner, chances: Chances) -> Iterator[str]:
    if not runner.in_chase and not 0 < chances.escape < 1:
        yield f"{runner.name}: {runner.status}"
        return
    basis = ""
    if chances.runs:
        basis = f" (simulated: {chances.runs} runs, ±{margin(chances.escape, chances.runs):.1%})"
    yield (
        words.chance_while.get(runner.status, words.chance).format(name=runner.name, chance=percent(chances.escape))
        + basis
    )
    for action, chance in chances.actions.items():
        yield f"  {action:<14} {percent(chance):>4}"
    steps = chances.dropping or {}
    helpful = [(slots, chance) for slots, chance in steps.items() if slots and chance > steps[slots - 1]]
    for slots, chance in helpful[:_LISTED_DROPS]:
        move = "drop 1 slot" if slots == 1 else f"drop {slots} slots"
        yield f"  {move:<14} {percent(chance):>4}"
