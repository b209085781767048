"""From what a sheet carries to the items of a chase, in whole slots."""

import math
from collections.abc import Sequence
from hashlib import sha256

from pursuit.engine.chase import MAX_ITEMS
from pursuit.kit.fields import MAX_CHARACTERS
from pursuit.kit.sheets import Burden, Kind, Load, Reading, bundle, weight_of
from pursuit.kit.sheets.documents import tidy
from pursuit.kit.sheets.reading import RANGES, nearest
from pursuit.language import tr

_LIGHT = 0.5
_ITEM_KINDS = {Kind.FOOD: "food", Kind.TREASURE: "treasure", Kind.ARMOUR: "armour"}
_BUNDLED = (Kind.GEAR, Kind.TREASURE, Kind.FOOD)
"""Arms and armour are not, so that nobody must give up a sword to be rid of some javelins."""
_BAIT = (Kind.FOOD, Kind.TREASURE)
"""Worth dropping even where the game gives it no weight."""


def offered(load: Load) -> list[Burden]:
    """Return what there is to drop, with light things bundled by kind. Dropping one never regroups the others."""
    counted = [one for one in load.burdens if one.size > 0 or (one.kind in _BAIT and one.quantity > 0)]
    heavy = [burden for burden in counted if burden.size >= _LIGHT or burden.kind not in _BUNDLED]
    for kind in _BUNDLED:
        if light := [burden for burden in counted if burden.kind is kind and burden.size < _LIGHT]:
            heavy.append(bundle(f"light-{kind.name.lower()}", tr(kind.value), light, weight_of(light), kind))
    return heavy


def item_id(who: str, burden: Burden) -> str:
    """Return the id that a burden of the participant `who` has in a chase."""
    whole = f"{who}:{burden.key}"
    if len(whole) <= MAX_CHARACTERS and burden.key.isprintable():
        return whole
    digest = sha256(whole.encode(errors="replace")).hexdigest()[:16]
    return f"{who[: MAX_CHARACTERS - len(digest) - 1]}:{digest}"


def read_load(reading: Reading, load: Load, who: str) -> None:
    """Give the reading its `slots` and `items`."""
    burdens = offered(load)
    # A game that counts slots charges for one that is partly filled.
    total = nearest(weight_of(burdens)) if load.weighed else math.ceil(weight_of(burdens))
    shares = list(zip(burdens, _apportion([burden.size for burden in burdens], total), strict=True))
    capacity = load.capacity
    if len(shares) > MAX_ITEMS:
        shares.sort(key=lambda share: -share[1])
        capacity -= sum(slots for _, slots in shares[MAX_ITEMS:])
        reading.notes.append(
            tr("Only the {most} largest items can be dropped. The rest come off their slots.", most=MAX_ITEMS)
        )
    most = RANGES["slots"][1]
    if any(slots > most for _, slots in shares):
        reading.notes.append(tr("An item that fills more than {most:,} slots is held to that.", most=most))
    # A load that is a constant, as `UNLADEN` is, cannot have been translated yet.
    reading.give("slots", capacity, tr(load.source), assumed=load.assumed)
    reading.fields["items"] = [
        {"id": item_id(who, burden), "name": tidy(burden.name, tr("Something")), "slots": min(slots, most)}
        | ({"kind": _ITEM_KINDS[burden.kind]} if burden.kind in _ITEM_KINDS else {})
        for burden, slots in shares[:MAX_ITEMS]
    ]
    counted = (
        tr("Each takes its share of the weight, to the nearest slot.")
        if load.weighed
        else tr("As the game counts them.")
    )
    reading.sources["items"] = counted if shares else tr("Nothing is counted as load.")


def _apportion(sizes: Sequence[float], total: int) -> list[int]:
    """Whole slots that add up to the load: the largest remainders are the ones rounded up."""
    slots = [math.floor(size) for size in sizes]
    by_remainder = sorted(range(len(sizes)), key=lambda index: slots[index] - sizes[index])
    for index in by_remainder[: total - sum(slots)]:
        slots[index] += 1
    return slots
