"""Which Foundry world each chase belongs to."""

from pursuit.tables.library import ACCOUNTS, Library

_MAX_CHASES = 20
"""Remembered for this many chases back, which is further than anyone undoes."""


def claim(library: Library, chase_id: str, world_id: str) -> bool:
    """Return whether a chase belongs to this world, giving it to the world if it belongs to none yet.

    Documents' ids cannot tell, since a copy of a world has the same ones.
    """
    # Release 0.1.0 kept the worlds with the sheets' accounts.
    saved = library.find(ACCOUNTS, "worlds") or library.find(ACCOUNTS, "sheets") or {}
    worlds: dict[str, str] = saved.get("worlds", {})
    if chase_id not in worlds or saved["name"] != "worlds":
        worlds.setdefault(chase_id, world_id)
        library.put(ACCOUNTS, {"name": "worlds", "version": 1, "worlds": dict([*worlds.items()][-_MAX_CHASES:])})
    return worlds[chase_id] == world_id
