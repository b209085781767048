"""What is installed. The built-ins are found by their entry points, as any other package's are."""

import logging
from importlib.metadata import entry_points
from typing import TypeVar

from pursuit.kit.spec import RulesetSpec
from pursuit.language.catalogues import add_folder

DEFAULT_RULESET = "paces"
"""What the protocol promises to a setup that names none."""

T = TypeVar("T")
_log = logging.getLogger(__name__)


def installed(group: str, kind: type[T]) -> dict[str, T]:
    """Load a group of entry points, by name. One that fails, or is no `kind`, is logged and left out."""
    found = {}
    for entry in entry_points(group=group):
        try:
            loaded = entry.load()
            if not isinstance(loaded, kind):
                raise TypeError(f"{entry.value} is not a {kind.__name__}.")
            found[entry.name] = loaded
        except Exception:
            _log.exception("%s could not be loaded from %s. Pursuit goes on without it.", entry.name, group)
    return found


def rulesets() -> dict[str, RulesetSpec]:
    """Load the rulesets, with their catalogues. They are by name, in the order in which they are offered."""
    specs = sorted(installed("pursuit.rulesets", RulesetSpec).values(), key=lambda spec: spec.rank)
    for spec in specs:
        if spec.locales:
            add_folder(spec.locales)
    return {spec.name: spec for spec in specs}


RULESETS = rulesets()
