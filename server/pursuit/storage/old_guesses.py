"""Release 0.2.0 guessed scenery, silhouettes and open ground from English names. This writes its guesses down, once.

It is for that release's databases, exports and files. The words are that release's, and are never added to.
"""

import re
import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec import DecodeError, json

from pursuit.storage.blobs import checksum
from pursuit.storage.conversions import Shelf

_ODD_SHAPE = (AttributeError, DecodeError, LookupError, TypeError)
"""Another package's ruleset may use the same names for other things, and that must not stop an upgrade."""
_SCENERIES = {
    "graveyard": "graveyard grave churchyard cemetery barrow",
    "dungeon": "dungeon cave cavern crypt tomb catacomb sewer mine maze labyrinth tunnel underdark castle vault",
    "marsh": "marsh marshes swamp bog fen mire moor wetland bayou",
    "city": "city cities town street urban alley market dock rooftop village slum",
    "forest": "forest wood woodland jungle grove thicket wilderness",
}
_SILHOUETTES = {
    "horde": "horde swarm mob crowd army gang legion",
    "beast": "beast wolf wolves werewolf werewolves worg warg hound hellhound dog bear owlbear boar lion tiger panther "
    "cat rat hyena fox stag dragon drake wyvern lizard crocodile basilisk manticore chimera spider",
    "brute": "brute minotaur ogre troll giant golem automaton ettin cyclops demon devil hulk bugbear yeti thing",
    "fiend": "fiend ghoul ghast zombie skeleton wight wraith mummy vampire goblin hobgoblin kobold gnoll orc imp",
}
_NOTHING = re.compile(
    r"(?:there(?: is| are|['’]s) )?(?:nothing(?: (?:happens|occurs|special|unusual|at all|of note|in the way))*"
    r"|no (?:complication|obstacle|hazard|event|encounter|effect|trouble|problem|incident)s?|none|uneventful)"
    r"(?: (?:here|this (?:round|turn|time)))?"
    r"|(?:all|the (?:way|path|road|coast) is) clear|(?:clear|open)(?: (?:way|path|road|ground|run|street))?",
    re.IGNORECASE,
)


def write_down(kind: str, thing: dict[str, Any]) -> None:
    """Change one of that release's `presets`, `decks` or `hazards` in place. It need not have been checked."""
    with suppress(*_ODD_SHAPE):
        if kind in ("decks", "hazards"):
            _deck_or_table(thing)
        elif kind == "presets":
            for foe in thing.get("pursuers") or thing["runners"]:
                _note(foe, "silhouette", _SILHOUETTES)
            _options(thing["options"])


def on_the_shelf(shelf: Shelf) -> None:
    for (kind, _), thing in shelf.items():
        write_down(kind, thing)


def in_chases(db: sqlite3.Connection) -> None:
    """A chase's options hold its own copy of a deck or a hazard table. A row that is not sound is left as it is."""
    for copy in ("chases", "spare_chases"):
        for rowid, *row, options, expected in db.execute(f"SELECT rowid, * FROM {copy}").fetchall():
            if checksum("chases", *row, options) == expected:
                with suppress(*_ODD_SHAPE):
                    _options(changed := json.decode(options, type=dict))
                    values = (options := json.encode(changed)), checksum("chases", *row, options), rowid
                    db.execute(f"UPDATE {copy} SET options = ?, checksum = ? WHERE rowid = ?", values)


def _options(options: dict[str, Any]) -> None:
    for name in ("deck", "hazards"):
        if isinstance(options.get(name), dict):
            _deck_or_table(options[name])
    for number, row in enumerate(options.get("obstacles", ())):
        if _was_clear(row := {"name": row} if isinstance(row, str) else row):
            options["obstacles"][number] = row | {"clear": True}


def _deck_or_table(thing: dict[str, Any]) -> None:
    _note(thing, "scenery", _SCENERIES)
    for row in thing.get("entries", ()):
        if _was_clear(row):
            row.setdefault("clear", True)


def _was_clear(row: dict[str, Any]) -> bool:
    free = row.get("dc") is None and not any(map(row.get, ("paces", "stamina", "damage")))
    return free and bool(_NOTHING.fullmatch(row["name"].strip(" .!()")))


def _note(thing: dict[str, Any], field: str, kinds: Mapping[str, str]) -> None:
    words = re.findall(r"[^\W\d_]+", thing.get("name", "").casefold())
    forms = {*words, *(word.removesuffix("s") for word in words)}
    if guess := next((kind for kind, known in kinds.items() if forms.intersection(known.split())), None):
        thing.setdefault(field, guess)
