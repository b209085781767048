"""A table's rows as any kind of file gives them, and the account of the lines that gave none."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.engine.hazards import MAX_ENTRIES
from pursuit.kit.words import listed
from pursuit.language import tr, tr_n
from pursuit.library.hazard_files.dice import Span
from pursuit.library.pasted import Line
from pursuit.protocol import Json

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
    lines: tuple[Line, ...] = ()
    """Those that it was made from."""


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
    headings: list[Line] = field(default_factory=list)
    """The lines that gave its title, its dice and its columns."""


def accounted(lines: list[Line], source: Source) -> Source:
    """Name in a note every line that is in neither a row nor a heading, so that no reader can lose one silently."""
    check_size(len(source.rows))
    used = {id(line) for line in source.headings} | {id(line) for row in source.rows for line in row.lines}
    if left := [line for line in lines if not line.secret and id(line) not in used]:
        where, words = numbers(line.number for line in left), some([quoted(line.text) for line in left])
        source.notes.append(
            tr(
                "Left out the lines that are no part of the table: {lines}. They read: {words}.",
                lines=where,
                words=words,
            )
        )
    if where := numbers(line.number for line in lines if line.secret):
        source.notes.append(
            tr("Left out the comments and secrets, which players will not hear, on these lines: {lines}.", lines=where)
        )
    return source


def only_the_first(tables: int) -> list[str]:
    """A note, if there are several tables."""
    note = tr_n(
        "There is {n} table here, and only the first was read. To add another, paste it alone.",
        "There are {n} tables here, and only the first was read. To add another, paste it alone.",
        tables,
    )
    return [note] * (tables > 1)


def guessed_heading(lines: Iterable[Line]) -> str:
    return tr("Taken as a heading, and not as a row: {words}.", words=some([quoted(line.text) for line in lines]))


def numbers(these: Iterable[int]) -> str:
    """Such as `2–4 and 9`. None is left off."""
    runs = groupby(enumerate(sorted(set(these))), lambda each: each[1] - each[0])
    ends = [[number for _, number in run] for _, run in runs]
    return listed([f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in ends]) if ends else ""


def some(things: list[str]) -> str:
    """A list for a note, kept short."""
    more = len(things) - _MAX_NAMED
    return listed([*things[:_MAX_NAMED], tr_n("{n} more", "{n} more", more)] if more > 1 else things)


def check_size(count: int) -> None:
    if count > MAX_ENTRIES:
        raise Refusal(Code.OVER_LIMIT, tr("This table is past the limit of {most:,} entries.", most=MAX_ENTRIES))
