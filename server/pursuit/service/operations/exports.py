"""Reading an actor's export, and keeping the mapping of a system that has no reader."""

from functools import partial

from pursuit import sheets
from pursuit.language import tr
from pursuit.library.shelf import MAPPINGS
from pursuit.protocol import Json, replies
from pursuit.service.operations.operation import operation
from pursuit.service.service import Service
from pursuit.sheets.exports import from_export
from pursuit.sheets.requests import ReadSheetSchema, SaveMappingSchema
from pursuit.sheets.sync.actors import mapping_of
from pursuit.sheets.sync.words import sources
from pursuit.tables.keys import Key


@operation("POST sheet-read", ReadSheetSchema)
def read(service: Service, key: Key, body: Json) -> replies.Reading:
    """Read a participant from an actor's Export Data file."""
    saved = partial(mapping_of, service.host.library(key.table_id))
    export = from_export(body["file"]["base64"], body["system"], find_mapping=saved).beside(body["taken"])
    reading = sheets.read(export.world, export.sheet, export.id, export.mapping)
    participant = {"id": export.id, "name": export.name, **reading.for_either_side()} | (
        {"max_hp": reading.max_hp} if reading.max_hp else {}
    )
    return {"participant": participant, "side": body["side"], "sources": sources(reading), "notes": reading.notes}


@operation("POST mapping-save", SaveMappingSchema)
def save_mapping(service: Service, key: Key, body: Json) -> replies.Notice:
    """Keep the paths at which a game system without a reader holds each number."""
    fields = {name: value for name, value in body["paths"].items() if value}
    service.host.library(key.table_id).put(MAPPINGS, {"name": body["system"], "fields": fields})
    return {"message": tr("Saved. Pursuit will read these fields from now on.")}
