"""What passes between the Foundry module and the service about sheets and dice."""

from pursuit import sheets
from pursuit.language import tr
from pursuit.protocol import Json, replies, requests
from pursuit.protocol.sheet_replies import Members, SheetOwner, SheetsOwed, Wants
from pursuit.protocol.sheets import MembersRequestSchema, SheetsRequestSchema
from pursuit.service.operations.operation import operation
from pursuit.service.service import Service
from pursuit.sheets.sync.actors import mapping_of, remember_typed
from pursuit.sheets.sync.debts import SheetDebts
from pursuit.sheets.sync.exchange import SheetSync
from pursuit.sheets.writing.ledger import ITEM_PATHS
from pursuit.tables.keys import Key


@operation("POST sheet-wants", requests.SystemSchema)
def wants(service: Service, key: Key, body: Json) -> Wants:
    """Say which values to send from this game system's sheets, and whose sheets may be owed something."""
    table = service.host.table(key)
    cast = [SheetOwner(id=account.id, ref=account.ref) for account in SheetDebts(table).accounts]
    paths = sheets.wants(body["system"], mapping_of(table.library, body["system"]))
    return Wants(actor=paths["actor"], item=[*paths["item"], *ITEM_PATHS], settings=paths["settings"], cast=cast)


@operation("POST sheet-members", MembersRequestSchema)
def members(service: Service, key: Key, body: Json) -> Members:
    """Say which of these sheets are groups or parties, and who is in them."""
    return {"members": [sheets.members(body["world"], sheet) for sheet in body["sheets"]]}


@operation("POST sheets", SheetsRequestSchema)
def reconcile(service: Service, key: Key, body: Json) -> SheetsOwed:
    """Bring sheets' changes into the chase, and get what each sheet is owed, with the writes that are due."""
    return SheetSync(service.host.table(key), body).reconcile(key)


@operation("POST actors-save", requests.SaveActorsSchema)
def save_actors(service: Service, key: Key, body: Json) -> replies.Notice:
    """Remember what was typed over the draft's assumed numbers, for each actor's next chase."""
    remember_typed(
        service.host.library(key.table_id), [(each["actor"], each["participant"]) for each in body["actors"]]
    )
    return {"message": tr("The numbers are remembered.")}


@operation("POST landed", requests.LandedSchema, on_loop=True)
def landed(service: Service, key: Key, body: Json) -> replies.Notice:
    """Say that the 3D dice have landed up to this `seq`, so that the overlay may show it."""
    if room := service.rooms.get(key.table_id):
        room.overlay_delay.lift(body["seq"])
    return {"message": tr("The overlay has caught up.")}
