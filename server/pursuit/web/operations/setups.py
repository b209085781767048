"""Getting ready for a chase."""

from pursuit.protocol import Json, replies, requests
from pursuit.protocol.fields import MOST_CHARACTERS, load
from pursuit.protocol.setups import PartySchema, PresetSchema
from pursuit.tables.keys import Key
from pursuit.tables.play import opening_of
from pursuit.tables.shelf import HAZARDS, PARTIES, PRESETS, Kind, Shelf
from pursuit.views import draft
from pursuit.views.sheets import import_button
from pursuit.web.operations.casting import fill_in
from pursuit.web.operations.operation import operation
from pursuit.web.service import Service


@operation("POST draft", replies.DraftSchema, requests.DraftRequestSchema)
def draft_setup(service: Service, key: Key, body: Json) -> Json:
    """Guess a setup, from Foundry's tokens or else the last party, with the forms and saved things that change it."""
    table = service.host.table(key)
    shelf, state = table.shelf, table.now.state
    if "tokens" in body or "party" in body:
        guess = draft.from_tokens(body.get("tokens", []), body.get("party", []), state)
        extras = fill_in(service, key, body, guess["setup"]["runners"], guess["setup"]["pursuers"])
        guess |= extras | {"notes": guess["notes"] + extras["notes"], "parties": []}
    else:
        parties = shelf.all(PARTIES)
        guess = draft.from_memory(table.last_runners() or parties[-1]["runners"], shelf.all(PRESETS)[0], state)
        guess |= {"parties": parties, "buttons": [import_button()]}
    return draft.with_forms(guess, shelf.names(HAZARDS), shelf.all(PRESETS))


@operation("POST forecast", replies.ForecastSchema, requests.ForecastRequestSchema)
async def forecast(service: Service, key: Key, body: Json) -> Json:
    """Say how each runner is likely to fare in a setup, worst first."""
    table = service.host.table(key)
    return {"lines": await service.oracle.forecast(opening_of(body["setup"], table.shelf), table.now.state.winded)}


@operation("POST preset-save", replies.NoticeSchema, requests.SaveSetupSchema)
def save_preset(service: Service, key: Key, body: Json) -> Json:
    """Keep a setup's pursuers, ruleset and options under a name."""
    shelf = service.host.shelf(key.table_id)
    kept = {name: value for name, value in body["setup"].items() if name in ("ruleset", "options", "pursuers")}
    preset = {"name": body["name"], "ruleset": "paces", "options": {}} | kept
    if isinstance(hazards := load(PresetSchema(), preset, "preset")["options"].get("hazards"), str):
        shelf.get(HAZARDS, hazards)
    return _save(shelf, PRESETS, preset | {"pursuers": draft.for_next_time(preset["pursuers"])})


@operation("POST preset-remove", replies.NoticeSchema, requests.NameSchema)
def remove_preset(service: Service, key: Key, body: Json) -> Json:
    """Delete one of the table's own presets."""
    service.host.shelf(key.table_id).remove(PRESETS, body["name"])
    return {"message": f"Deleted the preset {body['name']}."}


@operation("POST party-save", replies.NoticeSchema, requests.SaveSetupSchema)
def save_party(service: Service, key: Key, body: Json) -> Json:
    """Keep a setup's runners under a name."""
    party = {"name": body["name"], "runners": body["setup"].get("runners")}
    load(PartySchema(), party, "party")
    return _save(service.host.shelf(key.table_id), PARTIES, party | {"runners": draft.for_next_time(party["runners"])})


@operation("POST party-remove", replies.NoticeSchema, requests.NameSchema)
def remove_party(service: Service, key: Key, body: Json) -> Json:
    """Delete one of the table's own parties."""
    service.host.shelf(key.table_id).remove(PARTIES, body["name"])
    return {"message": f"Deleted the party {body['name']}."}


def _save(shelf: Shelf, kind: Kind, thing: Json) -> Json:
    """Saving over a name is how a referee updates it, so it takes no second click, and the last version is kept."""
    message, old = f"Saved the {kind.noun} {thing['name']}.", shelf.find(kind, thing["name"])
    if old and old != thing:
        spare = f"{old['name'][: MOST_CHARACTERS - 10]} (before)"
        shelf.put(kind, old | {"name": spare})
        message += f" The one that it replaces is now {spare}."
    shelf.put(kind, thing)
    return {"message": message}
