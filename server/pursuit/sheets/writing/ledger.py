"""The records that say what has been written to a sheet.

There are three, all kept in Foundry beside the changes that they describe, so that a reload or a new tab loses
nothing: a ledger on the actor, a tag on each copy of a dropped item, and a list of tags on a stack that was partly
taken. They are stored by field name: add fields with defaults, or raise the version.
"""

from collections.abc import Collection, Sequence
from typing import Annotated, Any, Literal, TypeVar

import msgspec

MAX_CHASES = 8
TAKEN_PATH = "flags.pursuit-relay.taken"
"""Where a stack keeps its tags. They change in the same update as its quantity."""
OWNER_PATH, TAG_PATH = "flags.pursuit-relay.actor", "flags.pursuit-relay.tag"
"""Where a copy of a dropped item says whose it was, and which drop took it. Picking it up keeps both."""
ITEM_PATHS = (TAKEN_PATH, OWNER_PATH, TAG_PATH)

_Amount = Annotated[int, msgspec.Meta(ge=0, le=10**9)]
_RecordT = TypeVar("_RecordT")


class Hit(msgspec.Struct, frozen=True, array_like=True):
    """Points that came off one number, which stood at `before`. With no path, nothing was left to lose."""

    path: str | None
    points: _Amount
    before: _Amount = 0


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    """What one chase has taken from one sheet."""

    hits: tuple[Hit, ...] = ()
    drops: dict[str, dict[str, _Amount]] = {}
    """For each drop, oldest first, the amounts that it took from the actor's own fields, such as coins."""
    items: dict[str, dict[str, str]] = {}
    """For each drop, the names of the items that it took, by id."""
    conditions: tuple[str, ...] = ()
    """The paths of those that its damage turned on."""
    rerolls: tuple[Hit, ...] = ()

    @property
    def damage(self) -> int:
        return sum(hit.points for hit in self.hits)

    @property
    def spent(self) -> int:
        return sum(hit.points for hit in self.rerolls)


class Ledger(msgspec.Struct, frozen=True, omit_defaults=True):
    version: Literal[1]
    chases: dict[str, Entry]
    """Oldest first."""
    marked: int = 0
    """How often a loss was marked by hand. A ledger that allows for a mark so differs from every earlier one."""

    def with_entry(self, chase: str, entry: Entry) -> "Ledger":
        return msgspec.structs.replace(self, chases=self.chases | {chase: entry})


class Tag(msgspec.Struct, frozen=True, omit_defaults=True):
    """Says that a drop took an item, or part of a stack. A pile of coins has no `item`."""

    version: Literal[1]
    chase: str
    drop: str
    item: str
    inside: str = ""
    """The container that the item was in."""
    held: tuple[str, ...] = ()
    """The items that were in it."""
    quantity: _Amount = 0
    """How many were taken from a stack, or 0 if the item went whole."""
    owner: str = ""
    """The UUID of a stack's actor, since a stack keeps its tags when it is given away."""
    worn: dict[str, Any] = {}
    """How the item was worn or held, by path."""
    earlier: "tuple[Tag, ...]" = ()
    """If the item had been picked up, the drops that it came from, oldest first and each with its `owner`."""

    def before(self, drops: int) -> "Tag":
        """Return the tag that the item had after the first so many of its `earlier` drops."""
        return msgspec.structs.replace(self.earlier[drops - 1], earlier=self.earlier[: drops - 1])


def read_ledger(text: object, copies: Sequence[tuple[Tag, str]]) -> Ledger:
    """Decode a ledger in today's shape. `copies` has the tag and name of each thing that its actor has left behind."""
    ledger = _decode(text, Ledger) or Ledger(1, {})
    for chase, entry in ledger.chases.items():
        # Release 0.1.0 wrote no `items`, so only the copies say what a drop took.
        for drop in [drop for drop in entry.drops if drop not in entry.items]:
            names = {tag.item: name for tag, name in copies if tag.item and (tag.chase, tag.drop) == (chase, drop)}
            entry.items[drop] = names if names or entry.drops[drop] else {"": ""}
    return ledger


def read_tag(text: object) -> Tag | None:
    return _decode(text, Tag)


def read_tags(text: object) -> list[Tag]:
    return _decode(text, list[Tag]) or []


def encode_ledger(ledger: Ledger, keep: Collection[str]) -> str:
    """Encode the newest entries that record anything, and any older ones for the chases in `keep`."""
    chases = ledger.chases
    written = [chase for chase, entry in chases.items() if entry != Entry()]
    kept = {chase: chases[chase] for chase in written if chase in keep or chase in written[-MAX_CHASES:]}
    return encode(msgspec.structs.replace(ledger, chases=kept))


def encode(record: object) -> str:
    return msgspec.json.encode(record).decode()


def _decode(text: object, shape: type[_RecordT]) -> _RecordT | None:
    """Players can edit their actors, so a record that makes no sense counts as none."""
    try:
        return msgspec.json.decode(text, type=shape) if isinstance(text, str) else None
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None
