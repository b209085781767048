"""Telling a chase's damage that a player has marked by hand from any other change to their hit points.

A fall is a mark if it comes to all that the sheet is owed, or to some blows in a row that have yet to reach it.
Any fall in rerolls is a mark, as far as some are owed.
A mark changes no ledger in Foundry, so the ledger that allows for it stands in until the next write replaces that.
"""

from collections.abc import Sequence
from itertools import accumulate

import msgspec
from msgspec import structs

from pursuit.sheets.writing.damage import levels_of, with_marked
from pursuit.sheets.writing.ledger import Entry, encode_ledger
from pursuit.sheets.writing.live import LiveSheet
from pursuit.sheets.writing.plans import Debt

_MAX_LEVELS = 30


class Watch(msgspec.Struct):
    """What was last seen of one sheet. It is stored by field name: add fields with defaults."""

    own: str | None = None
    """The sheet's own ledger."""
    ledger: str | None = None
    """That ledger, with the marks made since."""
    levels: list[dict[str, int]] = []
    """Its numbers at each change since the latest blow or mark, since some sheets go down a point at a time."""
    blows: dict[str, list[int]] = {}
    """By chase."""
    unmarked: dict[str, list[int]] = {}
    """Those that have been neither written nor marked."""
    rerolls: dict[str, int] = {}
    """By path."""


def allow_for_marks(sheet: LiveSheet, debts: Sequence[Debt], watch: Watch) -> LiveSheet:
    """Return the sheet with a ledger that counts what has been marked on it of these debts, and update `watch`."""
    if watch.own != sheet.sent["ledger"]:
        watch.own = watch.ledger = sheet.sent["ledger"]
        watch.levels, watch.unmarked, watch.rerolls = [], {}, {}
    sheet, levels = sheet.with_ledger(watch.ledger), levels_of(sheet.game.pools, sheet.actor)
    _note_blows(sheet, debts, watch)
    if levels not in watch.levels[-1:]:
        if marked := _marked(sheet, debts, watch, sum(levels.values())):
            sheet, watch.levels = marked, []
        watch.levels = [*watch.levels, levels][-_MAX_LEVELS:]
    sheet = _with_rerolls_marked(sheet, debts, watch)
    watch.ledger = sheet.sent["ledger"]
    return sheet


def _with_rerolls_marked(sheet: LiveSheet, debts: Sequence[Debt], watch: Watch) -> LiveSheet:
    """A rise counts too, as far as an undo has left rerolls to give back."""
    pools = [pool] if (pool := sheet.game.rerolls_of(sheet.actor)) else []
    before, watch.rerolls = watch.rerolls, levels_of(pools, sheet.actor)
    fall = sum(before.get(path, level) - level for path, level in watch.rerolls.items())
    for debt in debts:
        entry = sheet.entry(debt.chase)
        owed = debt.rerolls - entry.spent
        if fall * owed > 0:
            points = min(fall, owed, key=abs)
            hits = with_marked(pools, sheet.actor, before, entry.rerolls, points)
            sheet, fall = _with_entry(sheet, debts, debt.chase, structs.replace(entry, rerolls=hits)), fall - points
    return sheet


def _with_entry(sheet: LiveSheet, debts: Sequence[Debt], chase: str, entry: Entry) -> LiveSheet:
    counted = structs.replace(sheet.ledger.with_entry(chase, entry), marked=sheet.ledger.marked + 1)
    return sheet.with_ledger(encode_ledger(counted, [each.chase for each in debts]))


def _note_blows(sheet: LiveSheet, debts: Sequence[Debt], watch: Watch) -> None:
    blows = {debt.chase: list(debt.wounds) for debt in debts}
    if blows == watch.blows:
        return
    unmarked = {}
    for chase, now in blows.items():
        # An undo can reopen a chase whose blows were written long ago.
        old = watch.blows.get(chase, now if sheet.entry(chase).damage else [])
        waiting = list(watch.unmarked.get(chase, []))
        same = next((at for at, (one, other) in enumerate(zip(old, now, strict=False)) if one != other), len(old))
        for undone in old[min(same, len(now)) :]:
            if undone in waiting:
                waiting.remove(undone)
        unmarked[chase] = waiting + now[same:]
    # A change from before a blow cannot have been the marking of it.
    watch.blows, watch.unmarked, watch.levels = blows, unmarked, watch.levels[-1:]


def _marked(sheet: LiveSheet, debts: Sequence[Debt], watch: Watch, total: int) -> LiveSheet | None:
    for before in reversed(watch.levels):
        points = sum(before.values()) - total
        for debt in reversed(debts) if points else ():
            entry = sheet.entry(debt.chase)
            owed = max(0, debt.damage) - entry.damage
            left = [] if points == owed else _without_run(watch.unmarked.get(debt.chase, []), points)
            if left is None:
                continue
            watch.unmarked[debt.chase] = left
            # A last blow can be more than they had left, and a game may have somewhere else to mark the rest.
            beyond = 0 if points == owed or left else min(points, max(0, sum(debt.wounds) - debt.damage))
            hits = with_marked(sheet.game.pools, sheet.actor, before, entry.hits, points - beyond)
            return _with_entry(sheet, debts, debt.chase, structs.replace(entry, hits=hits))
    return None


def _without_run(blows: list[int], points: int) -> list[int] | None:
    """Return the blows less the first few in a row that come to `points`, or None if none do."""
    for first in range(len(blows)):
        for after, total in enumerate(accumulate(blows[first:]), first + 1):
            if total == points:
                return blows[:first] + blows[after:]
    return None
