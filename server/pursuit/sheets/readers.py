"""The installed readers, from the entry points `pursuit.games`."""

from pursuit.kit.sheets import GameReader
from pursuit.registry import installed

READERS = dict(sorted(installed("pursuit.games", GameReader).items(), key=lambda entry: entry[0].lower()))
"""By their Foundry system's id."""

_BY_ID = {name.lower(): reader for system, reader in READERS.items() for name in (*reader.aliases, system)}


def find_reader(system: str) -> GameReader | None:
    """Return the reader for a system's id or alias, in any letter case."""
    return _BY_ID.get(system.lower())
