"""The numbers of `paces`. Whatever needs one reads it here."""

from bisect import bisect_right

D6 = 6
FEET = 30
ESCAPE_GAP = 7
PURSUER_PACES = 2
"""What a chasing pursuer is worth each round: the difference between the `run` and `unchased` columns."""

SURPRISE_GAP = 4
SURPRISED_ON = 2

ROW_STARTS = (2, 12, 18, 20)
FIRST_SUCCESS = 2
"""The two rows before this one are failures."""

PACES = {
    "run": (-2, -1, 0, 1, 2),
    "sprint": (-2, 0, 1, 2, 3),
    "unchased": (0, 1, 2, 3, 4),
}
STAMINA = {"run": 1, "sprint": 2, "unchased": 1}


def row(face: int, modifier: int, *, naturals: bool) -> int:
    by_total = bisect_right(ROW_STARTS, face + modifier)
    if not naturals:
        return by_total
    return {1: 0, 20: 4}.get(face, min(max(by_total, 1), 3))


def stealth_chance(gap: int) -> int:
    """In six."""
    return gap - 1


def search_chance(gap: int) -> int:
    """In six."""
    return ESCAPE_GAP - gap
