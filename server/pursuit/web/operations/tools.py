"""The referee's tools, settings and recaps."""

from pursuit.protocol import Json, replies, requests
from pursuit.protocol.settings import SettingsSchema
from pursuit.rules.errors import Code, Refusal, quoted
from pursuit.tables.keys import Key
from pursuit.tables.shelf import HAZARDS, PRESETS
from pursuit.views import panels
from pursuit.views.draft import cast_of
from pursuit.web.operations.operation import operation
from pursuit.web.service import Service


@operation("POST panel", replies.PanelSchema, requests.PanelRequestSchema)
def panel(service: Service, key: Key, body: Json) -> Json:
    """Describe one of the desk's tools: amend, set, join, recap, table or hazards."""
    table = service.host.table(key)
    now, scene = table.now, table.now.state.scene
    if body["name"] == "table":
        return panels.table_panel(now.settings, {PRESETS.noun: table.shelf.own_names(PRESETS)})
    if body["name"] == "hazards":
        return panels.hazards_panel(table.shelf.names(HAZARDS))
    if scene is None:
        raise Refusal(Code.NO_CHASE, "No chase has been played here. Start one first.")
    match body["name"]:
        case "amend":
            return panels.amend_panel(scene, now.story)
        case "set":
            return panels.set_panel(scene)
        case "join":
            return panels.join_panel(scene, cast_of(body["tokens"], now.state, masked=body["tokens"]))
        case "recap":
            return panels.recap_panel(scene)
    raise Refusal(Code.NOT_FOUND, f"There is no panel {quoted(body['name'])}. Use a name from the desk's tools.")


@operation("POST settings", replies.TableSettingsSchema, SettingsSchema)
def settings(service: Service, key: Key, body: Json) -> Json:
    """Change some of the table's settings, and get them all."""
    return {"message": "The table's settings are saved.", "settings": service.host.table(key).configure(body)}


@operation("POST recap", replies.RecapSchema, requests.RecapRequestSchema)
def recap(service: Service, key: Key, body: Json) -> Json:
    """Get a chase's recap, by default the latest, as sections and as Markdown."""
    return service.host.table(key).recap(body["chase"], secrets=body["secrets"])
