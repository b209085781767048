"""A table's rows as any kind of file gives them, and the odds that its dice give to each."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate, pairwise, product
from math import prod

from pursuit.engine.copying import replace
from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.engine.hazards import MAX_ENTRIES
from pursuit.kit.words import listed
from pursuit.library.hazard_files.dice import OPEN_END, Dice, Span, dice_of, likely_dice
from pursuit.library.hazard_files.sentences import MAX_TEXT, joined
from pursuit.protocol import Json

MAX_SHARING = 20
_MAX_NAMED = 8


@dataclass(frozen=True)
class Row:
    number: int
    """Where the referee will find it in the file."""
    name: str = ""
    """Blank if it has to be found in the text."""
    text: str = ""
    spans: tuple[Span, ...] = ()
    figures: Json = field(default_factory=dict)
    """The hazard's other fields, where the file has a place for them."""
    outcomes: tuple["Outcome", ...] = ()
    """Those of another table, if the row says to roll on one."""


Outcome = tuple[Fraction, Row]
"""A row and its weight."""


@dataclass
class Source:
    """What a reader found."""

    rows: list[Row]
    name: str = ""
    """The table's own, if its format has a place for one."""
    title: str = ""
    """Whatever stood over it, which names it if its file cannot."""
    formula: str = ""
    notes: list[str] = field(default_factory=list)
    columns: frozenset[str] = frozenset()
    """The fields that have columns, in which a blank means none."""


def check_size(count: int) -> None:
    if count > MAX_ENTRIES:
        raise Refusal(Code.OVER_LIMIT, f"This table is past the limit of {MAX_ENTRIES:,} entries.")


def some(things: list[str]) -> str:
    """A list for a note, kept short."""
    more = len(things) - _MAX_NAMED
    return listed([*things[:_MAX_NAMED], f"{more} more"] if more > 1 else things)


def weigh(source: Source) -> tuple[list[Outcome], list[str]]:
    """The outcomes in the order of the dice, and notes on the odds. Rows that share a total come up together."""
    rows = source.rows
    spans = [span for row in rows for span in row.spans]
    dice = dice_of(source.formula, spans)
    if not spans and dice and len(rows) == len(dice.ways) and "weight" not in source.columns:
        rows = [replace(row, spans=((total, total),)) for row, total in zip(rows, sorted(dice.ways), strict=True)]
    elif not spans or all("weight" in row.figures for row in rows):
        return [(Fraction(row.figures.get("weight", 1)), row) for row in rows], []
    notes = []
    if not dice and source.formula:
        notes.append(f"Pursuit cannot work out {quoted(source.formula)}, so every number is taken as equally likely.")
    elif not dice and (dice := likely_dice(spans)):
        notes.append(f"No dice are named, and the numbers suggest {dice.name}. If that is wrong, name them on top.")
    shares = _shares(rows, dice)
    missed = shares.pop((), [])
    outcomes: list[Outcome] = []
    for indexes, stretches in shares.items():
        outcomes += _together([rows[index] for index in indexes], sum(ways for _, ways in stretches))
        check_size(len(outcomes))
    return outcomes, notes + _notes(len(rows), list(shares), [span for span, _ in missed], dice)


def _shares(rows: list[Row], dice: Dice | None) -> dict[tuple[int, ...], list[tuple[Span, int]]]:
    """For each set of rows that come up together, the stretches of totals that do it and the ways to roll them."""
    ends = [end for row in rows for span in row.spans for end in span if abs(end) < OPEN_END] or [1]
    totals = sorted(dice.ways) if dice else []
    below = [0, *accumulate(dice.ways[total] for total in totals)] if dice else []
    least, most = (totals[0], totals[-1]) if dice else (min(1, *ends) if _open_below(rows) else min(ends), max(ends))
    changes: defaultdict[int, list[tuple[int, int]]] = defaultdict(list, {least: [], most + 1: []})
    for index, row in enumerate(rows):
        for low, high in _with_zero_on_top(row.spans, dice):
            if (low := max(low, least)) <= (high := min(high, most)):
                changes[low].append((index, 1))
                changes[high + 1].append((index, -1))
    shares: defaultdict[tuple[int, ...], list[tuple[Span, int]]] = defaultdict(list)
    covering: defaultdict[int, int] = defaultdict(int)
    for low, stop in pairwise(sorted(changes)):
        for index, change in changes[low]:
            covering[index] += change
            if not covering[index]:
                del covering[index]
        if len(covering) > MAX_SHARING:
            raise Refusal(Code.OVER_LIMIT, f"More than {MAX_SHARING} rows come up on a {low}. Give each its own range.")
        if ways := below[bisect_left(totals, stop)] - below[bisect_left(totals, low)] if dice else stop - low:
            shares[tuple(sorted(covering))].append(((low, stop - 1), ways))
    return shares


def _open_below(rows: list[Row]) -> bool:
    return any(low == -OPEN_END for row in rows for low, _ in row.spans)


def _with_zero_on_top(spans: tuple[Span, ...], dice: Dice | None) -> list[Span]:
    """A d10's 0 is its 10, and a d100's 00 is its 100."""
    top = len(dice.ways) if dice and dice.flat and min(dice.ways) == 1 else 0
    return [*spans, (top, top)] if top in (10, 100, 1000) and any(low == 0 for low, _ in spans) else list(spans)


def _together(rows: list[Row], ways: int) -> list[Outcome]:
    choices = [_chances(row) for row in rows]
    check_size(prod(map(len, choices)))
    return [
        (Fraction(ways * prod(chance for chance, _ in picked)), _merged([row for _, row in picked]))
        for picked in product(*choices)
    ]


def _chances(row: Row) -> list[Outcome]:
    whole = sum(weight for weight, _ in row.outcomes)
    return [(weight / whole, each) for weight, each in row.outcomes] or [(Fraction(1), row)]


def _merged(rows: list[Row]) -> Row:
    first, *others = [row for row in rows if row.name or row.text] or rows
    for other in others:
        said = f"{first.name} {first.text}".casefold()
        new = [words for words in (other.name, other.text) if words.casefold() not in said]
        text = joined([first.text, *new]) if len(first.text) <= MAX_TEXT else first.text
        first = replace(first, text=text, figures=other.figures | first.figures)
    return first


def _notes(count: int, groups: list[tuple[int, ...]], missed: list[Span], dice: Dice | None) -> list[str]:
    notes = []
    if dice and (unreachable := count - len({index for group in groups for index in group})):
        notes.append(f"Left out {unreachable} of its rows, which {dice.name} can never roll.")
    if missed:
        totals = some([f"{low}–{high}" if high > low else str(low) for low, high in missed])
        notes.append(f"No row comes up on {totals}, so the odds are as if that were rolled again.")
    if any(len(group) > 1 for group in groups):
        notes.append("Rows that share a number come up together, as one hazard.")
    if dice and not dice.flat:
        notes.append(f"The weights are the odds of {dice.name}, out of {dice.ways.total():,}.")
    return notes
