"""How a game system treats Active Effects. Pursuit applies them to exports; a live actor has them already."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pursuit.kit.sheets.documents import Sheet, SheetItem


@dataclass(frozen=True, kw_only=True)
class EffectRules:
    """The defaults are Foundry's own. A key is a whole path, such as `system.hp.max`, and a pattern may hold `*`."""

    base: Callable[[Sheet], Mapping[str, object]] = lambda _: {}
    """The values that the game sets before effects apply, by their paths inside `system`."""
    variable: Callable[[Sheet, str], float | None] = Sheet.number
    """The value of an `@name` in a formula."""
    suppresses: Callable[[SheetItem], bool] = lambda _: False
    """Whether an item's effects are off, as when it is not equipped."""
    rename: Callable[[str], str] = lambda key: key
    """The key that the reader knows, for one that has moved between versions of the system."""
    keys: tuple[str, ...] = ()
    """Patterns for the keys that matter to the reader, besides those that it wants of a live actor."""
    uncounted: tuple[str, ...] = ()
    """Patterns for the keys that would matter, and that a chase has no number for. The notes name such effects."""
    conditions: tuple[str, ...] = ()
    """Paths in an effect or a change that, when filled in, say that it holds only sometimes."""
