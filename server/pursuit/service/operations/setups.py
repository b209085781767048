"""Getting ready for a chase."""

from itertools import islice

from pursuit import sheets
from pursuit.characters.conditions import conditions
from pursuit.characters.roster import Characters
from pursuit.engine.stamina import Winded
from pursuit.kit.fields import MAX_CHARACTERS, load
from pursuit.language import tr
from pursuit.language.skills import with_skill_ids
from pursuit.library.chase_files import with_offered
from pursuit.library.editor.revisions import digest_of
from pursuit.library.presets import from_setup
from pursuit.library.setups import Opening, looked_up, opening_of
from pursuit.library.shelf import PARTIES, PRESETS, Kind, Library, built_in
from pursuit.protocol import Json, library_requests, replies, requests
from pursuit.protocol.participants import for_next_time
from pursuit.protocol.setups import PartySchema, PresetSchema, with_preset
from pursuit.registry import RULESETS
from pursuit.service.operations.operation import operation
from pursuit.service.operations.participants import fill_in
from pursuit.service.service import Service
from pursuit.sheets.forms import import_button
from pursuit.tables.keys import Key
from pursuit.tables.table import Table
from pursuit.views import draft
from pursuit.views.gallery import grounds, posters
from pursuit.views.narration import presenter_of

_RECENT_CHASES = 20


@operation("POST draft", library_requests.DraftWithOffersSchema)
def draft_setup(service: Service, key: Key, body: Json) -> replies.Draft:
    """Guess a setup, from Foundry's tokens or else the last chase, with the forms and saved things that change it."""
    table = service.host.table(key)
    library, state = table.library, table.now.state
    own = sheets.own_rules(body["world"]["system"]) if body.get("world") else None
    recent = islice(table.chases(), _RECENT_CHASES)
    improvised = [one.rules for one in recent if not table.setup_of(one).keys() & {"preset", "origin"}]
    liked = draft.liked_rules(improvised, own)
    if from_sheets := "tokens" in body or "party" in body:
        guess = draft.from_tokens(body.get("tokens", []), body.get("party", []), state)
        extras = fill_in(service, key, body, guess["setup"]["runners"], guess["setup"]["pursuers"])
        guess |= extras | {"notes": guess["notes"] + extras["notes"], "parties": []}
        guess["conditions"] = conditions(state.winded, {})
        guess["setup"] = draft.under_rules(guess["setup"], liked[0], improvised)
    else:
        guess = _from_memory(table, _last_setup(table)) | {"notes": [], "buttons": [import_button()]}
    presets, refused = with_offered(library, body.get("offered", []))
    guess |= {"notes": guess["notes"] + refused, "revisions": {one["name"]: digest_of(one) for one in presets}}
    guess |= {"rules_by_side": {each.rules.side: each.name for each in reversed(liked)}, "grounds": grounds(library)}
    whole = draft.with_forms(guess, library.labels, presets, from_sheets=from_sheets)
    whole["gallery"] = posters(presets, whole["rulesets"], list(built_in(PRESETS).values()), library)
    return draft.with_own_rules(whole, own, body["world"]["settings"]) if own else whole


def _last_setup(table: Table) -> Json | None:
    """Return the latest chase's setup with its preset filled in, if its ruleset is still installed."""
    record = table.now.state.record
    if not record or record.rules.name not in RULESETS:
        return None
    setup, spec = table.setup_of(record), RULESETS[record.rules.name]
    if preset := "preset" in setup and table.library.find(PRESETS, setup["preset"]):
        setup = with_preset(setup, preset)
    if origin := "origin" in setup and table.library.find(PRESETS, setup["origin"]["name"]):
        setup["origin"]["name"] = origin["name"]  # A built-in one may have been played in another language.
    # A preset that has since been deleted took its numbers with it, and the places where any lay in wait.
    foes = [{"id": one.id, "name": one.name} for one in presenter_of(record).foes]
    return {spec.foe_side: foes} | setup | {"ruleset": spec.name}


def _from_memory(table: Table, last: Json | None) -> Json:
    """Return the parts of a draft that come from the table's own history and library."""
    characters, record = Characters(table), table.now.state.record
    characters.store_aged()
    known, parties = characters.known, characters.parties()
    guess: Json = {
        "parties": parties,
        "characters": [character.fields for character in known.values()],
        "samples": characters.samples(),
        "conditions": conditions(table.now.state.winded, {who: (one.fields, one.left) for who, one in known.items()}),
    }
    if not (last and record):
        return guess | {"setup": draft.first_setup(parties[-1]["runners"], table.library.all(PRESETS)[0])}
    ids = [one.id for one in record.chase.runners]
    return guess | {
        "setup": draft.from_memory([known[who].fields for who in ids], last),
        "follows": f"{record.id} {ids}",
    }


async def opening_at(service: Service, key: Key, setup: Json) -> tuple[Opening, Winded]:
    """Return how a setup would open at the key's table, and who is still winded there."""
    return await service.with_table(key, lambda table: (opening_of(setup, table.library), table.now.state.winded))


@operation("POST forecast", requests.ForecastRequestSchema)
async def forecast(service: Service, key: Key, body: Json) -> replies.Forecast:
    """Say how each runner is likely to fare in a setup, worst first."""
    opening, winded = await opening_at(service, key, body["setup"])
    return await service.odds_scheduler.forecast(key.table_id, opening, winded, thorough=body["thorough"])


@operation("POST preset-save", requests.SaveSetupSchema)
def save_preset(service: Service, key: Key, body: Json) -> replies.Notice:
    """Keep a setup's ruleset and options, and the side that is not the players', under a name."""
    library = service.host.library(key.table_id)
    preset = from_setup(body["name"], body["setup"], library)
    loaded, spec = load(PresetSchema(), preset, "preset"), RULESETS[preset["ruleset"]]
    looked_up(spec, loaded["options"], library)
    return _save(library, PRESETS, preset | {spec.foe_side: for_next_time(preset[spec.foe_side])})


@operation("POST party-save", requests.SaveSetupSchema)
def save_party(service: Service, key: Key, body: Json) -> replies.Notice:
    """Keep a setup's runners under a name, and their numbers as they are given."""
    table, runners = service.host.table(key), body["setup"].get("runners")
    load(PartySchema(), {"name": body["name"], "runners": runners}, "party")
    return _save(table.library, PARTIES, Characters(table).as_party(body["name"], runners))


@operation("POST character-restore", requests.RestoreCharacterSchema)
def restore_character(service: Service, key: Key, body: Json) -> replies.Notice:
    """Give a character back their hit points, or the gear that they left behind, for their next chase."""
    name = Characters(service.host.table(key)).restore(body["who"], body["field"]).fields["name"]
    return {
        "message": tr("{name} is unhurt again." if body["field"] == "hp" else "{name} has their gear back.", name=name)
    }


def _save(library: Library, kind: Kind, thing: Json) -> replies.Notice:
    """Keep a preset or a party. One that had its name is kept beside it, so saving needs no confirmation."""
    message = tr("Saved the {thing} {name}.", thing=kind.thing, name=thing["name"])
    if (old := library.namesake(kind, thing["name"])) and old != with_skill_ids(thing):
        spare = tr("{name} (before)", name=old["name"][: MAX_CHARACTERS - len(tr("{name} (before)", name="")) - 1])
        library.put(kind, old | {"name": spare})
        message += " " + tr("The one that it replaces is now {name}.", name=spare)
    library.put(kind, thing)
    return {"message": message}
