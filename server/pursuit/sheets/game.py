"""What Pursuit needs to know about a Foundry game system."""

from collections.abc import Callable
from dataclasses import dataclass

from pursuit.protocol import Json
from pursuit.sheets.load import Load
from pursuit.sheets.reading import Reading
from pursuit.sheets.sheet import STORED, Sheet, as_number


@dataclass(frozen=True)
class Pool:
    """A number that damage comes off. Paths start inside `system`, here and below."""

    path: str
    most: str | None = None
    masked: bool = False
    """The game may show something other than the stored number, and it is the stored one that counts."""

    def level(self, sheet: Sheet) -> float | None:
        return as_number(sheet.stored(self.path)) if self.masked else sheet.number(self.path)

    def ceiling(self, sheet: Sheet) -> float | None:
        return sheet.number(self.most) if self.most else None


@dataclass(frozen=True)
class Links:
    """How an item names its container, and how a container lists its contents, if it does."""

    container: str
    loose: str | None = ""
    contents: str | None = None


@dataclass(frozen=True, kw_only=True)
class Game:
    describe: Callable[[Sheet, Reading], None]
    """Gives every field but `slots` and `items`, which come from `load`."""
    load: Callable[[Sheet], Load]
    hp: Pool | None
    before_hp: tuple[Pool, ...] = ()
    after_hp: tuple[Pool, ...] = ()
    purse: tuple[str, ...] = ()
    links: Links | None = None
    actor: tuple[str, ...] = ()
    stored: tuple[str, ...] = ()
    item: tuple[str, ...] = ()
    stored_item: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    marks: tuple[tuple[str, ...], ...] = ()
    """An export that does not name its system is this game's if it has every path in one of these."""

    @property
    def pools(self) -> tuple[Pool, ...]:
        return (*self.before_hp, self.hp, *self.after_hp) if self.hp else ()

    def wants(self) -> Json:
        pools = [path for pool in self.pools for path in (pool.path, pool.most) if path]
        links = [path for path in (self.links.container, self.links.contents) if path] if self.links else []
        # Stored hit points are always asked for, since their arrival is what shows an actor to be live.
        stored = [*self.stored, *([self.hp.path] if self.hp else [])]
        return {
            "actor": _paths([*self.actor, *pools, *self.purse], stored),
            "item": _paths(list(self.item), [*self.stored_item, *links]),
            "settings": list(self.settings),
        }


def _paths(live: list[str], stored: list[str]) -> list[str]:
    paths = [f"system.{path}" for path in (*live, *stored)] + [f"{STORED}system.{path}" for path in stored]
    return list(dict.fromkeys(paths))
