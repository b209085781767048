"""Taking damage off a sheet, and giving it back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pursuit.kit.sheets import GameReader, Sheet
from pursuit.sheets.writing.ledger import Hit


@dataclass(frozen=True)
class Damage:
    hits: tuple[Hit, ...]
    levels: dict[str, float]
    """The numbers that change, by path."""


def set_damage(game: GameReader, sheet: Sheet, hits: tuple[Hit, ...], total: int) -> Damage:
    """Take or give back points until `hits` add up to `total`. A sheet with no hit points is left as it is."""
    if game.hp is None or game.hp.level(sheet) is None:
        return Damage(hits, {})
    owed = total - sum(hit.points for hit in hits)
    return _take(game, sheet, list(hits), owed) if owed >= 0 else _give_back(game, sheet, list(hits), -owed)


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


def levels_of(game: GameReader, sheet: Sheet) -> dict[str, int]:
    """Return each number that damage comes off, by path."""
    return {pool.path: max(0, int(pool.level(sheet) or 0)) for pool in game.pools}


def with_marked(
    game: GameReader, sheet: Sheet, before: Mapping[str, int], hits: tuple[Hit, ...], points: int
) -> tuple[Hit, ...]:
    """Return the hits with points that came off by hand since the levels `before`, or less those that went back on."""
    if points < 0:
        return _give_back(game, sheet, list(hits), -points).hits
    marked = list(hits)
    for path, level in levels_of(game, sheet).items():
        if (taken := min(points, before.get(path, level) - level)) > 0:
            _record(marked, Hit(path, taken, before[path]))
            points -= taken
    return tuple(marked)


def _take(game: GameReader, sheet: Sheet, hits: list[Hit], points: int) -> Damage:
    levels = {}
    for pool in game.pools:
        level = max(0, pool.level(sheet) or 0)
        if taken := min(points, int(level)):
            levels[pool.path] = level - taken
            _record(hits, Hit(pool.path, taken, int(level)))
            points -= taken
    if points:
        _record(hits, Hit(None, points))
    return Damage(tuple(hits), levels)


def _record(hits: list[Hit], hit: Hit) -> None:
    if hits and hits[-1].path == hit.path:
        last = hits.pop()
        hit = Hit(hit.path, last.points + hit.points, max(last.before, hit.before))
    hits.append(hit)


def _give_back(game: GameReader, sheet: Sheet, hits: list[Hit], points: int) -> Damage:
    """The last points taken are the first returned, on top of whatever else has happened since."""
    pools = {pool.path: pool for pool in game.pools}
    levels: dict[str, float] = {}
    while points:
        hit = hits.pop()
        returned = min(points, hit.points)
        points -= returned
        if returned < hit.points:
            hits.append(Hit(hit.path, hit.points - returned, hit.before))
        # A ledger may have been edited, so it is never trusted to name a path of its own.
        if pool := pools.get(hit.path or ""):
            level = levels.get(pool.path, pool.level(sheet) or 0)
            most = pool.ceiling(sheet)
            # Someone who has been healed in the meantime does not go past full.
            levels[pool.path] = min(level + returned, max(most, hit.before, level)) if most else level + returned
    return Damage(tuple(hits), levels)
