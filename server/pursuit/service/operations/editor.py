"""The console's editor of chases, decks and hazard tables, and the map of a route."""

from pursuit.characters.roster import Characters
from pursuit.engine.errors import Refusal
from pursuit.kit.hazards import with_open_ground
from pursuit.language import tr
from pursuit.library.editor import forms, revisions
from pursuit.library.editor.sketches import MapRequestSchema, sketch_map
from pursuit.library.hazard_panels import entries_input, scenery_input
from pursuit.library.shelf import DECKS, HAZARDS, PRESETS, Kind, Library
from pursuit.protocol import Json, editor
from pursuit.protocol.maps import RouteMap
from pursuit.registry import RULESETS
from pursuit.service.operations.operation import operation
from pursuit.service.service import Service
from pursuit.tables.keys import Key
from pursuit.tables.table import Table
from pursuit.views.draft import ruleset_forms
from pursuit.views.narration import presenter_of
from pursuit.views.route_map import route_map

_KINDS: dict[editor.KindName, Kind] = {"presets": PRESETS, "decks": DECKS, "hazards": HAZARDS}


@operation("POST prepare")
def catalogue(service: Service, key: Key, _: Json) -> editor.Catalogue:
    """List the table's presets, decks and hazard tables, with the forms that edit them."""
    table = service.host.table(key)
    return {
        "listed": {name: _listed(table.library, kind) for name, kind in _KINDS.items()},
        "blanks": forms.blanks(),
        "rulesets": ruleset_forms(table.library.labels),
        "places": {name: forms.place_forms(each) for name, each in forms.editors().items()},
        "hazards": entries_input(),
        "scenery": scenery_input(),
        "parties": _parties(table),
    }


@operation("POST prepare-open", editor.OpenSchema)
def open_entry(service: Service, key: Key, body: Json) -> editor.Opened:
    """Get a preset, a deck or a hazard table whole."""
    library, kind = service.host.library(key.table_id), _KINDS[body["kind"]]
    entry = with_open_ground(library.get(kind, body["name"]))
    return {"entry": entry, "revision": revisions.revision_of(library, kind, entry["name"])}


@operation("POST prepare-check", editor.CheckEntrySchema)
def check_entry(service: Service, key: Key, body: Json) -> editor.Checked:
    """Say what keeps a half-finished entry from being saved, and put the stakes of some ways into words."""
    stakes = list(map(forms.editor_for(body["entry"]).describe, body["ways"]))
    outlines = forms.outlines(body["entry"])
    try:
        revisions.checked(service.host.library(key.table_id), _KINDS[body["kind"]], body["entry"])
    except Refusal as refusal:
        return {"problem": str(refusal), "field": refusal.field, "stakes": stakes, "outlines": outlines}
    return {"problem": "", "field": None, "stakes": stakes, "outlines": outlines}


@operation("POST prepare-save", editor.SaveEntrySchema)
def save_entry(service: Service, key: Key, body: Json) -> editor.SavedEntry:
    """Keep an entry in place of the revision that was opened, under a new name if it has one."""
    library, kind = service.host.library(key.table_id), _KINDS[body["kind"]]
    return revisions.save(library, kind, body["entry"], body["revision"], body["if_taken"])


def _listed(library: Library, kind: Kind) -> list[editor.Listed]:
    own, entries = set(library.own_names(kind)), library.all(kind)
    if kind == PRESETS:
        playable = [entry for entry in entries if entry["ruleset"] in RULESETS]
        entries = sorted(playable, key=lambda entry: RULESETS[entry["ruleset"]].rank)
    return [{"name": entry["name"], "note": forms.note(entry), "own": entry["name"] in own} for entry in entries]


def _parties(table: Table) -> list[editor.OfferedParty]:
    record, characters = table.now.state.record, Characters(table)
    parties = [(party["name"], party["runners"]) for party in reversed(characters.parties())]
    if record and record.rules.name in RULESETS:
        parties.insert(0, (tr("Your last party"), [characters.known[one.id].fields for one in record.chase.runners]))
    return [forms.offered_party(label, members, alone=len(parties) == 1) for label, members in parties if members]


@operation("POST map", MapRequestSchema)
async def draw_map(service: Service, key: Key, body: Json) -> RouteMap:
    """Lay out a setup's route, finished or not, and warn of its faults. With no setup, map the running chase."""
    if setup := body.get("setup"):
        return await service.offload(key, sketch_map, setup)
    return await service.with_table(key, _running_map)


def _running_map(table: Table) -> RouteMap:
    record = table.now.state.running
    return route_map(presenter_of(record).referee_map() if record else ())
