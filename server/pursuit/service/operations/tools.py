"""The referee's tools, settings and recaps."""

from itertools import islice

from pursuit.characters.roster import Characters
from pursuit.engine.errors import Code, Refusal
from pursuit.language import in_language, tr
from pursuit.library import hazard_panels
from pursuit.library.shelf import DECKS, HAZARDS, PARTIES, PRESETS
from pursuit.protocol import Json, replies, requests
from pursuit.protocol.settings import SettingsSchema, language_of
from pursuit.service.operations.operation import operation
from pursuit.service.operations.participants import fill_in
from pursuit.service.service import Service
from pursuit.tables.amending import MAX_REPLAYED
from pursuit.tables.keys import Key
from pursuit.tables.worlds import worlds_of
from pursuit.views import panels, table_panels
from pursuit.views.draft import cast_of
from pursuit.views.overlay import stream_panel
from pursuit.views.roster_panels import join_panel, set_panel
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
            return table_panels.table_panel(service.host.name(key.table_id), now.settings, shelved)
        case "hazards":
            return hazard_panels.choosing_panel(table.library.labels(HAZARDS))
        case "stream":
            return stream_panel(now.settings)
        case "recaps":
            return table_panels.recaps_panel(
                (one, table.preset_of(one), table.started_at(one)) for one in islice(table.chases(), _MAX_RECAPS)
            )
        case "amend" if record:
            story = table.story(MAX_REPLAYED) if body["earlier"] else now.story
            return panels.amend_panel(record, story, secrets=body["secrets"], whole=body["earlier"])
        case "set" if record:
            return set_panel(record, secrets=body["secrets"])
        case "join" if record:
            return join_panel(record, *_joiners(service, key, body), now.state.winded, secrets=body["secrets"])
        case "recap" if record:
            return panels.recap_panel(record, secrets=body["secrets"])
    raise Refusal(Code.NO_CHASE, tr("No chase has been played here. Start one first."))


def _joiners(service: Service, key: Key, body: Json) -> tuple[list[Json], list[Json]]:
    """Return the selected tokens' participants, and the characters who could join.

    Those of another Foundry world cannot. In Foundry, anyone who has a sheet comes from it, and not from memory.
    """
    table, tokens = service.host.table(key), body.get("tokens", [])
    party = [one for one in body.get("party", []) if all(one["id"] != token["id"] for token in tokens)]
    cast = cast_of([*tokens, *party], table.now.state, masked=tokens)
    fill_in(service, key, body, cast)
    in_foundry, record = "world" in body, table.now.state.record
    world = body["world"]["id"] if in_foundry else record and worlds_of(table.library).get(record.id)
    remembered = [
        one.fields
        for one in Characters(table).known.values()
        if (not world or one.world in (None, world)) and not (in_foundry and one.has_sheet)
    ]
    return cast[: len(tokens)], list({one["id"]: one for one in (*remembered, *cast[len(tokens) :])}.values())


@operation("POST stunt", requests.WhoSchema)
def stunt(service: Service, key: Key, body: Json) -> replies.Panel:
    """Describe the ready-made stunts that this runner could be offered now."""
    if not (record := service.host.table(key).now.state.running):
        raise Refusal(Code.NO_CHASE, tr("No chase is running, so nobody can try a stunt."))
    return stunt_panel(record, body["who"])


@operation("POST settings", SettingsSchema)
def settings(service: Service, key: Key, body: Json) -> replies.TableSettings:
    """Change some of the table's settings, and get them all."""
    now = service.host.table(key).configure(body)
    with in_language(language_of(now)):
        return {"message": tr("The table's settings are saved."), "settings": now}


@operation("POST rename", requests.NameSchema)
def rename(service: Service, key: Key, body: Json) -> replies.Notice:
    """Rename the table."""
    service.host.rename(key.table_id, body["name"])
    return {"message": tr("This table is now called {name}.", name=body["name"])}


@operation("POST recap", requests.RecapRequestSchema)
def recap(service: Service, key: Key, body: Json) -> replies.Recap:
    """Get a chase's recap, by default the latest, as sections and as Markdown."""
    return service.host.table(key).recap(body["chase"], secrets=body["secrets"])
