"""What an actor carries, and how much it can."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum

from pursuit.engine.copying import replace
from pursuit.kit.fields import MAX_CHARACTERS
from pursuit.kit.sheets.documents import Sheet, SheetItem
from pursuit.language import number, tr, tr_later

ENGLISH_NAMES = ("system.slug", "system.identifier", "flags.babele.originalName")
"""Where a translated item may keep its English name. Babele is the module that translates compendiums."""

_SLOTS_FOR_WEIGHT = 10
_FOOD = re.compile(
    r"\b(ration|food|provision|meal|bread|loaf|hardtack|biscuit|cake|pie|cheese|egg|meat|jerky|bacon|ham|sausage|lard"
    r"|mutton|venison|fish|cod|fruit|apple|berrie|onion|stew|soup|honey|sandwiche?"
    r"|rationen|proviant|verpflegung|vivre|raci[oó]n|racione|provisione|razion[ei]|raç(ão|õe)|provisõe)s?\b"
)
_TREASURE = re.compile(
    r"\b(treasure|coin|[csegp]p|(gold|silver|platinum) (piece|bar|nugget|dust)|ingot|gem|gemstone|jewel|jewell?e?ry"
    r"|ruby|rubie|emerald|sapphire|diamond|pearl|opal|amethyst|topaz)s?\b|^(gold|silver)$|\bof (gold|silver)$"
)
_ONLY_NAMED_FOR_IT = re.compile(r"\b(hook|knife|cleaver|net|pot|map|scroll|potion|wand|spell|empty)s?\b")
_SHIELD = re.compile(r"shield|buckler", re.IGNORECASE)


class Kind(Enum):
    """What a carried thing is. Each value is the name of a bundle of light things of that kind."""

    ARMS = tr_later("Small arms")
    """Weapons, shields, and armour that is not being worn."""
    GEAR = tr_later("Odds and ends")
    TREASURE = tr_later("Small treasure")
    FOOD = tr_later("Food")
    ARMOUR = tr_later("Worn armour")


@dataclass(frozen=True)
class Burden:
    """What is dropped in one go: some of the actor's items, or amounts such as coins in its own fields."""

    key: str
    """Tells it from the actor's other burdens, and stays the same from one reading to the next."""
    name: str
    size: float
    kind: Kind = Kind.GEAR
    item_ids: tuple[str, ...] = ()
    purse: tuple[str, ...] = ()
    """The paths of the amounts that go to 0 when it is dropped."""
    quantity: float = 1
    parts: tuple["Burden", ...] = ()
    """What a bundle is made of."""


@dataclass(frozen=True)
class Load:
    """An actor's slots and what fills them. `source` is a sentence that says where `capacity` came from."""

    capacity: float
    source: str
    burdens: Sequence[Burden] = ()
    assumed: bool = False
    weighed: bool = False
    """The sizes are shares of a weight, so their sum is rounded to the nearest slot and not up."""


UNLADEN = Load(0, tr_later("This kind of sheet counts no load, so they flee on speed alone."), assumed=True)


def gear_kind(item: SheetItem) -> Kind:
    """Return food, treasure or gear, going by the names of an item whose game does not say."""
    names = [*(name for path in ENGLISH_NAMES if isinstance(name := item.at(path), str)), item.name]
    kinds = (_kind_named(name[:MAX_CHARACTERS].lower().replace("-", " ")) for name in names)
    return next((kind for kind in kinds if kind is not Kind.GEAR), Kind.GEAR)


def _kind_named(name: str) -> Kind:
    if _ONLY_NAMED_FOR_IT.search(name):
        return Kind.GEAR
    return Kind.FOOD if _FOOD.search(name) else Kind.TREASURE if _TREASURE.search(name) else Kind.GEAR


def armour_kind(item: SheetItem, *, worn: object) -> Kind:
    """Return worn armour or arms, for an item of the type that its game gives to both armour and shields."""
    return Kind.ARMOUR if worn and not _SHIELD.search(item.name) else Kind.ARMS


def carried(item: SheetItem, size: float, quantity: float = 1, kind: Kind = Kind.GEAR) -> Burden:
    """Return one item as a burden. `size` is that of the whole stack."""
    name = item.name if quantity == 1 else f"{item.name} ×{number(quantity)}"
    return Burden(item.id, name, size, kind, (item.id,), quantity=quantity)


def bundle(key: str, name: str, parts: Sequence[Burden], size: float, kind: Kind = Kind.GEAR) -> Burden:
    """Return several burdens as one, named for what is in it. With no parts it is empty, whatever `size` says."""
    listed = ", ".join(part.name for part in parts)
    return Burden(
        key,
        listed if len(parts) == 1 else f"{name} ({listed})",
        size if parts else 0,
        kind,
        item_ids=tuple(item for part in parts for item in part.item_ids),
        purse=tuple(path for part in parts for path in part.purse),
        quantity=1 if parts else 0,
        parts=tuple(parts),
    )


def coins(sheet: Sheet, paths: tuple[str, ...], size: float) -> Burden:
    """Return the coins in the actor's own fields as one burden."""
    held = sheet.total(paths)
    return Burden("coins", tr("Coins ×{held:,}", held=held), size, Kind.TREASURE, purse=paths, quantity=held)


def weight_of(burdens: Iterable[Burden]) -> float:
    return round(sum(burden.size for burden in burdens), 6)


def by_weight(burdens: Sequence[Burden], maximum: float, unit: str, *, why: str = "") -> Load:
    """Return a load in which ten slots stand for `maximum`, which is above 0. `why` explains one that is assumed."""
    weight = round(weight_of(burdens), 1)
    source = tr(
        "Ten slots stand for {most:,} {unit}, and they carry {weight:,}.", most=maximum, unit=unit, weight=weight
    )
    shares = [replace(burden, size=burden.size * _SLOTS_FOR_WEIGHT / maximum) for burden in burdens]
    return Load(_SLOTS_FOR_WEIGHT, f"{source} {why}".strip(), shares, assumed=bool(why), weighed=True)
