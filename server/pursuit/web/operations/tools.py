"""The referee's tools, settings and recaps."""

from itertools import islice

from pursuit.protocol import Json, replies, requests
from pursuit.protocol.settings import SettingsSchema
from pursuit.rules.errors import Code, Refusal
from pursuit.tables.keys import Key
from pursuit.tables.shelf import HAZARDS, PARTIES, PRESETS
from pursuit.views import panels, shelf_panels
from pursuit.views.draft import cast_of
from pursuit.web.operations.casting import fill_in
from pursuit.web.operations.operation import operation
from pursuit.web.service import Service

_MOST_RECAPS = 100


@operation("POST panel", replies.PanelSchema, requests.PanelRequestSchema)
def panel(service: Service, key: Key, body: Json) -> Json:
    """Describe one of the referee's tools, as buttons and forms."""
    table = service.host.table(key)
    now, scene = table.now, table.now.state.scene
    match body["name"]:
        case "table":
            shelved = {kind.noun: table.shelf.own_names(kind) for kind in (PRESETS, PARTIES)}
            return shelf_panels.table_panel(service.host.name(key.table_id), now.settings, shelved)
        case "hazards":
            return shelf_panels.hazards_panel(table.shelf.names(HAZARDS))
        case "stream":
            return shelf_panels.stream_panel(now.settings)
        case "recaps":
            return shelf_panels.recaps_panel(islice(table.chases(), _MOST_RECAPS))
        case "amend" if scene:
            return panels.amend_panel(scene, [each for each in now.story if body["secrets"] or "secret" not in each])
        case "set" if scene:
            return panels.set_panel(scene)
        case "join" if scene:
            tokens = body.get("tokens", [])
            cast = cast_of(tokens, now.state, masked=tokens)
            fill_in(service, key, body, cast)
            return panels.join_panel(scene, cast)
        case "recap" if scene:
            return panels.recap_panel(scene, secrets=body["secrets"])
    raise Refusal(Code.NO_CHASE, "No chase has been played here. Start one first.")


@operation("POST settings", replies.TableSettingsSchema, SettingsSchema)
def settings(service: Service, key: Key, body: Json) -> Json:
    """Change some of the table's settings, and get them all."""
    return {"message": "The table's settings are saved.", "settings": service.host.table(key).configure(body)}


@operation("POST rename", replies.NoticeSchema, requests.NameSchema)
def rename(service: Service, key: Key, body: Json) -> Json:
    """Rename the table."""
    service.host.rename(key.table_id, body["name"])
    return {"message": f"This table is now called {body['name']}."}


@operation("POST recap", replies.RecapSchema, requests.RecapRequestSchema)
def recap(service: Service, key: Key, body: Json) -> Json:
    """Get a chase's recap, by default the latest, as sections and as Markdown."""
    return service.host.table(key).recap(body["chase"], secrets=body["secrets"])
