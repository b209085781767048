"""The record of what has been written: a ledger on the actor, and a tag on each copy of an item left behind.

Both live in Foundry, beside the changes that they describe, so a reload or a new referee's tab loses nothing.
They are stored by field name: add fields with defaults, or raise the version.
"""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeVar

import msgspec

from pursuit.protocol import Json

MOST_CHASES = 8

_Amount = Annotated[int, msgspec.Meta(ge=0, le=10**9)]
_RecordT = TypeVar("_RecordT")


class Hit(msgspec.Struct, frozen=True, array_like=True):
    """Points of damage that came off one number, which stood at `before`. With no path, nothing was left to lose."""

    path: str | None
    points: _Amount
    before: _Amount = 0


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    hits: tuple[Hit, ...] = ()
    drops: dict[str, dict[str, _Amount]] = {}
    """By the chase's item id, what each took from the actor's own fields, such as coins."""

    @property
    def damage(self) -> int:
        return sum(hit.points for hit in self.hits)


class _Ledger(msgspec.Struct):
    version: Literal[1]
    chases: dict[str, Entry]


class Tag(msgspec.Struct, frozen=True, omit_defaults=True):
    version: Literal[1]
    chase: str
    drop: str
    """The chase's id for what was dropped, which may be a bundle of several items."""
    item: str
    inside: str = ""
    held: tuple[str, ...] = ()


def entries(sheet: Json) -> dict[str, Entry]:
    """By chase, oldest first."""
    ledger = _decode(sheet.get("ledger") or "", _Ledger)
    return ledger.chases if ledger else {}


def with_entry(chases: Mapping[str, Entry], chase: str, entry: Entry) -> str:
    kept = [(name, old) for name, old in chases.items() if name != chase]
    if entry != Entry():
        kept.append((chase, entry))
    return encode(_Ledger(1, dict(kept[-MOST_CHASES:])))


def copies(sheet: Json) -> dict[str, Tag]:
    """By the id of the copy in the world."""
    return {copy["id"]: tag for copy in sheet.get("left", ()) if (tag := _decode(copy.get("tag") or "", Tag))}


def encode(record: msgspec.Struct) -> str:
    return msgspec.json.encode(record).decode()


def _decode(text: str, shape: type[_RecordT]) -> _RecordT | None:
    """Players can edit their actors, so a record that makes no sense counts as none."""
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None
