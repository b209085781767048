"""A table's hazard tables."""

from pursuit.protocol import Json, hazard_files, replies, requests
from pursuit.protocol.hazards import load_hazards
from pursuit.tables.hazards import add_hazards
from pursuit.tables.keys import Key
from pursuit.tables.shelf import HAZARDS
from pursuit.views import hazards, shelf_panels
from pursuit.web.operations.operation import operation
from pursuit.web.service import Service


@operation("POST hazards-add", replies.NoticeSchema, requests.AddHazardsSchema)
def add(service: Service, key: Key, body: Json) -> Json:
    """Keep a hazard table from a file: JSON, CSV or a Foundry RollTable."""
    shelf, file = service.host.shelf(key.table_id), body["file"]
    return {"message": add_hazards(shelf, file["name"], file["base64"], body["name"], replace=body["replace"])}


@operation("POST hazards-show", replies.PanelSchema, requests.NameSchema)
def show(service: Service, key: Key, body: Json) -> Json:
    """Describe a hazard table, a line for each entry."""
    shelf = service.host.shelf(key.table_id)
    table = load_hazards(shelf.get(HAZARDS, body["name"]))
    return shelf_panels.hazard_panel(table.name, hazards.lines(table), own=table.name in shelf.own_names(HAZARDS))


@operation("POST hazards-export", replies.ExportSchema, requests.ExportHazardsSchema)
def export(service: Service, key: Key, body: Json) -> Json:
    """Get a hazard table as a file."""
    return {"file": hazard_files.export(service.host.shelf(key.table_id).get(HAZARDS, body["name"]), body["format"])}


@operation("POST hazards-remove", replies.NoticeSchema, requests.NameSchema)
def remove(service: Service, key: Key, body: Json) -> Json:
    """Delete one of the table's own hazard tables. A chase that is using it keeps its copy."""
    service.host.shelf(key.table_id).remove(HAZARDS, body["name"])
    return {"message": f"Deleted the hazard table {body['name']}."}
