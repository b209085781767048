"""Opening and saving what a referee edits, without overwriting what was saved elsewhere meanwhile."""

from hashlib import sha256

from msgspec import json

from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.kit.fields import load
from pursuit.kit.hazards import load_hazards
from pursuit.kit.places.fields import DeckSchema
from pursuit.kit.words import listed
from pursuit.language import tr, tr_later
from pursuit.library import presets
from pursuit.library.shelf import DECKS, PRESETS, Kind, Library, handle_of
from pursuit.protocol import Json
from pursuit.protocol.editor import Revision, SavedEntry
from pursuit.protocol.library_requests import IfTaken


def checked(library: Library, kind: Kind, entry: Json) -> Json:
    """Return a preset, a deck or a hazard table as it is stored, or refuse it."""
    if kind == PRESETS:
        return presets.checked(entry, library, tr_later("chase", "thing"))
    if kind == DECKS:
        load(DeckSchema(), entry, kind.noun)
    else:
        load_hazards(entry)
    return entry


def digest_of(entry: Json) -> str:
    return sha256(json.encode(entry, order="sorted")).hexdigest()


def revision_of(library: Library, kind: Kind, name: str) -> Revision | None:
    """None unless the table has its own of that name."""
    if not library.owns(kind, name):
        return None
    entry = library.get(kind, name)
    return {"name": entry["name"], "digest": digest_of(entry)}


def save(library: Library, kind: Kind, entry: Json, opened: Revision | None, if_taken: IfTaken) -> SavedEntry:
    """Keep an entry in place of the revision that was opened, if that still stands. Anything else needs `if_taken`."""
    entry = checked(library, kind, entry)
    same_name = opened is not None and handle_of(opened["name"]) == handle_of(entry["name"])
    stands = opened is not None and revision_of(library, kind, opened["name"]) == opened
    if stands and same_name:
        library.put(kind, entry)
        return {"revision": revision_of(library, kind, entry["name"]), "message": tr("Saved.")}
    try:
        name = library.add(kind, entry, if_taken)["name"]
    except Refusal as refusal:
        if refusal.code is not Code.NAME_TAKEN:
            raise
        elsewhere = tr(
            "{name} was changed somewhere else after you opened it. Replace it, or keep both.",
            name=quoted(entry["name"]),
        )
        return {"revision": None, "message": elsewhere if same_name else str(refusal)}
    if not library.owns(kind, name):
        library.put(kind, entry | {"name": name})  # It is the same as a built-in one.
    message = tr("Saved as {name}.", name=name)
    if opened and stands and handle_of(name) != handle_of(opened["name"]):
        if users := presets.needing(library, kind, opened["name"]):
            message += " " + tr("{name} stays too, for {presets}.", name=opened["name"], presets=listed(users))
        else:
            library.remove(kind, opened["name"])
    return {"revision": revision_of(library, kind, name), "message": message}
