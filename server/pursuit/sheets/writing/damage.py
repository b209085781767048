"""Taking damage and spent rerolls off a sheet, and giving them back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pursuit.kit.sheets import GameReader, Pool, Sheet
from pursuit.sheets.writing.ledger import Hit


@dataclass(frozen=True)
class Taken:
    hits: tuple[Hit, ...]
    levels: dict[str, float]
    """The numbers that change, by path."""


def set_damage(game: GameReader, sheet: Sheet, hits: tuple[Hit, ...], total: int) -> Taken:
    """Take or give back points until `hits` add up to `total`. A sheet with no hit points is left as it is."""
    if game.hp is None or game.hp.level(sheet) is None:
        return Taken(hits, {})
    owed = total - sum(hit.points for hit in hits)
    return _take(game.pools, sheet, hits, owed) if owed >= 0 else _give_back(game.pools, sheet, hits, -owed)


def set_rerolls(game: GameReader, sheet: Sheet, hits: tuple[Hit, ...], total: int) -> Taken:
    """Take or give back rerolls until `hits` add up to `total`. A sheet with no place for them is left as it is."""
    if not (in_use := game.rerolls_of(sheet)):
        return Taken(hits, {})
    owed = total - sum(hit.points for hit in hits)
    taken = _take([in_use], sheet, hits, owed) if owed >= 0 else _give_back(game.rerolls, sheet, hits, -owed)
    ticks = {pool.path for pool in game.rerolls if pool.is_tick(sheet)}
    return Taken(taken.hits, {path: bool(level) if path in ticks else level for path, level in taken.levels.items()})


def set_conditions(
    game: GameReader, sheet: Sheet, earlier: Sequence[str], wounds: Sequence[int], levels: Mapping[str, float]
) -> tuple[tuple[str, ...], dict[str, bool]]:
    """Return the conditions that a chase's wounds have turned on, and the switches to change for that, by path.

    `earlier` are those that it had turned on, and `levels` the numbers that are about to change.
    """
    left = levels.get(game.hp.path, game.hp.level(sheet)) if game.hp else None
    due = game.injuries(sheet, wounds, left) if wounds and left is not None else ()
    kept = tuple(path for path in game.conditions if path in due and (path in earlier or not sheet.get(path)))
    return kept, {path: path in kept for path in game.conditions if (path in kept) != (path in earlier)}


def levels_of(pools: Sequence[Pool], sheet: Sheet) -> dict[str, int]:
    """Return these numbers, by path."""
    return {pool.path: max(0, int(pool.level(sheet) or 0)) for pool in pools}


def with_marked(
    pools: Sequence[Pool], sheet: Sheet, before: Mapping[str, int], hits: tuple[Hit, ...], points: int
) -> tuple[Hit, ...]:
    """Return the hits with points that came off by hand since the levels `before`, or less those that went back on."""
    if points < 0:
        return _give_back(pools, sheet, hits, -points).hits
    marked = list(hits)
    for path, level in levels_of(pools, sheet).items():
        if (taken := min(points, before.get(path, level) - level)) > 0:
            _record(marked, Hit(path, taken, before[path]))
            points -= taken
    return tuple(marked)


def _take(pools: Sequence[Pool], sheet: Sheet, earlier: Sequence[Hit], points: int) -> Taken:
    hits, levels = list(earlier), {}
    for pool in pools:
        level = max(0, pool.level(sheet) or 0)
        if taken := min(points, int(level)):
            levels[pool.path] = level - taken
            _record(hits, Hit(pool.path, taken, int(level)))
            points -= taken
    if points:
        _record(hits, Hit(None, points))
    return Taken(tuple(hits), levels)


def _record(hits: list[Hit], hit: Hit) -> None:
    if hits and hits[-1].path == hit.path:
        last = hits.pop()
        hit = Hit(hit.path, last.points + hit.points, max(last.before, hit.before))
    hits.append(hit)


def _give_back(pools: Sequence[Pool], sheet: Sheet, earlier: Sequence[Hit], points: int) -> Taken:
    """The last points taken are the first returned, on top of whatever else has happened since."""
    hits, by_path = list(earlier), {pool.path: pool for pool in pools}
    levels: dict[str, float] = {}
    while points:
        hit = hits.pop()
        returned = min(points, hit.points)
        points -= returned
        if returned < hit.points:
            hits.append(Hit(hit.path, hit.points - returned, hit.before))
        # A ledger may have been edited, so it is never trusted to name a path of its own.
        if pool := by_path.get(hit.path or ""):
            level = levels.get(pool.path, pool.level(sheet) or 0)
            most = pool.ceiling(sheet)
            # Someone who has been healed in the meantime does not go past full.
            levels[pool.path] = min(level + returned, max(most, hit.before, level)) if most else level + returned
    return Taken(tuple(hits), levels)
