"""From what a sheet carries to the items of a chase, in whole slots."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from hashlib import sha256

from pursuit.protocol.fields import MOST_CHARACTERS
from pursuit.protocol.participants import MOST_ITEMS
from pursuit.sheets.reading import RANGES, Reading, nearest
from pursuit.sheets.sheet import Document, Sheet, Thing, tidy

SLOTS_FOR_WEIGHT = 10
_LIGHT = 0.5


class Kind(Enum):
    """Light things are bundled by kind, so that nobody must give up a sword to be rid of some rope."""

    ARMS = "Small arms"
    GEAR = "Odds and ends"
    TREASURE = "Small treasure"


@dataclass(frozen=True)
class Burden:
    """What is dropped in one go: some of the actor's items, or amounts such as coins in its own fields."""

    key: str
    name: str
    size: float
    kind: Kind = Kind.GEAR
    things: tuple[str, ...] = ()
    purse: tuple[str, ...] = ()


@dataclass(frozen=True)
class Load:
    capacity: float
    source: str
    burdens: Sequence[Burden] = ()
    assumed: bool = False
    weighed: bool = False


UNLADEN = Load(0, "This kind of sheet counts no load, so they flee on speed alone.", assumed=True)


def carried(thing: Thing, size: float, quantity: float = 1, kind: Kind = Kind.GEAR) -> Burden:
    name = thing.name if quantity == 1 else f"{thing.name} ×{quantity:,.10g}"
    return Burden(thing.id, name, size, kind, (thing.id,))


def together(key: str, name: str, things: Sequence[Thing], size: float, kind: Kind = Kind.GEAR) -> Burden:
    return _bundle(key, name, [carried(thing, 0) for thing in things], size if things else 0, kind)


def count(sheet: Document, paths: Iterable[str]) -> float:
    return sum(sheet.amount(path) for path in paths)


def coins(sheet: Sheet, paths: tuple[str, ...], size: float) -> Burden:
    return Burden("coins", f"Coins ×{count(sheet, paths):,.10g}", size, Kind.TREASURE, purse=paths)


def weight_of(burdens: Iterable[Burden]) -> float:
    return round(sum(burden.size for burden in burdens), 6)


def by_weight(burdens: Sequence[Burden], most: float, unit: str, *, why: str = "") -> Load:
    """Ten slots stand for the most that they can carry. `why` explains a maximum that is assumed."""
    source = f"Ten slots stand for {most:,.10g} {unit}, and they carry {round(weight_of(burdens), 1):,.10g}. {why}"
    shares = [replace(burden, size=burden.size * SLOTS_FOR_WEIGHT / most) for burden in burdens]
    return Load(SLOTS_FOR_WEIGHT, source.strip(), shares, assumed=bool(why), weighed=True)


def offered(load: Load) -> list[Burden]:
    """What there is to drop. Whether a thing is bundled depends on it alone, so dropping one never regroups others."""
    heavy = [burden for burden in load.burdens if burden.size >= _LIGHT]
    for kind in Kind:
        if light := [burden for burden in load.burdens if burden.kind is kind and 0 < burden.size < _LIGHT]:
            heavy.append(_bundle(f"light-{kind.name.lower()}", kind.value, light, weight_of(light), kind))
    return heavy


def item_id(who: str, burden: Burden) -> str:
    whole = f"{who}:{burden.key}"
    if len(whole) <= MOST_CHARACTERS and burden.key.isprintable():
        return whole
    digest = sha256(whole.encode(errors="replace")).hexdigest()[:16]
    return f"{who[: MOST_CHARACTERS - len(digest) - 1]}:{digest}"


def read_load(reading: Reading, load: Load, who: str) -> None:
    burdens = offered(load)
    # A game that counts slots charges for one that is partly filled.
    total = nearest(weight_of(burdens)) if load.weighed else math.ceil(weight_of(burdens))
    shares = list(zip(burdens, _apportion([burden.size for burden in burdens], total), strict=True))
    capacity = load.capacity
    if len(shares) > MOST_ITEMS:
        shares.sort(key=lambda share: -share[1])
        capacity -= sum(slots for _, slots in shares[MOST_ITEMS:])
        reading.notes.append(f"Only the {MOST_ITEMS} largest items can be dropped. The rest come off their slots.")
    most = RANGES["slots"][1]
    if any(slots > most for _, slots in shares):
        reading.notes.append(f"An item that fills more than {most:,} slots is held to that.")
    reading.give("slots", capacity, load.source, assumed=load.assumed)
    reading.fields["items"] = [
        {"id": item_id(who, burden), "name": tidy(burden.name, "Something"), "slots": min(slots, most)}
        for burden, slots in shares[:MOST_ITEMS]
    ]
    counted = "Each takes its share of the weight, to the nearest slot." if load.weighed else "As the game counts them."
    reading.sources["items"] = counted if shares else "Nothing is counted as load."


def _bundle(key: str, name: str, parts: Sequence[Burden], size: float, kind: Kind) -> Burden:
    listed = ", ".join(part.name for part in parts)
    things = tuple(thing for part in parts for thing in part.things)
    purse = tuple(path for part in parts for path in part.purse)
    return Burden(key, listed if len(parts) == 1 else f"{name} ({listed})", size, kind, things, purse)


def _apportion(sizes: Sequence[float], total: int) -> list[int]:
    """Whole slots that add up to the load: the largest remainders are the ones rounded up."""
    slots = [math.floor(size) for size in sizes]
    by_remainder = sorted(range(len(sizes)), key=lambda index: slots[index] - sizes[index])
    for index in by_remainder[: total - sum(slots)]:
        slots[index] += 1
    return slots
