"""A table's hazard tables. Reading a file can take seconds, so the table plays on meanwhile."""

from functools import partial

from pursuit.kit.hazards import load_hazards
from pursuit.library import hazard_files, hazard_panels
from pursuit.library.hazard_tables import keep_hazards
from pursuit.library.shelf import HAZARDS
from pursuit.protocol import Json, library_requests, replies, requests
from pursuit.service.operations.operation import operation
from pursuit.service.service import Service
from pursuit.tables.keys import Key


@operation("POST hazards-read", library_requests.ReadHazardsSchema)
async def read(service: Service, key: Key, body: Json) -> replies.Panel:
    """Show how pasted text or a file reads as a hazard table, and keep nothing."""
    pasted = body.get("text")
    file = body["file"] if pasted is None else {"name": "", "base64": pasted.encode(errors="replace")}
    hazards, notes = await service.offload(key, hazard_files.read, file["name"], file["base64"])
    return await service.offload(key, hazard_panels.preview_panel, hazards, notes, pasted)


@operation("POST hazards-save", library_requests.SaveHazardsSchema)
def save(service: Service, key: Key, body: Json) -> replies.Notice:
    """Keep a hazard table from its entries, such as those that hazards-read offered."""
    hazards = {name: body[name] for name in ("name", "scenery", "entries") if body.get(name) is not None}
    load_hazards(hazards)
    return {"message": keep_hazards(service.host.library(key.table_id), hazards, [], replace=body["replace"])}


@operation("POST hazards-add", library_requests.AddHazardsSchema)
async def add(service: Service, key: Key, body: Json) -> replies.Notice:
    """Keep a hazard table from a file, unseen. Checks and prices are taken from its words only with fill_in."""
    file, reader = body["file"], partial(hazard_files.read, fill_in=body["fill_in"])
    hazards, notes = await service.offload(key, reader, file["name"], file["base64"], body["name"])
    told = await service.with_table(
        key, lambda table: keep_hazards(table.library, hazards, notes, replace=body["replace"])
    )
    return {"message": told}


@operation("POST hazards-show", requests.NameSchema)
def show(service: Service, key: Key, body: Json) -> replies.Panel:
    """Describe a hazard table, a line for each entry."""
    library = service.host.library(key.table_id)
    hazards = library.get(HAZARDS, body["name"])
    return hazard_panels.table_panel(hazards, own=library.owns(HAZARDS, hazards["name"]))


@operation("POST hazards-export", library_requests.ExportHazardsSchema)
def export(service: Service, key: Key, body: Json) -> replies.Export:
    """Get a hazard table as a file."""
    return {"file": hazard_files.export(service.host.library(key.table_id).get(HAZARDS, body["name"]), body["format"])}
