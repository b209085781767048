"""Everything that a table remembers from one command to the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from pursuit.engine.chase import Chase, Item
from pursuit.engine.items import used_between
from pursuit.engine.rules import AnyRules
from pursuit.engine.stamina import Winded


@dataclass(frozen=True)
class Loss:
    """What the rules have taken from one of either side in one chase. The referee's rulings are no part of it."""

    name: str
    ref: str | None
    damage: int = 0
    items: tuple[Item, ...] = ()
    """What they dropped."""
    used: tuple[Item, ...] = ()
    """What their stunts used up."""
    wounds: tuple[int, ...] = ()
    """Each blow as its card told it, which may be more than they had left to lose."""
    rerolls: int = 0


@dataclass(frozen=True, kw_only=True)
class ChaseRecord:
    """One chase, with the rules that it is played by."""

    id: str
    rules: AnyRules
    chase: Chase[Any]
    started: int
    """The `seq` of its start, which orders a table's chases."""
    ended: bool = False
    """Cut short by the referee."""
    losses: dict[str, Loss] = field(default_factory=dict)
    languages: tuple[str, ...] = ("en",)
    """Those that it has been played in. Its built-in places and hazards may be stored in any of them."""

    @property
    def over(self) -> bool:
        return self.ended or self.chase.over


def losses_after(
    record: ChaseRecord, chase: Chase[Any], blows: Sequence[tuple[str, int]], *, stunt: bool
) -> dict[str, Loss]:
    """Return the record's losses with those of one more action, which led to `chase`.

    `blows` holds who took each amount of damage that was told as one. Any other that they took is one more blow.
    Items that went in a `stunt` were used up, and any others were dropped.
    """
    losses, earlier = dict(record.losses), {one.id: one for one in (*record.chase.runners, *record.chase.pursuers)}
    for after in (*chase.runners, *chase.pursuers):
        before = earlier.get(after.id, after)
        if before.hp != after.hp or before.items is not after.items or before.rerolls != after.rerolls:
            old, kept = losses.get(after.id, Loss(after.name, after.ref)), {item.id: item for item in after.items}
            gone = tuple(used_between(item, kept.get(item.id)) for item in before.items if item != kept.get(item.id))
            items, used = (old.items, old.used + gone) if stunt else (old.items + gone, old.used)
            damage, told = before.hp - after.hp, [points for who, points in blows if who == after.id]
            wounds = tuple(points for points in (damage - sum(told), *told) if points > 0)
            spent = old.rerolls + before.rerolls - after.rerolls
            losses[after.id] = Loss(after.name, after.ref, old.damage + damage, items, used, old.wounds + wounds, spent)
    return losses


@dataclass(frozen=True, kw_only=True)
class TableState:
    record: ChaseRecord | None = None
    winded: Winded = field(default_factory=dict)

    @property
    def running(self) -> ChaseRecord | None:
        return self.record if self.record and not self.record.over else None
