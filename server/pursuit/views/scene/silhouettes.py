"""Guesses a silhouette from what the referee has named the creatures. The Stream tab can overrule it."""

from functools import lru_cache

from pursuit.kit.terrain import guess

_WORDS = {
    "horde": "horde swarm mob crowd army gang legion",
    "beast": "beast wolf wolves werewolf werewolves worg warg hound hellhound dog bear owlbear boar lion tiger panther "
    "cat rat hyena fox stag dragon drake wyvern lizard crocodile basilisk manticore chimera spider",
    "brute": "brute minotaur ogre troll giant golem automaton ettin cyclops demon devil hulk bugbear yeti thing",
    "fiend": "fiend ghoul ghast zombie skeleton wight wraith mummy vampire goblin hobgoblin kobold gnoll orc imp",
}


@lru_cache(maxsize=256)
def silhouette_of(name: str, *, here: int, in_all: int, fleeing: bool) -> str:
    """The silhouette for creatures led by one of this name, who give chase or are `fleeing` from a hunt.

    `here` counts those in one place, and `in_all` those in the whole chase.
    """
    named = guess(name, _WORDS)
    if fleeing:
        return named if named in ("beast", "brute", "fiend") else "fugitive"
    if named in (None, "fiend") and in_all > 1:
        return "horde" if here > 1 else "fiend"
    return named or "killer"
