"""Which Foundry world each chase belongs to."""

from pursuit.library.shelf import ACCOUNTS, Library

_MAX_CHASES = 50
"""Remembered for this many chases back, which is further than anyone undoes, or than characters are remembered."""


def worlds_of(library: Library) -> dict[str, str]:
    """Return the id of the world to which each recent chase belongs, if it belongs to any."""
    return dict((library.find(ACCOUNTS, "worlds") or {}).get("worlds", {}))


def claim(library: Library, chase_id: str, world_id: str) -> bool:
    """Return whether a chase belongs to this world, giving it to the world if it belongs to none yet.

    Documents' ids cannot tell, since a copy of a world has the same ones.
    """
    worlds = worlds_of(library)
    if chase_id not in worlds:
        worlds[chase_id] = world_id
        library.put(ACCOUNTS, {"name": "worlds", "version": 1, "worlds": dict([*worlds.items()][-_MAX_CHASES:])})
    return worlds[chase_id] == world_id
