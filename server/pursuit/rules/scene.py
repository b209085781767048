"""Everything that a table remembers from one command to the next."""

from dataclasses import dataclass, field
from typing import Any

from pursuit.rules.chase import Chase
from pursuit.rules.rest import Winded
from pursuit.rules.ruleset import AnyRuleset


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

    @property
    def over(self) -> bool:
        return self.ended or self.chase.over


@dataclass(frozen=True, kw_only=True)
class TableState:
    scene: Scene | None = None
    winded: Winded = field(default_factory=dict)

    @property
    def running(self) -> Scene | None:
        return self.scene if self.scene and not self.scene.over else None
