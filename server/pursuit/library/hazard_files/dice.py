"""The dice on which a printed table is rolled."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, product

Span = tuple[int, int]
"""The lowest and highest totals that bring up a row."""

OPEN_END = 20_000
"""Stands for the missing end of `12+` or `3 or less`. No dice reach it."""

_MAX_DICE = 20
_MAX_TOTALS = 10_000

_DIE = r"\d{0,2}[dw](?:\d{1,4}|%)"
_FORMULA = rf"{_DIE}(?:k[hl]1?| ?[*x×] ?10(?= ?\+))?(?: ?[-+] ?(?:{_DIE}|\d{{1,3}})){{0,5}}"
FORMULA = re.compile(rf"(?<![\w%])(?:{_FORMULA})(?![\w%])", re.IGNORECASE)


@dataclass(frozen=True)
class Dice:
    name: str
    ways: Counter[int]
    """How many of the equally likely throws make each total."""

    @property
    def flat(self) -> bool:
        return len(set(self.ways.values())) == 1


def dice_of(formula: str, spans: list[Span]) -> Dice | None:
    """The dice in a formula such as `2d6+1`, `d8+d12`, `d%` or `d66`. None if it is beyond these.

    `spans` are the table's own, which tell two dice read as digits from one die with 66 sides.
    """
    plain = formula[:100].lower().replace(" ", "").replace("w", "d").replace("%", "100")
    if digits := re.fullmatch(r"1?d(([468])\2{1,2})|1?d([468])[*x×]10\+1?d\3", plain):
        as_digits = _digit_dice(digits[1] or digits[3] * 2)
        if all(low < 0 or low >= min(as_digits.ways) for low, _ in spans):
            return as_digits
    if kept := re.fullmatch(r"([2-4])d([1-9]\d{0,2})k([hl])1?", plain):
        count, faces = int(kept[1]), range(1, int(kept[2]) + 1)
        ranked = enumerate(faces if kept[3] == "h" else reversed(faces), 1)
        return Dice(plain, Counter({face: rank**count - (rank - 1) ** count for rank, face in ranked}))
    if not re.fullmatch(r"(?:(?:^|[-+])(?:\d{0,2}d[1-9]\d{0,4}|\d{1,4}))+", plain):
        return None
    lowest, dice = 0, list[int]()
    for sign, number, sides in re.findall(r"([-+]?)(?=[d\d])(\d*)d?(\d*)", plain):
        count = int(number or 1)
        lowest += -count * int(sides or 1) if sign == "-" else count
        dice += [int(sides)] * count if sides else []
    if len(dice) > _MAX_DICE or sum(dice) > _MAX_TOTALS:
        return None
    return Dice(plain, Counter(dict(enumerate(_ways_to_sum(dice), lowest))))


def likely_dice(spans: list[Span]) -> Dice | None:
    """The dice that a table's numbers give away, when it names none: 2 to 12 is 2d6, and 11 to 66 is d66."""
    ends = {end for span in spans for end in span}
    low, high = min(ends), max(ends)
    for digits in ("44", "66", "88", "666"):
        dice = _digit_dice(digits)
        if (low, high) == (min(dice.ways), max(dice.ways)) and ends <= set(dice.ways):
            return dice
    if spans[-1] == (0, 0) and high in (9, 99, 999):
        return dice_of(f"d{high + 1}", spans)
    if 2 <= low <= 4 and high / low in (4, 6, 8, 10, 12, 20):
        return dice_of(f"{low}d{high // low}", spans)
    return None


def _digit_dice(digits: str) -> Dice:
    throws = product(*("12345678"[: int(digit)] for digit in digits))
    return Dice(f"d{digits}", Counter(int("".join(throw)) for throw in throws))


def _ways_to_sum(dice: list[int]) -> list[int]:
    """From the lowest total up."""
    ways = [1]
    for sides in dice:
        below = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [below[index + sides] - below[index] for index in range(len(below) - sides)]
    return ways
