"""The numbers beside a table's rows, read by their shape in any language."""

import re
from collections.abc import Sequence

from pursuit.library.hazard_files.dice import OPEN_END, Span

_NUMBER = r"[-+−]?\d{1,4}(?!\d|[dw]\d)"
_DASH = r" ?(?:[-\u2010-\u2014−~〜]{1,2}?|\.{2,3}|…) ?"
_SPAN = rf"(?:[<>]=?|[≤≥]) ?{_NUMBER}|{_NUMBER}(?:(?! [-–—] ){_DASH}{_NUMBER}|\+)?"
FIGURED = rf"(?:{_SPAN})(?: ?[,/&] ?(?:{_SPAN})){{0,9}}"
"""`4`, `3–5`, `1, 2`, `96-00` or `12+`."""
_JOINING_WORD = r"(?: (?:[^\W\dA-Z]{1,7}|[a-z]/[a-z]|[-–—]) |[^\W\d -ɏ]{1,2})"
"""Only a script that is not Latin goes without the spaces."""
WORDED = rf"(?:[^\W\d]{{1,5}} )?{_NUMBER}(?:, \d{{1,4}}){{0,9}}{_JOINING_WORD}{_NUMBER}"
"""`4 to 5`, `4 à 5`, `de 4 a 5`, `4 - 5` or `1, 2 or 3`."""
_OPEN = re.compile(rf"{_NUMBER} [^\W\d]{{1,4}} [^\W\d]{{3,9}}|(?:[^\W\d]{{2,7}} ){{1,2}}{_NUMBER}")
_WHOLE = re.compile(rf"(?P<figured>{FIGURED})|{WORDED}")


def spans_of(roll: str) -> list[Span]:
    """The totals in a `FIGURED` or `WORDED` roll. Empty if it is anything else."""
    roll = re.sub(r"^(\d+)\.00?$", r"\1", roll.strip(" '()[].:"))
    if not (found := _WHOLE.fullmatch(roll.lower())):
        return []
    spans = [_span(each.strip()) for each in re.split("[,/&]" if found["figured"] else ",", roll)]
    return spans if all(low <= high for low, high in spans) else []


def _span(words: str) -> Span:
    low, *rest = map(int, re.findall(r"-?\d+", re.sub(rf"(?<=\d){_DASH}(?={_NUMBER})", " ", words).replace("−", "-")))
    if words[0] in "<≤":
        return -OPEN_END, low - (words[0] == "<" and "=" not in words)
    if words[0] in ">≥" or words[-1] == "+":
        return low + (words[0] == ">" and "=" not in words), OPEN_END
    if rest == [0] and low > 0:
        return low, 10 ** len(str(low))  # The 00 of 96-00.
    return low, rest[0] if rest else low


def column_of(rolls: Sequence[str]) -> list[list[Span]]:
    """Each roll's totals, where the rest of its column can tell what its words mean.

    `1 or 3` is no range if another row starts at 2. `3 or less` runs down, since no other row is below it.
    """
    column = [spans_of(roll) for roll in rolls]
    lows = {low for spans in column for low, _ in spans}
    loose = {at: _span(roll)[0] for at, roll in enumerate(rolls) if not column[at] and _OPEN.fullmatch(roll)}
    for at, spans in enumerate(column):
        if spans and any(map(str.isalpha, rolls[at])) and spans[-1][0] + 1 in lows - {spans[-1][1] + 1}:
            spans[-1:] = [(end, end) for end in spans[-1]]
    numbers = sorted([*lows, *loose.values()])
    for at, number in loose.items() if len(loose) <= 2 and len(numbers) > 1 else ():
        if number in (numbers[0], numbers[-1]):
            column[at] = [(-OPEN_END, number) if number == numbers[0] else (number, OPEN_END)]
    return column
