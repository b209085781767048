"""Everything that a table remembers from one command to the next."""

from dataclasses import dataclass, field
from typing import Any

from pursuit.rules.chase import Chase, Item
from pursuit.rules.rest import Winded
from pursuit.rules.ruleset import AnyRuleset


@dataclass(frozen=True)
class Loss:
    """What the rules have taken from a runner in one chase. The referee's rulings are no part of it."""

    name: str
    ref: str | None
    damage: int = 0
    items: tuple[Item, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Scene:
    """One chase, with the rules that it is played by."""

    id: str
    rules: AnyRuleset
    chase: Chase[Any]
    started: int
    """The `seq` of its start, which orders a table's chases."""
    ended: bool = False
    """Cut short by the referee."""
    losses: dict[str, Loss] = field(default_factory=dict)

    @property
    def over(self) -> bool:
        return self.ended or self.chase.over


def losses_after(scene: Scene, chase: Chase[Any]) -> dict[str, Loss]:
    """`chase` is the scene's after one action, which leaves the roster as it was."""
    losses = dict(scene.losses)
    for before, after in zip(scene.chase.runners, chase.runners, strict=True):
        if before.hp != after.hp or before.items is not after.items:
            old, kept = losses.get(after.id, Loss(after.name, after.ref)), {item.id for item in after.items}
            dropped = (item for item in before.items if item.id not in kept)
            losses[after.id] = Loss(after.name, after.ref, old.damage + before.hp - after.hp, (*old.items, *dropped))
    return losses


@dataclass(frozen=True, kw_only=True)
class TableState:
    scene: Scene | None = None
    winded: Winded = field(default_factory=dict)

    @property
    def running(self) -> Scene | None:
        return self.scene if self.scene and not self.scene.over else None
