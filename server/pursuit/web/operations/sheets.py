"""What passes between the Foundry module and the service about sheets and dice."""

from pursuit import sheets
from pursuit.protocol import Json, replies, requests
from pursuit.protocol.sheets import WantsSchema
from pursuit.tables.accounts import Accounts
from pursuit.tables.actors import mapping_of, remember
from pursuit.tables.keys import Key
from pursuit.tables.shelf import MAPPINGS
from pursuit.views.sheets import sources
from pursuit.web.operations.operation import operation
from pursuit.web.service import Service


@operation("POST sheet-wants", WantsSchema, requests.SystemSchema)
def wants(service: Service, key: Key, body: Json) -> Json:
    """Say which values to send from this game system's sheets, and whose sheets the latest chase concerns."""
    table = service.host.table(key)
    cast = [{"id": account.id, "ref": account.ref} for account in Accounts(table).open()]
    return sheets.wants(body["system"], mapping_of(table.shelf, body["system"])) | {"cast": cast}


@operation("POST sheets", replies.AccountsSchema, requests.AccountsRequestSchema)
def reconcile(service: Service, key: Key, body: Json) -> Json:
    """Bring sheets' changes into the chase, and get what each sheet is owed, with the writes that are due."""
    sent = {each["ref"]: each["sheet"] for each in body["sheets"]}
    return Accounts(service.host.table(key)).reconcile(key, body["world"], sent, lead=body["lead"], apply=body["apply"])


@operation("POST sheet-read", replies.ReadingSchema, requests.ReadSheetSchema)
def read(service: Service, key: Key, body: Json) -> Json:
    """Read a participant from an actor's Export Data file."""
    export = sheets.from_export(body["file"]["base64"], body["system"])
    reading = sheets.read(export.world, export.sheet, export.id)
    participant = {"id": export.id, "name": export.name, **reading.fields}
    return {"participant": participant, "side": body["side"], "sources": sources(reading), "notes": reading.notes}


@operation("POST mapping-save", replies.NoticeSchema, requests.SaveMappingSchema)
def save_mapping(service: Service, key: Key, body: Json) -> Json:
    """Keep the paths at which a game system without a reader holds each number."""
    fields = {name: value for name, value in body["paths"].items() if value}
    service.host.shelf(key.table_id).put(MAPPINGS, {"name": body["system"], "fields": fields})
    return {"message": "Saved. Pursuit will read these fields from now on."}


@operation("POST actors-save", replies.NoticeSchema, requests.SaveActorsSchema)
def save_actors(service: Service, key: Key, body: Json) -> Json:
    """Remember the numbers that were typed for actors, for wherever their sheets have none."""
    for each in body["actors"]:
        remember(service.host.shelf(key.table_id), each["actor"], each["participant"])
    return {"message": "The numbers are remembered."}


@operation("POST landed", replies.NoticeSchema, requests.LandedSchema)
def landed(service: Service, key: Key, body: Json) -> Json:
    """Say that the 3D dice have landed up to this `seq`, so that the overlay may show it."""
    if room := service.rooms.get(key.table_id):
        room.curtain.lift(body["seq"])
    return {"message": "The overlay has caught up."}
