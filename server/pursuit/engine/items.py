"""Choosing among a participant's items, and using one up."""

from collections.abc import Iterable

from pursuit.engine.chase import Item, Part
from pursuit.engine.copying import replace

ARMOUR = "armour"
"""The `kind` of armour that is being worn."""

_MAX_NAME = 200


def usable(items: Iterable[Item]) -> dict[str, Part]:
    """Return each thing that a stunt could use up, by its id, with how many there are. A bundle offers each part."""
    return {choice: part for item in items for choice, part in _choices(item).items()}


def use_up(items: Iterable[Item], choice: str, amount: int = 1) -> tuple[Item, ...]:
    """Return the items less so many of `choice`, an id from `usable`. One that is no stack goes whole."""
    left = []
    for item in items:
        if (used := _choices(item).get(choice)) is None:
            left.append(item)
            continue
        parts = [replace(part, quantity=part.quantity - amount) if part is used else part for part in item.parts]
        if parts := [part for part in parts if part.quantity > 0]:
            name = ", ".join(part.label for part in parts)
            name = name if len(name) <= _MAX_NAME else f"{name[: _MAX_NAME - 1]}…"
            left.append(replace(item, name=name, parts=tuple(parts)))
    return tuple(left)


def used_between(before: Item, after: Item | None) -> Item:
    """Return what `use_up` took to turn `before` into `after`, which is None if nothing was left."""
    if after is None:
        return before
    left = {part.id: part.quantity for part in after.parts}
    parts = [replace(part, quantity=part.quantity - left.get(part.id, 0)) for part in before.parts]
    used = tuple(part for part in parts if part.quantity > 0)
    return replace(before, name=", ".join(part.label for part in used), slots=0, parts=used)


def suggested_drop(items: Iterable[Item], need: int) -> list[Item]:
    """Return the fewest items that free `need` slots: the largest, then the smallest that finishes the job.

    Worn armour is never among them. The list is empty if the rest is not enough.
    """
    spare = sorted((item for item in items if item.kind != ARMOUR), key=lambda item: item.slots)
    chosen: list[Item] = []
    while spare and spare[-1].slots < need:
        chosen.append(spare.pop())
        need -= chosen[-1].slots
    return [*chosen, next(item for item in spare if item.slots >= need)] if spare else []


def _choices(item: Item) -> dict[str, Part]:
    if len(item.parts) < 2:
        return {item.id: item.parts[0] if item.parts else Part(item.id, item.name)}
    return {f"{item.id}/{part.id}": part for part in item.parts}
