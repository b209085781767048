"""The referee's tools, settings and recaps."""

from itertools import islice

from pursuit.engine.errors import Code, Refusal
from pursuit.protocol import Json, replies, requests
from pursuit.protocol.settings import SettingsSchema
from pursuit.service.operations.operation import operation
from pursuit.service.operations.participants import fill_in
from pursuit.service.service import Service
from pursuit.tables.amending import MAX_REPLAYED
from pursuit.tables.characters import characters_of
from pursuit.tables.keys import Key
from pursuit.tables.library import DECKS, HAZARDS, PARTIES, PRESETS
from pursuit.views import hazard_panels, library_panels, panels
from pursuit.views.draft import cast_of
from pursuit.views.overlay import stream_panel
from pursuit.views.stunts import stunt_panel

_MAX_RECAPS = 100


@operation("POST panel", requests.PanelRequestSchema)
def panel(service: Service, key: Key, body: Json) -> replies.Panel:
    """Describe one of the referee's tools, as buttons and forms."""
    table = service.host.table(key)
    now, record = table.now, table.now.state.record
    match body["name"]:
        case "table":
            shelved = {kind.noun: table.library.own_names(kind) for kind in (PRESETS, PARTIES, DECKS)}
            return library_panels.table_panel(service.host.name(key.table_id), now.settings, shelved)
        case "hazards":
            return hazard_panels.choosing_panel(table.library.names(HAZARDS))
        case "stream":
            return stream_panel(now.settings)
        case "recaps":
            return library_panels.recaps_panel(
                (one, table.started_at(one)) for one in islice(table.chases(), _MAX_RECAPS)
            )
        case "amend" if record:
            story = table.story(MAX_REPLAYED) if body["earlier"] else now.story
            return panels.amend_panel(record, story, secrets=body["secrets"], whole=body["earlier"])
        case "set" if record:
            return panels.set_panel(record, secrets=body["secrets"])
        case "join" if record:
            tokens = body.get("tokens", [])
            cast = cast_of(tokens, now.state, masked=tokens)
            fill_in(service, key, body, cast)
            return panels.join_panel(record, cast, [one.fields for one in characters_of(table).values()])
        case "recap" if record:
            return panels.recap_panel(record, secrets=body["secrets"])
    raise Refusal(Code.NO_CHASE, "No chase has been played here. Start one first.")


@operation("POST stunt", requests.WhoSchema)
def stunt(service: Service, key: Key, body: Json) -> replies.Panel:
    """Describe the ready-made stunts that this runner could be offered now."""
    if not (record := service.host.table(key).now.state.running):
        raise Refusal(Code.NO_CHASE, "No chase is running, so nobody can try a stunt.")
    return stunt_panel(record, body["who"])


@operation("POST settings", SettingsSchema)
def settings(service: Service, key: Key, body: Json) -> replies.TableSettings:
    """Change some of the table's settings, and get them all."""
    return {"message": "The table's settings are saved.", "settings": service.host.table(key).configure(body)}


@operation("POST rename", requests.NameSchema)
def rename(service: Service, key: Key, body: Json) -> replies.Notice:
    """Rename the table."""
    service.host.rename(key.table_id, body["name"])
    return {"message": f"This table is now called {body['name']}."}


@operation("POST recap", requests.RecapRequestSchema)
def recap(service: Service, key: Key, body: Json) -> replies.Recap:
    """Get a chase's recap, by default the latest, as sections and as Markdown."""
    return service.host.table(key).recap(body["chase"], secrets=body["secrets"])
