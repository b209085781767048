"""The odds that a table's dice give to each of its rows."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

from pursuit.engine.copying import replace
from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.language import tr
from pursuit.library.hazard_files.dice import OPEN_END, Dice, dice_of, likely_dice
from pursuit.library.hazard_files.rows import Outcome, Row, Source, check_size, numbers
from pursuit.library.hazard_files.sentences import MAX_TEXT, joined

MAX_SHARING = 20


def weigh(source: Source) -> tuple[list[Outcome], list[str]]:
    """The outcomes in the order of the dice, and notes on the odds. Rows that share a total come up together."""
    rows, notes = source.rows, []
    spans = [span for row in rows for span in row.spans]
    dice = dice_of(source.formula, spans)
    if not spans and dice and len(rows) == len(dice.ways) and "weight" not in source.columns:
        rows = [replace(row, spans=((total, total),)) for row, total in zip(rows, sorted(dice.ways), strict=True)]
    elif not spans or all("weight" in row.figures for row in rows):
        return [(Fraction(row.figures.get("weight", 1)), row) for row in rows], []
    if not dice and source.formula:
        notes.append(
            tr(
                "Pursuit cannot work out {dice}, so every number is taken as equally likely.",
                dice=quoted(source.formula),
            )
        )
    elif not dice and (dice := likely_dice(spans)):
        notes.append(
            tr("No dice are named, and the numbers suggest {dice}. If that is wrong, name them on top.", dice=dice.name)
        )
    elif not dice and (top := [low for low, high in spans if high == OPEN_END]):
        notes.append(
            tr(
                "No dice are named, so {number}+ counts as one number. For the right odds, name them on top.",
                number=top[0],
            )
        )
    ends = [1 if end == -OPEN_END else end for span in spans for end in span if end < OPEN_END]
    dice = dice or Dice("", Counter(range(min(ends), max(ends) + 1)))
    rolled, shares, outcomes = _rolled(rows, dice), Counter[tuple[int, ...]](), list[Outcome]()
    for total, group in rolled.items():
        shares[group] += dice.ways[total]
    for group in filter(None, shares):
        outcomes += _together([rows[at] for at in group], shares[group])
        check_size(len(outcomes))
    return outcomes, notes + _liberties(rows, rolled, dice)


def _liberties(rows: list[Row], rolled: dict[int, tuple[int, ...]], dice: Dice) -> list[str]:
    notes = []
    if lost := set(range(len(rows))).difference(*rolled.values()):
        notes.append(
            tr(
                "Left out the rows that its dice can never roll: {rows}.",
                rows=numbers(rows[at].number for at in lost),
            )
        )
    if missed := [total for total, group in rolled.items() if not group]:
        notes.append(
            tr("No row comes up on {totals}, so the odds are as if that were rolled again.", totals=numbers(missed))
        )
    if any(len(group) > 1 for group in rolled.values()):
        notes.append(tr("Rows that share a number come up together, as one hazard."))
    if not dice.flat:
        notes.append(
            tr("The weights are the odds of {dice}, out of {throws:,}.", dice=dice.name, throws=dice.ways.total())
        )
    return notes


def _rolled(rows: list[Row], dice: Dice) -> dict[int, tuple[int, ...]]:
    """For each total, from the lowest, the rows that it brings up. A d10's 0 is its 10, and a d100's 00 its 100."""
    rolled: dict[int, tuple[int, ...]] = dict.fromkeys(sorted(dice.ways), ())
    least, most = min(rolled), max(rolled)
    for at, row in enumerate(rows):
        totals = {total for low, high in row.spans for total in range(max(low, least), min(high, most) + 1)}
        if dice.name and least == 1 and most in (10, 100, 1000) and any(low == 0 for low, _ in row.spans):
            totals.add(most)
        for total in totals & rolled.keys():
            rolled[total] += (at,)
            if len(rolled[total]) > MAX_SHARING:
                raise Refusal(
                    Code.OVER_LIMIT,
                    tr("More than {most} rows come up on {total}. Give each its own.", most=MAX_SHARING, total=total),
                )
    return rolled


def _together(rows: list[Row], ways: int) -> list[Outcome]:
    choices = [row.outcomes or ((Fraction(1), row),) for row in rows]
    share = Fraction(ways) / prod(sum(weight for weight, _ in each) for each in choices)
    check_size(prod(map(len, choices)))
    return [
        (share * prod(weight for weight, _ in picked), _merged([row for _, row in picked]))
        for picked in product(*choices)
    ]


def _merged(rows: list[Row]) -> Row:
    first, *others = [row for row in rows if row.name or row.text] or rows
    for other in others:
        said = f"{first.name} {first.text}".casefold()
        new = [words for words in (other.name, other.text) if words.casefold() not in said]
        text = joined([first.text, *new]) if len(first.text) <= MAX_TEXT else first.text
        first = replace(first, text=text, figures=other.figures | first.figures)
    return first
