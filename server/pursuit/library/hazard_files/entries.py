"""A reader's rows as a hazard table's entries."""

from fractions import Fraction
from math import gcd, lcm

from pursuit.engine.copying import replace
from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.engine.hazards import MAX_WEIGHT
from pursuit.kit.fields import MAX_CHARACTERS
from pursuit.language import tr, tr_n
from pursuit.library.hazard_files import effects
from pursuit.library.hazard_files.odds import weigh
from pursuit.library.hazard_files.rows import Row, Source, numbers, some
from pursuit.library.hazard_files.sentences import MAX_TEXT, cut, joined, name_and_text
from pursuit.library.pasted import split_asides
from pursuit.protocol import Json


def entries_of(source: Source, *, fill_in: bool) -> tuple[list[Json], list[str]]:
    """The entries in their JSON form, and notes on every liberty that was taken.

    With `fill_in`, a check or a price that a row's words state is given to its entry, unless it has a column.
    """
    whole, notes = weigh(source)
    outcomes = [(weight, _for_players(row)) for weight, row in whole]
    if private := {row.number for (_, row), (_, shown) in zip(whole, outcomes, strict=True) if row != shown}:
        notes.append(tr("Left out a remark for the referee in these rows: {rows}.", rows=numbers(private)))
    if not outcomes:
        raise Refusal(Code.INVALID, tr("This table has no row that its dice can roll. Check its dice and its ranges."))
    weights, exact = _whole_weights([weight for weight, _ in outcomes])
    entries, stating = [], []
    for weight, (_, row) in zip(weights, outcomes, strict=True):
        entry = row.figures | _words(row) | ({"weight": weight} if row.spans else {})
        given = dict.fromkeys(source.columns) | row.figures
        if stated := effects.stated(joined([row.name, row.text])[:MAX_TEXT], given):
            stating.append(quoted(entry["name"]))
        entries.append(entry | stated if fill_in else entry)
    if not exact:
        notes.append(tr("The odds are rounded, since no weight can pass {most:,}.", most=MAX_WEIGHT))
    if blank := {row.number for _, row in outcomes if not (row.name or row.text)}:
        notes.append(tr("These rows have no words, and are open ground: {rows}.", rows=numbers(blank)))
    if long := {row.number for _, row in outcomes if len(row.text) > MAX_TEXT}:
        notes.append(tr("These rows are cut to {most:,} characters: {rows}.", most=MAX_TEXT, rows=numbers(long)))
    if stating and fill_in:
        notes.append(
            tr_n(
                "Filled in a check or a price from the words of {n} hazard.",
                "Filled in a check or a price from the words of {n} hazards.",
                len(stating),
            )
        )
    elif stating:
        notes.append(tr("The checks and prices that these state are only narrated: {names}.", names=some(stating)))
    return entries, [*source.notes, *notes]


def _for_players(row: Row) -> Row:
    return replace(row, name=split_asides(row.name)[0], text=split_asides(row.text)[0])


def _words(row: Row) -> Json:
    name, text = row.name, row.text
    if not name or len(name) > MAX_CHARACTERS:
        name, text = name_and_text(joined([name, text]))
    if not name:
        return {"name": tr("Nothing happens")} | ({} if row.figures.keys() - {"weight", "text"} else {"clear": True})
    return {"name": name} | ({"text": cut(text, MAX_TEXT)} if text else {})


def _whole_weights(weights: list[Fraction]) -> tuple[list[int], bool]:
    """Weights within the limit, and whether they are still in exactly the same proportions."""
    scale = lcm(*(weight.denominator for weight in weights))
    whole = [int(weight * scale) for weight in weights]
    if max(whole) > MAX_WEIGHT:
        common = gcd(*whole)
        whole = [weight // common for weight in whole]
    if (most := max(whole)) <= MAX_WEIGHT:
        return whole, True
    return [max(1, round(Fraction(weight * MAX_WEIGHT, most))) for weight in whole], False
