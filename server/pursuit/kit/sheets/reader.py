"""What Pursuit needs to know about a Foundry game system. Every path starts inside a document's `system`."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from pursuit.kit.sheets.documents import STORED, Sheet, as_number
from pursuit.kit.sheets.effects import EffectRules
from pursuit.kit.sheets.load import ENGLISH_NAMES, Load
from pursuit.kit.sheets.reading import Reading


@dataclass(frozen=True)
class Pool:
    """A number that damage comes off, and the path of its maximum."""

    path: str
    maximum: str | None = None
    masked: bool = False
    """The game may show something other than the stored number, and it is the stored one that counts."""

    def level(self, sheet: Sheet) -> float | None:
        return as_number(sheet.stored(self.path)) if self.masked else sheet.number(self.path)

    def ceiling(self, sheet: Sheet) -> float | None:
        return sheet.number(self.maximum) if self.maximum else None


@dataclass(frozen=True, kw_only=True)
class Rerolls(Pool):
    """Where a sheet keeps its rerolls: a count, or a tick that stands for one."""

    source: str
    """A sentence on where the number came from."""
    when: Callable[[Sheet], object] = lambda _: True
    """Whether they are in use, if that depends on the actor or on a setting."""

    def is_tick(self, sheet: Sheet) -> bool:
        return isinstance(sheet.get(self.path), bool)

    def level(self, sheet: Sheet) -> float | None:
        return int(sheet.get(self.path)) if self.is_tick(sheet) else super().level(sheet)

    def ceiling(self, sheet: Sheet) -> float | None:
        return 1 if self.is_tick(sheet) else super().ceiling(sheet)


@dataclass(frozen=True)
class ContainerLinks:
    """How an item names its container, and how a container lists its contents, if it does."""

    container: str
    loose: str | None = ""
    """What `container` holds on an item that is in none."""
    contents: str | None = None


@dataclass(frozen=True, kw_only=True)
class OwnRules:
    """The ruleset that plays a game's own chases. The start dialog offers it in that game's worlds, if installed."""

    ruleset: str
    offer: str
    """A sentence for the referee, which says whose rules these are."""
    preferred: bool = False
    """Whether a table that has never played opens on them."""
    options: Callable[[Mapping[str, object]], Mapping[str, object]] = lambda _: {}
    """From the world's `settings`, the options that it settles. They replace a preset's."""


@dataclass(frozen=True, kw_only=True)
class GameReader:
    """One game system. A package registers it in the entry point group `pursuit.games`, under the system's id.

    Its functions must not raise, whatever a sheet holds. A live actor has only the values that are named here.
    Its functions return words in the reader's language. Its other words are translated as they are shown.
    """

    title: str = ""
    """The game's name, for menus."""
    describe: Callable[[Sheet, Reading], None]
    """Gives the fields that the game has, but for `rerolls`, and `slots` and `items`, which come from `load`."""
    load: Callable[[Sheet], Load]
    effects: EffectRules = field(default_factory=EffectRules)
    members: Callable[[Sheet], list[str] | None] = lambda _: None
    """The ids or UUIDs of the actors in a group or a party, and None for any other actor."""
    creatures: tuple[str, ...] = ()
    """The types of actor that can be in a chase. If any are given, an actor of another type gets a note."""
    own_rules: OwnRules | None = None

    hp: Pool | None
    before_hp: tuple[Pool, ...] = ()
    """What damage comes off first, such as temporary hit points."""
    after_hp: tuple[Pool, ...] = ()
    """What damage comes off once hit points are gone."""
    conditions: Mapping[str, str] = field(default_factory=dict)
    """The switches on a sheet that damage can turn on, by path, each with its name."""
    injuries: Callable[[Sheet, Sequence[int], float], Collection[str]] = lambda *_: ()
    """The paths of the `conditions` that follow from a chase's blows, and from the hit points that they leave."""
    rerolls: tuple[Rerolls, ...] = ()
    """The first of these that a sheet has in use is read, and is what a spent reroll comes off."""
    purse: tuple[str, ...] = ()
    """The amounts in the actor's own fields that can be dropped, such as coins."""
    units: Mapping[str, str] = field(default_factory=dict)
    """The word for each amount in `purse` whose path does not end in it. Its context is `after a number`."""
    loot: str = "item"
    """The type of item that stands for dropped amounts in the world."""
    loot_has_purse: bool = False
    """Whether that type holds the same amounts as an actor."""
    links: ContainerLinks | None = None
    quantity: str | None = None
    """The count in a stack of items, if the game has stacks."""
    worn: tuple[str, ...] = ("equipped",)
    """What says how an item is worn or held. An undo puts these back as they were when it was dropped."""
    lit: str | None = None
    """True on an item while it lights its bearer's token."""

    actor: tuple[str, ...] = ()
    """The other values to send from a live actor."""
    stored: tuple[str, ...] = ()
    """Those that are wanted as they were saved, too."""
    only_stored: tuple[str, ...] = ()
    """Those whose live values are too large to send."""
    item: tuple[str, ...] = ()
    stored_item: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    """Paths inside `flags`, to send from the actor and from each item."""
    settings: tuple[str, ...] = ()
    """The world settings to send, from the system's namespace."""
    aliases: tuple[str, ...] = ()
    """Other ids of systems whose sheets are the same."""
    marks: tuple[tuple[str, ...], ...] = ()
    """An export that does not name its system is this game's if it has every path in one of these."""

    @property
    def pools(self) -> tuple[Pool, ...]:
        """What damage comes off, in order."""
        return (*self.before_hp, self.hp, *self.after_hp) if self.hp else ()

    def rerolls_of(self, sheet: Sheet) -> Rerolls | None:
        """Return where this sheet keeps its rerolls, if it has any place for them."""
        return next((pool for pool in self.rerolls if pool.when(sheet) and pool.level(sheet) is not None), None)

    def wants(self) -> dict[str, list[str]]:
        """Return the whole paths that the module should send of an actor and of each item, and the settings."""
        levels = [path for pool in (*self.pools, *self.rerolls) for path in (pool.path, pool.maximum)]
        written = [*levels, *self.purse, *self.conditions]
        links = [self.links.container, self.links.contents] if self.links else []
        flags = [f"flags.{path}" for path in self.flags]
        item = _paths([*self.item, self.lit], [*self.stored_item, *links, self.quantity, *self.worn])
        # Stored hit points are always asked for, since their arrival is what shows an actor to be live.
        return {
            "actor": _paths([*self.actor, *written], [*self.stored, self.hp.path if self.hp else None])
            + [f"{STORED}system.{path}" for path in self.only_stored]
            + flags,
            "item": list(dict.fromkeys([*item, *flags, *ENGLISH_NAMES])),
            "settings": list(self.settings),
        }


def _paths(live: list[str | None], stored: list[str | None]) -> list[str]:
    paths = [f"system.{path}" for path in (*live, *stored) if path]
    return list(dict.fromkeys(paths + [f"{STORED}system.{path}" for path in stored if path]))
