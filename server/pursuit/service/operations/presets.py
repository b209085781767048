"""Presets and decks, kept whole, chase files and printed chases."""

from secrets import token_hex

from pursuit.engine.errors import Code, Refusal
from pursuit.kit.fields import load
from pursuit.kit.places.fields import DeckSchema
from pursuit.language import tr, tr_n
from pursuit.library import chase_files, presets, printed
from pursuit.library.shelf import DECKS, HAZARDS, PARTIES, PRESETS, Kind
from pursuit.protocol import Json, editor, library_requests, replies, requests
from pursuit.service.operations.operation import Operation, operation
from pursuit.service.service import HeldReading, Service
from pursuit.tables.keys import Key
from pursuit.tables.table import Table


@operation("POST preset-put", library_requests.PutPresetSchema)
def put_preset(service: Service, key: Key, body: Json) -> replies.Kept:
    """Keep a whole preset, if a chase could start from it."""
    library = service.host.library(key.table_id)
    return library.add(PRESETS, presets.checked(body["preset"], library), body["if_taken"])


@operation("POST preset-add", library_requests.AddPresetSchema)
async def add_preset(service: Service, key: Key, body: Json) -> replies.Kept:
    """Keep the chase in a chase file as a preset, or a printed chase unseen."""
    content = body["file"]["base64"]
    found = await service.offload(key, printed.read, body["file"]["name"], content)
    if len(found) > 1:
        several = tr_n(
            "This file holds {n} chase. Use printed-read, and then preset-put.",
            "This file holds {n} chases. Use printed-read, and then preset-put.",
            len(found),
        )
        raise Refusal(Code.INVALID, several)

    def keep(table: Table) -> replies.Kept:
        library = table.library
        preset = presets.checked(found[0]["preset"], library) if found else chase_files.read(content, library)
        kept = chase_files.add(preset, library, body["if_taken"])
        told = [line for chase in found for line in printed.remarks(chase)]
        return {"name": kept["name"], "message": "\n".join([kept["message"], *told])}

    return await service.with_table(key, keep)


@operation("POST printed-read", editor.ReadPrintedSchema)
async def read_printed(service: Service, key: Key, body: Json) -> editor.PrintedReading:
    """Read a printed chase, and keep nothing. The table's latest reading is held for `printed-open`."""
    chases = await service.offload(key, printed.read, body["file"]["name"], body["file"]["base64"])
    if not chases:
        return {"id": None}
    service.printed[key.table_id] = held = HeldReading(token_hex(8), chases)
    return {"id": held.id}


@operation("POST printed-open", editor.PrintedIdSchema)
def open_printed(service: Service, key: Key, body: Json) -> editor.PrintedChases:
    """Get what `printed-read` understood."""
    if not (held := _held(service, key, body)):
        raise Refusal(Code.NOT_FOUND, tr("Pursuit no longer has that pasted chase. Paste it again."))
    return {"chases": held.chases}


@operation("POST printed-chosen", editor.ChoosePrintedSchema)
def choose_printed(service: Service, key: Key, body: Json) -> editor.Chosen:
    """With a name, say which preset the editor has made of a reading. With none, ask."""
    held = _held(service, key, body)
    if held and "name" in body:
        held.chosen = body["name"]
    return {"name": held.chosen if held else None}


def _held(service: Service, key: Key, body: Json) -> HeldReading | None:
    held = service.printed.get(key.table_id)
    return held if held and held.id == body["id"] else None


@operation("POST preset-export", library_requests.ExportPresetSchema)
def export_preset(service: Service, key: Key, body: Json) -> replies.Export:
    """Get a chase file of the preset with this name or, given a setup, of that setup without its players."""
    library, name = service.host.library(key.table_id), body["name"]
    preset = presets.from_setup(name, body["setup"], library) if "setup" in body else library.get(PRESETS, name)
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
        return {"message": tr("Deleted the {thing} {name}.", thing=kind.thing, name=body["name"])}

    return operation(f"POST {name}-remove", requests.NameSchema)(remove)


remove_preset, remove_party = _removal("preset", PRESETS), _removal("party", PARTIES)
remove_deck, remove_hazards = _removal("deck", DECKS), _removal("hazards", HAZARDS)
