"""Works out the writes that bring a sheet into line with the chases that it has been in."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Literal

from msgspec import structs

from pursuit.engine.chase import Item
from pursuit.language import tr
from pursuit.protocol.sheet_replies import Writes, no_writes
from pursuit.sheets.writing import drops, ledger
from pursuit.sheets.writing.damage import levels_of, set_conditions, set_damage, set_rerolls
from pursuit.sheets.writing.drops import Drop
from pursuit.sheets.writing.ledger import Entry, Ledger
from pursuit.sheets.writing.live import LiveSheet


@dataclass(frozen=True)
class Debt:
    """All that one chase has cost one sheet, whether or not it has been written yet."""

    chase: str
    damage: int = 0
    dropped: tuple[Item, ...] = ()
    used: tuple[Item, ...] = ()
    wounds: tuple[int, ...] = ()
    """The damage blow by blow, as the cards told it."""
    rerolls: int = 0


@dataclass(frozen=True)
class Change:
    """One thing to tell the referee about a plan."""

    chase: str
    kind: Literal[
        "damage",
        "unwritable",
        "injured",
        "cured",
        "spent",
        "regained",
        "overspent",
        "dropped",
        "used",
        "absent",
        "unmatched",
        "returned",
        "lost",
        "unfinished",
    ]
    points: int = 0
    """Of damage, which is negative when it is given back, or of rerolls."""
    name: str = ""
    holder: str | None = None
    """Whom a returned thing is taken from."""


@dataclass
class Plan:
    """Writes to carry out in order, what they do, and the sheet that results."""

    sheet: LiveSheet
    chases: list[str]
    writes: list[Writes] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)

    def move_items(self, steps: Writes) -> None:
        if any(steps.values()):
            self._add(steps, self.sheet.ledger)

    def record(self, chase: str, entry: Entry, numbers: dict[str, float]) -> None:
        """Add the write that changes the actor's own numbers, and its ledger with them."""
        if entry != self.sheet.entry(chase):
            steps = no_writes()
            steps["actor"] = {f"system.{path}": _plain(value) for path, value in numbers.items()}
            self._add(steps, self.sheet.ledger.with_entry(chase, entry))

    def _add(self, steps: Writes, written: Ledger) -> None:
        steps["ledger"] = ledger.encode_ledger(written, self.chases)
        self.writes.append(steps)
        self.sheet = self.sheet.after(steps)


def plan(sheet: LiveSheet, debts: Sequence[Debt], *, items: bool = True) -> Plan:
    """Plan the writes after which the sheet has lost exactly these debts, which are for different chases, oldest first.

    Without `items`, only damage and rerolls are written. Planning again after the writes gives none.
    """
    result = Plan(sheet, [debt.chase for debt in debts])
    for debt in reversed(debts):
        for key in _undone(result.sheet, debt) if items else ():
            _give_back(result, debt, key)
        if debt.damage < sheet.entry(debt.chase).damage:
            _write_damage(result, debt)
        if debt.rerolls < sheet.entry(debt.chase).spent:
            _write_rerolls(result, debt)
    for debt in debts:
        if debt.damage > sheet.entry(debt.chase).damage:
            _write_damage(result, debt)
        if debt.rerolls > sheet.entry(debt.chase).spent:
            _write_rerolls(result, debt)
        if items:
            _take_drops(result, debt)
    return result


def plan_first(sheets: Sequence[tuple[LiveSheet, Sequence[Debt]]]) -> list[Plan] | None:
    """Plan what must be written before these sheets' own plans are made, one for each, or None if nothing must.

    A thing that has changed hands goes back the way that it came, one owner at a time, so no two sheets both get it.
    """
    undone = [[(debt, key) for debt in debts[::-1] for key in _undone(sheet, debt)] for sheet, debts in sheets]
    everyones = [(sheet, debt.chase, key) for (sheet, _), own in zip(sheets, undone, strict=True) for debt, key in own]
    waiting = {earlier for drop in everyones for earlier in drops.earlier_drops(*drop)}
    if not (waiting or any(drops.is_picked_up(*drop) for drop in everyones)):
        return None
    plans = [Plan(sheet, [debt.chase for debt in debts]) for sheet, debts in sheets]
    for result, own in zip(plans, undone, strict=True):
        for debt, key in own:
            # A sheet's older drops wait too, since they may belong in a container that has yet to come back.
            if (result.sheet.sent["uuid"], debt.chase, key) in waiting:
                break
            _give_back(result, debt, key)
    return plans if any(result.writes for result in plans) else None


def _plain(value: float) -> float:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _write_damage(result: Plan, debt: Debt) -> None:
    game, actor, entry = result.sheet.game, result.sheet.actor, result.sheet.entry(debt.chase)
    damage = set_damage(game, actor, entry.hits, max(0, debt.damage))
    if points := max(0, debt.damage) - entry.damage:
        result.changes.append(Change(debt.chase, "unwritable" if damage.hits == entry.hits else "damage", points))
    kept, switches = set_conditions(game, actor, entry.conditions, debt.wounds, damage.levels)
    for path, on in switches.items():
        result.changes.append(Change(debt.chase, "injured" if on else "cured", name=tr(game.conditions[path])))
    result.record(debt.chase, structs.replace(entry, hits=damage.hits, conditions=kept), {**damage.levels, **switches})


def _write_rerolls(result: Plan, debt: Debt) -> None:
    game, actor, entry = result.sheet.game, result.sheet.actor, result.sheet.entry(debt.chase)
    taken = set_rerolls(game, actor, entry.rerolls, debt.rerolls)
    if taken.hits == entry.rerolls:
        return
    before = levels_of(game.rerolls, actor)
    fall, owed = sum(before[path] - int(level) for path, level in taken.levels.items()), debt.rerolls - entry.spent
    changes = [
        Change(debt.chase, "spent", fall),
        Change(debt.chase, "regained", -fall),
        Change(debt.chase, "overspent", owed - fall),
    ]
    result.changes += [change for change in changes if change.points > 0] or [Change(debt.chase, "unfinished")]
    result.record(debt.chase, structs.replace(entry, rerolls=taken.hits), taken.levels)


def _undone(sheet: LiveSheet, debt: Debt) -> list[str]:
    """Return the keys of the drops that are written to the sheet and no longer stand, newest first."""
    standing = {key for key, _, _ in _keyed(debt)}
    return [key for key in drops.written_drops(sheet, debt.chase) if key not in standing]


def _give_back(result: Plan, debt: Debt, key: str) -> None:
    outcome = drops.give_back(result.sheet, debt.chase, key)
    result.record(debt.chase, outcome.entry, outcome.purse)
    result.move_items(outcome.steps)
    changes = [Change(debt.chase, "returned", name=name, holder=holder) for name, holder in outcome.moved]
    changes += [Change(debt.chase, "lost", name=name) for name in outcome.missing]
    result.changes += changes or [Change(debt.chase, "unfinished")]


def _take_drops(result: Plan, debt: Debt) -> None:
    for key, item, used in _keyed(debt):
        if key in result.sheet.entry(debt.chase).items:
            continue
        outcome = drops.take(result.sheet, Drop(debt.chase, key, item.parts, used))
        result.move_items(outcome.steps)
        result.record(debt.chase, outcome.entry, outcome.purse)
        changes = [Change(debt.chase, "used" if used else "dropped", name=name) for name, _ in outcome.moved]
        changes += [Change(debt.chase, "absent", name=name) for name in outcome.missing]
        result.changes += changes or [Change(debt.chase, "unmatched", name=item.name)]


def _keyed(debt: Debt) -> Iterator[tuple[str, Item, bool]]:
    """Yield each item's key in the ledger, the item, and whether it was used up.

    A key covers an item's contents, so a drop that is undone and then made with other contents is another drop.
    """
    repeats: Counter[str] = Counter()
    # What is left of a stack can be dropped, but what was dropped cannot be used.
    for used, items in ((True, debt.used), (False, debt.dropped)):
        for item in items:
            contents = repr([used, *((part.id, part.quantity) for part in item.parts)])
            digest = sha256(contents.encode(errors="replace")).hexdigest()[:8]
            key = f"{item.id}#{digest}" if item.parts else item.id
            repeats[key] += 1
            yield key if repeats[key] == 1 else f"{key}#{repeats[key]}", item, used
