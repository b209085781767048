"""What the Foundry module is asked to send of a character sheet, and what it is to write back."""

from typing import TypedDict

from pursuit.kit.shapes import Json


class SheetOwner(TypedDict):
    id: str
    ref: str


class Wants(TypedDict):
    actor: list[str]
    """Paths to send from the live actor."""
    item: list[str]
    """Paths to send from each of its items."""
    settings: list[str]
    """World settings to send, from the system's namespace."""
    cast: list[SheetOwner]
    """The participants whose sheets to send."""


class Members(TypedDict):
    members: list[list[str] | None]
    """For each sheet, the id or UUID of an actor for each creature in the group, or null if it is no group."""


class Keep(TypedDict):
    item: str
    id: str
    """The copy's id."""
    tag: str
    changes: Json
    """How the copy differs from the item, by path."""
    used: bool
    """It was used up, and is kept only so that an undo can return it."""


class Pile(TypedDict):
    id: str
    tag: str
    name: str
    type: str
    changes: Json
    """Its values, by path."""


class Restore(TypedDict):
    id: str
    """The copy's id."""
    holder: str | None
    """The UUID of the actor who has the copy, or null if it is among the world's items."""
    item: str
    changes: Json


class Reclaim(TypedDict):
    holder: str
    id: str


class Writes(TypedDict):
    """Carried out in this order, with `actor` and `ledger` in one update."""

    keep: list[Keep]
    """Items to copy into the world."""
    pile: list[Pile]
    """Items to make in the world, for coins and the like."""
    restore: list[Restore]
    """Copies to give back."""
    items: list[Json]
    """Updates to items, each with `_id`."""
    actor: Json
    """Updates to the actor, by path."""
    ledger: str
    darken: bool
    """Whether to put out the light of the actor's tokens."""
    delete: list[str]
    """Items to delete from the actor."""
    reclaim: list[Reclaim]
    """Copies to delete from the actors who picked them up."""
    discard: list[str]
    """Copies to delete from the world."""


class SheetWrite(SheetOwner):
    steps: Writes


class OwedChase(TypedDict):
    id: str
    title: str
    lines: list[str]
    dismissible: bool


class SheetsOwed(TypedDict):
    owed: list[str]
    """The lines of all the `chases`."""
    chases: list[OwedChase]
    writes: list[SheetWrite]
    """To make now, in order. After one fails, skip the rest for that sheet. After any, send the sheets again."""


def no_writes() -> Writes:
    """Return a write with no steps, to be filled in."""
    return Writes(
        keep=[], pile=[], restore=[], items=[], actor={}, ledger="", darken=False, delete=[], reclaim=[], discard=[]
    )
