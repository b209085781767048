"""Presets and decks, kept whole, and chase files."""

from pursuit.kit.fields import load
from pursuit.kit.places.fields import DeckSchema
from pursuit.library import chase_files, presets
from pursuit.library.shelf import DECKS, HAZARDS, PARTIES, PRESETS, Kind
from pursuit.protocol import Json, library_requests, replies, requests
from pursuit.service.operations.operation import Operation, operation
from pursuit.service.service import Service
from pursuit.tables.keys import Key


@operation("POST preset-put", library_requests.PutPresetSchema)
def put_preset(service: Service, key: Key, body: Json) -> replies.Kept:
    """Keep a whole preset, if a chase could start from it."""
    library = service.host.library(key.table_id)
    return library.add(PRESETS, presets.checked(body["preset"], library), body["if_taken"])


@operation("POST preset-add", library_requests.AddPresetSchema)
def add_preset(service: Service, key: Key, body: Json) -> replies.Kept:
    """Keep the chase in a chase file as a preset."""
    return chase_files.add(body["file"]["base64"], service.host.library(key.table_id), body["if_taken"])


@operation("POST preset-export", library_requests.ExportPresetSchema)
def export_preset(service: Service, key: Key, body: Json) -> replies.Export:
    """Get a chase file of the preset with this name or, given a setup, of that setup without its players."""
    library, name = service.host.library(key.table_id), body["name"]
    preset = presets.from_setup(name, body["setup"]) if "setup" in body else library.get(PRESETS, name)
    return {"file": chase_files.export(preset, library)}


@operation("POST deck-put", library_requests.PutDeckSchema)
def put_deck(service: Service, key: Key, body: Json) -> replies.Kept:
    """Keep a deck of places, which the start dialog then offers."""
    load(DeckSchema(), body["deck"], DECKS.noun)
    return service.host.library(key.table_id).add(DECKS, body["deck"], body["if_taken"])


def _removal(name: str, kind: Kind) -> Operation:
    def remove(service: Service, key: Key, body: Json) -> replies.Notice:
        """Delete one of the table's own, unless one of its presets uses that. A chase keeps its copy."""
        presets.remove_unused(service.host.library(key.table_id), kind, body["name"])
        return {"message": f"Deleted the {kind.noun} {body['name']}."}

    return operation(f"POST {name}-remove", requests.NameSchema)(remove)


remove_preset, remove_party = _removal("preset", PRESETS), _removal("party", PARTIES)
remove_deck, remove_hazards = _removal("deck", DECKS), _removal("hazards", HAZARDS)
